use super::Lab;
use crate::lab::network::Step;
use crate::lab::scheduler::Scheduler;
use crate::lab::{Experiment, Picture, Report};
use crate::life::{Named, step};
use crate::protocol::{Address, INBOX_CAPACITY, Letter, Message, Phase};

pub(super) const LAB: Lab = Lab {
    name: "no-count-barrier",
    question: "Why wait until every cell has counted?",
    change: "The coordinator sends Commit without waiting for Counted.",
    failure: "raced",
    has_messages: true,
    run,
};

fn run(experiment: &Experiment) -> Report {
    let mut run = Scheduler::new(experiment, Some(Phase::Count), INBOX_CAPACITY);
    run.run_to_the_end();
    let mut report = Report::default();
    let Some(&(
        _,
        rejected @ Step::Rejected(
            Letter {
                to: victim,
                generation,
                ..
            },
            _,
        ),
    )) = run.history.last()
    else {
        report.say(
            "No race showed: each cell happened to have all its states before its Commit came.",
        );
        report.judge_boards(experiment, &run);
        report.say("That was luck, not safety. Try another seed, or --runs 100.");
        return report;
    };

    let (cell, name, at) = (
        &run.network.cells[run.network.number(victim)],
        run.name(victim),
        run.position(victim),
    );
    let (before, right) = (
        experiment.right_board(generation - 1),
        experiment.right_board(generation),
    );
    let (verdict, missing): (_, Vec<_>) = (cell.verdict(), cell.waiting_for());
    let named = missing
        .iter()
        .map(|&crate::protocol::Neighbour { direction, id }| {
            format!(
                "{} ({}, {})",
                run.name(Address::Cell(id)),
                direction.name(),
                before.cells()[id.index()].name()
            )
        });
    report.say(format!(
        "A race. In generation {generation}, {name} was told to commit with no state yet from {}.",
        named.collect::<Vec<_>>().join(", ")
    ));
    let tallies = format!(
        "Its tally of live neighbours stood at {}, and the true one is {}",
        verdict.tally.live,
        step::tally(&before, at, experiment.world.edges).live
    );
    let (answer, right_answer) = (verdict.state.name(), right.at(at).name());
    report.say(if answer == right_answer {
        format!("{tallies}. It would have answered {answer}, which is right, but only by luck.")
    } else {
        format!(
            "{tallies}. It would have answered {answer}, and the right answer is {right_answer}."
        )
    });
    report.say("The real cell refuses such an order, so the run stopped there.");

    let for_victim = |letter: Letter| letter.to == victim && letter.generation == generation;
    let count = run.line_of(|step| matches!(step, Step::Received(letter @ Letter { message: Message::Count { .. }, .. }, _) if for_victim(letter)));
    let commit = run.line_of(|step| matches!(step, Step::Sent(letter @ Letter { message: Message::Commit, .. }) if for_victim(letter)));
    report.steps.extend(
        [count, commit, run.line_of(|step| step == rejected)]
            .into_iter()
            .flatten(),
    );
    let mut marks = vec!['.'; before.size().cells()];
    for &crate::protocol::Neighbour { direction, id } in &missing {
        marks[id.index()] = '?';
        let is_late = |letter: Letter| {
            for_victim(letter)
                && matches!(letter.message, Message::State { direction: d, .. } if d == direction)
        };
        let late = run.line_of(|step| matches!(step, Step::Sent(letter) if is_late(letter)));
        report
            .steps
            .extend(late.map(|(time, line)| (time, format!("{line} (behind the Commit)"))));
    }
    marks[before.size().index(at)] = '!';

    let mut wrong = right.clone();
    wrong.set(at, verdict.state);
    report.show("the race", Picture::Marks(marks));
    report.show(format!("board {generation}"), Picture::Board(right.clone()));
    report.show("with its answer", Picture::Marked(wrong, right));
    run.note(
        generation,
        &format!(
            "race: {name} must commit, and lacks {} of its states",
            missing.len()
        ),
    );
    Report {
        failed: true,
        focus: at,
        legend: "! told to commit   ? its state had not come",
        ..report
    }
}
