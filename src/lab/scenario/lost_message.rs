use super::Lab;
use crate::lab::network::Step;
use crate::lab::scheduler::Scheduler;
use crate::lab::{Experiment, Picture, Report};
use crate::life::Named;
use crate::protocol::{Address, INBOX_CAPACITY, Letter, Message};

pub(super) const LAB: Lab = Lab {
    name: "lost-message",
    question: "What does one lost message cost?",
    change: "One State message, picked by the seed, is dropped on its way.",
    failure: "stalled",
    has_messages: true,
    run,
};

fn run(experiment: &Experiment) -> Report {
    let mut run = Scheduler::new(experiment, None, INBOX_CAPACITY);
    let each_generation: usize = run
        .network
        .cells
        .iter()
        .map(|cell| cell.waiting_for().len())
        .sum();
    let doomed = run
        .dice
        .below((each_generation * experiment.generations as usize).max(1));
    let mut states_sent = 0;
    while let Some(step) = run.step() {
        if let Step::Sent(
            letter @ Letter {
                message: Message::State { .. },
                ..
            },
        ) = step
        {
            if states_sent == doomed {
                run.lose(letter);
                run.note(
                    letter.generation,
                    &format!(
                        "lost: the state from {} to {}",
                        run.name(letter.from),
                        run.name(letter.to)
                    ),
                );
            }
            states_sent += 1;
        }
    }
    diagnose(experiment, &mut run)
}

/// Works back from the stall, as someone would who did not know which message was dropped.
fn diagnose(experiment: &Experiment, run: &mut Scheduler) -> Report {
    let mut report = Report::default();
    let stuck = run
        .network
        .coordinator
        .waiting_for()
        .next()
        .map(crate::protocol::CellId::new);
    let cause = stuck.and_then(|cell| {
        Some((
            cell,
            run.network.cells[cell.index()]
                .waiting_for()
                .first()
                .copied()?,
        ))
    });
    let Some((
        stuck,
        crate::protocol::Neighbour {
            direction,
            id: sender,
        },
    )) = cause
    else {
        report.say("Nothing was lost: on this board, no cell has a neighbour to send a state to.");
        report.judge_boards(experiment, run);
        return report;
    };

    let generation = experiment.first + 1 + run.network.coordinator.collected().count() as u64;
    let mut marks = vec!['w'; run.network.cells.len()];
    (marks[sender.index()], marks[stuck.index()]) = ('?', '!');
    let (stuck, sender) = (Address::Cell(stuck), Address::Cell(sender));
    let (stuck_name, sender_name, counted) = (run.name(stuck), run.name(sender), marks.len() - 1);
    report.say(format!(
        "A stall in generation {generation}. Every inbox is empty, and no one can move. Working back:"
    ));
    report.say(format!(
        "1. {counted} of the {} cells have counted, and wait for Commit.",
        marks.len()
    ));
    report.say(format!(
        "2. The coordinator holds that back: the count barrier lacks {stuck_name}."
    ));
    report.say(format!(
        "3. {stuck_name} lacks one state, from {sender_name} ({}).",
        direction.name()
    ));
    report.say(format!(
        "4. {sender_name} did send it, so it was lost on the way."
    ));
    report.judge_boards(experiment, run);

    let is_lost = |letter: Letter| {
        (letter.to, letter.generation) == (stuck, generation)
            && matches!(letter.message, Message::State { direction: from, .. } if from == direction)
    };
    let lost = run.line_of(|step| matches!(step, Step::Sent(letter) if is_lost(letter)));
    report
        .steps
        .extend(lost.map(|(time, line)| (time, format!("{line} (lost)"))));
    let last = run
        .history
        .last()
        .and_then(|&(_, last)| run.line_of(|step| step == last));
    report
        .steps
        .extend(last.map(|(time, line)| (time, format!("{line} (the last step)"))));
    report.show("at the stall", Picture::Marks(marks));
    run.note(
        generation,
        &format!("stall: the barrier waits for {stuck_name}, which waits for {sender_name}"),
    );
    Report {
        focus: run.position(stuck),
        legend: "! lacks a state   ? sent that state   w waits for Commit",
        ..report
    }
}
