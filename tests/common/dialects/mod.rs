//! Writes C programs of the original's family, each with the header that describes it.
//!
//! Every choice is a pair: its name in a header, and the C that a person would write for it.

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

    /// A whole program, which searches a maze of its own.
    pub fn program(&self) -> String {
        self.with_main(Bodies::Own, MAIN)
    }

    /// The same, but each of the functions traps, so that it runs only on the library's.
    pub fn trapping_program(&self) -> String {
        self.with_main(Bodies::Trapping, MAIN)
    }

    /// The program with another `main`, which may call `search()` and use `$` names.
    pub fn with_main(&self, bodies: Bodies, main: &str) -> String {
        let (mut prototypes, mut definitions) = (String::new(), String::new());
        for (start, parameters, body) in self.functions(bodies) {
            let declared = if let Order::BelowMainOldStyle = self.order { "" } else { parameters };
            let body = if bodies == Bodies::Trapping { "__builtin_trap();" } else { &body };
            prototypes += &format!("{start}({declared});\n");
            definitions += &format!("{start}({parameters})\n{{\n    {body}\n}}\n\n");
        }
        let (top, search) = (self.globals(), self.search());
        self.named(&match self.order {
            Order::AboveMain => [&top, &definitions, &search, main].concat(),
            _ => [&top, &prototypes, &search, main, &definitions].concat(),
        })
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
        for (name, global) in [("MAZE", maze), ("QUEUE", queue), ("HEAD", head), ("TAIL", tail)] {
            set(name, Some(global.into()));
        }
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

    fn globals(&self) -> String {
        let Self { rows, cols, capacity, spare_slots, .. } = self;
        let first = if self.col_first { "col, row" } else { "row, col" };
        let third = if self.third_field.is_some() { ", predecessor" } else { "" };
        let point = match self.typedef {
            true => format!("typedef struct {{ int {first}{third}; }} $point;"),
            false => format!("$point {{ int {first}{third}; }};"),
        };
        let counter = if self.names.counter.is_some() { ", $count" } else { "" };
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n\n\
             #define MAX_ROW {rows}\n#define MAX_COL {cols}\n#define MAX_LEN {capacity}\n\n\
             {point}\n$point $queue[MAX_LEN + {spare_slots}];\nint $head, $tail{counter};\n\
             int $maze[MAX_ROW][MAX_COL] = {{{{0, 1}}, {{0}}}};\n\n"
        )
    }

    /// Each function's text before its parameters, its parameters, and its body.
    fn functions(&self, bodies: Bodies) -> Vec<(&'static str, &'static str, String)> {
        let count = |change| if self.names.counter.is_some() { change } else { "" };
        let slot = match bodies {
            Bodies::Checked => "$queue[({ int i = @; if (i >= MAX_LEN) _Exit(UNDEFINED); i; })]",
            _ => "$queue[@]",
        };
        let store = step(self.tail_step, "$tail", &format!("{slot} = p;")) + count(" $count++;");
        let take = step(self.head_step, "$head", &format!("p = {slot};")) + count(" $count--;");
        let stand_in = match self.empty_is_minus_one {
            true => format!("$point none = {}; return none;", self.point("-1", "-1", "-1")),
            false => "return $queue[$head % MAX_LEN];".into(),
        };
        let dequeue = format!("$point p; {} return p;", guarded(&self.empty, &take, &stand_in));
        let mut functions = vec![
            ("void $enqueue", "$point p", guarded(&self.full, &store, "return;")),
            ("$point $dequeue", "void", dequeue),
        ];
        let visit = ("void $visit", "int row, int col", self.visit_body());
        functions.extend(self.names.visit.and(Some(visit)));
        functions.extend(self.names.printer.and(Some(("void $print", "void", self.print_body()))));
        functions
    }

    fn visit_body(&self) -> String {
        let point = self.point("row", "col", self.third_field.map_or("", |field| field.1));
        format!("$point next = {point}; $maze[row][col] = {}; $enqueue(next);", self.mark)
    }

    fn print_body(&self) -> String {
        let Self { cell: (before, width, after), frame_start, frame_end, .. } = self;
        let width = if *width == 0 { String::new() } else { width.to_string() };
        format!(
            r#"int i, j;
    fputs("{frame_start}", stdout);
    for (i = 0; i < MAX_ROW; i++) {{
        for (j = 0; j < MAX_COL; j++)
            printf("{before}%{width}d{after}", $maze[i][j]);
        putchar('\n');
    }}
    fputs("{frame_end}", stdout);"#
        )
    }

    /// `step_to` and `search`. A broken queue may never empty, so the rounds are counted.
    fn search(&self) -> String {
        let visit = self.names.visit.map_or(self.visit_body(), |_| "$visit(row, col);".into());
        let print = if self.names.printer.is_some() { "$print();" } else { "" };
        let queued = if self.names.counter.is_some() { "$count != 0" } else { "$head != $tail" };
        format!(
            r#"
static void step_to(int row, int col)
{{
    if (row >= 0 && row < MAX_ROW && col >= 0 && col < MAX_COL && $maze[row][col] == 0) {{
        {visit}
    }}
}}

static void search(void)
{{
    int rounds = 0;
    step_to(0, 0);
    while ({queued} && rounds++ < 2 * MAX_ROW * MAX_COL) {{
        $point p = $dequeue();
        printf("(%d, %d)\n", p.row, p.col);
        if (p.row == MAX_ROW - 1 && p.col == MAX_COL - 1)
            return;
        step_to(p.row, p.col + 1);
        step_to(p.row + 1, p.col);
        step_to(p.row, p.col - 1);
        step_to(p.row - 1, p.col);
        {print}
    }}
    puts("No path!");
}}

"#
        )
    }

    /// An initializer with the values in the program's order.
    fn point(&self, row: &str, col: &str, third: &str) -> String {
        let mut values = if self.col_first { vec![col, row] } else { vec![row, col] };
        values.extend(self.third_field.and(Some(third)));
        format!("{{{}}}", values.join(", "))
    }

    /// `text` with the program's names. A missing counter or printer becomes a harmless one.
    fn named(&self, text: &str) -> String {
        let names = &self.names;
        let pairs = [
            ("$point", if self.typedef { "item_t" } else { "struct point" }),
            ("$maze", names.maze),
            ("$queue", names.queue),
            ("$head", names.head),
            ("$tail", names.tail),
            ("$count", names.counter.unwrap_or("0")),
            ("$enqueue", names.enqueue),
            ("$dequeue", names.dequeue),
            ("$visit", names.visit.unwrap_or("step_to")),
            ("$print", names.printer.unwrap_or("(void)rand")),
        ];
        pairs.iter().fold(text.into(), |text: String, (from, to)| text.replace(from, to))
    }
}

const MAIN: &str = "int main(void)\n{\n    search();\n    return 0;\n}\n\n";

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// The C of a step. `statement` has `@` for the slot.
fn step(choice: Choice, index: &str, statement: &str) -> String {
    let (before, rest) = choice.1.split_once("$use(").unwrap();
    let (slot, after) = rest.split_once(')').unwrap();
    [before, &statement.replace('@', slot), after].concat().replace("$i", index)
}

/// `work` behind its guard. `give_up` leaves the function.
fn guarded(guard: &Option<Guard>, work: &str, give_up: &str) -> String {
    let Some(Guard { when: (_, test), message, stderr, goes_on, exit }) = guard else {
        return work.into();
    };
    let say = format!("fputs(\"{message}\", {});", if *stderr { "stderr" } else { "stdout" });
    let exit = exit.map(|status| format!("exit({status});"));
    match (goes_on, exit) {
        (false, exit) => {
            format!("if ({test}) {{ {say} {{ {} }} }} {work}", exit.unwrap_or(give_up.into()))
        }
        (true, None) => format!("if ({test}) {{ {say} }} {work}"),
        (true, Some(exit)) => format!("if ({test}) {{ {say} {work} {exit} }} {work}"),
    }
}
