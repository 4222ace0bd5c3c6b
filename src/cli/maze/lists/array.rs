//! A list that could be the maze: what is in it, and how likely that is.

use super::lexer::Token;
use crate::maze::symbol::excerpt;

/// Names for a maze that are less sure than "maze".
const SYNONYMS: [&str; 7] = ["grid", "map", "board", "level", "labyrinth", "matrix", "layout"];

/// Small words that are at home among the cells of a maze.
const LIST_WORDS: [&str; 9] =
    ["true", "false", "new", "int", "char", "list", "vec", "std", "vector"];

/// How a maze is written down.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    List,
    /// Rows with no brackets around them all, from here to the end of the file.
    LooseRows,
    /// A string of several lines, in no brackets.
    String,
    /// It is declared or computed, and not written out.
    Missing,
}

#[derive(Clone, Default)]
pub struct Array {
    /// Empty if it has none.
    pub name: String,
    /// The words of each size that it is declared with.
    pub sizes: Vec<Vec<String>>,
    pub line: usize,
    /// How many tokens come before it.
    pub start: usize,
    pub form: Form,
    pub contents: Contents,
    /// Whether an operator beside it makes something else of it.
    pub is_altered: bool,
}

impl Array {
    pub fn title(&self) -> String {
        match &*self.name {
            "" => format!("the one on line {}", self.line),
            name => format!("`{}` on line {}", excerpt(name), self.line),
        }
    }

    /// The signs of being the maze, the surest first.
    pub fn rank(&self) -> [bool; 7] {
        let (name, is_written) = (self.name.to_lowercase(), self.form != Form::Missing);
        [
            is_written && name == "maze",
            is_written && name.contains("maze"),
            !is_written,
            self.is_grid() && SYNONYMS.iter().any(|synonym| name.contains(synonym)),
            !self.contents.has_words,
            self.is_grid(),
            !self.contents.has_negative,
        ]
    }

    /// By the first four of those signs, which come from its name.
    pub fn is_named_as_maze(&self) -> bool {
        self.rank()[..4].contains(&true) && !self.is_side_table()
    }

    pub fn is_grid(&self) -> bool {
        let has_rows = self.contents.rows > 0 || self.contents.is_text() && self.form == Form::List;
        self.form != Form::Missing && (has_rows || self.sizes.len() == 2)
    }

    /// Whether it is one of the small tables that programs have beside their maze.
    pub fn is_side_table(&self) -> bool {
        let Contents { items, strings, rows, widest, has_negative, has_large, has_words, .. } =
            self.contents;
        let is_declared = !self.sizes.is_empty();
        let is_steps =
            matches!(items, 8..=18) && has_negative && !has_large && (widest <= 2 || rows == 2);
        let is_coordinates = !is_declared && widest == 2 && has_large;
        let is_variables = !is_declared && items <= 16 && has_words && strings == 0;
        let is_zeroed =
            items == 1 && strings + rows == 0 && self.sizes.iter().any(|size| *size != ["1"]);
        let name = self.name.to_lowercase();
        let could_be_aside = !name.is_empty() && name != "maze" && !SYNONYMS.contains(&&*name);
        could_be_aside && (is_steps || is_coordinates || is_variables || is_zeroed)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Contents {
    /// Numbers, names and strings.
    pub items: usize,
    pub strings: usize,
    /// The innermost lists inside it, and the most items in any of them.
    pub rows: usize,
    pub widest: usize,
    pub has_commas: bool,
    pub has_long_string: bool,
    pub has_newline: bool,
    pub has_negative: bool,
    /// A number above 1.
    pub has_large: bool,
    /// Variables or sentences.
    pub has_words: bool,
    pub is_code: bool,
    pub has_semicolon: bool,
}

impl Contents {
    /// Whether each string is a row, and not a cell.
    pub fn is_text(&self) -> bool {
        self.has_long_string && (self.widest <= 1 || self.rows >= self.strings)
    }

    pub fn add(&mut self, inner: Self) {
        self.items += inner.items;
        self.strings += inner.strings;
        self.rows += inner.rows.max(1);
        self.widest = self.widest.max(if inner.rows == 0 { inner.items } else { inner.widest });
        self.has_commas |= inner.has_commas;
        self.has_long_string |= inner.has_long_string;
        self.has_newline |= inner.has_newline;
        self.has_negative |= inner.has_negative;
        self.has_large |= inner.has_large;
        self.has_words |= inner.has_words;
        self.is_code |= inner.is_code || inner.has_semicolon;
    }

    pub fn see(&mut self, token: Token) {
        match token {
            Token::Word(word) => {
                self.items += 1;
                self.has_large |= word.starts_with(|first| matches!(first, '2'..='9'));
                self.has_words |=
                    word.starts_with(char::is_lowercase) && !LIST_WORDS.contains(&word);
            }
            Token::Quoted(text) => {
                (self.items, self.strings) = (self.items + 1, self.strings + 1);
                self.has_long_string |= text.chars().nth(1).is_some();
                self.has_newline |= text.contains('\n');
                self.has_words |= has_word(text);
            }
            Token::Comma => self.has_commas = true,
            Token::Semicolon => self.has_semicolon = true,
            Token::Assign | Token::Colon => self.is_code = true,
            Token::Operator("-") => self.has_negative = true,
            _ => {}
        }
    }
}

/// Whether three different small letters stand side by side.
pub fn has_word(text: &str) -> bool {
    let is_word = |&[a, b, c]: &[u8; 3]| a != b && b != c && a != c;
    let small = text.as_bytes().split(|byte| !byte.is_ascii_lowercase());
    small.flat_map(|run| run.array_windows()).any(is_word)
}
