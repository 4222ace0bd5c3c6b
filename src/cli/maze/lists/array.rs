//! An array that a file writes out, and how its tokens fall into rows and cells.

use super::statement::is_among;
use super::tokens::{Class, Span, Tokens};
use crate::maze::symbol::excerpt;
use std::iter;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A list for each row.
    Nested,
    /// One list of all the cells.
    Flat,
    /// A string for each row, or one string of several lines.
    Text,
}

pub struct Array<'a> {
    pub tokens: &'a Tokens,
    /// Empty if it has none.
    pub name: &'a str,
    pub line: usize,
    /// The sizes that C declares, each without its brackets.
    pub sizes: Vec<Span>,
    /// All its tokens, and those inside its outer brackets.
    pub code: Span,
    pub body: Span,
    pub form: Form,
    /// If not, spaces part its cells, as NumPy prints them.
    pub has_commas: bool,
}

impl Array<'_> {
    pub fn title(&self) -> String {
        match self.name {
            "" => format!("the one on line {}", self.line),
            name => format!("`{}` on line {}", excerpt(name), self.line),
        }
    }

    pub fn is_whole_file(&self) -> bool {
        self.code == self.tokens.all()
    }

    /// The rest of the program.
    pub fn outside(&self) -> impl Iterator<Item = usize> {
        let all = self.tokens.all();
        (all.start..self.code.start).chain(self.code.end..all.end)
    }

    /// The parts of a list. MATLAB's `;` parts them too.
    pub fn items(&self, Span { mut start, end }: Span) -> impl Iterator<Item = Span> {
        let tokens = self.tokens;
        iter::from_fn(move || {
            start += usize::from(start < end && tokens.code(start) == ";");
            let first = start;
            while start < end && tokens.code(start) != ";" {
                start = tokens.partner(start) + 1;
                let (last, next) = (tokens.get(start - 1), tokens.get(start));
                let is_next_row = last.class == Class::Close && next.starts_line();
                let is_spaced = !self.has_commas && last.class != Class::Sign;
                if last.has_comma || is_next_row || is_spaced {
                    break;
                }
            }
            (first < end).then_some(first..start)
        })
    }

    /// The inside of an item that is a list, perhaps after `new int[]`, `vec!` or `List.of`.
    pub fn list(&self, item: &Span) -> Option<Span> {
        let (tokens, open) = (self.tokens, self.tokens.partner(item.end - 1));
        let is_type =
            |at| tokens.get(at).class != Class::Sign || is_among(tokens.code(at), "< > ! &");
        let is_subscript = open > item.start && tokens.get(open - 1).class != Class::Sign;
        let is_list = opens_list(tokens, open) && !(tokens.code(open) == "[" && is_subscript);
        (is_list && open >= item.start && (item.start..open).all(is_type))
            .then(|| open + 1..item.end - 1)
    }

    /// The inside of the list that is all of `code`.
    pub fn only_list(&self, code: &Span) -> Option<Span> {
        self.list(&self.items(code.clone()).next().filter(|item| item.end == code.end)?)
    }

    /// The tokens of each row. That of a flat list has `cols` cells, or else ends with its line.
    pub fn rows(&self, cols: Option<usize>) -> impl Iterator<Item = Span> {
        let (tokens, mut items) = (self.tokens, self.items(self.body.clone()).peekable());
        let starts_line = |at: usize| tokens.get(at).starts_line() || tokens.code(at - 1) == ";";
        iter::from_fn(move || {
            let mut row = items.next()?;
            for count in (1..).take_while(|_| self.form == Form::Flat) {
                let fits = |it: &Span| cols.map_or(!starts_line(it.start), |cols| count < cols);
                let Some(cell) = items.next_if(fits) else { break };
                row.end = cell.end;
            }
            Some(row)
        })
    }

    pub fn cells(&self, row: Span) -> impl Iterator<Item = Span> {
        let inside = iter::successors(Some(row.clone()), |row| self.only_list(row)).last();
        self.items(inside.unwrap_or(row))
    }

    pub fn strings(&self, code: Span) -> impl Iterator<Item = &str> {
        let tokens = code.map(|at| self.tokens.get(at));
        tokens.filter(|token| token.class == Class::Quoted).map(|token| &*token.text)
    }
}

/// Parentheses open a list only in `(0, 1)`, and in a call such as `List.of(0, 1)`.
pub fn opens_list(tokens: &Tokens, at: usize) -> bool {
    let callee = tokens.code(at - 1);
    match tokens.code(at) {
        "(" if tokens.follows_name(at) => {
            ["Of", ".of", ".asList"].iter().any(|end| callee.ends_with(end))
                || is_among(callee, "List Array Seq Vector array c")
        }
        "(" => (at + 1..tokens.partner(at)).any(|at| tokens.get(at).has_comma),
        bracket => matches!(bracket, "[" | "{"),
    }
}
