//! C's `#define` and `#if`. A condition that the file alone does not settle has all its branches
//! read, and leaves a [`Doubt`] on them.

use super::expression::{self, Value};
use super::lexer::{Lexer, Syntax};
use super::tokens::{Class, Token, Tokens};
use crate::maze::input::{InputFile, Line};
use crate::maze::symbol::excerpt;
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

/// Besides `__x` and `_X`, what compilers and standard headers define: names, and parts of names.
const PREDEFINED: &str = "linux unix i386 WIN32 WIN64 ARDUINO NULL EOF BUFSIZ CHAR_BIT bool true \
                          false assert errno stdin stdout stderr offsetof";
const PREDEFINED_PARTS: [&str; 7] =
    ["_MAX", "_MIN", "EXIT_", "SEEK_", "_PER_SEC", "_ENDIAN", "M_PI"];

/// Tokens that a compiler may see otherwise, or not at all.
pub struct Doubt {
    pub tokens: Range<usize>,
    pub reason: Rc<str>,
}

#[derive(Clone, PartialEq)]
enum Macro {
    Body(Rc<[Token]>),
    /// It takes arguments, and is left as it stands.
    Function,
    /// It is defined, or no longer, under a condition that is in doubt.
    Doubtful(Rc<str>),
}

/// An `#if` that is open.
#[derive(Default)]
struct Condition {
    is_live: bool,
    /// Whether a branch has been taken for certain, so that no later one is.
    is_done: bool,
    doubt: Option<Doubt>,
}

#[derive(Default)]
struct Preprocessor {
    macros: HashMap<String, Macro>,
    conditions: Vec<Condition>,
    doubts: Vec<Doubt>,
    /// Whether a header of the program's own came before, which could define any name.
    has_own_header: bool,
    /// The name, if the last directive was an `#ifndef`, and so perhaps an include guard.
    guard: Option<String>,
    /// How many more tokens macros may give. It grows with the file.
    allowance: usize,
}

/// The tokens that a compiler could see.
pub fn scan(file: &mut InputFile, syntax: Syntax) -> Result<(Tokens, Vec<Doubt>)> {
    let (mut lexer, mut tokens) = (Lexer::default(), Tokens::new());
    let mut state = Preprocessor { allowance: 1 << 16, ..Preprocessor::default() };
    let mut directive: Option<(usize, Vec<Token>, bool)> = None;
    lexer.syntax = syntax;
    let mut lines = file.lines()?;
    while let Some(&mut Line { number, ref text }) = lines.next()? {
        let mut line = &**text;
        if !lexer.is_mid_line()
            && let Some(rest) = line.trim_start().strip_prefix('#')
            && (syntax.has_endif || syntax.is_c)
        {
            let name = rest.split_whitespace().nth(1).unwrap_or_default();
            (line, directive) = (rest, Some((number, Vec::new(), has_parameters(name))));
        }
        let is_live = state.is_live();
        state.allowance += 16 * line.len();
        lexer.line(number, line, |line, token| match &mut directive {
            Some((_, words, _)) => {
                words.push(Token::new(token.class, &token.text));
                Ok(())
            }
            None if !is_live => Ok(()),
            None if state.macros.is_empty() || !token.is_name() => tokens.push(line, token),
            None => state.expand(line, token, &mut tokens),
        })?;
        if let Some((line, words, is_function)) = directive.take_if(|_| !lexer.is_mid_line()) {
            state.obey(line, &words, is_function, tokens.end())?;
        }
    }
    lexer.finish()?;
    state.doubts.extend(state.conditions.into_iter().filter_map(|condition| condition.doubt));
    Ok((tokens.finish()?, state.doubts))
}

/// For the text from a macro's name to the next space.
fn has_parameters(name: &str) -> bool {
    name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').starts_with('(')
}

impl Preprocessor {
    fn is_live(&self) -> bool {
        self.conditions.last().is_none_or(|condition| condition.is_live)
    }

    fn expand(&mut self, line: usize, token: &Token, tokens: &mut Tokens) -> Result<()> {
        for (place, mut part) in self.expansion(line, token)?.into_iter().enumerate() {
            if let Some(Macro::Doubtful(reason)) = self.macros.get(part.code()) {
                let reason = format!("{reason}, and so does `{}`", excerpt(&part.text)).into();
                self.doubts.push(Doubt { tokens: tokens.end()..tokens.end() + 1, reason });
            }
            part.indent = token.indent.filter(|_| place == 0);
            tokens.push(line, &part)?;
        }
        Ok(())
    }

    fn expansion(&mut self, line: usize, token: &Token) -> Result<Vec<Token>> {
        // Each token that is still ahead knows how many of the `active` macros it came from.
        let (mut ahead, mut active, mut done) = (vec![(token, 0)], Vec::new(), Vec::new());
        while let Some((token, depth)) = ahead.pop() {
            ensure!(self.allowance > 0 && depth < 64, "line {line}: macros expand too far");
            self.allowance -= 1;
            active.truncate(depth);
            match self.macros.get(token.code()) {
                Some(Macro::Body(body)) if !active.contains(&token.code()) => {
                    active.push(token.code());
                    ahead.extend(body.iter().rev().map(|token| (token, depth + 1)));
                }
                _ => done.push(token.clone()),
            }
        }
        Ok(done)
    }

    /// `at` is the position of the next token.
    fn obey(&mut self, line: usize, words: &[Token], is_function: bool, at: usize) -> Result<()> {
        let [directive, name] = [0, 1].map(|place| words.get(place).map_or("", Token::code));
        let is_guarded = self.guard.take().is_some_and(|guard| guard == name);
        match directive {
            "if" | "ifdef" | "ifndef" => {
                ensure!(self.conditions.len() < 100, "line {line}: more than 100 `#if` are open");
                self.conditions.push(Condition { is_done: !self.is_live(), ..Default::default() });
                self.guard = (directive == "ifndef").then(|| name.to_owned());
                self.branch(line, words, at);
            }
            "elif" | "elifdef" | "elifndef" | "else" => self.branch(line, words, at),
            "endif" => {
                let doubt = self.conditions.pop().and_then(|condition| condition.doubt);
                self.doubts.extend(doubt.map(|old| Doubt { tokens: old.tokens.start..at, ..old }));
            }
            _ if !self.is_live() => {}
            "include" => self.has_own_header |= name != "<",
            "define" | "undef" => {
                let is_guard = is_guarded && words.len() == 2 && name.contains(['H', 'h']);
                if let Some(condition) = self.conditions.last_mut().filter(|_| is_guard) {
                    (condition.doubt, condition.is_done) = (None, true);
                }
                let meaning = match self.conditions.iter().find_map(|open| open.doubt.as_ref()) {
                    Some(doubt) => Macro::Doubtful(doubt.reason.clone()),
                    None if directive == "undef" => return Ok(_ = self.macros.remove(name)),
                    None if is_function => Macro::Function,
                    None => Macro::Body(words.get(2..).unwrap_or_default().into()),
                };
                self.macros.insert(name.to_owned(), meaning);
            }
            _ => {}
        }
        Ok(())
    }

    fn branch(&mut self, line: usize, words: &[Token], at: usize) {
        let Some(mut condition) = self.conditions.pop() else { return };
        let outcome = match (words[0].code(), &words[1..]) {
            _ if condition.is_done => Ok(false),
            ("else", _) => Ok(true),
            ("ifdef" | "elifdef", [name, ..]) => self.is_defined(name),
            ("ifndef" | "elifndef", [name, ..]) => self.is_defined(name).map(|is| !is),
            (_, words) => self.holds(line, words),
        };
        // Only C23 knows these two.
        let is_new = matches!(words[0].code(), "elifdef" | "elifndef") && !condition.is_done;
        let why = outcome.as_ref().map_or_else(ToString::to_string, |_| "only C23 has it".into());
        if outcome.is_err() || is_new {
            let reason =
                format!("line {line}: this `#{}` depends on the build, as {why}", words[0].text);
            condition.doubt.get_or_insert(Doubt { tokens: at..usize::MAX, reason: reason.into() });
        }
        condition.is_done |= matches!(outcome, Ok(true)) && !is_new;
        condition.is_live = outcome.unwrap_or(true);
        self.conditions.push(condition);
    }

    fn is_defined(&self, name: &Token) -> Result<bool> {
        let (name, shown) = (name.code(), excerpt(&name.text));
        let is_predefined = matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..])
            || PREDEFINED.split(' ').any(|known| known == name)
            || PREDEFINED_PARTS.iter().any(|part| name.contains(part));
        match self.macros.get(name) {
            Some(Macro::Doubtful(_)) => bail!("`{shown}` does"),
            Some(_) => Ok(true),
            None if is_predefined => bail!("a compiler may define `{shown}`"),
            None if self.has_own_header => bail!("a header may define `{shown}`"),
            None => Ok(false),
        }
    }

    fn holds(&mut self, line: usize, mut words: &[Token]) -> Result<bool> {
        let mut plain = Vec::new();
        while let Some(word) = words.split_off_first() {
            if word.code() != "defined" {
                plain.extend(self.expansion(line, word)?);
                continue;
            }
            let skip = usize::from(words.first().is_some_and(|word| word.code() == "("));
            let Some(operand) = words.split_off(..1 + 2 * skip) else { bail!("it is cut short") };
            let truth = if self.is_defined(&operand[skip])? { "1" } else { "0" };
            plain.push(Token::new(Class::Word, truth));
        }
        // Any name that is left is 0, if nothing else could have defined it.
        plain
            .iter()
            .filter(|word| word.is_name())
            .try_for_each(|name| self.is_defined(name).map(drop))?;
        match expression::value(plain.iter(), true, &|_| Ok(Value::Number(0))) {
            Ok(Value::Number(number)) => Ok(number != 0),
            _ => bail!("its condition cannot be worked out"),
        }
    }
}
