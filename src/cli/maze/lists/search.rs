//! Finds the arrays in a program, with their names.
//!
//! Brackets with `=`, `:`, `;` or a keyword inside are code, and the outermost brackets that are
//! not code may be an array. So code never hides an array that follows it.

use super::array::{Array, Form, opens_list};
use super::statement::assigns;
use super::tokens::{Class, Span, Tokens};

/// A micromouse maze has this many cells. A flat list of as many is an array, however it is set out.
const LONG_LIST: usize = 256;

pub fn arrays(tokens: &Tokens) -> Vec<Array<'_>> {
    let (mut arrays, Span { start: mut at, end }) = (Vec::new(), tokens.all());
    let first_line_bracket = tokens
        .all()
        .find(|&at| tokens.get(at).class == Class::Open && tokens.get(at).starts_line());
    while at < end {
        let (found, next) = match tokens.get(at).class {
            Class::Open => {
                let is_first = Some(at) == first_line_bracket && arrays.is_empty();
                let loose = is_first.then(|| loose_rows(tokens, at)).flatten();
                (loose.or_else(|| list(tokens, at)), at + 1)
            }
            Class::Quoted => (string(tokens, at), joined_strings(tokens, at).end),
            _ => (None, at + 1),
        };
        at = found.as_ref().map_or(next, |array| array.code.end);
        arrays.extend(found);
    }
    arrays
}

fn list(tokens: &Tokens, open: usize) -> Option<Array<'_>> {
    // A type or a pattern can stand before an `=`.
    let array = bracketed(tokens, open).filter(|array| tokens.code(array.code.end) != "=")?;
    let has_rows = || {
        let is_wide = |row: &Span| array.items(row.clone()).nth(1).is_some();
        array.rows(None).filter(is_wide).nth(1).is_some() || array.body.len() >= LONG_LIST
    };
    let is_array = match (array.form, array.name) {
        (Form::Flat, name) => array.sizes.len() > 1 || !name.is_empty() && has_rows(),
        (_, name) => !name.is_empty() || !matches!(tokens.code(open - 1), "in" | "of"),
    };
    is_array.then_some(array)
}

/// Rows with no brackets around them all, from `open` to the last bracket of the file.
fn loose_rows(tokens: &Tokens, open: usize) -> Option<Array<'_>> {
    let first =
        bracketed(tokens, open).filter(|it| it.form == Form::Flat && !tokens.is_joined(open))?;
    let end = tokens.all().rfind(|&at| tokens.get(at).class == Class::Close)? + 1;
    if first.code.end == end { Some(first) } else { data(tokens, open..end, open..end) }
}

fn bracketed(tokens: &Tokens, open: usize) -> Option<Array<'_>> {
    let close = opens_list(tokens, open).then(|| tokens.partner(open))?;
    data(tokens, open..close + 1, open + 1..close)
}

/// `None` if `body` is code, or closes a bracket that it did not open.
fn data(tokens: &Tokens, code: Span, body: Span) -> Option<Array<'_>> {
    let [mut has_commas, mut has_values, mut has_lists, mut has_semicolon] = [false; 4];
    let mut depth = 0_usize;
    for token in body.clone().map(|at| tokens.get(at)) {
        has_commas |= token.has_comma;
        match (token.class, token.code()) {
            (Class::Word, "for" | "if" | "return") => return None,
            (Class::Word | Class::Quoted, _) => has_values = true,
            (Class::Open, _) => (has_lists, depth) = (true, depth + 1),
            (Class::Close, _) => depth = depth.checked_sub(1)?,
            (_, ";") => has_semicolon = true,
            (_, sign) if sign == ":" || assigns(sign) => return None,
            _ => {}
        }
    }
    // `[[Int]]` is a type, and only MATLAB's `[0 1; 1 0]` has semicolons between rows.
    let is_type = !has_commas && body.len() == 3 && tokens.get(body.start + 1).is_name();
    if !has_values || is_type || has_semicolon && (has_lists || tokens.code(code.start) != "[") {
        return None;
    }

    let mut array = named(tokens, code, body, has_commas);
    let has_lists = |array: &Array, code: &Span| {
        array.items(code.clone()).take(2).any(|item| array.list(&item).is_some())
    };
    // As in `std::array`'s `{{ {0, 1}, {0, 0} }}`.
    while let Some(inner) = array.only_list(&array.body).filter(|it| has_lists(&array, it)) {
        array.body = inner;
    }
    let is_text = |item: Span| {
        array.strings(item.clone()).next().is_some_and(|text| text.chars().nth(1).is_some())
            && array.cells(item).nth(1).is_none()
    };
    let is_text = array.items(array.body.clone()).take(2).any(is_text);
    array.form = match is_text {
        true => Form::Text,
        false if has_lists(&array, &array.body) => Form::Nested,
        false => Form::Flat,
    };
    Some(array)
}

/// The strings that stand side by side from `start`, or with `+` between them.
fn joined_strings(tokens: &Tokens, start: usize) -> Span {
    let is_string = |at: usize| tokens.get(at).class == Class::Quoted;
    let goes_on = |&at: &usize| {
        !tokens.get(at - 1).has_comma
            && (is_string(at) || tokens.code(at) == "+" && is_string(at + 1))
    };
    start..start + 1 + (start + 1..).take_while(goes_on).count()
}

/// A string in no list, which has a name and several lines, or a piece on each line.
fn string(tokens: &Tokens, start: usize) -> Option<Array<'_>> {
    let code = joined_strings(tokens, start);
    let has_newline = code.clone().any(|at| tokens.get(at).text.contains('\n'));
    let lines = code.clone().flat_map(|at| tokens.get(at).text.lines()).filter(|it| !it.is_empty());
    let has_lines = lines.count() > 1 && (has_newline || tokens.get(code.end - 1).starts_line());
    let array = has_lines.then(|| named(tokens, code.clone(), code, has_newline));
    array.filter(|array| !array.name.is_empty())
}

fn named(tokens: &Tokens, code: Span, body: Span, has_commas: bool) -> Array<'_> {
    let is_braced = tokens.code(code.start) == "{";
    let target = match tokens.binder(code.start) {
        Some(binder) => tokens.target(binder),
        // As C++ has it: `vector<vector<int>> maze{{0, 1}, {0, 0}}`.
        None => tokens.target(code.start).filter(|&name| {
            is_braced && (tokens.follows_name(name) || tokens.code(name - 1).ends_with('>'))
        }),
    };
    let name = target.map_or("", |at| match tokens.get(at) {
        key if key.class == Class::Quoted => &key.text,
        name => name.last_part(),
    });
    let sizes = target.filter(|_| is_braced).map_or(Vec::new(), |name| tokens.subscripts(name).1);
    let line = tokens.line(target.unwrap_or(code.start));
    Array { tokens, name, line, sizes, code, body, form: Form::Text, has_commas }
}
