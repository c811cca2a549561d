use super::Lab;
use crate::lab::network::Step;
use crate::lab::scheduler::Scheduler;
use crate::lab::{Experiment, Picture, Report};
use crate::life::Grid;
use crate::protocol::{INBOX_CAPACITY, Letter, Message, Phase};

pub(super) const LAB: Lab = Lab {
    name: "no-commit-barrier",
    question: "And why wait until every cell has committed?",
    change: "The coordinator sends the next Count without waiting for Committed.",
    failure: "gave a wrong board",
    has_messages: true,
    run,
};

fn run(experiment: &Experiment) -> Report {
    let mut run = Scheduler::new(experiment, Some(Phase::Commit), INBOX_CAPACITY);
    // States that reached a cell which had yet to take the last generation's Commit.
    let mut early = Vec::new();
    // The first time that the cells did not hold the board which the coordinator would have printed.
    let mut torn: Option<(u64, Grid, usize)> = None;
    while let Some(step) = run.step() {
        let network = &run.network;

        match step {
            Step::Sent(
                letter @ Letter {
                    message: Message::State { .. },
                    ..
                },
            ) if network.owes_commit(network.number(letter.to)) => {
                early.push(letter);
            }
            Step::Began(Phase::Count, generation)
                if generation > experiment.first + 1 && torn.is_none() =>
            {
                let size = experiment.board.size();
                let held = Grid::from_fn(size, |at| network.cells[size.index(at)].verdict().was);
                let behind = (0..size.cells())
                    .filter(|&cell| network.owes_commit(cell))
                    .count();
                torn = (held != experiment.right_board(generation - 1)).then_some((
                    generation - 1,
                    held,
                    behind,
                ));
            }
            _ => {}
        }
    }

    let mut report = Report::default();
    report.judge_boards(experiment, &run);
    match early.first() {
        Some(&state) => {
            report.say(format!(
                "Generations did overlap: {} of the states reached a cell that had yet to commit the generation before. \
                 None was counted too soon. Every Commit is sent before any Count, and an inbox is first in, \
                 first out, so each such state waited behind its receiver's Commit.",
                early.len()
            ));
            let commit = |letter: Letter| (letter.to, letter.generation + 1, letter.message) == (state.to, state.generation, Message::Commit);
            let steps = [
                run.line_of(|step| matches!(step, Step::Sent(letter) if commit(letter))),
                run.line_of(|step| step == Step::Sent(state)),
                run.line_of(|step| matches!(step, Step::Received(letter, _) if commit(letter))),
                run.line_of(|step| step == Step::Received(state, None)),
            ];
            report.steps.extend(steps.into_iter().flatten());
        }
        None => report.say("No state reached a cell that was a generation behind. That takes -g 2 or more, and the right seed."),
    }

    report.say(
        "What the barrier buys is a moment at which the board is whole, to print, save or edit.",
    );
    let Some((number, held, behind)) = torn else {
        report.say("This run did not show the lack of it: whenever the coordinator went on, the cells held the right board.");
        return report;
    };
    report.say(format!(
        "Here, when the coordinator went on from generation {number}, {behind} of the {} cells had not committed it. \
         The board came out right only because the script sorts late answers by their generation.",
        held.size().cells()
    ));
    let right = experiment.right_board(number);
    report.focus = held.differences(&right).next().unwrap_or_default();
    report.show(format!("board {number}"), Picture::Board(right.clone()));
    report.show("the cells at that moment", Picture::Marked(held, right));
    report
}
