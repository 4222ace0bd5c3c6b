//! What a program does at its goal, and with its path.

use super::*;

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

/// A program that notes each cell's parent, and runs `ending` at its goal. `way` is a spare stack.
fn with_parents(member: &Member, slots: usize, ending: &str) -> String {
    let way = "struct point way[20]; int n;
        void add(struct point p) { way[n++] = p; } struct point pop(void) { return way[--n]; }";
    let edits = [
        ("void put(", "struct point parent[ROWS][COLS], last;\nvoid put("),
        ("maze[row][col] = 2;", "maze[row][col] = 2; parent[row][col] = last;"),
        ("p = get();", "p = last = get();"),
        ("int main", &format!("{way}\nint main")),
        (AT_GOAL, &format!("{ending} return 0;")),
    ];
    edited(&member.source(slots), &edits)
}

/// Goes from the goal back to the cell after the start.
const WALK: &str = "for (; p.row || p.col; p = parent[p.row][p.col])";

#[test]
fn a_path_that_is_reversed_on_the_stack_counts() {
    let member = Member::new(Queue::Stack, "RDLU", (3, 5));
    // It goes down, up and down again: 11 cells, the most there can be. The start is not pushed.
    for (emptying, slots) in [("tail = 0;", 9), ("while (tail) get();", 10)] {
        let ending = format!("{emptying} {WALK} put(p); while (tail) show(get());");
        let answer = check(&with_parents(&member, slots, &ending));
        assert_eq!((answer.needs, answer.worst), (10, 10), "{answer:?}");
        assert_eq!(answer.maze.is_some(), slots < 10, "{answer:?}");
    }
    let ending = format!("{WALK} put(p); while (tail) show(get());");
    assert!(check(&with_parents(&member, 15, &ending)).fault.unwrap().contains("is no path"));
}

#[test]
fn a_stacked_path_may_be_only_the_start() {
    let member = Member { goal: (1, 0), ..Member::new(Queue::Stack, "RDLU", (3, 5)) };
    let ending = "tail = 0; do put(p = parent[p.row][p.col]); while (p.row || p.col);
        while (tail) show(get());";
    let answer = check(&with_parents(&member, 15, ending));
    assert!(answer.goal == Some((1, 0)) && answer.proved, "{answer:?}");
}

#[test]
fn a_ring_can_be_overflowed_by_its_path() {
    let member = Member::new(Queue::Spare, "RDLU", (3, 5));
    let ending = format!("head = tail = 0; {WALK} put(p); while (head != tail) show(get());");
    // The search needs 6 slots, and the longest path 11.
    let answer = check(&with_parents(&member, 7, &ending));
    assert_eq!((member.worst(), answer.worst), (6, 11), "{answer:?}");
    assert!(answer.fault.unwrap().contains("`queue` has no room"));
}

#[test]
fn a_stack_of_its_own_for_the_path_is_named() {
    let ending = format!("{WALK} add(p); while (n) show(pop());");
    for (size, proved) in [((3, 5), true), ((5, 5), false)] {
        let answer = check(&with_parents(&Member::new(Queue::Counted, "RDLU", size), 15, &ending));
        assert!(answer.slots == 15 && answer.other_arrays == ["way"], "{answer:?}");
        assert_eq!((answer.proved, answer.fault), (proved, None));
    }
}

#[test]
fn a_path_may_be_printed_as_its_bends() {
    // A staircase bends at every cell, so there the bends are the whole path.
    let ending = format!(
        "struct point q = p; {WALK} {{ struct point r = parent[p.row][p.col];
            if (q.row != r.row && q.col != r.col) show(p);
            q = p; }}"
    );
    assert!(check(&with_parents(&Member::new(Queue::Counted, "RDLU", (3, 4)), 12, &ending)).proved);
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
