//! `ringmaze check` as a user runs it.
#![cfg(all(feature = "cli", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;
mod family;
#[path = "../compare/user.rs"]
mod user;

use common::{Program, edit, harness, resized};
use family::{Loop, Member, QUEUES, Queue, orders};
use fastrand::Rng;
use rayon::prelude::*;
use serde::Deserialize;
use user::Folder;

#[derive(Debug, Deserialize)]
struct Answer {
    order: String,
    start: (usize, usize),
    goal: Option<(usize, usize)>,
    slots: usize,
    needs: usize,
    worst: usize,
    safe: usize,
    proved: bool,
    maze: Option<Vec<String>>,
    fault: Option<String>,
}

#[track_caller]
fn check_in(folder: &Folder, flags: &[&str]) -> Answer {
    let said = folder.run("check", &[&["--json"], flags].concat());
    let answer: Answer = serde_json::from_str(&said.stdout).expect(&said.stderr);
    assert_eq!(said.status, Some(answer.maze.is_some().into()), "{answer:?}");
    assert_eq!(answer.proved, answer.maze.is_none() && answer.slots >= answer.safe, "{answer:?}");
    answer
}

#[track_caller]
fn check(source: &str) -> Answer {
    check_in(&Folder::with(source), &[])
}

fn edited(source: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(source.into(), |text, (from, to)| edit(&text, from, to))
}

impl Answer {
    fn walls(&self) -> Vec<bool> {
        self.maze.as_ref().expect("a maze").concat().chars().map(|cell| cell == '1').collect()
    }
}

#[test]
fn the_original_loses_the_path_in_the_maze_shown_and_finds_it_after_the_change() {
    let said = Folder::with(harness()).run("check", &[]);
    let lines: Vec<&str> = said.stdout.lines().collect();
    assert!(said.status == Some(1) && lines.len() < 25, "{said:?}");
    assert!(lines[0].ends_with("`queue` is too small. The program misses the path on this maze:"));
    assert!(said.stdout.contains("from 0,0 to 4,4, in the order DURL."));
    assert!(said.stdout.contains("3  are needed for the program's own maze"));
    assert!(said.stdout.ends_with("change MAX_LEN from 3 to 7.\n"));
    assert_eq!((lines[2], lines[8]), ("int maze[5][5] = {", "};"));

    let finds_path = |slots| {
        let pasted = resized(5, 5, slots, &lines[3..8].concat());
        Program::build(&[&pasted], &[]).stdout().contains("there is a path!")
    };
    assert_eq!([3, 7].map(finds_path), [false, true]);
    let mended = check(&edit(&harness(), "MAX_LEN 3", "MAX_LEN 7"));
    assert_eq!((mended.needs, mended.worst, mended.safe, mended.proved), (3, 7, 7, true));
}

#[test]
fn a_maze_is_found_however_rare() {
    let walls = check(&edit(&harness(), "MAX_LEN 3", "MAX_LEN 6")).walls();
    assert_eq!(Member::new(Queue::Counted, "DURL", (5, 5)).needs(&walls), 7);
    let member = Member::new(Queue::Counted, "RDLU", (7, 8));
    assert!(member.needs(&check(&member.source(12)).walls()) > 12);
}

/// At the capacity that just fails, and at the one that just does.
fn agrees_with_the_model(queue: Queue, form: Loop, order: &str, rng: &mut Rng) {
    let mut member = Member::new(queue, order, [(3, 4), (4, 3), (2, 6), (3, 5)][rng.usize(..4)]);
    let (rows, cols) = member.size;
    member.form = form;
    member.maze.fill_with(|| rng.u8(..5) == 0);
    if rng.bool() {
        [member.start, member.goal] = [0, rows - 1].map(|row| (row, rng.usize(..cols)));
    }
    member.maze[member.start.0 * cols + member.start.1] = false;
    let (needs, worst) = (member.needs(&member.maze), member.worst());
    for slots in [worst - 1, worst] {
        let answer = check(&member.source(slots));
        let context = format!("{member:?}\n{answer:?}");
        let found = (answer.start, answer.goal, answer.slots, answer.needs, answer.worst);
        assert_eq!(found, (member.start, Some(member.goal), slots, needs, worst), "{context}");
        // In two rows, no cell can step both up and down.
        assert!(answer.order == order || rows == 2, "{context}");
        let is_ring = matches!(queue, Queue::Counted | Queue::Spare);
        let (pairs, spare) = (2 * rows * cols - rows - cols, usize::from(queue == Queue::Spare));
        let safe = match form {
            Loop::MarksLate => pairs + 1 + spare..=pairs + 1 + spare,
            // It is proved for a search with no goal, which may need more.
            Loop::StepsOnce if is_ring => worst..=rows * cols - 1,
            _ if is_ring => worst..=worst,
            _ => rows * cols..=rows * cols,
        };
        assert!(safe.contains(&answer.safe) && answer.safe >= worst, "{context}");
        assert_eq!(answer.maze.is_some(), slots < worst, "{context}");
        assert!(slots == worst || member.needs(&answer.walls()) == worst, "{context}");
    }
}

#[test]
fn each_kind_of_queue_agrees_with_the_model() {
    let rng = &mut Rng::with_seed(1);
    let others = [(Queue::Stack, Loop::MarksLate), (Queue::Counted, Loop::StepsOnce)];
    for (queue, form) in QUEUES.map(|queue| (queue, Loop::Plain)).into_iter().chain(others) {
        agrees_with_the_model(queue, form, &orders()[rng.usize(..24)], rng);
    }
}

#[test]
#[ignore = "checks 288 programs"]
fn every_order_agrees_with_the_model() {
    orders().par_iter().enumerate().for_each(|(seed, order)| {
        let rng = &mut Rng::with_seed(seed as u64);
        QUEUES.into_iter().for_each(|queue| agrees_with_the_model(queue, Loop::Plain, order, rng));
        let other = [Loop::MarksLate, Loop::StepsOnce][seed % 2];
        agrees_with_the_model(QUEUES[seed % 5], other, order, rng);
    });
}

#[test]
#[ignore = "searches large mazes"]
fn large_mazes() {
    let member = Member::new(Queue::Counted, "DURL", (16, 16));
    let (small, large) = (check(&member.source(40)), check(&member.source(70)));
    assert!(member.needs(&small.walls()) > 40 && small.fault.unwrap().contains("without reaching"));
    assert!(large.maze.is_none() && large.worst >= 48 && large.safe == 170, "{large:?}");
    let past_worst = check(&Member::new(Queue::Spare, "LURD", (70, 5)).source(300));
    assert_eq!((past_worst.safe, past_worst.proved), (234, true));
}

#[test]
fn slips_that_no_capacity_mends_are_named() {
    let ring = Member::new(Queue::Spare, "RDLU", (4, 4)).source(30);
    let linear = Member::new(Queue::Linear, "RDLU", (4, 4)).source(30);
    for (source, from, to, sentence) in [
        (&ring, "col >= 0", "col >= (row == 2)", "passes by the open cell 2,0"),
        (&ring, "maze[row][col] == 0", "maze[row][col] <= (col == 1)", "steps into the wall"),
        (&ring, "row >= 0 &&", "maze[row][0] < 9 && row >= 0 &&", ".c:11 the index"),
        (&linear, "queue[tail++]", "queue[++tail]", "`get` gives 0,0 when 0,1 is next"),
        (&linear, "p.before != -1", "p.before != -1 && p.row != 3 - 3 * p.col", "is no path"),
        (&linear, "puts(\"no path\")", "*(volatile int *)0 = 0", "and then it crashes"),
        (&linear, "puts(\"no path\")", "for (;;) putchar('.')", "loops for ever"),
    ] {
        let fault = check(&edit(source, from, to)).fault.expect(sentence);
        assert!(fault.contains(sentence), "{fault}");
    }
}

/// The end of the search in a member's source.
const AT_GOAL: &str = "show(p);\n            \n            return 0;";

#[test]
fn a_search_may_empty_its_queue_at_the_goal_or_go_on() {
    let mut member = Member::new(Queue::Counted, "RDLU", (3, 5));
    member.goal = (1, 2);
    let (worst, own) = (member.worst(), member.needs(&member.maze));
    for (ending, slots) in [("while (count) get(); return 0;", worst), ("continue;", worst - 1)] {
        let answer = check(&edit(&member.source(slots), AT_GOAL, ending));
        assert_eq!((answer.goal, answer.needs, answer.safe), (Some((1, 2)), own, worst));
        assert_eq!(answer.proved, slots == worst, "{answer:?}");
    }
}

#[test]
fn a_path_that_is_turned_round_on_a_stack_counts() {
    let source = |slots, ending: &str| {
        let edits = [
            ("void put(", "struct point parent[3][5], last;\nvoid put("),
            ("maze[row][col] = 2;", "maze[row][col] = 2; parent[row][col] = last;"),
            ("p = get();", "p = last = get();"),
            ("int main", "struct point way[99]; int n;
                void add(struct point p) { way[n++] = p; } struct point pop(void) { return way[--n]; }
                int main"),
            (AT_GOAL, &format!("{ending} return 0;")),
        ];
        edited(&Member::new(Queue::Stack, "RDLU", (3, 5)).source(slots), &edits)
    };
    let walk = "for (; p.row || p.col; p = parent[p.row][p.col])";
    // It goes down, up and down again: 11 cells, the most there can be. The start is not stored.
    for (emptying, slots) in [("tail = 0;", 9), ("while (tail) get();", 10)] {
        let ending = format!("{emptying} {walk} put(p); while (tail) show(get());");
        let answer = check(&source(slots, &ending));
        assert_eq!((answer.needs, answer.worst), (10, 10), "{answer:?}");
        assert_eq!(answer.maze.is_some(), slots < 10, "{answer:?}");
    }
    let leftovers = check(&source(15, &format!("{walk} put(p); while (tail) show(get());")));
    assert!(leftovers.fault.unwrap().contains("is no path"));
    let on_another = check(&source(15, &format!("{walk} add(p); while (n) show(pop());")));
    assert!(on_another.slots == 15 && on_another.proved, "{on_another:?}");
}

#[test]
fn no_ring_is_proved_by_its_peak_if_the_path_is_read_from_it() {
    let source = Member::new(Queue::WalkedBack, "RDLU", (4, 4)).source(9);
    let counts = "{ p = queue[p.before]; if (++count > 16) break; } printf(\"%d\", count);";
    for (from, to) in [
        ("p.before != -1", "p.before > 0"),
        ("return 0;\n        }", "}"),
        ("show(p = queue[p.before]);", counts),
    ] {
        let answer = check(&edit(&source, from, to));
        assert_eq!((answer.safe, answer.proved), (16, false), "{to}");
    }
}

#[test]
fn a_ring_that_drops_its_oldest_cell_has_a_spare_slot() {
    let member = Member::new(Queue::Spare, "RDLU", (4, 4));
    let drops = "tail = (tail + 1) % SLOTS; if (tail == head) head = (head + 1) % SLOTS;";
    let folder = Folder::with(edit(&member.source(4), "tail = (tail + 1) % SLOTS;", drops));
    folder.run("check", &[]).expect(1, "from 4 to 6.");
}

#[test]
fn a_ring_that_wraps_by_a_mask_needs_a_power_of_two() {
    let source = Member::new(Queue::Spare, "RDLU", (4, 4)).source(4);
    let named = edit(&source, "int maze", "#define LAST (SLOTS - 1)\nint maze");
    for mask in ["& (SLOTS - 1)", "& LAST", "& 3"] {
        let Answer { needs, worst, safe, .. } = check(&named.replace("% SLOTS", mask));
        assert_eq!([needs, worst, safe], [8; 3], "{mask}");
    }
}

#[test]
fn a_limit_below_the_length_of_the_array_is_the_capacity() {
    let source = Member::new(Queue::Counted, "DURL", (4, 4)).source(512);
    let answer = check(&edit(&source, "        put(p);", "if (count < 4) put(p);"));
    assert!(answer.slots == 4 && answer.safe == 5 && answer.maze.is_some(), "{answer:?}");
}

#[test]
fn a_program_in_another_style_and_in_two_files_is_checked() {
    let folder = Folder::with(
        r#"
        typedef struct { short x, y; } Pos;
        static const char map[3][6] = { ".#..E", ".....", "S.#.." };
        int put(Pos), waits(void), usleep(unsigned);
        Pos get(void);
        int main(void) {
            char seen[3][5] = { [2][0] = 1 };
            for (put((Pos){ 0, 2 }); waits(); usleep(900000)) {
                Pos at = get();
                for (int i = 0; i < 4; i++) {
                    int x = at.x + (i == 1) - (i == 3), y = at.y + (i == 2) - (i == 0);
                    if (x < 0 || y < 0 || x > 4 || y > 2 || map[y][x] == '#' || seen[y][x]++)
                        continue;
                    if (map[y][x] == 'E')
                        return 0;
                    put((Pos){ x, y });
                }
            }
            return 1;
        }"#,
    );
    let second = "typedef struct { short x, y; } Pos;
        static Pos ring[9];
        static struct { int front, rear; } at;
        int put(Pos p) { ring[at.rear = (at.rear + 1) % 9] = p; return 0; }
        Pos get(void) { return ring[at.front = (at.front + 1) % 9]; }
        int waits(void) { return at.front != at.rear; }";
    folder.write("ring.c", second);
    let Answer { order, start, goal, needs, proved, .. } = check_in(&folder, &["--", "ring.c"]);
    assert_eq!((&*order, start, goal, needs, proved), ("URDL", (2, 0), Some((0, 4)), 4, true));
    folder.write("ring.c", second.replace('9', "3"));
    folder.run("check", &["--", "ring.c"]).expect(1, "char map[3][6] = {\n    \".");
}

#[test]
fn static_functions_a_border_and_an_unmarked_start_are_no_faults() {
    let mut member = Member::new(Queue::Stack, "LDRU", (5, 6));
    let is_inner = |at: usize| (1..4).contains(&(at / 6)) && (1..5).contains(&(at % 6));
    (member.start, member.goal, member.maze) =
        ((1, 1), (3, 4), (0..30).map(|at| !is_inner(at)).collect());
    let table = member.maze.chunks(6).map(|row| {
        format!("{{{}}},", row.iter().map(|&it| ["0,", "1,"][usize::from(it)]).collect::<String>())
    });
    let padded = format!("int maze[8][8] = {{ {} }}, unused[]", table.collect::<String>());
    let source = edited(
        &member.source(13),
        &[
            ("row >= 0 && row < 5 && col >= 0 && col < 6 && ", ""),
            ("void put", "static void put"),
            ("struct point get", "static struct point get"),
            ("visit(1, 1);", "put((struct point){ 1, 1, -1 });"),
        ],
    );
    for answer in [check(&source), check(&edit(&source, "int maze[5][6]", &padded))] {
        assert_eq!((answer.safe, answer.proved), (13, true), "{answer:?}");
    }
}

#[test]
fn another_search_is_refused_with_the_reason() {
    let source = Member::new(Queue::Counted, "DURL", (4, 4)).source(3);
    let diagonals =
        "for (int i = 0; i < 4; i++) visit(p.row + i / 2 * 2 - 1, p.col + i % 2 * 2 - 1);";
    let marks_late = [("maze[row][col] = 2;", ""), ("get();", "get(); maze[p.row][p.col] = 2;")];
    let last_step = "visit(p.row + 0, p.col + -1);";
    for (edits, reason) in [
        (&[(last_step, &*format!("{last_step} {diagonals}"))][..], "steps in 8 directions"),
        (&marks_late, "mark every cell when it is stored"),
        (
            &[("visit(0, 0);", "maze[2][1] = maze[1][2] = 1; visit(0, 0);")],
            "loads or builds its own maze",
        ),
        (
            &[("show(p);\n", "for (int i = 0; i < 16; i++) maze[i / 4][i % 4] %= 2; main();")],
            "searches more than once",
        ),
        (&[("show(p);\n", "queue[0].row = 9;")], "puts something else in `queue`"),
        (
            &[("SLOTS 3", "SLOTS 9"), ("        put(p);", "if (row + col < 6) put(p);")],
            "without storing 3,3, which may be its goal",
        ),
        (&[("p.row == 3 && p.col", "p.row == 3 || p.col")], "not for having reached one goal"),
        (
            &[("void put(struct point p)", "void put(struct point p, ...)")],
            "no global array of points with",
        ),
    ] {
        let said = Folder::with(edited(&source, edits)).run("check", &["--json"]);
        assert!(said.status == Some(2) && said.stdout.is_empty(), "{said:?}");
        assert!(said.stderr.contains(reason) && said.stderr.lines().count() == 1, "{said:?}");
    }
}

#[test]
fn size_says_that_it_assumes_the_order() {
    let folder = Folder::with(harness());
    let says_so =
        |flags| folder.run("size", flags).stderr.contains("assumed; `ringmaze check` finds");
    assert_eq!([&[][..], &["--order", "DURL"]].map(says_so), [true, false]);
}
