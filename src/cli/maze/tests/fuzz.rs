//! Damaged files of every format. `RINGMAZE_FUZZ` can give more rounds.

use super::examples::{LISTS, ROWS};
use super::pictures::png;
use super::read;
use super::spellings::{Blocks, fence_spellings};
use fastrand::Rng;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

#[test]
fn a_damaged_file_gets_an_answer_or_a_clear_error() {
    let rng = &mut Rng::with_seed(6);
    let mut samples = fence_spellings(rng, 16, 16).1;
    samples.extend(Blocks::random(rng).spellings().into_iter().map(|(text, _)| text.into()));
    samples.extend([ROWS, LISTS].concat().into_iter().map(Vec::from));
    samples.extend([png(image::RgbImage::new(3, 2)), b"P5 3 2 9 \x09\0\x09\x09\x09\0".into()]);
    let rounds = env::var("RINGMAZE_FUZZ").map_or(15, |rounds| rounds.parse().unwrap());
    let mut mazes = 0;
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
                [vec![maze.summary()], maze.warnings, maze.hints].concat().concat()
            }))
        });
        let result = receive.recv_timeout(Duration::from_secs(30)).expect(&shown);
        mazes += usize::from(result.is_ok());
        let (Ok(said) | Err(said)) = result;
        let has_control = said.contains(|letter: char| letter.is_control() && letter != '\n');
        assert!(said.len() > 15 && !has_control, "{shown}: {said:?}");
    }
    assert!(mazes > 10 * rounds);
}
