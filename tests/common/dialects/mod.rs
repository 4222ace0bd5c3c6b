//! Writes C programs of the original's family, each with the header that describes it.
//!
//! Every choice is a pair: its name in a header, and the C that a person would write for it.

mod source;

use fastrand::Rng;

/// A constant's name without `RINGMAZE_`, and its C.
pub type Choice = (&'static str, &'static str);

/// `$i` is the index, and `$use(slot)` the statement that stores or takes the point.
pub const STEPS: [Choice; 9] = [
    ("LINEAR", "$use($i++)"),
    ("LINEAR_AHEAD", "$use(++$i)"),
    ("GROWING", "$use($i++ % MAX_LEN)"),
    ("GROWING_AHEAD", "$use(++$i % MAX_LEN)"),
    ("WRAPPING", "$use($i) $i = ($i + 1) % MAX_LEN;"),
    ("WRAPPING", "$use($i++) if ($i == MAX_LEN) $i = 0;"),
    ("WRAPPING_AHEAD", "$i = ($i + 1) % MAX_LEN; $use($i)"),
    ("WRAPPING_AHEAD", "if (++$i == MAX_LEN) { $i = 0; } $use($i)"),
    ("WRAPPING_LATE", "if ($i == MAX_LEN) { $i = 0; } $use($i++)"),
];

/// For a stack from 0 and one from -1: its two steps, and its tests for full and for empty.
pub const STACKS: [[Choice; 4]; 2] = [
    [STEPS[0], ("POP", "$use(--$tail)"), FULL_TESTS[2], ("TAIL_IS_0", "$tail <= 0")],
    [STEPS[1], ("POP_AFTER", "$use($tail--)"), FULL_TESTS[3], ("TAIL_IS_MINUS_ONE", "$tail < 0")],
];

pub const FULL_TESTS: [Choice; 8] = [
    ("COUNT_IS_N", "$count == MAX_LEN"),
    ("COUNT_IS_LAST", "$count == MAX_LEN - 1"),
    ("TAIL_IS_N", "$tail == MAX_LEN"),
    ("TAIL_IS_LAST", "$tail == MAX_LEN - 1"),
    ("SPAN_IS_N", "$tail - $head == MAX_LEN"),
    ("SPAN_IS_LAST", "$tail - $head == MAX_LEN - 1"),
    ("NEXT_IS_HEAD", "($tail + 1) % MAX_LEN == $head"),
    ("NEXT_SLOT_IS_HEADS", "($tail + 1) % MAX_LEN == $head % MAX_LEN"),
];

pub const EMPTY_TESTS: [Choice; 4] = [
    ("COUNT_IS_0", "$count == 0"),
    ("TAIL_IS_HEAD", "$head == $tail"),
    ("TAIL_BEFORE_HEAD", "$tail + 1 == $head"),
    ("SAME_SLOT", "$head % MAX_LEN == $tail % MAX_LEN"),
];

pub const THIRD_FIELDS: [Choice; 6] = [
    ("BEFORE_HEAD", "$head - 1"),
    ("AT_HEAD", "$head"),
    ("BEFORE_HEAD_MOD_N", "($head - 1) % MAX_LEN"),
    ("SLOT_BEFORE_HEAD", "($head + MAX_LEN - 1) % MAX_LEN"),
    ("ZERO", "0"),
    ("MINUS_ONE", "-1"),
];

/// As they stand between the quotes of a C string. The third is in GBK.
const MESSAGES: [&str; 5] =
    ["", r"队列已满\n", r"\266\323\301\320\277\325\n", r#"100% \"used\" %s\n"#, "no newline"];

/// A check for a full or an empty queue.
#[derive(Clone, Debug)]
pub struct Guard {
    pub when: Choice,
    pub message: &'static str,
    pub stderr: bool,
    pub goes_on: bool,
    pub exit: Option<u8>,
}

/// The names that a program gives its globals and functions. `None` is one that it lacks.
#[derive(Clone, Debug)]
pub struct Names {
    pub maze: &'static str,
    pub queue: &'static str,
    pub head: &'static str,
    pub tail: &'static str,
    pub counter: Option<&'static str>,
    pub enqueue: &'static str,
    pub dequeue: &'static str,
    pub visit: Option<&'static str>,
    pub printer: Option<&'static str>,
}

/// Where the functions stand, and how they are announced.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    AboveMain,
    BelowMain,
    /// Below `main`, and declared with `()`.
    BelowMainOldStyle,
}

/// What the program's functions do.
#[derive(Clone, Copy, PartialEq)]
pub enum Bodies {
    Own,
    /// Their own work, but they end with the status `UNDEFINED`, a macro, past the queue's end.
    Checked,
    /// They trap at once.
    Trapping,
}

#[derive(Clone, Debug)]
pub struct Dialect {
    pub names: Names,
    pub head_step: Choice,
    pub tail_step: Choice,
    pub full: Option<Guard>,
    pub empty: Option<Guard>,
    /// Whether an empty queue gives a point of all -1, and not the stale slot.
    pub empty_is_minus_one: bool,
    pub third_field: Option<Choice>,
    pub col_first: bool,
    pub mark: i32,
    /// What stands before `%d`, its width, and what follows it.
    pub cell: (&'static str, u8, &'static str),
    pub frame_start: &'static str,
    pub frame_end: &'static str,
    pub typedef: bool,
    pub order: Order,
    pub rows: usize,
    pub cols: usize,
    pub capacity: usize,
    /// Slots of the array that the queue never uses.
    pub spare_slots: usize,
}

impl Guard {
    fn random(rng: &mut Rng, tests: &[Choice]) -> Option<Self> {
        (rng.u8(..5) > 0).then(|| Self {
            when: pick(rng, tests),
            message: pick(rng, &MESSAGES),
            stderr: rng.u8(..3) == 0,
            goes_on: rng.u8(..6) == 0,
            exit: (rng.u8(..4) == 0).then(|| pick(rng, &[0, 1, 255])),
        })
    }
}

impl Dialect {
    /// The commonest answer to the exercise: a linear queue, no checks, a link to the predecessor.
    pub fn textbook() -> Self {
        Self {
            names: Names {
                maze: "maze",
                queue: "queue",
                head: "head",
                tail: "tail",
                counter: None,
                enqueue: "enqueue",
                dequeue: "dequeue",
                visit: Some("visit"),
                printer: Some("print_maze"),
            },
            head_step: STEPS[0],
            tail_step: STEPS[0],
            full: None,
            empty: None,
            empty_is_minus_one: false,
            third_field: Some(THIRD_FIELDS[0]),
            col_first: false,
            mark: 2,
            cell: ("", 0, " "),
            frame_start: "",
            frame_end: r"*********\n",
            typedef: false,
            order: Order::AboveMain,
            rows: 5,
            cols: 5,
            capacity: 512,
            spare_slots: 0,
        }
    }

    /// Any combination, whether or not it makes a queue that works.
    pub fn random(rng: &mut Rng) -> Self {
        let queue = Self::random_queue(rng);
        if rng.u8(..6) > 0 {
            return queue;
        }
        let [tail_step, head_step, full, empty] = pick(rng, &STACKS);
        let [full, empty] = [full, empty].map(|test| Guard::random(rng, &[test]));
        let third_field = queue.third_field.and(Some(THIRD_FIELDS[5]));
        Self { tail_step, head_step, full, empty, third_field, spare_slots: 0, ..queue }
    }

    /// The index of a stack with no points.
    fn stack_bottom(&self) -> Option<i32> {
        STACKS.iter().position(|stack| stack[1] == self.head_step).map(|from| -(from as i32))
    }

    fn random_queue(rng: &mut Rng) -> Self {
        let (full, empty) = (Guard::random(rng, &FULL_TESTS), Guard::random(rng, &EMPTY_TESTS));
        let counts = full.iter().chain(&empty).any(|guard| guard.when.1.contains("$count"));
        let tail_step = pick(rng, &STEPS);
        let head_step = if rng.u8(..5) == 0 { pick(rng, &STEPS) } else { tail_step };
        // A linear index knows no capacity, and would run on into spare slots.
        let wraps = [head_step, tail_step].iter().all(|step| step.1.contains("MAX_LEN"));
        Self {
            names: Names {
                maze: pick(rng, &["maze", "maze", "map"]),
                queue: pick(rng, &["queue", "queue", "q"]),
                head: pick(rng, &["head", "start", "front"]),
                tail: pick(rng, &["tail", "end", "tial"]),
                counter: (counts || rng.u8(..6) == 0).then(|| pick(rng, &["queue_len", "size"])),
                enqueue: pick(rng, &["enqueue", "enqueue", "push"]),
                dequeue: pick(rng, &["dequeue", "dequeue", "pop"]),
                visit: pick(rng, &[Some("visit"), Some("visit"), Some("mark"), None]),
                printer: pick(rng, &[Some("print_maze"), Some("printMaze"), Some("show"), None]),
            },
            head_step,
            tail_step,
            full,
            empty,
            empty_is_minus_one: rng.bool(),
            third_field: (rng.u8(..3) > 0).then(|| pick(rng, &THIRD_FIELDS)),
            col_first: rng.u8(..6) == 0,
            mark: pick(rng, &[2, 2, 2, 1, -17]),
            cell: pick(rng, &[("", 0, ""), ("", 0, " "), ("", 3, ""), ("[", 2, r"]\t")]),
            frame_start: pick(rng, &["", "", r"-- 100% --\n"]),
            frame_end: pick(rng, &[r"*********\n", r"**********\n", r"\n", ""]),
            typedef: rng.u8(..3) == 0,
            order: pick(rng, &[Order::AboveMain, Order::BelowMain, Order::BelowMainOldStyle]),
            rows: rng.usize(2..9),
            cols: rng.usize(2..9),
            capacity: rng.usize(2..24),
            spare_slots: usize::from(wraps && rng.u8(..6) == 0),
        }
    }

    /// The header, as a person would write it from docs/dialects.md.
    pub fn header(&self) -> String {
        let Names { maze, queue, head, tail, counter, enqueue, dequeue, visit, printer } =
            self.names;
        let mut lines = vec![format!("{enqueue} RINGMAZE_ENQUEUE")];
        lines.push(format!("{dequeue} RINGMAZE_DEQUEUE"));
        lines.extend(visit.map(|name| format!("{name} RINGMAZE_VISIT")));
        lines.extend(printer.map(|name| format!("{name} RINGMAZE_PRINT_MAZE")));

        let constant = |choice: Choice| format!("RINGMAZE_{}", choice.0);
        let quoted = |text: &str| Some(format!("\"{text}\""));
        let (before, width, after) = self.cell;
        let mut set = |name: &str, value: Option<String>| {
            lines.extend(value.map(|value| format!("RINGMAZE_{name} {value}")));
        };
        for (name, global) in [("MAZE", maze), ("QUEUE", queue), ("TAIL", tail)] {
            set(name, Some(global.into()));
        }
        set("HEAD", self.stack_bottom().is_none().then(|| head.into()));
        set("NO_MAZE", visit.or(printer).is_none().then(String::new));
        set("COUNTER", counter.map(String::from));
        set("CAPACITY", (self.spare_slots > 0).then(|| "MAX_LEN".into()));
        set("HEAD_STEP", Some(constant(self.head_step)));
        set("TAIL_STEP", Some(constant(self.tail_step)));
        for (name, guard) in [("FULL", &self.full), ("EMPTY", &self.empty)] {
            let Some(guard) = guard else { continue };
            set(&format!("{name}_WHEN"), Some(constant(guard.when)));
            set(&format!("{name}_MESSAGE"), quoted(guard.message));
            set(&format!("{name}_STDERR"), guard.stderr.then(String::new));
            set(&format!("{name}_GOES_ON"), guard.goes_on.then(String::new));
            set(&format!("{name}_EXIT"), guard.exit.map(|status| status.to_string()));
        }
        set("EMPTY_POINT", self.empty_is_minus_one.then(|| self.point("-1", "-1", "-1")));
        set("FIELD_1", self.col_first.then(|| "RINGMAZE_COL".into()));
        set("FIELD_2", self.col_first.then(|| "RINGMAZE_ROW".into()));
        set("FIELD_3", self.third_field.map(constant));
        set("MARK", Some(self.mark.to_string()));
        set("CELL_WIDTH", Some(width.to_string()));
        set("FRAME_START", quoted(self.frame_start));
        set("ROW_START", quoted(before));
        set("CELL_GAP", quoted(&[after, before].concat()));
        set("ROW_END", quoted(&[after, r"\n"].concat()));
        set("FRAME_END", quoted(self.frame_end));
        let defines: String = lines.iter().map(|line| format!("#define {line}\n")).collect();
        defines + "#include \"ringmaze_dialect.h\"\n"
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
