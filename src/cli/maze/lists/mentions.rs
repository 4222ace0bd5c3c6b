//! What a statement does to an array that it names.

use super::statement::{assigns, is_among};
use super::tokens::Tokens;
use std::ops::Range;

const MUTATORS: &str = "append extend insert pop remove clear reverse sort push unshift shift \
                        splice fill push_back pop_back erase resize swap add set";
/// Functions that change their first argument.
const CHANGERS: &str =
    "del shuffle reverse memset memcpy Arrays.fill std::fill table.insert table.remove";

/// An array's name, and the subscripts after it.
pub struct Mention {
    pub span: Range<usize>,
    /// Those of `m[1][2]`, `m[1, 2]`, `m(1, 2)` and `m.at(1).at(2)` are alike.
    pub subscripts: Vec<Range<usize>>,
    pub effect: Effect,
}

#[derive(PartialEq)]
pub enum Effect {
    Reads,
    /// `=`, and this value.
    Stores(Range<usize>),
    /// In any other way.
    Changes,
}

impl Mention {
    /// The one at `at`, if the array has one of these `names`.
    pub fn at(tokens: &Tokens, at: usize, names: &[&str]) -> Option<Self> {
        let (token, before) = (tokens.get(at), tokens.code(at - 1));
        let mut parts = token.code().split('.');
        let name = parts.find(|part| !part.is_empty() && names.contains(part))?;
        if tokens.is_declared(at) && before != "del" {
            return None;
        }
        let (mut end, mut method, mut subscripts) = (at + 1, parts.next(), Vec::new());
        while method.is_none_or(|it| is_among(it, "at get"))
            && matches!(tokens.code(end), "[" | "(")
            && tokens.is_joined(end)
        {
            let inside = tokens.inside(end);
            let comma = inside.clone().take(8).find(|&at| tokens.get(at).has_comma);
            let second = comma.map(|comma| comma + 1..inside.end);
            subscripts.push(inside.start..second.as_ref().map_or(inside.end, |it| it.start));
            subscripts.extend(second);
            method = tokens.code(inside.end + 1).strip_prefix('.');
            end = inside.end + 1 + usize::from(method.is_some());
        }

        let callee = if before == "(" { tokens.get(at - 2).last_part() } else { before };
        let is_handed_over = matches!(before, "(" | "del")
            && [callee, tokens.code(at - 2)].iter().any(|it| is_among(it, CHANGERS));
        let sign = if tokens.is_joined(end) { tokens.code(end) } else { "" };
        let effect = match method {
            Some(method) if is_among(method, MUTATORS) => Effect::Changes,
            None | Some("begin") if is_handed_over => Effect::Changes,
            Some(_) => Effect::Reads,
            None if sign == "=" => {
                let value = end + 1..tokens.value_end(end + 1).unwrap_or(tokens.end());
                let is_alias = subscripts.is_empty() && name != names[0];
                let is_idle = is_alias || converts(tokens, name, at..end, value.clone());
                if is_idle { Effect::Reads } else { Effect::Stores(value) }
            }
            None if assigns(sign) || matches!(sign, "++" | "--") => Effect::Changes,
            // As in `m[0], m[1] = m[1], m[0]`.
            None if tokens.get(end - 1).has_comma && is_unpacked(tokens, at) => Effect::Changes,
            None => Effect::Reads,
        };
        Some(Self { span: at..end, subscripts, effect })
    }
}

/// Whether `value` is `target` in another type, as in `m = np.array(m)` and `m[i] = list(m[i])`.
fn converts(tokens: &Tokens, name: &str, target: Range<usize>, value: Range<usize>) -> bool {
    let is_plain = |code| tokens.only_converts(code, |it| it.eq_ignore_ascii_case(name));
    let is_target = |&at: &usize| {
        target.clone().zip(at..).all(|(own, other)| tokens.code(own) == tokens.code(other))
    };
    match value.clone().take(8).find(is_target).filter(|_| target.len() > 1) {
        Some(at) => is_plain(value.start..at) && is_plain(at + target.len()..value.end),
        None => target.len() == 1 && is_plain(value),
    }
}

fn is_unpacked(tokens: &Tokens, at: usize) -> bool {
    let mut line = (at + 1..at + 64).take_while(|&at| tokens.get(at).indent.is_none());
    tokens.get(at).indent.is_some() && line.any(|at| tokens.code(at) == "=")
}
