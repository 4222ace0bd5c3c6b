//! The flags that are offered, and those that must not be.

use super::{read, sketch};

/// Beside an answer or after an error.
fn hint(text: &str) -> Option<String> {
    match read(text, "") {
        Ok(maze) => maze.hint,
        Err(error) => error.split_once("\nhint: ").map(|(_, hint)| hint.to_owned()),
    }
}

#[test]
fn a_hint_gives_the_right_maze_in_the_steps_that_it_says() {
    for (text, expected_hint, expected) in [
        ("1001\n1101\n0110\n0011\n", "--open 1 gives 6", ".##./..#./#..#/##.. 0,0 3,3"),
        (".TT\n...\n", "--open . gives 3", ".##/... 0,0 1,2"),
        ("~##\n~~~\n", "--open '~' gives 3", ".##/... 0,0 1,2"),
        ("'##\n'''\n", "--open \"'\" gives 3", ".##/... 0,0 1,2"),
        ("[['(,)', '#'], ['(,)', '(,)']]", "--open '(,)' gives 2", ".#/.. 0,0 1,1"),
        ("c w w\nc c c\n", "--open c gives 3", ".##/... 0,0 1,2"),
        ("- X X\n- - -\n", "--open - gives 3", ".##/... 0,0 1,2"),
        (".oo\n...\n", "--open . gives 3", ".##/... 0,0 1,2"),
        ("0 3 1\n2 0 0\n", "--start 2 --goal 3 gives 2", "..#/... 1,0 0,1"),
        ("~T?\n!~~\nTT~\n", "--open '~' --start '!' --goal '?' gives 3", ".#./.../##. 1,0 0,2"),
        (".#P\nG..\n", "--start P --goal G gives 3", ".#./... 0,2 1,0"),
        ("11111\ne000x\n11111\n", "--start e --goal x gives 4", "#####/...../##### 1,0 1,4"),
    ] {
        let found = hint(text).unwrap_or_default();
        assert!(found.starts_with(expected_hint), "{text:?}: {found}");
        let flags = expected_hint.split_once(" gives").unwrap().0;
        assert_eq!(read(text, flags).map(sketch).as_deref(), Ok(expected), "{text:?}");
    }
}

#[test]
fn no_hint_leads_along_an_outer_wall_or_to_what_is_no_end() {
    for text in [
        "11111\n10101\n10101\n10101\n11111\n",
        "11111\n00101\n10101\n10101\n11101\n",
        "TTTTT\nT!T?T\nT~T~T\nTTTTT\n",
        "00000\n02030\n01010\n00000\n",
        "1,0,0\n0,nan,0\n",
        "1,0,inf\n1,nan,0\n",
        "1) 0 1 0\n2) 0 0 0\n",
        "S.$\n##.\nG#K\n",
        " _ _ _\n|  _  |\n| |  _|\n|_|_ _|\n",
    ] {
        assert_eq!(hint(text), None, "{text:?}");
    }
}
