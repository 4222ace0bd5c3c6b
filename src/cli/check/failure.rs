//! The verdict on a program whose search is not understood, but which crashes or overruns an array.

use super::answer::{Answer, Verdict, rows_of_digits};
use super::wording::outside;
use crate::program::{Failure, Finish, Forgery, FoundMaze, Mode, Refusal, Search, refuse};
use crate::rig::Inputs;
use anyhow::Result;

/// How many mazes to try, if no run has failed so far.
const MAZES: usize = 30;

/// `refusal` says why it is not understood. That is the error if no run fails.
pub fn find(
    search: &Search,
    maze: Option<&FoundMaze>,
    inputs: &Inputs,
    refusal: Refusal,
) -> Result<Verdict> {
    let recorder = &search.recorder;
    if let Some(maze) = maze {
        let mode = Mode::OwnQueue { last_dequeue: 0, forgery: Forgery::None };
        for walls in
            maze.mazes.random().take(MAZES).take_while(|_| recorder.failure.get().is_none())
        {
            maze.run(recorder, &maze.mazes.values(&walls), mode)?;
        }
    }
    let Some(Failure { values, finish, bad_index, dequeues }) = recorder.failure.get() else {
        return Err(refusal.into());
    };
    let (headline, cause) = match (bad_index, finish) {
        (Some(index), _) => ("goes outside an array", outside(search, index)),
        (None, Finish::Crashes(ending)) => ("crashes", format!("it crashes ({ending})")),
        (None, _) => return Err(refusal.into()),
    };
    let is_in_queue = *finish == Finish::OverrunsQueue;
    if search.program.input().is_some() && inputs.is_empty() && *dequeues <= 1 && !is_in_queue {
        refuse!(
            "with no input, {cause} before the search is under way";
            "see --input, --arg and --file"
        );
    }

    let shown = maze.map(|it| (&it.mazes, values.as_ref().unwrap_or(&it.mazes.own)));
    let fault = format!("{}{}.", cause[..1].to_uppercase(), &cause[1..]);
    let mut text = match shown.filter(|_| values.is_some()) {
        Some((mazes, values)) => {
            format!(
                "the program {headline} on this maze:\n\n{}\n\n{fault}\n\n",
                mazes.table.to_c(values)
            )
        }
        None => format!("the program {headline} on its own maze.\n\n{fault}\n\n"),
    };
    // A program that fails at once is refused for want of a search, which says nothing new.
    text += &match maze {
        Some(_) => {
            format!("The slots that it needs are unknown, as {refusal}, then check again.\n")
        }
        None => "Fix that, then check again.\n".into(),
    };
    let maze = shown.map(|(mazes, values)| rows_of_digits(mazes, values));
    let others = search.program.queues_beside(&recorder.queue.symbol.name);
    let other_arrays: Vec<_> = others.iter().map(|array| array.symbol.name.clone()).collect();
    for name in &other_arrays {
        text += &format!("`{name}` is another queue, and was not checked.\n");
    }
    Ok(Verdict {
        text,
        answer: Answer {
            array: recorder.queue.symbol.name.clone(),
            fault: Some(fault),
            maze,
            other_arrays,
            ..Answer::default()
        },
    })
}
