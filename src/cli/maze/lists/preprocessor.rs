//! C's `#define` and `#if`, obeyed as by a compiler that is given no flags and no headers.

use super::constants::Constants;

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    /// None has been taken yet.
    Waiting,
    Taken,
    /// Its condition cannot be worked out, so it is read, and so may the next be.
    Unsure,
    Done,
}

#[derive(Default)]
pub struct Preprocessor {
    /// The current branch of each `#if` that is open.
    branches: Vec<Branch>,
}

impl Preprocessor {
    /// Whether what follows a `#` is a directive. Outside C, `# if` starts a comment.
    pub fn knows(line: &str, is_c: bool) -> bool {
        match line.trim_start().split(|letter: char| !letter.is_alphabetic()).next() {
            Some("define" | "undef") => true,
            Some("if" | "ifdef" | "ifndef" | "elif" | "else" | "endif") => is_c,
            _ => false,
        }
    }

    /// Only the innermost branch matters, as every branch inside a skipped one is `Done`.
    pub fn is_live(&self) -> bool {
        !matches!(self.branches.last(), Some(Branch::Waiting | Branch::Done))
    }

    /// False for a condition that cannot be worked out.
    pub fn obey(&mut self, words: &[String], constants: &mut Constants) -> bool {
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let Some((&directive, rest)) = words.split_first() else { return true };
        let name = rest.first().copied().unwrap_or_default();
        match directive {
            "define" | "undef" if !self.is_live() => {}
            "define" => constants.define(name, rest.get(1..).map(|body| body.join(" "))),
            "undef" => constants.undefine(name),
            "endif" => _ = self.branches.pop(),
            "ifdef" => return self.branch(directive, constants.is_defined(name)),
            "ifndef" => return self.branch(directive, constants.is_defined(name).map(|is| !is)),
            "else" => return self.branch(directive, Some(true)),
            _ => return self.branch(directive, constants.condition(rest)),
        }
        true
    }

    fn branch(&mut self, directive: &str, condition: Option<bool>) -> bool {
        if directive.starts_with("if") {
            self.branches.push(if self.is_live() { Branch::Waiting } else { Branch::Done });
        }
        let Some(branch) = self.branches.last_mut() else { return true };
        *branch = match (*branch, condition) {
            (Branch::Taken | Branch::Done, _) => Branch::Done,
            (_, Some(true)) => Branch::Taken,
            (_, Some(false)) => Branch::Waiting,
            (_, None) => Branch::Unsure,
        };
        *branch != Branch::Unsure
    }
}
