//! One call on one state, what it did, and how to say both.

use super::parts::Parts;
use crate::program::{Role, quote};
use ringmaze::internal::choices::QueueState;
use ringmaze::internal::machine::Entry;
use std::rc::Rc;

/// One that the program lacks is always 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Counters {
    pub head: i32,
    pub tail: i32,
    pub count: i32,
}

impl Counters {
    /// As the program starts.
    pub fn initial(parts: &Parts) -> Self {
        let [head, tail, count] =
            parts.counters.each_ref().map(|int| int.as_ref().map_or(0, |int| int.initial));
        Self { head, tail, count }
    }

    pub fn with_capacity(self, capacity: i32) -> QueueState {
        QueueState { head: self.head, tail: self.tail, count: self.count, capacity }
    }

    fn describe(self, parts: &Parts) -> String {
        let values = parts.counters.iter().zip([self.head, self.tail, self.count]);
        let named = values
            .filter_map(|(symbol, value)| Some(format!("{} = {value}", symbol.as_ref()?.name)));
        named.collect::<Vec<_>>().join(", ")
    }
}

#[derive(Clone)]
pub struct TrialCall {
    pub role: Role,
    /// The point for `enqueue`, or the row and column for `visit`.
    pub argument: Entry,
    pub counters: Counters,
    /// No calls lead to such counters, so the functions are free to differ on them.
    pub is_wild: bool,
    pub slots: Rc<[Entry]>,
    pub maze: Rc<[i32]>,
    /// States on which the same call is made first. That spoils its effect, but shows its branches.
    pub earlier: Vec<Counters>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CallEnd {
    /// With the point from `dequeue`, or else zeros.
    Returns(Entry),
    Exits(i32),
    /// An index outside its array.
    Undefined,
    Crashes,
}

/// All that a call did.
#[derive(Clone, PartialEq)]
pub struct Effect {
    pub end: CallEnd,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub counters: Counters,
    /// The ints that changed in each array, as index and new value.
    pub queue: Vec<(usize, i32)>,
    pub maze: Vec<(usize, i32)>,
    /// A bit for each of the watched variables that changed.
    pub others: u32,
}

/// A call, and what the program's own function did in it.
#[derive(Clone)]
pub struct Trial {
    pub call: TrialCall,
    pub effect: Effect,
}

impl TrialCall {
    /// An enqueue of zeros on an open maze. In the queue, every int differs from all others, and
    /// from those of any point in the maze.
    pub fn blank(parts: &Parts) -> Self {
        let label = |slot: i32| trim([1, 2, 3].map(|int| -10 - 3 * slot - int), parts.queue.width);
        Self {
            role: Role::Enqueue,
            argument: [0; 3],
            counters: Counters::default(),
            is_wild: false,
            slots: (0..parts.queue.len as i32).map(label).collect(),
            maze: vec![0; parts.maze.as_ref().map_or(0, |maze| maze.len * maze.width)].into(),
            earlier: Vec::new(),
        }
    }

    /// Such as "with head = 0, tail = 3, `visit(1, 2)`".
    pub fn describe(&self, parts: &Parts) -> String {
        let (name, [row, col, _]) = (parts.name(self.role), self.argument);
        let arguments = match self.role {
            Role::Enqueue => point(self.argument, parts),
            Role::Visit => format!("{row}, {col}"),
            Role::Dequeue | Role::Print => String::new(),
        };
        let state = match (self.role, self.maze.first()) {
            (Role::Print, Some(first)) if self.maze.iter().all(|cell| cell == first) => {
                format!("every cell {first} and {}", self.counters.describe(parts))
            }
            (Role::Print, _) => format!("mixed cells and {}", self.counters.describe(parts)),
            (Role::Visit, _) if self.maze.iter().any(|&cell| cell != 0) => {
                format!("cells that are not all open and {}", self.counters.describe(parts))
            }
            _ => self.counters.describe(parts),
        };
        format!("with {state}, `{name}({arguments})`")
    }
}

impl Effect {
    /// The first thing that this call did and `library` did not, as the rest of a sentence.
    pub fn contrast(&self, library: &Self, parts: &Parts) -> String {
        if let Some(variable) = parts.watched.get(self.others.trailing_zeros() as usize) {
            return format!("also changes `{}`, and the library would not", variable.source_name());
        }
        let both = |say: &dyn Fn(&Self) -> String| [say(self), say(library)];
        let printed = |stream: &str, texts: [&[u8]; 2]| {
            excerpts(texts).map(|text| format!("prints {text}{stream}"))
        };
        let aspects = [
            printed("", [&self.stdout, &library.stdout]),
            printed(" on standard error", [&self.stderr, &library.stderr]),
            both(&|effect| match effect.end {
                CallEnd::Returns(_) => "returns".into(),
                CallEnd::Exits(status) => format!("exits with {status}"),
                CallEnd::Undefined => "goes outside an array".into(),
                CallEnd::Crashes => "crashes or aborts".into(),
            }),
            both(&|effect| format!("leaves {}", effect.counters.describe(parts))),
            both(&|effect| match &parts.maze {
                Some(maze) => {
                    changes(&effect.maze, &maze.symbol.name, maze.width, |col| format!("[{col}]"))
                }
                None => String::new(),
            }),
            both(&|effect| {
                changes(&effect.queue, &parts.queue.symbol.name, parts.queue.width, |int| {
                    format!(" (int {})", int + 1)
                })
            }),
            both(&|effect| match effect.end {
                CallEnd::Returns(entry) => format!("returns {}", point(entry, parts)),
                _ => String::new(),
            }),
        ];
        let [own, library] = aspects.into_iter().find(|[a, b]| a != b).unwrap_or_default();
        format!("{own}, but in the nearest dialect it {library}")
    }
}

/// As C initializes it.
pub fn point(entry: Entry, parts: &Parts) -> String {
    let ints: Vec<_> = entry[..parts.queue.width].iter().map(i32::to_string).collect();
    format!("{{{}}}", ints.join(", "))
}

/// Such as "sets maze[1][2] to 3". `part` names a place within one item of the array.
fn changes(ints: &[(usize, i32)], array: &str, width: usize, part: fn(usize) -> String) -> String {
    if ints.is_empty() {
        return format!("leaves `{array}` as it is");
    }
    let each = |(at, value): &(usize, i32)| {
        format!("{array}[{}]{} to {value}", at / width, part(at % width))
    };
    format!("sets {}", ints.iter().map(each).collect::<Vec<_>>().join(" and "))
}

/// A short piece of each text, from a little before the first byte in which they differ.
fn excerpts(texts: [&[u8]; 2]) -> [String; 2] {
    const LEAD: usize = 20;
    const LENGTH: usize = 60;
    if texts[0] == texts[1] {
        return Default::default();
    }
    let alike = texts[0].iter().zip(texts[1]).take_while(|(a, b)| a == b).count();
    let start = alike.saturating_sub(LEAD);
    texts.map(|text| {
        let end = text.len().min(start + LENGTH);
        let dots = |is_cut| if is_cut { "..." } else { "" };
        match text {
            [] => "nothing".into(),
            _ => {
                format!("{}{}{}", dots(start > 0), quote(&text[start..end]), dots(end < text.len()))
            }
        }
    })
}

/// A point of two ints has 0 for its third.
pub fn trim(mut entry: Entry, ints: usize) -> Entry {
    entry[ints..].fill(0);
    entry
}
