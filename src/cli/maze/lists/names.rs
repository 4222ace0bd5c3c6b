//! What a program's names stand for at one place in it. A name has a value only if all that could
//! bind or change it there is a definition that is wholly understood.

use super::expression::{self, NotConstant, Value};
use super::lexer::Syntax;
use super::preprocessor::Doubt;
use super::statement::{assigns, is_among};
use super::tokens::{Class, Token, Tokens};
use crate::maze::symbol::excerpt;
use anyhow::{Result, bail, ensure};
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The longest chain of names that are defined by each other.
const MAX_CHAIN: usize = 16;
/// Words after which a line's names get values that the file does not show.
const BINDERS: &str = "for def function fn func lambda import as del";

/// A place that gives a name a value, or may.
struct Assignment {
    at: usize,
    /// An expression, and what an enumerator adds to it. `None` for any other kind of place.
    value: Option<(Range<usize>, i64)>,
    /// Whether it declares the name anew, and whether as a constant.
    is_declared: bool,
    is_constant: bool,
    is_in_scope: bool,
}

pub struct Names<'a> {
    tokens: &'a Tokens,
    doubts: &'a [Doubt],
    syntax: Syntax,
    assignments: HashMap<&'a str, Vec<Assignment>>,
    /// Classes and the like, whose members can be looked up.
    types: HashSet<&'a str>,
    /// Whether any name could come from another file.
    pub imports_all: bool,
    enum_end: usize,
    values: RefCell<HashMap<String, Value>>,
    chain: Cell<usize>,
}

impl<'a> Names<'a> {
    /// As seen from the `list`, in which nothing is assigned.
    pub fn new(
        tokens: &'a Tokens,
        doubts: &'a [Doubt],
        syntax: Syntax,
        list: Range<usize>,
    ) -> Self {
        let (assignments, types, enum_end, values, chain) = Default::default();
        let imports_all = syntax.is_c;
        let mut names = Self {
            tokens,
            doubts,
            syntax,
            assignments,
            types,
            imports_all,
            enum_end,
            values,
            chain,
        };
        let (mut open, mut scopes) = (Vec::new(), Vec::new());
        let track = |open: &mut Vec<usize>, at: usize| match tokens.get(at).class {
            Class::Open => open.push(at),
            Class::Close => _ = open.pop(),
            _ => {}
        };
        (1..list.start).for_each(|at| track(&mut scopes, at));
        // A body's parameters are in the parentheses before it.
        scopes.extend(scopes.clone().into_iter().map(|brace| tokens.partner(brace - 1)));
        for at in (1..list.start).chain(list.end..tokens.end()) {
            track(&mut open, at);
            names.see(at, open.last().is_none_or(|open| scopes.contains(open)), at < list.start);
        }
        names
    }

    fn see(&mut self, at: usize, is_in_scope: bool, is_before: bool) {
        let (tokens, token) = (self.tokens, self.tokens.get(at));
        let (before, after) = (tokens.code(at - 1), tokens.code(at + 1));
        let is_bare = token.has_comma || matches!(after, ";" | ")");
        match token.code() {
            _ if at < self.enum_end => {}
            "=" | ":=" => self.see_assignment(at, is_in_scope),
            "++" | "--" => self.touch([at - 1, at + 1]),
            sign if assigns(sign) => self.touch([at - 1]),
            // As in `cin >> n`, `scanf("%d", &n)` and `n => ...`.
            ">>" if before == "cin" || before == "std::cin" => self.touch(self.rest_of_line(at)),
            "&" if !tokens.is_joined(at) || before == "=" => self.touch([at + 1]),
            "=>" if is_before => self.touch(tokens.partner(at - 1)..at),
            "enum" => self.see_enum(at),
            "class" | "struct" | "namespace" | "interface" | "object" => {
                _ = self.types.insert(after)
            }
            word if is_among(word, BINDERS) && (is_before || word == "for") => {
                self.imports_all |= word == "import" && matches!(after, "*" | "static");
                self.touch(self.rest_of_line(at));
            }
            // A parameter, or a variable with no value yet.
            _ if token.is_name() && is_bare && self.syntax.is_c_like && tokens.is_declared(at) => {
                self.add(at, None, Some(is_in_scope));
            }
            _ => {}
        }
    }

    /// What a binder at `at` binds: up to a loop's values, and but for types and defaults.
    fn rest_of_line(&self, at: usize) -> Vec<usize> {
        let tokens = self.tokens;
        let goes_on = |&at: &usize| {
            (tokens.get(at).indent.is_none()
                || !tokens.is_joined(at) && tokens.get(at - 1).has_comma)
                && !matches!(tokens.code(at), "in" | "of" | ";" | "{")
        };
        let is_bound = |&at: &usize| !matches!(tokens.code(at - 1), "=" | ":" | "<" | "-" | "+");
        (at + 1..at + 64).take_while(goes_on).filter(is_bound).collect()
    }

    fn see_assignment(&mut self, at: usize, is_in_scope: bool) {
        let tokens = self.tokens;
        let leading: Vec<usize> = tokens.leading(at).collect();
        let first = leading.last().copied().unwrap_or(at);
        let is_typed = self.syntax.is_c_like && first + 1 < at && tokens.is_declared(first + 1);
        let is_list = leading.iter().any(|&at| tokens.get(tokens.partner(at)).has_comma)
            && !leading.iter().any(|&at| tokens.code(at) == "=")
            && tokens.code(first - 1) != "(";
        match tokens.target(at).filter(|_| !is_list || is_typed || tokens.code(at - 2) == ":") {
            Some(target) if !target.subscripts.is_empty() && !target.is_declared => {}
            Some(target) => {
                let end = tokens.value_end(at + 1).filter(|_| target.subscripts.is_empty());
                let scope = (is_typed || target.is_declared).then_some(is_in_scope);
                self.add(target.at, end.map(|end| (at + 1..end, 0)), scope);
            }
            // As in `a, b = 0, 1`, and in `{a, b} = c`.
            None => self.touch(first.min(tokens.partner(at - 1))..at),
        }
    }

    fn see_enum(&mut self, at: usize) {
        let tokens = self.tokens;
        let Some(open) = (at..at + 8).find(|&at| matches!(tokens.code(at), "{" | ";" | "=")) else {
            return;
        };
        self.types.extend((at + 1..open).map(|at| tokens.code(at)));
        let (mut at, mut next) = (open + 1, Some((0..0, 0)));
        while tokens.code(open) == "{" && tokens.get(at).is_name() {
            let Some(end) = tokens.value_end(at + 1) else { return };
            match tokens.code(at + 1) {
                _ if end == at + 1 => {}
                "=" => next = Some((at + 2..end, 0)),
                _ => next = None,
            }
            self.add(at, next.clone(), Some(true));
            self.enum_end = end;
            (at, next) = (end, next.map(|(base, offset)| (base, offset + 1)));
        }
    }

    fn touch(&mut self, places: impl IntoIterator<Item = usize>) {
        places.into_iter().for_each(|at| self.add(at, None, None));
    }

    /// A declaration has a `scope`, which says whether the list is in it.
    fn add(&mut self, at: usize, value: Option<(Range<usize>, i64)>, scope: Option<bool>) {
        let (tokens, token) = (self.tokens, self.tokens.get(at));
        if token.class == Class::Word {
            let is_const = |at: usize| is_among(tokens.code(at), "const constexpr final");
            let is_constant = scope.is_some() && tokens.leading(at).any(is_const);
            let (is_declared, is_in_scope) = (scope.is_some(), scope != Some(false));
            let assignment = Assignment { at, value, is_declared, is_constant, is_in_scope };
            self.assignments.entry(token.last_part()).or_default().push(assignment);
        }
    }

    /// Whether the file says anything of this name.
    pub fn has(&self, name: &Token) -> bool {
        let owner = name.code().rsplit(['.', ':']).filter(|part| !part.is_empty()).nth(1);
        let is_ours =
            |owner| self.types.contains(owner) || matches!(owner, "self" | "this" | "Self");
        owner.is_none_or(is_ours) && self.assignments.contains_key(name.last_part())
    }

    pub fn value(&self, code: Range<usize>) -> Result<Value> {
        let code = code.map(|at| self.tokens.get(at));
        expression::value(code, self.syntax.is_c, &|name| self.lookup(name))
    }

    fn lookup(&self, name: &Token) -> Result<Value> {
        if let Some(value) = self.values.borrow().get(&name.text) {
            return Ok(value.clone());
        }
        let shown = excerpt(&name.text);
        ensure!(self.has(name), "`{shown}` has no value in this file");
        let mut found: Vec<&Assignment> = self.assignments[name.last_part()].iter().collect();
        if name.text == name.last_part()
            && found.iter().any(|it| it.is_in_scope && it.value.is_some())
        {
            found.retain(|it| it.is_in_scope);
        }
        if found.iter().any(|it| it.is_constant)
            && found.iter().filter(|it| it.is_declared).count() == 1
        {
            found.retain(|it| it.is_declared);
        }
        let mut known = None;
        for assignment in found {
            let line = self.tokens.line(assignment.at);
            self.chain.set(self.chain.get() + 1);
            let value = self.assigned(assignment);
            self.chain.set(self.chain.get() - 1);
            match value {
                Ok(value) if *known.get_or_insert_with(|| value.clone()) == value => {}
                Err(error) if !error.is::<NotConstant>() => return Err(error),
                _ => bail!("`{shown}` gets a value on line {line} that is known only at run time"),
            }
        }
        self.values.borrow_mut().extend(known.clone().map(|value| (name.text.clone(), value)));
        known.ok_or_else(|| anyhow::anyhow!(NotConstant))
    }

    fn assigned(&self, Assignment { at, value, .. }: &Assignment) -> Result<Value> {
        let Some((code, offset)) = value.clone().filter(|_| self.chain.get() <= MAX_CHAIN) else {
            bail!(NotConstant)
        };
        // An enumerator's value also depends on all that is between it and that expression.
        let first = if offset > 0 { at.saturating_sub(3 * offset as usize) } else { *at };
        super::ensure_certain(self.doubts, first..code.end.max(at + 1))?;
        match if code.is_empty() && code.start == 0 { Value::Number(0) } else { self.value(code)? }
        {
            Value::Number(number) => Ok(Value::Number(number.saturating_add(offset))),
            text if offset == 0 => Ok(text),
            _ => bail!(NotConstant),
        }
    }
}
