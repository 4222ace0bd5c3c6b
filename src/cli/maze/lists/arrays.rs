//! Finds the lists in a program that could be a maze, with their names.
//!
//! No language is parsed. Brackets with `=`, `:`, `;` or a keyword inside are code, and the
//! outermost brackets that are not code are a list. So code never hides a list that follows it.

use super::statement::{REACH, Target, assigns, is_among, is_keyword};
use super::tokens::{Class, Tokens};
use crate::maze::symbol::excerpt;
use std::ops::Range;

/// Small words that are at home among the cells of a maze.
const LIST_WORDS: &str = "true false new int char list vec std::vector vector";
/// Parts of the names of functions that take a maze as it is written.
const READERS: &str = "maze grid map board level parse load read make create build init from new";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    List,
    /// Rows with no brackets around them all, from here to the end of the file.
    LooseRows,
    /// Strings in no brackets, which make one of several lines.
    String,
    /// It is declared or computed, and not written out.
    Computed,
}

#[derive(Clone, Default)]
pub struct Array {
    /// Empty if it has none.
    pub name: String,
    pub line: usize,
    pub form: Form,
    /// What it is assigned to. The subscripts are its declared sizes.
    pub target: Option<Target>,
    /// Inside its brackets, if it has any.
    pub body: Range<usize>,
    pub contents: Contents,
    /// Whether the code around it makes something else of it.
    pub is_altered: bool,
}

impl Array {
    pub fn title(&self) -> String {
        match &*self.name {
            "" => format!("the one on line {}", self.line),
            name => format!("`{}` on line {}", excerpt(name), self.line),
        }
    }

    pub fn sizes(&self) -> &[Range<usize>] {
        self.target.as_ref().map_or(&[], |target| &target.subscripts)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Contents {
    /// Numbers, names and strings. Strings side by side are one.
    pub items: usize,
    pub strings: usize,
    /// The innermost lists inside it, and the most items in any of them.
    pub rows: usize,
    pub widest: usize,
    pub has_commas: bool,
    pub has_long_string: bool,
    pub has_newline: bool,
    pub has_negative: bool,
    /// A table of visited cells has nothing but 0 or false.
    pub has_nonzero: bool,
    /// A number above 1.
    pub has_large: bool,
    /// Variables or sentences.
    pub has_words: bool,
    /// In `[0 1; 1 0]`, as MATLAB has it, a semicolon ends a row.
    has_semicolon: bool,
}

impl Contents {
    /// `None` for code.
    fn of(tokens: &Tokens, body: Range<usize>) -> Option<Self> {
        let (mut it, mut row_start) = (Self::default(), None);
        for at in body {
            let token = tokens.get(at);
            it.has_commas |= token.has_comma;
            it.has_nonzero = it.has_nonzero
                || matches!(token.class, Class::Word | Class::Quoted)
                    && !matches!(token.code(), "0" | "false" | "False");
            match (token.class, &*token.text) {
                (Class::Word, "for" | "if" | "return") => return None,
                (Class::Word, word) if token.is_name() => {
                    it.items += 1;
                    it.has_words |= word.starts_with(char::is_lowercase)
                        && !is_among(word, LIST_WORDS)
                        && !word.starts_with("np.");
                }
                (Class::Word, number) => {
                    it.items += 1;
                    it.has_large |= matches!(number.as_bytes()[0], b'2'..=b'9');
                }
                (Class::Quoted, text) => {
                    let before = tokens.get(at - 1);
                    let is_new = before.class != Class::Quoted || before.has_comma;
                    it.items += usize::from(is_new);
                    it.strings += 1;
                    it.has_long_string |= text.chars().nth(1).is_some();
                    it.has_newline |= text.contains('\n');
                    it.has_words |= has_word(text);
                }
                // The parentheses of `np.int64(0)` or `(N + 1)` are no row.
                (Class::Open, "(") if !is_row(tokens, at) => {}
                (Class::Open, _) => row_start = Some((tokens.partner(at), it.items)),
                (Class::Close, _) => {
                    if let Some((_, first)) = row_start.take_if(|(close, _)| *close == at) {
                        it.rows += usize::from(it.items > first || tokens.code(at + 1) != "{");
                        it.widest = it.widest.max(it.items - first);
                    }
                }
                (_, "-") => it.has_negative = true,
                (_, ";") => it.has_semicolon = true,
                (_, sign) if sign == ":" || assigns(sign) => return None,
                _ => {}
            }
        }
        (!it.has_semicolon || it.rows == 0).then_some(it)
    }

    /// Whether each string is a row, and not a cell.
    pub fn is_text(&self) -> bool {
        self.has_long_string && (self.widest <= 1 || self.rows >= self.strings)
    }
}

/// Whether the parentheses at `open` hold a list: `(0, 1)`, or `List.of(0, 1)`.
pub fn is_row(tokens: &Tokens, open: usize) -> bool {
    let (callee, inside) = (tokens.get(open - 1), tokens.inside(open));
    if callee.class == Class::Word && tokens.is_joined(open) && !is_keyword(callee.code()) {
        let name = callee.code();
        return ["Of", ".of", ".asList"].iter().any(|end| name.ends_with(end))
            || is_among(name, "List Array Seq Vector array c");
    }
    inside.into_iter().any(|at| tokens.get(at).has_comma)
}

/// Whether three different small letters stand side by side.
fn has_word(text: &str) -> bool {
    let is_word = |&[a, b, c]: &[u8; 3]| a != b && b != c && a != c;
    let small = text.as_bytes().split(|byte| !byte.is_ascii_lowercase());
    small.flat_map(|run| run.array_windows()).any(is_word)
}

pub fn find(tokens: &Tokens) -> Vec<Array> {
    let (mut arrays, mut at, mut depth, mut tries) = (Vec::<Array>::new(), 1, 0, 0);
    while at < tokens.end() {
        let token = tokens.get(at);
        let found = match token.class {
            Class::Open => {
                // Each try reads on to the end of the file, so only the first few brackets get one.
                tries += usize::from(depth == 0);
                list(tokens, at, depth == 0 && arrays.is_empty() && tries <= 8)
            }
            Class::Quoted if tokens.get(at - 1).class != Class::Quoted => string(tokens, at),
            Class::Word if token.last_part().eq_ignore_ascii_case("maze") => computed(tokens, at),
            _ => None,
        };
        match &found {
            Some(Array { form: Form::List, body, .. }) => at = body.end,
            Some(Array { form: Form::String | Form::LooseRows, body, .. }) => at = body.end - 1,
            _ => {
                depth +=
                    i32::from(token.class == Class::Open) - i32::from(token.class == Class::Close)
            }
        }
        at += 1;
        arrays.extend(found);
    }
    // What only converts a list that is written out, or holds one, is no rival to it.
    let (computed, mut arrays): (Vec<_>, Vec<_>) =
        arrays.into_iter().partition(|array| array.form == Form::Computed);
    let is_array = |name: &str| is_reader(name) || arrays.iter().any(|array| array.name == name);
    let is_rival = |Array { body, .. }: &Array| {
        let holds = |array: &Array| {
            body.contains(&array.body.start) && !array.contents.has_words && !array.is_altered
        };
        body.is_empty()
            || !arrays.iter().any(holds) && !tokens.only_converts(body.clone(), is_array)
    };
    let rival = computed.into_iter().take(16).find(is_rival);
    arrays.extend(rival);
    arrays
}

fn is_reader(name: &str) -> bool {
    READERS.split(' ').any(|part| name.to_lowercase().contains(part))
}

fn list(tokens: &Tokens, open: usize, could_be_loose: bool) -> Option<Array> {
    let (bracket, before, body) = (tokens.code(open), tokens.get(open - 1), tokens.inside(open));
    let contents = Contents::of(tokens, body.clone()).filter(|contents| contents.items > 0)?;
    let is_joined = tokens.is_joined(open) && !is_keyword(before.code());
    let is_operand =
        is_joined && matches!(before.class, Class::Word | Class::Close | Class::Quoted);
    let has_rows = contents.rows > 0 || contents.is_text() && contents.strings > 1;
    let is_other = match bracket {
        // A call, or a sum. A call's own lists are found by themselves.
        "(" if is_operand => {
            let first = tokens.inside(body.start);
            !is_row(tokens, open) || first.end + 1 == body.end && !first.is_empty()
        }
        "(" => !contents.has_commas && !contents.is_text(),
        // A subscript, or a block.
        "[" => is_operand && (contents.rows < 2 || !contents.has_commas),
        _ => before.code() == ")" || contents.has_words && !contents.has_commas,
    };
    if is_other || contents.has_semicolon && bracket != "[" {
        return None;
    }
    if !has_rows && could_be_loose && !tokens.is_joined(open) {
        let (line, body) = (tokens.line(open), open..tokens.end() - 2);
        let is_data = |at: usize| !tokens.get(at).is_name() || tokens.code(at).len() < 6;
        let rows = |contents| Array {
            line,
            form: Form::LooseRows,
            body: body.clone(),
            contents,
            ..Array::default()
        };
        return Contents::of(tokens, body.clone()).filter(|_| body.clone().all(is_data)).map(rows);
    }
    let array = describe(tokens, open..body.end + 1, Array { body, contents, ..Array::default() })?;
    let is_meant_as_rows = array.line < tokens.line(array.body.end)
        || contents.has_semicolon
        || array.name == "maze"
        || contents.items >= 256;
    let is_sized = bracket == "{" && !array.sizes().is_empty();
    (has_rows || is_sized || array.target.is_some() && is_meant_as_rows).then_some(array)
}

fn string(tokens: &Tokens, start: usize) -> Option<Array> {
    let is_string = |at: usize| tokens.get(at).class == Class::Quoted;
    let is_plus = |at: usize| tokens.code(at) == "+" && is_string(at - 1) && is_string(at + 1);
    let goes_on = |&at: &usize| (is_string(at) || is_plus(at)) && !tokens.get(at - 1).has_comma;
    if is_plus(start - 1) {
        return None;
    }
    let body = start..start + 1 + (start + 1..).take_while(goes_on).count();
    let contents = Contents::of(tokens, body.clone())?;
    let lines = body.clone().flat_map(|at| tokens.get(at).text.lines()).take(2).count();
    let array = Array { form: Form::String, body: body.clone(), contents, ..Array::default() };
    let is_maze = contents.has_newline && lines > 1 && !contents.has_words;
    is_maze.then(|| describe(tokens, body, array))?.filter(|array| array.target.is_some())
}

/// The `maze` at `at`, if it is declared with no cells, or gets them from code.
fn computed(tokens: &Tokens, at: usize) -> Option<Array> {
    let mut end = at + 1;
    while tokens.code(end) == "[" && tokens.is_joined(end) {
        end = tokens.partner(end) + 1;
    }
    let body = if tokens.code(end) == "=" && end == at + 1 {
        // `None`, `[]` and a parameter say nothing, and nor does an object that is given a maze.
        let is_object =
            (end + 1..end + 3).any(|at| tokens.code(at).starts_with(char::is_uppercase));
        end + 1..tokens.value_end(end + 1).filter(|&last| last > end + 3 && !is_object)?
    } else if tokens.code(end) == "=" {
        tokens.is_random(end + 1..tokens.value_end(end + 1)?).then_some(end..end)?
    } else {
        let is_parameter = tokens.code(tokens.leading(at).last().unwrap_or(at) - 1) == "(";
        let is_bare = tokens.code(end) == ";" || tokens.get(end - 1).has_comma && !is_parameter;
        (is_bare && end > at + 1 && tokens.is_declared(at)).then_some(end..end)?
    };
    let (name, line) = (tokens.get(at).last_part().to_owned(), tokens.line(at));
    Some(Array { name, line, form: Form::Computed, body, ..Array::default() })
}

/// Gives the array at `code` its name, by going outward through the calls around it. `None` if a
/// loop runs over it.
fn describe(tokens: &Tokens, mut code: Range<usize>, mut array: Array) -> Option<Array> {
    array.line = tokens.line(code.start);
    let (first, mut callees) = (code.start, Vec::new());
    for _ in 0..8 {
        let end = tokens.value_end(code.end).unwrap_or(code.end + REACH + 1);
        array.is_altered |= !tokens.only_converts(code.end..end, |_| false);
        // Types and `new` come before a list.
        let (mut start, mut angles) = (code.start, 0);
        while start + REACH > code.start && (tokens.is_joined(start) || angles > 0 && start > 1) {
            match tokens.code(start - 1) {
                "=" | ":=" | ":" => break,
                word if is_keyword(word) || tokens.get(start - 1).class == Class::Open => break,
                angle @ (">" | ">>") => angles += angle.len(),
                "<" => angles = angles.saturating_sub(1),
                "!" | "&" | "=>" => {}
                // A pointer's star, before a list with no `=`.
                "*" if angles > 0 => {}
                _ => array.is_altered |= tokens.get(start - 1).class == Class::Sign,
            }
            start = tokens.partner(start - 1);
        }
        // In a call, the list can be any argument.
        let argument = tokens.leading(start).last().unwrap_or(start);
        let is_next_line = tokens.get(start).indent.is_some();
        match (tokens.code(start - 1), tokens.code(argument - 1)) {
            (binder @ ("=" | ":=" | ":"), _) => {
                let is_block = binder == ":" && is_next_line && start < first;
                array.target = tokens.target(start - 1).filter(|_| !is_block);
                break;
            }
            ("in" | "of", "[") => {
                array.is_altered |= !tokens.only_converts(argument..start, |_| false);
                code = argument - 1..tokens.partner(argument - 1) + 1;
            }
            ("in" | "of", _) => return None,
            ("else" | "or" | "and", _) => array.is_altered = true,
            (_, "(") => {
                let callee = tokens.get(argument - 2);
                callees.extend(
                    (callee.class == Class::Word && tokens.is_joined(argument - 1))
                        .then_some(argument - 2),
                );
                code = argument - 1..tokens.partner(argument - 1) + 1;
            }
            // As C++ has it: `vector<vector<int>> maze{{0, 1}, {0, 0}}`.
            _ => {
                array.target = tokens.target(code.start).filter(|target| target.is_declared);
                break;
            }
        }
    }
    let named = array.target.as_ref().map(|target| target.at).or(callees.first().copied());
    array.name = named
        .map_or("", |at| match tokens.get(at) {
            key if key.class == Class::Quoted => &key.text,
            name => name.last_part(),
        })
        .to_owned();
    // `path = solve([[...]])` says nothing against the list, but `maze = mirror([[...]])` does.
    array.is_altered |= callees.into_iter().any(|at| {
        let is_known = |name: &str| is_reader(name) || name.starts_with(char::is_uppercase);
        let matters =
            is_reader(&array.name) && array.target.is_some() || tokens.code(at).starts_with("np.");
        matters && Some(at) != named && !tokens.only_converts(at..at + 1, is_known)
    });
    Some(array)
}
