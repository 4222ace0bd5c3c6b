//! Finds the lists in a program that could be a maze, with their names, and keeps no cell.
//!
//! No language is parsed. Brackets with `=`, `:` or `;` inside are code, and the outermost
//! brackets that are not code are a list.

use super::array::{Array, Form, has_word};
use super::lexer::Token;
use super::statement::{Previous, Statement};
use anyhow::{Result, ensure};
use std::{iter, mem};

/// The most brackets that can be open at once.
const MAX_DEPTH: usize = 100;
/// The most words of a size that are kept.
const MAX_SIZE_WORDS: usize = 64;

const REORDERINGS: [&str; 4] = [".T", ".transpose", ".reshape", ".reverse"];
const END_NAMES: [&str; 6] = ["start", "goal", "end", "exit", "finish", "target"];

/// A pair of brackets that is open, or the file itself.
#[derive(Default)]
struct Group {
    array: Array,
    bracket: char,
    follows_word: bool,
    is_assigned: bool,
    /// Whether it is the first thing on a line, with no `=` above.
    stands_alone: bool,
    /// How many arrays were found before it.
    found_before: usize,
    /// Whether it is a subscript so far, or parentheses in one. Then `words` has its tokens.
    could_be_size: bool,
    words: Vec<String>,
    statement: Statement,
}

#[derive(Default)]
pub struct Survey {
    pub arrays: Vec<Array>,
    /// The names of lists that are probably the maze's ends.
    pub ends: Vec<String>,
    file: Group,
    open: Vec<Group>,
    tokens: usize,
    line: usize,
    /// Whether only closing brackets have come since the last array.
    is_after_array: bool,
}

impl Survey {
    pub fn see(&mut self, line: usize, token: Token) -> Result<()> {
        if mem::replace(&mut self.line, line) != line {
            self.start_line();
        }
        if let Some(array) = self.arrays.last_mut().filter(|_| self.is_after_array) {
            array.is_altered |= match token {
                Token::Operator(operator) => matches!(operator, "*" | "+" | "-" | "^" | "=="),
                Token::Word(method) => REORDERINGS.contains(&method),
                _ => token == Token::Open('[') && array.form == Form::List,
            };
        }
        self.is_after_array &= token == Token::Close;
        match token {
            Token::Open(bracket) => self.open(bracket)?,
            Token::Close => self.close(),
            _ => self.see_inside(token),
        }
        self.tokens += 1;
        Ok(())
    }

    /// Closes what was left open, so that a list that is cut short is found, and then refused.
    pub fn finish(&mut self) {
        while !self.open.is_empty() {
            self.close();
        }
    }

    fn innermost(&mut self) -> &mut Group {
        self.open.last_mut().unwrap_or(&mut self.file)
    }

    fn start_line(&mut self) {
        self.is_after_array = false;
        self.innermost().statement.start_line();
    }

    /// An array that starts with the current token.
    fn array_here(&mut self, form: Form) -> Array {
        let (line, start) = (self.line, self.tokens);
        let Group { statement, bracket, array: outer, .. } = self.innermost();
        let (name, sizes) = match &statement.target {
            Some(target) => target.clone(),
            None if *bracket == '(' && statement.previous != Previous::Word => {
                (outer.name.clone(), Vec::new())
            }
            None => (statement.word.clone(), statement.sizes.clone()),
        };
        let is_altered = statement.is_negated || *bracket == '(' && outer.is_altered;
        Array { name, sizes, line, start, form, is_altered, ..Array::default() }
    }

    fn see_inside(&mut self, token: Token) {
        let Statement { previous, is_declared, ref sizes, ref target, .. } =
            self.innermost().statement;
        let is_bare =
            previous == Previous::Word && is_declared && !sizes.is_empty() && target.is_none();
        let form = match token {
            Token::Semicolon | Token::Comma if is_bare && self.innermost().bracket != '(' => {
                Some(Form::Missing)
            }
            Token::Quoted(text)
                if previous == Previous::Binder && text.contains('\n') && !has_word(text) =>
            {
                Some(Form::String)
            }
            _ => None,
        };
        if let Some(form) = form {
            let mut array = self.array_here(form);
            array.contents.see(token);
            array.contents.has_long_string = true;
            self.arrays.push(array);
        }
        let group = self.innermost();
        if group.could_be_size && group.words.len() < MAX_SIZE_WORDS {
            group.words.push(token.spelling());
        }
        group.array.contents.see(token);
        group.statement.see(token);
    }

    fn open(&mut self, bracket: char) -> Result<()> {
        ensure!(
            self.open.len() < MAX_DEPTH,
            "line {}: brackets are nested more than {MAX_DEPTH} deep",
            self.line
        );
        let (array, found_before) = (self.array_here(Form::List), self.arrays.len());
        let outer = self.innermost();
        let follows_word = outer.statement.previous == Previous::Word;
        let is_grouping = outer.could_be_size && !outer.array.contents.has_commas;
        let group = Group {
            array,
            bracket,
            follows_word,
            could_be_size: bracket == '[' && follows_word || bracket == '(' && is_grouping,
            is_assigned: outer.statement.target.is_some()
                || outer.bracket == '(' && outer.is_assigned,
            stands_alone: outer.statement.previous == Previous::Nothing,
            found_before,
            ..Group::default()
        };
        self.open.push(group);
        Ok(())
    }

    fn close(&mut self) {
        let Some(group) = self.open.pop() else { return };
        let contents = group.array.contents;
        let outer = self.innermost();
        if group.could_be_size && group.bracket == '(' {
            let words = iter::once("(".to_owned()).chain(group.words).chain([")".to_owned()]);
            return outer
                .words
                .extend(words.take(MAX_SIZE_WORDS.saturating_sub(outer.words.len())));
        } else if group.could_be_size && contents.rows == 0 {
            return outer.statement.subscript(group.words);
        }
        outer.array.contents.add(contents);
        outer.statement.previous = Previous::Other;
        outer.statement.word.clear();
        self.consider(group);
    }

    /// Keeps a group that has just closed, if it could be the maze, in place of any inside it.
    fn consider(&mut self, mut group: Group) {
        let Array { ref name, contents, .. } = group.array;
        if group.is_assigned && END_NAMES.contains(&&*name.to_lowercase()) {
            self.ends.push(name.clone());
        }
        if let Some(rows) = self.arrays.last_mut().filter(|last| last.form == Form::LooseRows) {
            return rows.contents.add(contents);
        }
        let Some(form) = self.form(&group) else { return };
        if form == Form::LooseRows {
            group.array =
                Array { line: group.array.line, start: group.array.start, ..Array::default() };
            group.array.contents.add(contents);
        }
        self.arrays.truncate(group.found_before);
        self.arrays.push(Array { form, ..group.array });
        self.is_after_array = true;
    }

    /// `None` for brackets that cannot be a maze.
    fn form(&self, group: &Group) -> Option<Form> {
        let Group { bracket, is_assigned, .. } = *group;
        let Array { ref name, ref sizes, contents, line, .. } = group.array;
        let is_call = bracket == '(' && group.follows_word;
        let has_inner = self.arrays.len() > group.found_before;
        // In `[0 1; 1 0]`, as MATLAB has it, a semicolon ends a row.
        if contents.is_code || contents.has_semicolon && (bracket != '[' || contents.rows > 0) {
            return (is_assigned && !is_call && !has_inner).then_some(Form::Missing);
        }
        let has_rows = contents.rows > 0 || contents.is_text() && contents.strings > 1;
        let is_list = if contents.items == 0 {
            false
        } else if is_call {
            // Such as `List.of(...)` around rows, or `dedent(...)` around lines.
            is_assigned && !has_inner && (contents.rows > 1 || contents.has_newline)
        } else if !has_rows && group.stands_alone && self.open.is_empty() {
            return Some(Form::LooseRows);
        } else {
            let is_meant_as_rows = line < self.line || contents.has_semicolon || name == "maze";
            has_rows || bracket == '{' && !sizes.is_empty() || is_assigned && is_meant_as_rows
        };
        is_list.then_some(Form::List)
    }
}
