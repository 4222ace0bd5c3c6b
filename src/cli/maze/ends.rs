//! Where a search starts and ends: by the flags, the marks, the gaps in the border, or the corners.

use super::advice::flags;
use super::border::Border;
use super::legend::{Legend, Meaning, Place};
use super::sheet::Kind;
use super::symbol::{Symbol, listing_with};
use super::{Format, Maze, no_room};
use anyhow::{Context, Result, bail, ensure};
use ringmaze::Cell;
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

#[derive(Default)]
pub struct Ends {
    /// In the order of the flags, and marked ones in reading order.
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// Where those came from that the user did not give.
    origin: &'static str,
    pub(super) warnings: Vec<String>,
}

impl fmt::Display for Ends {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = [("from", &self.starts), ("to", &self.goals)];
        let ends = ends.iter().filter(|(_, cells)| !cells.is_empty());
        let ends: Vec<_> = ends.map(|(word, cells)| format!("{word} {}", places(cells))).collect();
        write!(f, "{}{}", ends.join(" "), self.origin)
    }
}

/// The first few of these, for a message.
pub fn places(cells: &[Cell]) -> String {
    listing_with(" / ", cells)
}

pub fn find(maze: &Maze, legend: &Legend, wanted: Wanted) -> Result<Ends> {
    let mut ends = Ends::default();
    let start = End { name: "start", mark: Meaning::Start, places: &legend.start, maze };
    let goal = End { name: "goal", mark: Meaning::Goal, places: &legend.goal, maze };
    if matches!(wanted, Wanted::Both | Wanted::Starts) {
        ends.starts = start.cells(&goal)?;
    }
    if matches!(wanted, Wanted::Both | Wanted::Goals) {
        ends.goals = goal.cells(&start)?;
    }
    let missing = [
        wanted != Wanted::Goals && ends.starts.is_empty(),
        wanted != Wanted::Starts && ends.goals.is_empty(),
    ];
    if missing.contains(&true) {
        ends.fill_in(maze, &Border::new(maze)?, missing, wanted);
    }
    if wanted == Wanted::Corners && (start.is_known() || goal.is_known()) {
        ends.warnings.push("The original runs between the corners, and to no other end.".into());
    }
    Ok(ends)
}

/// The start or the goal, as far as the user and the file speak of it.
struct End<'a> {
    name: &'a str,
    mark: Meaning,
    places: &'a [Place],
    maze: &'a Maze,
}

impl End<'_> {
    fn marks(&self) -> impl Iterator<Item = &Kind> {
        self.maze.kinds(self.mark)
    }

    fn is_known(&self) -> bool {
        !self.places.is_empty() || self.marks().next().is_some()
    }

    /// None if it is left to the border.
    fn cells(&self, other: &End) -> Result<Vec<Cell>> {
        let (Self { name, maze, .. }, mut cells) = (self, Vec::new());
        let last = maze.corners()[1];
        for place in self.places {
            match *place {
                Place::Marked(ref symbol) => self.add_marked(symbol, &mut cells)?,
                Place::Cell(cell) => {
                    ensure!(
                        cell.row <= last.row && cell.col <= last.col,
                        "the {name} {cell} is outside the maze, which runs from 0,0 to {last}"
                    );
                    cells.push(cell);
                }
            }
        }
        if !cells.is_empty() {
            return Ok(cells);
        }
        let mut marks: Vec<&Kind> = self.marks().collect();
        marks.sort_by_key(|kind| kind.count);
        match (&marks[..], other.marks().next()) {
            ([], None) => {}
            ([], Some(_)) if maze.format() == Format::Picture => {
                bail!("a pixel marks the {}, but none the {name}: use --{name} ROW,COL", other.name)
            }
            ([], Some(Kind { symbol, line, .. })) => bail!(
                "line {line}: {symbol} marks the {}, but nothing marks the {name}: give it with \
                 --{name} ROW,COL",
                other.name
            ),
            ([only], _) => self.add_marked(&only.symbol, &mut cells)?,
            ([rarest, common @ Kind { symbol, line, .. }, ..], _) => bail!(
                "line {line}: {symbol} and {} could each mark the {name}. If {symbol} is only an \
                 open cell, add {}. If it is a wall, use {}.",
                rarest.symbol,
                rarest.symbol.as_flag(name),
                flags("wall", maze.kinds(Meaning::Wall).chain([*common]))
            ),
        }
        Ok(cells)
    }

    fn add_marked(&self, symbol: &Symbol, cells: &mut Vec<Cell>) -> Result<()> {
        let (Self { name, maze, .. }, sheet) = (self, &self.maze.sheet);
        let wanted = sheet.kinds.iter().position(|kind| kind.symbol == *symbol);
        let wanted = wanted.with_context(|| {
            format!("no cell has the symbol {symbol}: --{name} takes one that does, or ROW,COL")
        })?;
        cells.try_reserve(sheet.kinds[wanted].count).ok().with_context(|| no_room(maze.size()))?;
        let marked = sheet.cells().enumerate().filter(|&(_, kind)| kind == wanted);
        marked.for_each(|(index, _)| cells.push(sheet.cell(index)));
        Ok(())
    }
}

impl Ends {
    /// Takes the `missing` start and goal from the border.
    fn fill_in(&mut self, maze: &Maze, border: &Border, missing: [bool; 2], wanted: Wanted) {
        let corners = maze.corners();
        let are_walls = corners.map(|corner| border.is_wall(corner));
        let is_walled = maze.format() == Format::Fences || are_walls == [true; 2];
        let gaps = if is_walled && wanted != Wanted::Corners { border.gaps() } else { Vec::new() };
        let could_be_inverted =
            maze.kinds(Meaning::Wall).any(|kind| kind.symbol == Symbol::Number(1));

        let ([start, goal], is_doubtful) = if let [first, second] = &gaps[..] {
            // Where 1 means open, two stretches of wall on the border pass for gaps.
            let could_be_walls = could_be_inverted && maze.format() != Format::Picture;
            self.origin = match could_be_walls {
                true => " (by the gaps in the border; if 1 is open, add --open 1)",
                false => " (by the gaps in the border)",
            };
            let is_reversed = self.starts.iter().any(|start| second.contains(start))
                || self.goals.iter().any(|goal| first.contains(goal));
            let ends = if is_reversed { [second[0], first[0]] } else { [first[0], second[0]] };
            (ends, could_be_walls && first.len() + second.len() > 2)
        } else {
            let can_go_round = border.is_open() && maze.meanings.contains(&Meaning::Wall);
            self.origin = match can_go_round {
                true => " (by the corners, on a border that is open all the way round)",
                false => " (by the corners)",
            };
            (corners, true)
        };
        self.starts.extend(missing[0].then_some(start));
        self.goals.extend(missing[1].then_some(goal));

        let [first, last] = corners;
        let mut warning = match [0, 1].map(|end| is_doubtful && missing[end] && are_walls[end]) {
            [true, true] => format!("The corners {first} and {last} are walls."),
            [true, false] => format!("The corner {first} is a wall."),
            [false, true] => format!("The corner {last} is a wall."),
            [false, false] => return,
        };
        if could_be_inverted {
            warning += " If 1 means open in this file, add --open 1.";
        }
        if wanted != Wanted::Corners {
            warning += " --start and --goal choose other ends.";
        }
        self.warnings.push(warning);
    }
}

impl Maze {
    fn corners(&self) -> [Cell; 2] {
        let (rows, cols) = self.size();
        [Cell::new(0, 0), Cell::new(rows - 1, cols - 1)]
    }

    fn kinds(&self, meaning: Meaning) -> impl Iterator<Item = &Kind> {
        self.sheet.kinds_meaning(meaning, &self.meanings)
    }
}
