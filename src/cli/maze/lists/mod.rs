//! Nested lists, alone or in a program. One pass finds the maze among them, and another reads it.

mod array;
mod cells;
mod constants;
mod expression;
mod lexer;
mod preprocessor;
mod statement;
mod strings;
mod survey;

use super::Options;
use super::rows::is_prose;
use super::sheet::Sheet;
use super::symbol::{excerpt, listing};
use super::text::{Comments, Text};
use anyhow::{Result, bail, ensure};
use array::{Array, Form};
use survey::Survey;

/// `None` if the maze is in no list, as in a file of rows whose title has brackets.
pub fn read(text: &mut Text, options: &Options) -> Result<Option<Sheet>> {
    if !text.has_any(b"[{(=")? {
        return Ok(None);
    }
    let glance = Glance::at(text)?;
    let mut survey = Survey::default();
    let constants = match lexer::scan(text, glance.has_endif, |line, token| survey.see(line, token))
    {
        Err(_) if glance.has_bare_rows && options.array.is_none() => return Ok(None),
        constants => constants?,
    };
    survey.finish();
    let mut arrays = survey.arrays;
    arrays.retain(|array| array.form != Form::Missing || array.name.eq_ignore_ascii_case("maze"));

    let is_named = |array: &Array| array.is_named_as_maze() || array.form == Form::String;
    let array = match &options.array {
        Some(name) => named(&arrays, name)?,
        None if glance.has_bare_rows && !arrays.iter().any(is_named) => return Ok(None),
        None if arrays.is_empty() && !glance.is_code => return Ok(None),
        None => likeliest(&arrays)?,
    };
    let others = || arrays.iter().filter(|other| other.start != array.start && other.is_grid());
    ensure!(
        array.form != Form::Missing,
        "line {}: `{}` has no cells in this file{}",
        array.line,
        array.name,
        choices(others().filter(|other| !other.is_side_table()))
    );

    let mut sheet = cells::read(text, glance.has_endif, array, &constants, &options.legend)?;
    sheet.remarks.push(format!("the array is {}", array.title()));
    let skipped = listing(others().map(Array::title));
    sheet.remarks.extend((!skipped.is_empty()).then(|| format!("skipped {skipped}")));
    if !survey.ends.is_empty() && options.legend.start.is_empty() && options.legend.goal.is_empty()
    {
        sheet.warnings.push(format!(
            "Only the maze is read, and not {}: give its ends with --start and --goal, as ROW,COL.",
            listing(survey.ends.iter().map(|name| format!("`{name}`")))
        ));
    }
    Ok(Some(sheet))
}

fn named<'a>(arrays: &'a [Array], name: &str) -> Result<&'a Array> {
    let found: Vec<&Array> = arrays.iter().filter(|array| array.name == name).collect();
    let written: Vec<&Array> = found.iter().copied().filter(|a| a.form != Form::Missing).collect();
    match (&written[..], found.first()) {
        ([array], _) | ([], Some(array)) => Ok(array),
        ([], None) => bail!("no array is called `{}`{}", excerpt(name), choices(arrays.iter())),
        ([first, second, ..], _) => bail!(
            "line {}: this array and the one on line {} are both called `{name}`: rename one",
            second.line,
            first.line
        ),
    }
}

fn likeliest(arrays: &[Array]) -> Result<&Array> {
    let plausible = || arrays.iter().filter(|array| !array.is_side_table());
    let top = plausible().map(Array::rank).max();
    let best: Vec<&Array> = plausible().filter(|array| Some(array.rank()) == top).collect();
    match best[..] {
        [] => bail!(
            "line {}: this is code or data, but it has no list of rows that looks like a maze{}",
            arrays.first().map_or(1, |array| array.line),
            choices(arrays.iter())
        ),
        [array] => Ok(array),
        [array, ..] if array.form == Form::Missing => Ok(array),
        [_, second, ..] => {
            let has_own_name = |array: &&Array| {
                best.iter().filter(|other| other.name == array.name).nth(1).is_none()
            };
            let choices = choices(best.iter().copied().take(6).filter(has_own_name));
            bail!(
                "line {}: several arrays could be the maze: {}{}",
                second.line,
                listing(best.iter().map(|array| array.title())),
                if choices.is_empty() { ". Keep only one, or rename it `maze`" } else { &choices }
            )
        }
    }
}

/// A sentence with the flags that would pick each of these, if any has a name.
fn choices<'a>(arrays: impl Iterator<Item = &'a Array>) -> String {
    let named = arrays.filter(|array| !array.name.is_empty() && array.form != Form::Missing);
    let flags = listing(
        named.map(|array| format!("--array {}", shlex::try_quote(&array.name).unwrap_or_default())),
    );
    if flags.is_empty() {
        flags
    } else {
        format!(". If one of these is the maze, pick it: {flags}")
    }
}

/// What shows from the lines alone, before any token is read.
#[derive(Default)]
struct Glance {
    /// Whether there are rows in no brackets.
    has_bare_rows: bool,
    /// Whether braces, square brackets or an assigned string say that it is no file of rows.
    is_code: bool,
    /// Only then is `# if` more than a comment.
    has_endif: bool,
}

impl Glance {
    fn at(text: &mut Text) -> Result<Self> {
        let (mut glance, mut comments) = (Self::default(), Comments::default());
        let (mut depth, mut bare_lines) = (0_usize, 0);
        for line in text.lines()? {
            let mut line = line?;
            comments.blank(&mut line);
            let text = line.text.trim();
            if text.is_empty() {
                continue;
            }
            let directive = text.strip_prefix('#').map(str::trim_start);
            glance.has_endif |= directive.is_some_and(|directive| directive.starts_with("endif"));
            glance.is_code |=
                text.contains(['[', '{', '}']) || text.contains('=') && text.contains('"');
            let is_bare = depth == 0
                && !text.contains(['[', '{', '(', '}', '=', '`'])
                && !text.contains("\"\"\"");
            depth += text.bytes().filter(|byte| b"[{".contains(byte)).count();
            depth = depth.saturating_sub(text.bytes().filter(|byte| b"]}".contains(byte)).count());
            // A lone `#` is what is left of a blank line in a comment.
            bare_lines = if is_bare && !is_prose(text) && text != "#" { bare_lines + 1 } else { 0 };
            glance.has_bare_rows |= bare_lines > 1;
        }
        // It takes more than the brackets in a title to make code of a last line such as `010`.
        glance.is_code &= bare_lines == 0;
        Ok(glance)
    }
}
