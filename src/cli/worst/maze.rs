//! The mazes among which `worst` searches, in a form that is quick to change and to flood.
//!
//! A wall of either kind is the list of steps that it bars: a block bars the steps into its cell,
//! and a fence the two across it. So no search needs to know which kind it is moving.

use ringmaze::{Cell, Order};

/// A cell's index in the arrays of a search. They have a spare row above the maze and one below,
/// so that a step off any edge still has an index.
pub type Spot = usize;

/// One of the four steps, by its place in the neighbour order.
pub type Way = usize;

/// All the ways, in the order in which a flood tries them.
pub const WAYS: [Way; 4] = [0, 1, 2, 3];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A wall fills a cell.
    Blocks,
    /// A wall stands between two cells.
    Fences,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub from: Spot,
    pub way: Way,
    pub to: Spot,
}

/// A place for a wall, as the steps that a wall there bars. There is at least one.
pub type Wall = [Step];

/// What all the mazes of one search have in common.
pub struct Board {
    pub rows: u32,
    pub cols: u32,
    pub kind: Kind,
    /// In the order in which they are queued, with no repeats.
    pub sources: Vec<Spot>,
    /// What a step each way adds to a spot.
    pub offsets: [isize; 4],
    /// Every place where a wall could matter.
    pub walls: Vec<Box<Wall>>,
    order: Order,
}

impl Board {
    /// `sources` must be inside, and have no repeats.
    pub fn new((rows, cols): (u32, u32), kind: Kind, sources: &[Cell], order: Order) -> Self {
        let mut offsets = [0; 4];
        for (offset, next) in offsets.iter_mut().zip(order.neighbours(Cell::new(1, 1))) {
            *offset = (next.row as isize - 1) * cols as isize + (next.col as isize - 1);
        }
        let mut board = Self { rows, cols, kind, sources: vec![], offsets, walls: vec![], order };
        board.sources = sources.iter().map(|&cell| board.spot(cell)).collect();
        board.walls = board.wall_places();
        board
    }

    fn wall_places(&self) -> Vec<Box<Wall>> {
        // The steps that one wall bars have the same key.
        let key = |step: &Step| match self.kind {
            Kind::Blocks => (step.to, step.to),
            Kind::Fences => (step.from.min(step.to), step.from.max(step.to)),
        };
        let mut steps: Vec<Step> = self.steps().collect();
        steps.sort_by_key(key);
        // Sources are marked from the start, so it makes no difference whether they can be entered.
        let matters = |wall: &&Wall| wall.iter().any(|step| !self.sources.contains(&step.to));
        steps.chunk_by(|a, b| key(a) == key(b)).filter(matters).map(Box::from).collect()
    }

    pub fn cells(&self) -> usize {
        (self.rows * self.cols) as usize
    }

    /// The length of an array with a place for every spot.
    pub fn spots(&self) -> usize {
        ((self.rows + 2) * self.cols) as usize
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        ((cell.row + 1) * self.cols + cell.col) as Spot
    }

    /// The cell at a spot that is inside the maze.
    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(spot as u32 / self.cols - 1, spot as u32 % self.cols)
    }

    /// Every step that stays inside the maze.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        let cells =
            (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| Cell::new(row, col)));
        cells.flat_map(move |cell| {
            let around = self.order.neighbours(cell).enumerate();
            around
                .filter(|(_, next)| next.row < self.rows && next.col < self.cols)
                .map(move |(way, next)| Step { from: self.spot(cell), way, to: self.spot(next) })
        })
    }
}

/// Which steps are open. Each set of ways has a bit for each.
#[derive(Clone)]
pub struct Maze {
    /// For each spot, the ways in which it can be left.
    pub exits: Vec<u8>,
    /// For each spot, the ways of the steps by which it can be entered.
    pub entries: Vec<u8>,
}

impl Maze {
    /// The maze with no walls.
    pub fn open(board: &Board) -> Self {
        let mut maze = Self { exits: vec![0; board.spots()], entries: vec![0; board.spots()] };
        board.steps().for_each(|step| maze.flip(&[step]));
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
pub fn includes(ways: u8, way: Way) -> bool {
    ways >> way & 1 != 0
}
