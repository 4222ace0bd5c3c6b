//! Queues whose capacity is not just the length of their array.

use super::*;

#[test]
fn a_ring_that_drops_its_oldest_cell_has_a_spare_slot() {
    let member = Member::new(Queue::Spare, "RDLU", (4, 4));
    let drops = "tail = (tail + 1) % SLOTS; if (tail == head) head = (head + 1) % SLOTS;";
    let folder = Folder::with(edit(&member.source(4), "tail = (tail + 1) % SLOTS;", drops));
    folder.run("check", &[]).expect(1, "6  are proved enough");
}

#[test]
fn the_figures_are_counts_and_only_the_advice_is_rounded() {
    let masked = [("LEN 7", "LEN (1 << 2)"), ("% MAX_LEN", "& (MAX_LEN - 1)")];
    for edits in [&masked[..], &[("LEN 7", "LEN 4 /* flags & 3; */")]] {
        let Answer { needs, worst, safe, advice, .. } = check(&edited(&fixed(), edits));
        assert_eq!((needs, worst, safe, advice), (3, 7, 7, Some(8)));
    }
}

#[test]
fn a_limit_below_the_length_of_the_array_is_the_capacity() {
    let source = Member::new(Queue::Counted, "DURL", (4, 4)).source(512);
    let answer = check(&edit(&source, "        put(p);", "if (count < 4) put(p);"));
    assert!(answer.slots == 4 && answer.safe == 5 && answer.maze.is_some(), "{answer:?}");
}

#[test]
fn an_index_that_overflows_gives_no_figure() {
    for (len, sign, first) in
        [("LEN 7", "unsigned", 250), ("LEN 5", "unsigned", 250), ("LEN 7", "signed", 120)]
    {
        let indices = format!("{sign} char head = {first}, tail = {first}; int");
        let source = edited(&fixed(), &[("LEN 7", len), ("int head, tail,", &indices)]);
        let said = Folder::with(source).run("check", &[]).expect(1, "the indices in `enqueue`");
        assert!(!said.stdout.contains("slots are in"), "{said:?}");
    }
}

#[test]
fn a_ring_that_cannot_wrap_safely_needs_a_slot_for_each_cell() {
    let member = Member::new(Queue::Spare, "DURL", (4, 4));
    let narrow = [
        ("int head, tail,", "signed char head, tail; int"),
        ("tail = (tail + 1) % SLOTS", "tail++"),
        ("queue[tail]", "queue[tail % SLOTS]"),
        ("from = head; head = (head + 1) % SLOTS", "from = head++ % SLOTS"),
    ];
    for edits in [&[("head != tail", "head < tail")][..], &narrow] {
        let answer = check(&edited(&member.source(100), edits));
        assert!(answer.proved && answer.safe >= 16, "{answer:?}");
    }
}

#[test]
fn one_slot_is_too_few_for_a_ring_and_for_a_stack() {
    let ring = check(&edit(&fixed(), "LEN 7", "LEN 1"));
    assert_eq!((ring.worst, ring.advice), (7, Some(8)));
    // With one slot, nothing shows that this is a stack.
    let stack = Member::new(Queue::Stack, "DURL", (5, 5));
    let said = Folder::with(stack.source(1)).run("check", &["--json"]);
    said.expect(1, "\"worst\":null").expect(1, "\"advice\":32");
    assert!(check(&stack.source(32)).proved);
}

#[test]
fn a_goal_that_must_be_open_is_never_walled() {
    let mut member = Member::new(Queue::Counted, "RDLU", (5, 5));
    member.goal = (1, 0);
    let answer = check(&edit(&member.source(3), "visit(0, 0);", "if (!maze[1][0]) visit(0, 0);"));
    assert!(answer.worst == 3 && answer.fault.is_none(), "{answer:?}");
}

#[test]
fn a_second_queue_is_checked_or_named_in_a_refusal() {
    let with_second = |second_ring| {
        Member { second_ring, ..Member::new(Queue::Counted, "DURL", (5, 5)) }.source(7)
    };
    let small = with_second(Some(3));
    refused(&small, &[], &["all 3 slots of `ring2`", "--queue queue"]);
    refused(&with_second(Some(9)), &[], &["`ring2`"]);
    // The same ring, with no function to dequeue from it.
    let inline = [("next(void)", "next(int unused)"), ("next()", "next(0)")];
    refused(&edited(&small, &inline), &[], &["`ring2`"]);
    let alone = check_in(&Folder::with(&small), &["--queue", "queue"]);
    assert!(alone.proved && alone.other_arrays == ["ring2"], "{alone:?}");
    Folder::with(&small).run("check", &["--queue", "ring"]).expect(2, "`queue` and `ring2`");
}

#[test]
fn a_second_queue_of_any_type_is_named() {
    let second_ring = Some(3);
    let source = Member { second_ring, ..Member::new(Queue::Counted, "DURL", (5, 5)) }.source(7);
    let in_a_struct = [
        ("ring2[3];", "*ring2; struct { struct point at[3]; } box;"),
        ("void flood(void) {", "void flood(void) { ring2 = box.at;"),
    ];
    let as_ints = [
        ("struct point ring2[3];", "int box[3][2];"),
        ("ring2[last++ % 3] = p;", "box[last % 3][0] = p.row; box[last++ % 3][1] = p.col;"),
        (
            "return ring2[first++ % 3];",
            "int *at = box[first++ % 3]; return (struct point){ *at, at[1] };",
        ),
    ];
    for edits in [&in_a_struct[..], &as_ints] {
        assert_eq!(check(&edited(&source, edits)).other_arrays, ["box"]);
    }
}

#[test]
fn the_limit_of_64_mib_is_on_the_queue_that_is_checked() {
    let member =
        Member { second_ring: Some(6_000_000), ..Member::new(Queue::Counted, "DURL", (4, 4)) };
    let answer = check(&member.source(5));
    assert!(answer.proved && answer.other_arrays == ["ring2"], "{answer:?}");
    refused(&member.source(5), &["--queue", "ring2"], &["`ring2` is over 64 MiB"]);
}
