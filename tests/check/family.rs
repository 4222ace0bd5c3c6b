//! Programs like the original, with any order and kind of queue, and a plain model of their needs.

use std::collections::VecDeque;
use std::mem::replace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Queue {
    /// A ring with a counter, which drops what does not fit.
    Counted,
    /// A ring with a spare slot, and no test for full.
    Spare,
    Linear,
    Stack,
    /// A ring with a counter, through whose slots the path is read back.
    WalkedBack,
}

pub const QUEUES: [Queue; 5] =
    [Queue::Counted, Queue::Spare, Queue::Linear, Queue::Stack, Queue::WalkedBack];

/// How the loop differs from the original's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loop {
    Plain,
    /// It marks a cell as it takes it, and skips one that is marked.
    MarksLate,
    /// It stores the goal's neighbours before it stops.
    StepsOnce,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub queue: Queue,
    pub form: Loop,
    pub order: String,
    pub size: (usize, usize),
    pub start: (usize, usize),
    pub goal: (usize, usize),
    /// Row by row.
    pub maze: Vec<bool>,
}

fn step(letter: char) -> (isize, isize) {
    [(1, 0), (-1, 0), (0, 1), (0, -1)]["DURL".find(letter).unwrap()]
}

impl Member {
    /// From corner to corner, with one wall.
    pub fn new(queue: Queue, order: &str, (rows, cols): (usize, usize)) -> Self {
        let (maze, goal) =
            ((0..rows * cols).map(|at| at == cols + 1).collect(), (rows - 1, cols - 1));
        let (form, order) = (Loop::Plain, order.into());
        Self { queue, form, order, size: (rows, cols), start: (0, 0), goal, maze }
    }

    pub fn source(&self, slots: usize) -> String {
        let (store, take, waits) = match self.queue {
            Queue::Counted | Queue::WalkedBack => (
                "if (count < SLOTS) { queue[tail] = p; tail = (tail + 1) % SLOTS; count++; }",
                "from = head; head = (head + 1) % SLOTS; count--;",
                "count > 0",
            ),
            Queue::Spare => (
                "queue[tail] = p; tail = (tail + 1) % SLOTS;",
                "from = head; head = (head + 1) % SLOTS;",
                "head != tail",
            ),
            Queue::Linear => ("queue[tail++] = p;", "from = head++;", "head < tail"),
            Queue::Stack => ("queue[tail++] = p;", "from = --tail;", "tail > 0"),
        };
        let walk = match self.queue {
            Queue::Linear | Queue::WalkedBack => {
                "while (p.before != -1) show(p = queue[p.before]);"
            }
            _ => "",
        };
        let steps = self.order.chars().map(step);
        let steps: String = steps
            .map(|(down, right)| format!("visit(p.row + {down}, p.col + {right}); "))
            .collect();
        let (mark, first, last) = match self.form {
            Loop::Plain => ("maze[row][col] = 2;", "", &*steps),
            Loop::MarksLate => ("", " if (maze[p.row][p.col]++) continue;", &*steps),
            Loop::StepsOnce => ("maze[row][col] = 2;", &*steps, ""),
        };
        let cells: String =
            self.maze.iter().map(|&wall| if wall { "1, " } else { "0, " }).collect();
        let Self { size: (rows, cols), start: (row, col), goal: (goal_row, goal_col), .. } = self;
        format!(
            r#"#include <stdio.h>
#define SLOTS {slots}
int maze[{rows}][{cols}] = {{ {cells}}};
struct point {{ int row, col, before; }} queue[SLOTS];
int head, tail, count, from = -1;
void put(struct point p) {{ {store} }}
struct point get(void) {{ {take} return queue[from]; }}
void show(struct point p) {{ printf("(%d, %d)\n", p.row, p.col); }}
void visit(int row, int col) {{
    struct point p = {{ row, col, from }};
    if (row >= 0 && row < {rows} && col >= 0 && col < {cols} && maze[row][col] == 0) {{
        {mark}
        put(p);
    }}
}}
int main(void) {{
    visit({row}, {col});
    while ({waits}) {{
        struct point p = get();{first}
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
        let is_late = self.form == Loop::MarksLate;
        closed[self.start.0 * cols + self.start.1] = !is_late;
        while !waiting.is_empty() && !found {
            let next =
                if self.queue == Queue::Stack { waiting.pop_back() } else { waiting.pop_front() };
            let (row, col) = next.unwrap();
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
                }
            }
        }
        match self.queue {
            Queue::Spare => peak + 1,
            Queue::Linear => total,
            Queue::WalkedBack if found => total,
            _ => peak,
        }
    }

    /// The most that any maze of the size needs, by trying them all.
    pub fn worst(&self) -> usize {
        let cells = self.maze.len();
        let maze = |bits: usize| (0..cells).map(|at| bits >> at & 1 != 0).collect::<Vec<_>>();
        (0..1 << cells).map(|bits| self.needs(&maze(bits))).max().unwrap()
    }
}

pub fn orders() -> Vec<String> {
    let word = |number: usize| [0, 2, 4, 6].map(|shift| ['D', 'U', 'R', 'L'][number >> shift & 3]);
    let words = (0..256).map(word).filter(|word| "DURL".chars().all(|it| word.contains(&it)));
    words.map(String::from_iter).collect()
}
