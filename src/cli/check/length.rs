//! What a program's text plainly says of its queue's length. No run shows either of these.

use super::parts::SearchParts;
use crate::program::Sources;
use std::fs;

pub struct Length {
    /// The macro that sets it, and no side of the maze.
    pub name: Option<String>,
    /// Whether indices wrap by `&`, so that it has to be a power of two.
    pub is_masked: bool,
}

impl Length {
    pub fn read(sources: &Sources, parts: &SearchParts) -> Self {
        let text: Vec<u8> = sources.files.iter().flat_map(fs::read).flatten().collect();
        let text = String::from_utf8_lossy(&text);
        let packed: String = text.split_whitespace().collect();
        let (queue, len) = (&parts.queue.symbol.name, parts.queue.len);
        let macros: Vec<(&str, String)> = text.lines().filter_map(definition).collect();

        let after_maze = packed.split_once(&format!("{}[", parts.maze.symbol.name));
        let sides = after_maze.and_then(|(_, rest)| rest.split([';', '=', ',', ')']).next());
        let is_length = |name: &&str| {
            packed.contains(&format!("{queue}[{name}]"))
                && sides.is_some_and(|it| !it.contains(name))
        };
        let equals = || macros.iter().filter(|it| it.1 == len.to_string()).map(|it| it.0);
        let name = equals().find(is_length).map(str::to_owned);

        let mut masks: Vec<String> = equals().map(|name| format!("{name}-1")).collect();
        masks.extend([(len - 1).to_string(), format!("{:#x}", len - 1), format!("{:#X}", len - 1)]);
        let named = macros.iter().filter(|it| masks.contains(&it.1)).map(|it| it.0.to_owned());
        masks.extend(named.collect::<Vec<_>>());
        let bare = packed.replace("&&", "").replace("&=", "&").replace("&(", "&");
        let is_mask =
            |rest: &str| masks.iter().any(|it| rest.split([')', ';', ']']).next() == Some(it));
        Self { name, is_masked: len.is_power_of_two() && bare.split('&').skip(1).any(is_mask) }
    }

    /// The least length that has this many slots.
    pub fn holding(&self, slots: usize) -> usize {
        if self.is_masked { slots.next_power_of_two() } else { slots }
    }
}

/// The name and the value of a `#define`, with no spaces or parentheses.
fn definition(line: &str) -> Option<(&str, String)> {
    let mut words =
        line.trim_start().strip_prefix("#define")?.split('/').next()?.split_whitespace();
    Some((words.next()?, words.collect::<String>().replace(['(', ')'], "")))
}
