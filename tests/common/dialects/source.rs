//! The C text of a dialect's program. A `$` starts a name that the dialect fills in.

use super::{Bodies, Choice, Dialect, Guard, Order};

const MAIN: &str = "int main(void)\n{\n    search();\n    return 0;\n}\n\n";

impl Dialect {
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

    fn globals(&self) -> String {
        let Self { rows, cols, capacity, spare_slots, .. } = self;
        let first = if self.col_first { "col, row" } else { "row, col" };
        let third = if self.third_field.is_some() { ", predecessor" } else { "" };
        let point = match self.typedef {
            true => format!("typedef struct {{ int {first}{third}; }} $point;"),
            false => format!("$point {{ int {first}{third}; }};"),
        };
        let counter = if self.names.counter.is_some() { ", $count" } else { "" };
        let from = self.stack_bottom().map_or(String::new(), |bottom| format!(" = {bottom}"));
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n\n\
             #define MAX_ROW {rows}\n#define MAX_COL {cols}\n#define MAX_LEN {capacity}\n\n\
             {point}\n$point $queue[MAX_LEN + {spare_slots}];\nint $head, $tail{from}{counter};\n\
             int $maze[MAX_ROW][MAX_COL] = {{{{0, 1}}, {{0}}}};\n\n"
        )
    }

    /// Each function's text before its parameters, its parameters, and its body.
    fn functions(&self, bodies: Bodies) -> Vec<(&'static str, &'static str, String)> {
        let count = |change| if self.names.counter.is_some() { change } else { "" };
        let slot = match bodies {
            Bodies::Checked => {
                "$queue[({ int i = @; if (i < 0 || i >= MAX_LEN) _Exit(UNDEFINED); i; })]"
            }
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
        let queued = match (self.names.counter, self.stack_bottom()) {
            (Some(_), _) => "$count != 0".into(),
            (None, Some(bottom)) => format!("$tail != {bottom}"),
            (None, None) => "$head != $tail".into(),
        };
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
    pub(super) fn point(&self, row: &str, col: &str, third: &str) -> String {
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
