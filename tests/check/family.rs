//! Programs like the original, with any order and kind of queue, and a plain model of their needs.

use std::collections::VecDeque;
use std::mem::replace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Queue {
    /// A ring with a counter, which drops what does not fit.
    Counted,
    /// A ring with a spare slot, and no test for full.
    Spare,
    /// A ring with a counter, which wraps by `&`.
    Masked,
    Linear,
    /// A linear queue that goes back to slot 0 when it is empty.
    Restarting,
    Stack,
    /// A ring with a counter, through whose slots the path is read back.
    WalkedBack,
}

/// How the loop differs from the original's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loop {
    Plain,
    /// It marks a cell as it dequeues it, and skips one that is marked.
    MarksLate,
    /// It enqueues the goal's neighbours before it stops.
    StepsOnce,
}

/// Where the start comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Fixed,
    Input,
    Arguments,
    /// The cell that holds a 5.
    Mark,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub queue: Queue,
    pub form: Loop,
    pub order: String,
    pub size: (usize, usize),
    pub start: (usize, usize),
    pub start_from: Start,
    pub goal: (usize, usize),
    /// Row by row.
    pub maze: Vec<bool>,
    /// Whether it has an unused table, a table of steps, and one that counts visits.
    pub has_spare_tables: bool,
    /// The slots of a second ring, which floods the maze afterwards.
    pub second_ring: Option<usize>,
}

fn step(letter: char) -> (isize, isize) {
    [(1, 0), (-1, 0), (0, 1), (0, -1)]["DURL".find(letter).unwrap()]
}

/// `flood` prints how many cells it reaches.
const SECOND_RING: &str = r#"struct point ring2[SLOTS2];
int first, last, waiting, flooded[ROWS][COLS];
void add(struct point p) { if (waiting < SLOTS2) { ring2[last++ % SLOTS2] = p; waiting++; } }
struct point next(void) { waiting--; return ring2[first++ % SLOTS2]; }
void flood(void) {
    for (add((struct point){ 1, 1, flooded[1][1]++ }); waiting; ) {
        struct point p = next();
        for (int i = 0; i < 4; i++) {
            int r = p.row + (i == 0) - (i == 1), c = p.col + (i == 2) - (i == 3);
            if (r >= 0 && r < ROWS && c >= 0 && c < COLS && maze[r][c] != 1 && !flooded[r][c]++)
                add((struct point){ r, c });
        }
    }
    printf("%d cells\n", last);
}
"#;

impl Member {
    /// From corner to corner, with one wall.
    pub fn new(queue: Queue, order: &str, (rows, cols): (usize, usize)) -> Self {
        Self {
            queue,
            form: Loop::Plain,
            order: order.into(),
            size: (rows, cols),
            start: (0, 0),
            start_from: Start::Fixed,
            goal: (rows - 1, cols - 1),
            maze: (0..rows * cols).map(|at| at == cols + 1).collect(),
            has_spare_tables: false,
            second_ring: None,
        }
    }

    /// The digits in the program's table, for these walls.
    pub fn digits(&self, walls: &[bool]) -> String {
        let start = self.start.0 * self.size.1 + self.start.1;
        let digit = |(at, &is_wall)| match (at == start, self.start_from) {
            (true, Start::Mark) => '5',
            (true, _) => '0',
            (false, _) => ['0', '1'][usize::from(is_wall)],
        };
        walls.iter().enumerate().map(digit).collect()
    }

    /// The bodies of `put` and `get`, and the test that cells are waiting.
    fn queue_in_c(&self) -> [&str; 3] {
        match self.queue {
            Queue::Counted | Queue::WalkedBack => [
                "if (count < SLOTS) { queue[tail] = p; tail = (tail + 1) % SLOTS; count++; }
                else puts(\"full\");",
                "from = head; head = (head + 1) % SLOTS; count--;",
                "count > 0",
            ],
            Queue::Masked => [
                "if (count < SLOTS) { queue[tail++ & (SLOTS - 1)] = p; count++; }
                else puts(\"full\");",
                "from = head++ & (SLOTS - 1); count--;",
                "count > 0",
            ],
            Queue::Spare => [
                "queue[tail] = p; tail = (tail + 1) % SLOTS;",
                "from = head; head = (head + 1) % SLOTS;",
                "head != tail",
            ],
            Queue::Linear => ["queue[tail++] = p;", "from = head++;", "head < tail"],
            Queue::Restarting => [
                "queue[tail++] = p;",
                "from = head++; if (head == tail) head = tail = 0;",
                "head < tail",
            ],
            Queue::Stack => ["queue[tail++] = p;", "from = --tail;", "tail > 0"],
        }
    }

    pub fn source(&self, slots: usize) -> String {
        let [put, get, waits] = self.queue_in_c();
        let walk = match self.queue {
            Queue::Linear | Queue::WalkedBack => {
                "while (p.before != -1) show(p = queue[p.before]);"
            }
            _ => "",
        };
        let offsets = self.order.chars().map(step);
        let (tables, steps) = if self.has_spare_tables {
            let ways: String =
                offsets.map(|(down, right)| format!("{{{down}, {right}}}, ")).collect();
            let steps = "visits[p.row][p.col]++;
                for (int i = 0; i < 4; i++) visit(p.row + way[i][0], p.col + way[i][1]);";
            let others = "minimap[3][3] = {{0, 1}, {0, 1}}, visits[ROWS][COLS]";
            (format!(", way[4][2] = {{ {ways}}}, {others}"), steps.into())
        } else {
            let visit = |(down, right)| format!("visit(p.row + {down}, p.col + {right}); ");
            (String::new(), offsets.map(visit).collect::<String>())
        };
        let (mark, first, last) = match self.form {
            Loop::Plain => ("maze[row][col] = 2;", "", &*steps),
            Loop::MarksLate => ("", " if (maze[p.row][p.col]++) continue;", &*steps),
            Loop::StepsOnce => ("maze[row][col] = 2;", &*steps, ""),
        };
        let cells: String = self.digits(&self.maze).chars().map(|it| format!("{it}, ")).collect();
        let Self { size: (rows, cols), start: (row, col), goal: (goal_row, goal_col), .. } = self;
        let begin = match self.start_from {
            Start::Fixed => format!("visit({row}, {col});"),
            Start::Input => {
                format!("int r = {row}, c = {col}; scanf(\"%d %d\", &r, &c); visit(r, c);")
            }
            Start::Arguments => {
                format!(
                    "if (argc == 3) visit(*argv[1] - '0', *argv[2] - '0');
                    else visit({row}, {col});"
                )
            }
            Start::Mark => "for (int r = 0; r < ROWS; r++) for (int c = 0; c < COLS; c++)
                if (maze[r][c] == 5) { maze[r][c] = 0; visit(r, c); }"
                .into(),
        };
        let (second, at_exit) = match self.second_ring {
            Some(slots) => (SECOND_RING.replace("SLOTS2", &slots.to_string()), "atexit(flood); "),
            None => (String::new(), ""),
        };
        format!(
            r#"#include <stdio.h>
#include <stdlib.h>
#define SLOTS {slots}
enum {{ ROWS = {rows}, COLS = {cols} }};
int maze[{rows}][{cols}] = {{ {cells}}}{tables};
struct point {{ int row, col, before; }} queue[SLOTS];
int head, tail, count, from = -1;
void put(struct point p) {{ {put} }}
struct point get(void) {{ {get} return queue[from]; }}
void show(struct point p) {{ printf("(%d, %d)\n", p.row, p.col); }}
void visit(int row, int col) {{
    struct point p = {{ row, col, from }};
    if (row >= 0 && row < {rows} && col >= 0 && col < {cols} && maze[row][col] == 0) {{
        {mark}
        put(p);
    }}
}}
{second}int main(int argc, char **argv) {{
    {at_exit}{begin}
    while ({waits}) {{
        struct point p = get(); printf("at %d %d\n", p.row, p.col);{first}
        if (p.row == {goal_row} && p.col == {goal_col}) {{
            show(p);
            {walk}
            return 0;
        }}
        {last}
    }}
    puts("no path");
    return 0;
}}
"#
        )
    }

    /// The least `SLOTS` for a maze.
    pub fn needs(&self, walls: &[bool]) -> usize {
        let ((rows, cols), mut closed) = (self.size, walls.to_vec());
        let (mut waiting, mut peak, mut total, mut found) =
            (VecDeque::from([self.start]), 1, 1, false);
        let (mut used, mut most_used) = (1, 1);
        let is_late = self.form == Loop::MarksLate;
        closed[self.start.0 * cols + self.start.1] = !is_late;
        while !waiting.is_empty() && !found {
            let next =
                if self.queue == Queue::Stack { waiting.pop_back() } else { waiting.pop_front() };
            let (row, col) = next.unwrap();
            used *= usize::from(!waiting.is_empty());
            found = (row, col) == self.goal;
            if is_late && replace(&mut closed[row * cols + col], true)
                || found && self.form != Loop::StepsOnce
            {
                continue;
            }
            for (down, right) in self.order.chars().map(step) {
                let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                if row < rows && col < cols && !closed[row * cols + col] {
                    closed[row * cols + col] = !is_late;
                    waiting.push_back((row, col));
                    (peak, total) = (peak.max(waiting.len()), total + 1);
                    (used, most_used) = (used + 1, most_used.max(used + 1));
                }
            }
        }
        match self.queue {
            Queue::Spare => peak + 1,
            Queue::Linear => total,
            Queue::Restarting => most_used,
            Queue::WalkedBack if found => total,
            _ => peak,
        }
    }

    /// The maze of the size that needs the most, by trying them all.
    pub fn worst_maze(&self) -> Vec<bool> {
        let cells = self.maze.len();
        let maze = |bits: usize| (0..cells).map(|at| bits >> at & 1 != 0).collect::<Vec<_>>();
        (0..1 << cells).map(maze).max_by_key(|walls| self.needs(walls)).unwrap()
    }

    pub fn worst(&self) -> usize {
        self.needs(&self.worst_maze())
    }
}

pub fn orders() -> Vec<String> {
    let word = |number: usize| [0, 2, 4, 6].map(|shift| ['D', 'U', 'R', 'L'][number >> shift & 3]);
    let words = (0..256).map(word).filter(|word| "DURL".chars().all(|it| word.contains(&it)));
    words.map(String::from_iter).collect()
}
