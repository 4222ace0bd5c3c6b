//! Damaged files of every format. `RINGMAZE_FUZZ` can give more rounds.

use super::examples::{LISTS, ROWS};
use super::pictures::saved;
use super::spellings::{Blocks, fence_spellings};
use super::{SMALL, read, sketch};
use fastrand::Rng;
use image::ImageFormat::{Bmp, Gif, Jpeg, Png};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

#[test]
fn a_slip_in_any_cell_is_refused_in_every_spelling() {
    let rng = &mut Rng::with_seed(7);
    for mut blocks in Vec::from_iter((0..20).map(|_| Blocks::random(rng))) {
        blocks.slip(rng);
        for (text, _) in blocks.spellings().into_iter().filter(|(_, flags)| flags.is_empty()) {
            let error = read(&text, "").map(sketch).expect_err(&text);
            assert!(
                error.starts_with("line ") && error.contains('?') || text.starts_with("P1"),
                "{error}\n{text}"
            );
        }
    }
}

#[test]
fn a_slip_anywhere_else_is_refused_or_changes_nothing() {
    for text in [ROWS, LISTS].concat() {
        for (at, _) in text.match_indices(['1', '#']) {
            let slipped = format!("{}?{}", &text[..at], &text[at + 1..]);
            let found = read(&slipped, "").map(sketch);
            assert!(found.as_ref().map_or(true, |maze| maze == SMALL), "{found:?}\n{slipped}");
        }
    }
}

#[test]
fn a_damaged_file_gets_a_whole_maze_or_a_printable_error() {
    let rng = &mut Rng::with_seed(6);
    let mut samples = fence_spellings(rng, 16, 16).1;
    samples.extend(Blocks::random(rng).spellings().into_iter().map(|(text, _)| text.into()));
    samples.extend([ROWS, LISTS].concat().into_iter().map(Vec::from));
    samples.extend([Png, Bmp, Gif, Jpeg].map(|format| saved(image::RgbImage::new(3, 2), format)));
    samples.push(b"P5 3 2 9 \x09\0\x09\x09\x09\0".into());
    let rounds = env::var("RINGMAZE_FUZZ").map_or(15, |rounds| rounds.parse().unwrap());
    for mut file in samples.iter().cycle().take(rounds * samples.len()).cloned() {
        for _ in 0..rng.usize(1..5) {
            let (start, donor) = (rng.usize(..=file.len()), &samples[rng.usize(..samples.len())]);
            let pieces = [&[rng.u8(..)], "é\x1b".as_bytes(), &donor[rng.usize(..donor.len())..]];
            let piece = pieces[rng.usize(..5).min(2)].iter().copied().take(rng.usize(..24));
            file.splice(start..file.len().min(start + rng.usize(..4)), piece);
        }
        let flags = rng.choice(["", "", "", "", "--wall 1", "--open ' '"]).unwrap();
        let (shown, (send, receive)) = (file.escape_ascii().to_string(), mpsc::channel());
        // On a thread, so that a hang fails as a panic does, with the file.
        thread::spawn(move || {
            send.send(read(file, flags).map(|maze| {
                assert_eq!(maze.numbers().unwrap().len(), maze.grid.rows * maze.grid.cols);
                let mut ends = maze.ends.starts.iter().chain(&maze.ends.goals);
                assert!(ends.clone().count() > 1 && ends.all(|&end| maze.whole().contains(end)));
                [vec![maze.summary()], maze.warnings, Vec::from_iter(maze.hint)].concat().concat()
            }))
        });
        let (Ok(said) | Err(said)) = receive.recv_timeout(Duration::from_secs(30)).expect(&shown);
        let has_control = said.contains(|letter: char| letter.is_control() && letter != '\n');
        assert!(!has_control, "{shown}: {said:?}");
    }
}
