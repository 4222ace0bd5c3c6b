//! Code that changes the maze after it is written out. A search marks the cells that it has seen,
//! which leaves the maze what it was. Code that sets it up further does not.

use super::arrays::Array;
use super::mentions::{Effect, Mention};
use super::names::Names;
use super::schedule::{Schedule, Stage};
use super::statement::is_among;
use super::tokens::Tokens;
use crate::maze::grid::SymbolGrid;
use crate::maze::symbol::{CellSymbol, excerpt};
use anyhow::{Result, ensure};
use ringmaze::Cell;
use std::ops::Range;

/// How the names of a search's two ends begin.
const ENDS: [&str; 7] = ["start", "goal", "end", "exit", "finish", "target", "dest"];
/// What comes just before a cell that joins a search's queue or stack.
const QUEUES: &str = "q queue stack frontier deque enqueue push push_back append offer heappush";
/// The most tokens from a write to the code that explains it.
const NEAR: usize = 48;

pub struct Changes<'a> {
    pub tokens: &'a Tokens,
    pub names: &'a Names<'a>,
    pub array: &'a Array,
    pub grid: &'a SymbolGrid,
}

impl Changes<'_> {
    /// Refuses code that sets the maze up further, and gives the line of any other that writes to it.
    pub fn check(&self) -> Result<Option<usize>> {
        let (tokens, mut first) = (self.tokens, None);
        // `row` is another name for a part of the maze, as after `for row in maze`.
        let (mut row, mut counter, mut near_mark) = ("", "", 0);
        let last_loop = (self.array.body.end..tokens.end()).rfind(|&at| tokens.loops_freely(at));
        for (at, stage) in Schedule::of(tokens, self.array) {
            if tokens.code(at) == "for" {
                let assigned = (at..at + 5).find(|&at| tokens.code(at + 1) == "=");
                counter = assigned.map_or("", |at| tokens.code(at));
            }
            let names = match stage {
                Stage::SetUp(alias) => [&*self.array.name, alias, row],
                _ => [&*self.array.name, "", ""],
            };
            let Some(mention) = Mention::at(tokens, at, &names) else { continue };
            if mention.effect == Effect::Reads {
                let is_bound = matches!(tokens.code(at - 1), "in" | "of" | "=");
                if is_bound && matches!(stage, Stage::SetUp(_)) && !tokens.code(at).contains('.') {
                    row = tokens.code(at - 2);
                }
                near_mark = if self.tests_for_end(&mention) { at + NEAR } else { near_mark };
                continue;
            }
            let is_counted = |at| tokens.code(at - 1) == "[" && tokens.code(at) == counter;
            let is_wholesale = mention.subscripts.len() < 2 && mention.effect == Effect::Changes
                || mention.span.clone().any(is_counted);
            let is_set_up =
                matches!(stage, Stage::SetUp(_)) || stage == Stage::Main && is_wholesale;
            let loop_follows = Some(at) < last_loop;
            let is_harmless = stage == Stage::Afterwards
                || self.is_mark(&mention, !is_set_up || loop_follows, at < near_mark)
                || loop_follows && self.is_queued(&mention)
                || !is_set_up && !self.is_edit(&mention);
            ensure!(
                is_harmless,
                "line {}: `{}` is changed here, so the maze is made at run time: print it, and \
                 read that",
                tokens.line(at),
                excerpt(&self.array.name)
            );
            first.get_or_insert(tokens.line(at));
        }
        Ok(first)
    }

    /// As in `m[r][c] == 'S'`.
    fn tests_for_end(&self, Mention { span, .. }: &Mention) -> bool {
        let word = &self.tokens.get(span.end + 1).text;
        self.tokens.code(span.end) == "=="
            && self
                .grid
                .symbols
                .iter()
                .take(64)
                .any(|it| it.count == 1 && it.symbol.word() == *word)
    }

    /// Whether it stores what is there already, or what a search would: a symbol that the maze does
    /// not have, a distance, or anything at one of the ends.
    fn is_mark(&self, mention: &Mention, may_be_search: bool, is_at_mark: bool) -> bool {
        let (tokens, at) = (self.tokens, mention.span.start);
        let Effect::Stores(value) = &mention.effect else { return false };
        let stored = self.symbol(value);
        let is_foreign =
            |it: &CellSymbol| !self.grid.has(it) && !matches!(it, CellSymbol::Number(0 | 1));
        let is_distance = tokens.code(value.start) == tokens.code(at)
            && tokens.spelling(value.end - 2..value.end) == "+ 1";
        let names_end = |it: &Range<usize>| {
            ENDS.iter().any(|end| tokens.code(it.start).to_lowercase().starts_with(end))
        };
        // A maze in a file that is named on the command line is another input.
        let is_option = mention.subscripts.is_empty()
            && tokens.get(at).indent == Some(true)
            && value.clone().take(32).any(|at| tokens.code(at).ends_with("argv"));
        stored.as_ref().is_some_and(is_foreign)
            || match (self.cell(mention), &mention.subscripts[..]) {
                (Some(cell), _) if self.grid.symbol_at(cell) == stored.as_ref() => true,
                (Some(cell), _) => cell == Cell::default() && may_be_search,
                (None, [row, col]) if names_end(row) && names_end(col) => true,
                (None, _) => is_at_mark || is_distance || is_option,
            }
    }

    /// Whether the cell that it marks joins a queue, as in `q.append((r, c))` and `push(p)`.
    fn is_queued(&self, Mention { span, subscripts, .. }: &Mention) -> bool {
        let (tokens, [row, col]) = (self.tokens, &subscripts[..]) else { return false };
        let [row, col] = [row, col].map(|it| tokens.code(it.start));
        let point = row.split_once('.').map(|(point, _)| point);
        let is_cell = |at: usize| {
            tokens.get(at).has_comma && [tokens.code(at), tokens.code(at + 1)] == [row, col]
                || Some(tokens.code(at)) == point
        };
        (span.start.saturating_sub(NEAR)..span.end + NEAR)
            .filter(|&at| is_among(&tokens.get(at).last_part().to_lowercase(), QUEUES))
            .any(|at| {
                (at + 2..at + 8).take_while(|&at| tokens.get(at).indent.is_none()).any(is_cell)
            })
    }

    /// Whether it is no part of a search, wherever it stands: it is random, or at one fixed cell.
    fn is_edit(&self, mention: &Mention) -> bool {
        match &mention.effect {
            Effect::Stores(value) if self.tokens.is_random(value.clone()) => true,
            Effect::Stores(value) if self.symbol(value).is_none() => false,
            _ => self.cell(mention).is_some(),
        }
    }

    fn symbol(&self, code: &Range<usize>) -> Option<CellSymbol> {
        Some(CellSymbol::new(&self.names.value(code.clone()).ok()?.into_word()))
    }

    fn cell(&self, mention: &Mention) -> Option<Cell> {
        let [row, col] = &mention.subscripts[..] else { return None };
        let number = |code| self.symbol(code)?.word().parse().ok();
        Some(Cell::new(number(row)?, number(col)?))
    }
}
