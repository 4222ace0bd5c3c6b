//! Which table is the maze, and which functions are the queue's.

use super::*;

/// The original's search, with its marks in a global `seen`.
fn with_seen() -> String {
    let edits = [
        ("struct point queue", "int seen[MAX_ROW][MAX_COL];\nstruct point queue"),
        ("maze[row][col] = SEEN", "seen[row][col] = 1"),
        ("== OPEN)", "== OPEN && !seen[row][col])"),
    ];
    edited(&fixed(), &edits)
}

#[test]
fn a_table_of_visited_cells_is_not_taken_for_a_local_maze() {
    let local = |rows: &str| {
        let maze = format!("int local[5][5] = {{ {rows} }}; maze = local; visit(0, 0);");
        edited(&with_seen(), &[("int maze[", "int (*maze)[5], unused["), ("visit(0, 0);", &maze)])
    };
    let marked_start =
        edit(&local("{0, 1}, {0, 1, 0, 1}"), "seen[MAX_ROW][MAX_COL]", "seen[5][5] = {{1}}");
    for source in [local("{0, 0, 0, 0, 1}"), local("{0}, {1, 1, 1, 1, 1}"), marked_start] {
        refused(&source, &[], &["not a global table", "`seen` seems to mark visited cells"]);
    }
}

#[test]
fn a_name_does_not_decide() {
    let edits = [
        ("maze[", "field["),
        ("struct point queue", "int maze[3][3] = {{0, 1}, {0, 1}};\nstruct point queue"),
        ("print_maze();", "print_maze(); printf(\"%d\", maze[at.row % 3][at.col % 3]);"),
        ("visit(0, 0);", "visit(0, 0); if (0) pop();"),
        ("enqueue(", "add("),
        ("dequeue(", "next("),
        ("int main", "struct point pop(void) { return queue[head % MAX_LEN]; }\nint main"),
    ];
    let source = edited(&fixed(), &edits);
    assert!(check(&source).proved);
    refused(&source, &["--maze", "maze"], &["`maze` does not steer"]);
    Folder::with(source)
        .run("check", &["--maze", "map"])
        .expect(2, "choose from `field` and `maze`");
}

#[test]
fn a_tie_is_refused_by_name() {
    let blank = edit(&with_seen(), "int maze[", "int maze[5][5], unused[");
    assert!(check(&blank).proved);
    let second = |table: &str, source: &str| {
        let water = format!("int water[5][5] = {table};\nstruct point queue");
        edited(
            source,
            &[("struct point queue", &water), ("== OPEN", "== OPEN && !water[row][col]")],
        )
    };
    let tie = second("{{0}}", &blank);
    refused(&tie, &[], &["`maze`", "`water`", "--maze"]);
    assert!(check_in(&Folder::with(tie), &["--maze", "water"]).proved);
    refused(
        &second("{{0}, {0}, {0, 0, 1}}", &fixed()),
        &[],
        &["`maze`", "`water`", "only some of the walls"],
    );
}

#[test]
fn a_wall_that_is_kept_elsewhere_is_no_fault() {
    let edits = [
        ("struct point queue", "int trap[5][5] = {{0}, {0, 0, 1}};\nstruct point queue"),
        ("== OPEN", "== OPEN && !trap[row][col]"),
    ];
    let reason = "avoids 1,2, though that cell is open in `maze`";
    refused(&edited(&fixed(), &edits), &["--maze", "maze"], &[reason]);
}

#[test]
fn a_maze_may_be_copied_before_it_is_searched() {
    let edits = [
        ("int maze[", "int maze[5][5], level["),
        ("visit(0, 0);", "__builtin_memcpy(maze, level, sizeof maze); visit(0, 0);"),
        ("LEN 7", "LEN 6"),
    ];
    Folder::with(edited(&fixed(), &edits)).run("check", &[]).expect(1, "int level[5][5] = {");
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
