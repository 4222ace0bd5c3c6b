//! Where a search starts and ends: by the flags, the marks, the gaps in the border, or the corners.

use super::border::{Gap, Rectangle};
use super::doubts::having;
use super::grid::{Format, Side};
use super::legend::{EndFlag, Legend, Meaning};
use super::symbol::{CellSymbol, listing_with};
use super::{MazeFile, no_room};
use anyhow::{Context, Result, bail, ensure};
use ringmaze::{Cell, Error, Grid, Path};
use std::fmt;

/// The ends that a command has a use for. The others can be missing.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Both,
    Starts,
    Goals,
    /// The original's two, whatever the file marks.
    Corners,
}

/// Where the ends came from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    /// The user or the file gave them.
    #[default]
    Given,
    Gaps,
    Corners,
    /// Likewise, but a path can run along the border, which may be meant as a wall.
    OpenBorder,
}

#[derive(Default)]
pub struct Ends {
    /// In the order of the flags, and marked ones in reading order.
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    pub(super) origin: Origin,
}

impl Ends {
    /// From the first start to the nearest goal.
    pub fn shortest_path<'g>(&self, grid: &'g mut Grid) -> Result<Option<Path<'g>>, Error> {
        match self.goals[..] {
            [] => Ok(None),
            [goal] => grid.path(self.starts[0], goal),
            _ => grid.nearest(self.starts[0], &self.goals),
        }
    }
}

impl fmt::Display for Ends {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = [("from", &self.starts), ("to", &self.goals)];
        let ends = ends.iter().filter(|(_, cells)| !cells.is_empty());
        let ends: Vec<_> = ends.map(|(word, cells)| format!("{word} {}", places(cells))).collect();
        let origin = match self.origin {
            Origin::Given => "",
            Origin::Gaps => " (by the gaps in the border)",
            Origin::Corners => " (by the corners)",
            Origin::OpenBorder => " (by the corners, on a border that is open all the way round)",
        };
        write!(f, "{}{origin}", ends.join(" "))
    }
}

/// The first few of these, for a message.
pub fn places(cells: &[Cell]) -> String {
    listing_with(" / ", cells)
}

impl MazeFile {
    pub(super) fn find_ends(&mut self, legend: &Legend, wanted: Wanted) -> Result<()> {
        if matches!(wanted, Wanted::Both | Wanted::Starts) {
            self.ends.starts = self.given(&legend.start, [Meaning::Start, Meaning::Goal])?;
        }
        if matches!(wanted, Wanted::Both | Wanted::Goals) {
            self.ends.goals = self.given(&legend.goal, [Meaning::Goal, Meaning::Start])?;
        }
        let missing = [
            wanted != Wanted::Goals && self.ends.starts.is_empty(),
            wanted != Wanted::Starts && self.ends.goals.is_empty(),
        ];
        let is_any_missing = missing.contains(&true);
        let gaps = match (wanted, self.format()) {
            (Wanted::Corners, _) => None,
            (_, Format::Picture) => {
                self.shut_margin(legend, is_any_missing)?.or_else(|| self.gaps())
            }
            _ => self.gaps(),
        };
        if is_any_missing {
            self.fill_in(missing, gaps, wanted);
        }
        let has_marks = self.meanings.iter().any(|it| matches!(it, Meaning::Start | Meaning::Goal));
        if wanted == Wanted::Corners && (has_marks || legend.start.len() + legend.goal.len() > 0) {
            self.warnings
                .push("The original runs between the corners, and to no other end.".into());
        }
        Ok(())
    }

    /// The cells of one `end`, as far as the user and the file speak of it.
    fn given(&self, flags: &[EndFlag], [end, other]: [Meaning; 2]) -> Result<Vec<Cell>> {
        let (name, last, mut cells) = (end.flag(), self.corners()[1], Vec::new());
        for flag in flags {
            match *flag {
                EndFlag::Marked(ref symbol) => self.add_marked(symbol, name, &mut cells)?,
                EndFlag::Cell(cell) => {
                    ensure!(
                        cell.row <= last.row && cell.col <= last.col,
                        "the {name} {cell} is outside the maze, which runs from 0,0 to {last}"
                    );
                    cells.push(cell);
                }
            }
        }
        let [marks, others] = [end, other].map(|end| having(&self.grid, &self.meanings, end));
        let advice = format!("give it with --{name} ROW,COL or --{name} SYMBOL");
        match (&marks[..], others.first()) {
            _ if !cells.is_empty() => {}
            ([], None) => {}
            ([], Some(_)) if self.format() == Format::Picture => {
                bail!(
                    "a pixel marks the {}, but none the {name}: use --{name} ROW,COL",
                    other.flag()
                )
            }
            ([], Some(mark)) => bail!(
                "line {}: {} marks the {}, but nothing marks the {name}: {advice}",
                mark.line,
                mark.symbol,
                other.flag()
            ),
            ([only], _) => self.add_marked(&only.symbol, name, &mut cells)?,
            ([a, b, ..], _) => {
                bail!(
                    "line {}: {} and {} could each mark the {name}: {advice}",
                    b.line,
                    a.symbol,
                    b.symbol
                )
            }
        }
        Ok(cells)
    }

    fn add_marked(&self, symbol: &CellSymbol, name: &str, cells: &mut Vec<Cell>) -> Result<()> {
        let grid = &self.grid;
        let wanted =
            grid.symbols.iter().position(|used| used.symbol == *symbol).with_context(|| {
                format!("no cell has the symbol {symbol}: --{name} takes one that does, or ROW,COL")
            })?;
        cells.try_reserve(grid.symbols[wanted].count).ok().with_context(|| no_room(self.size()))?;
        let marked = grid.cells.iter().enumerate().filter(|&(_, code)| code == wanted);
        cells.extend(marked.map(|(index, _)| grid.cell(index)));
        Ok(())
    }

    /// Takes the `missing` start and goal from the border.
    fn fill_in(&mut self, missing: [bool; 2], gaps: Option<[Gap; 2]>, wanted: Wanted) {
        let corners = self.corners();
        let (ends, origin) = if let Some([first, second]) = gaps {
            let is_reversed = self.ends.starts.iter().any(|start| second.contains(start))
                || self.ends.goals.iter().any(|goal| first.contains(goal));
            let ends = if is_reversed { [second[0], first[0]] } else { [first[0], second[0]] };
            (ends, Origin::Gaps)
        } else if self.meanings.contains(&Meaning::Wall)
            && !self.outer_sides().any(|(cell, _)| self.is_wall(cell))
        {
            (corners, Origin::OpenBorder)
        } else {
            (corners, Origin::Corners)
        };
        self.ends.origin = origin;
        self.ends.starts.extend(missing[0].then_some(ends[0]));
        self.ends.goals.extend(missing[1].then_some(ends[1]));

        let [first, last] = corners;
        let walls = match [0, 1].map(|end| missing[end] && self.is_wall(ends[end])) {
            [true, true] => format!("The corners {first} and {last} are walls."),
            [true, false] => format!("The corner {first} is a wall."),
            [false, true] => format!("The corner {last} is a wall."),
            [false, false] => return,
        };
        let advice =
            if wanted == Wanted::Corners { "" } else { " --start and --goal choose other ends." };
        self.warnings.insert(0, walls + advice);
    }

    fn corners(&self) -> [Cell; 2] {
        let (rows, cols) = self.size();
        [Cell::new(0, 0), Cell::new(rows - 1, cols - 1)]
    }

    pub(super) fn whole(&self) -> Rectangle {
        let [first, last] = self.corners();
        Rectangle { first, last }
    }

    pub fn outer_sides(&self) -> impl Iterator<Item = (Cell, Side)> + Clone {
        self.whole().sides()
    }

    /// The ways in and out of a maze that has fences, or walls at the corners that would be its ends.
    fn gaps(&self) -> Option<[Gap; 2]> {
        let is_walled = self.has_fences() || self.corners().into_iter().all(|it| self.is_wall(it));
        let is_shut = |cell, side| self.is_wall(cell) || self.is_fenced(cell, side);
        is_walled.then(|| self.whole().two_gaps(is_shut))?
    }
}
