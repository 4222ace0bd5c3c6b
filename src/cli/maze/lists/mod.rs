//! Lists, alone or in a program. Nothing is run: a maze that depends on anything that is not
//! wholly understood is refused.

mod arrays;
mod cells;
mod changes;
mod choice;
mod expression;
mod functions;
mod lexer;
mod mentions;
mod names;
mod preprocessor;
mod schedule;
mod statement;
mod tokens;

use super::grid::SymbolGrid;
use super::input::InputFile;
use super::legend::Legend;
use super::rows::{self, is_prose};
use super::symbol::{excerpt, listing};
use anyhow::{Result, bail, ensure};
use arrays::{Array, Form};
use cells::ArrayParser;
use changes::Changes;
use lexer::Syntax;
use names::Names;
use preprocessor::Doubt;
use statement::is_among;
use std::ops::Range;
use tokens::{Class, Tokens};

/// What shows of a program from its lines alone.
#[derive(Default)]
pub struct CodeSigns {
    syntax: Syntax,
    /// Lines that look like C's or its kin's, less those that look like Python's.
    c_like_lines: isize,
    has_brackets: bool,
    /// Braces, square brackets or an assigned string.
    is_code: bool,
    depth: usize,
    /// The lines just seen that could be rows in no brackets, and whether there ever were two.
    bare_lines: usize,
    has_bare_rows: bool,
}

impl CodeSigns {
    /// A line as it stands in the file.
    pub fn see_start(&mut self, line: &str) {
        let line = line.trim();
        let first = line.trim_start_matches(['#', ' ']).split(|c: char| !c.is_alphabetic()).next();
        let (first, is_hashed) = (first.unwrap_or_default(), line.starts_with('#'));
        // `# define N 5` is one too, but not `# define the maze`.
        let is_comment = line.starts_with("# ") && line.matches(char::is_lowercase).count() > 6;
        let is_directive = is_hashed && is_among(first, "include define endif") && !is_comment;
        self.syntax.is_c |= is_directive;
        self.syntax.has_endif |= is_hashed && first == "endif";
        let is_c_like = is_directive
            || line.ends_with(';')
            || line.starts_with("//")
            || !is_hashed && is_among(first, "const let var val package func fn function");
        let is_python =
            line.starts_with("# ") || line.ends_with(':') || is_among(first, "def from print");
        self.c_like_lines += isize::from(is_c_like) - isize::from(is_python && !is_c_like);
        self.syntax.is_c_like = self.c_like_lines > 0 || self.syntax.is_c;
    }

    /// A line that is not blank, without its comments.
    pub fn see(&mut self, line: &str) {
        let count = |[a, b]: [u8; 2]| memchr::memchr2_iter(a, b, line.as_bytes()).count();
        let [opened, closed, others] = [*b"[{", *b"]}", *b"(="].map(count);
        self.has_brackets |= opened + others > 0;
        self.is_code |= opened > 0 || line.contains('}') || others > 0 && line.contains('=');
        let is_bare =
            self.depth + opened + closed + others + count(*b"``") == 0 && !line.contains("\"\"\"");
        self.depth = (self.depth + opened).saturating_sub(closed);
        // A lone `#` is what is left of a blank line in a comment.
        let is_row = is_bare && !is_prose(line) && line.trim() != "#";
        self.bare_lines = if is_row { self.bare_lines + 1 } else { 0 };
        self.has_bare_rows |= self.bare_lines > 1;
    }
}

/// A program or data, and the arrays in it.
pub struct Listing {
    tokens: Tokens,
    doubts: Vec<Doubt>,
    syntax: Syntax,
    arrays: Vec<Array>,
}

impl Listing {
    /// `None` if the maze is in no list, as in a file of rows whose title has brackets.
    pub fn look(text: &mut InputFile, signs: &CodeSigns, is_named: bool) -> Result<Option<Self>> {
        let could_be_rows = signs.has_bare_rows && !is_named;
        let (tokens, doubts) =
            match signs.has_brackets.then(|| preprocessor::scan(text, signs.syntax)) {
                Some(Err(_)) if could_be_rows => return Ok(None),
                Some(scanned) => scanned?,
                None => return Ok(None),
            };
        let arrays = arrays::find(&tokens);
        // MATLAB prints `maze =`, and then the rows.
        let is_title = |array: &Array| {
            array.form == Form::Computed && tokens.get(array.body.start).indent.is_some()
        };
        let is_plain =
            |it: &Array| it.is_named_as_maze() && !is_title(it) || it.form == Form::String;
        // It takes more than the brackets in a title to make code of a last line such as `010`.
        let is_code = !arrays.is_empty() || is_named || signs.is_code && signs.bare_lines == 0;
        let is_listing = is_code && (!could_be_rows || arrays.iter().any(is_plain));
        Ok(is_listing.then_some(Self { tokens, doubts, syntax: signs.syntax, arrays }))
    }

    /// Of the arrays that could be a maze.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let arrays = self.arrays.iter().filter(|array| !array.is_side_table());
        arrays.map(|array| &*array.name).filter(|name| !name.is_empty())
    }

    fn is_c_program(&self) -> bool {
        let is_main = |at| self.tokens.code(at) == "main" && self.tokens.code(at + 1) == "(";
        self.syntax.is_c && (1..self.tokens.end()).any(is_main)
    }

    /// The array of that name, or else the one that is plainly the maze.
    pub fn parse(&self, name: Option<&str>, legend: &Legend) -> Result<SymbolGrid> {
        let (tokens, array) = (&self.tokens, self.choose(name)?);
        let names = &Names::new(tokens, &self.doubts, self.syntax, array.body.clone());
        let parser = ArrayParser { tokens, names, array };
        let mut grid = match array.contents.is_text() {
            true => {
                rows::read_strings(&mut parser.strings()?, legend, !array.contents.has_newline)?
            }
            false => parser.cells()?,
        };
        grid.is_c_program = self.is_c_program();
        let changes = array.target.as_ref().map(|_| Changes { tokens, names, array, grid: &grid });
        let written = changes.map_or(Ok(None), |changes| changes.check())?;

        grid.remarks.push(format!("the array is {}", array.title()));
        grid.remarks
            .extend(written.map(|line| format!("as it is before line {line} writes to it")));
        let is_other = |other: &&Array| other.body != array.body && other.is_grid();
        let skipped = listing(self.arrays.iter().filter(is_other).map(Array::title));
        grid.remarks.extend((!skipped.is_empty()).then(|| format!("skipped {skipped}")));
        let is_rival = |other: &&Array| is_other(other) && !other.is_side_table();
        if name.is_none() && !array.name.eq_ignore_ascii_case("maze") {
            let rivals = self.arrays.iter().filter(is_rival).filter(|it| it.contents.has_nonzero);
            let rivals = listing(rivals.map(Array::title));
            grid.warnings.extend(
                (!rivals.is_empty()).then(|| {
                    format!("The maze could also be {rivals}: --array NAME picks another.")
                }),
            );
        }
        let is_end = |&at: &usize| {
            tokens.get(at + 2).class == Class::Open
                && matches!(tokens.code(at + 1), "=" | ":")
                && is_among(
                    &tokens.get(at).text.to_lowercase(),
                    "start goal end exit finish target",
                )
        };
        let ends = (1..array.body.start).chain(array.body.end..tokens.end()).filter(is_end);
        let ends = listing(ends.map(|at| format!("`{}`", tokens.get(at).text)));
        if !ends.is_empty() && legend.start.is_empty() && legend.goal.is_empty() {
            grid.warnings.push(format!(
                "Only the maze is read, and not {ends}: give its ends with --start and --goal, as \
                 ROW,COL."
            ));
        }
        Ok(grid)
    }

    fn choose(&self, name: Option<&str>) -> Result<&Array> {
        let best = choice::candidates(&self.arrays, name)?;
        for array in best.iter().take(8) {
            let start = array.target.as_ref().map_or(array.body.start, |target| target.at);
            ensure_certain(&self.doubts, start..array.body.end + 1)?;
        }
        let (array, Array { line, name, .. }) = (best[0], best[0]);
        ensure!(
            best.len() == 1,
            "line {}: several arrays could be the maze: {}. Pick one with --array NAME, or keep \
             only one",
            best[1].line,
            listing(best.iter().map(|array| array.title()))
        );
        ensure!(
            array.form != Form::Computed,
            "line {line}: `{}` has no cells in this file, so the maze is made at run time: print \
             it, and read that",
            excerpt(name)
        );
        let is_closed = |at| !self.tokens.code(at).is_empty();
        ensure!(
            is_closed(array.body.end) && is_closed(array.body.end - 1),
            "line {}: the list ends without its closing bracket",
            self.tokens.line(array.body.end)
        );
        ensure!(
            !array.is_altered,
            "line {line}: the program works on this list further: write out every cell"
        );
        Ok(array)
    }
}

/// Refuses `code` if any of it is under an `#if` that the file alone does not settle.
fn ensure_certain(doubts: &[Doubt], code: Range<usize>) -> Result<()> {
    let touches =
        |Doubt { tokens, .. }: &&Doubt| tokens.start < code.end && code.start < tokens.end;
    match doubts.iter().find(touches) {
        Some(doubt) => bail!("{}. To settle it, read the output of `cc -E -P`", doubt.reason),
        None => Ok(()),
    }
}
