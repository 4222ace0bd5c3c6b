//! The mazes among which `worst` searches, in a form that is quick to change and to flood.
//!
//! A wall of either kind is the list of steps that it bars: a block bars the steps into its cell,
//! and a fence the two across it. So no search needs to know which kind it is moving.

use ringmaze::{Cell, Order};

/// The most rows, and the most columns, of a board.
pub const MAX_SIDE: u32 = 64;

/// A cell's index in the arrays of a search. They have a spare row above the maze and one below,
/// so that a step off any edge still has an index.
pub type CellIndex = usize;

/// One of the four steps, by its place in the neighbour order.
pub type WayIndex = usize;

/// All the ways, in the order in which a flood tries them.
pub const WAYS: [WayIndex; 4] = [0, 1, 2, 3];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WallKind {
    /// A wall fills a cell.
    Blocks,
    /// A wall stands between two cells.
    Fences,
}

#[derive(Clone, Copy)]
pub struct Crossing {
    pub from: CellIndex,
    pub way: WayIndex,
    pub to: CellIndex,
}

/// A place for a wall, as the steps that a wall there bars. There is at least one.
pub type Wall = [Crossing];

/// What all the mazes of one search have in common.
pub struct Board {
    pub rows: u32,
    pub cols: u32,
    pub kind: WallKind,
    /// In the order in which they are queued, with no repeats.
    pub sources: Vec<CellIndex>,
    /// What a step each way adds to an index.
    pub offsets: [isize; 4],
    /// Every place where a wall could matter.
    pub walls: Vec<Box<Wall>>,
    /// Every step that some maze allows.
    steps: Vec<Crossing>,
}

impl Board {
    /// `sources` must be inside, and have no repeats.
    pub fn new(size: (u32, u32), kind: WallKind, sources: &[Cell], order: Order) -> Self {
        Self::with_steps(size, kind, sources, order, |_, _| true)
    }

    /// The same, but no maze has a step from one cell to another unless `allows` says so.
    pub fn with_steps(
        (rows, cols): (u32, u32),
        kind: WallKind,
        sources: &[Cell],
        order: Order,
        allows: impl Fn(Cell, Cell) -> bool,
    ) -> Self {
        let mut offsets = [0; 4];
        for (offset, next) in offsets.iter_mut().zip(order.neighbours(Cell::new(1, 1))) {
            *offset = (next.row as isize - 1) * cols as isize + (next.col as isize - 1);
        }
        let mut board =
            Self { rows, cols, kind, sources: vec![], offsets, walls: vec![], steps: vec![] };
        board.sources = sources.iter().map(|&cell| board.index(cell)).collect();
        for cell in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
            for (way, next) in order.neighbours(cell).enumerate() {
                if next.row < rows && next.col < cols && allows(cell, next) {
                    board.steps.push(Crossing {
                        from: board.index(cell),
                        way,
                        to: board.index(next),
                    });
                }
            }
        }
        board.walls = board.wall_places();
        board
    }

    fn wall_places(&self) -> Vec<Box<Wall>> {
        // The steps that one wall bars have the same key.
        let key = |step: &Crossing| match self.kind {
            WallKind::Blocks => (step.to, step.to),
            WallKind::Fences => (step.from.min(step.to), step.from.max(step.to)),
        };
        let mut steps = self.steps.clone();
        steps.sort_by_key(key);
        // Sources are marked from the start, so it makes no difference whether they can be entered.
        let matters = |wall: &&Wall| wall.iter().any(|step| !self.sources.contains(&step.to));
        steps.chunk_by(|a, b| key(a) == key(b)).filter(matters).map(Box::from).collect()
    }

    pub fn cells(&self) -> usize {
        (self.rows * self.cols) as usize
    }

    /// The length of an array with a place for every index.
    pub fn indices(&self) -> usize {
        ((self.rows + 2) * self.cols) as usize
    }

    pub fn index(&self, cell: Cell) -> CellIndex {
        ((cell.row + 1) * self.cols + cell.col) as CellIndex
    }

    /// The cell at an index that is inside the maze.
    pub fn cell(&self, index: CellIndex) -> Cell {
        Cell::new(index as u32 / self.cols - 1, index as u32 % self.cols)
    }
}

/// Which steps are open. Each set of ways has a bit for each.
#[derive(Clone)]
pub struct Openings {
    /// For each cell, the ways in which it can be left.
    pub exits: Vec<u8>,
    /// For each cell, the ways of the steps by which it can be entered.
    pub entries: Vec<u8>,
}

impl Openings {
    /// The maze with no walls.
    pub fn open(board: &Board) -> Self {
        let mut maze = Self { exits: vec![0; board.indices()], entries: vec![0; board.indices()] };
        board.steps.iter().for_each(|&step| maze.flip(&[step]));
        maze
    }

    /// Puts a wall up, or takes it down.
    pub fn flip(&mut self, wall: &Wall) {
        for step in wall {
            self.exits[step.from] ^= 1 << step.way;
            self.entries[step.to] ^= 1 << step.way;
        }
    }

    pub fn has(&self, wall: &Wall) -> bool {
        !includes(self.exits[wall[0].from], wall[0].way)
    }
}

/// Whether `way` is in a set of ways.
pub fn includes(ways: u8, way: WayIndex) -> bool {
    ways >> way & 1 != 0
}
