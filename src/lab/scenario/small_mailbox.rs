use super::Lab;
use crate::lab::network::Step;
use crate::lab::scheduler::Scheduler;
use crate::lab::{Experiment, Picture, Report};
use crate::life::cycle;
use crate::protocol::Letter;

pub(super) const LAB: Lab = Lab {
    name: "small-mailbox",
    question: "How large must an inbox be?",
    change: "Each cell's inbox holds only --capacity messages, and a send to a full one blocks.",
    failure: "deadlocked",
    has_messages: true,
    run,
};

fn run(experiment: &Experiment) -> Report {
    let capacity = experiment.capacity;
    let mut run = Scheduler::new(experiment, None, capacity);
    let enough = 1 + run
        .network
        .cells
        .iter()
        .map(|cell| cell.waiting_for().len())
        .max()
        .unwrap_or(0);
    let advice = format!(
        "On this board, a capacity of {enough} never blocks: a state from each neighbour, and one order."
    );
    run.run_to_the_end();

    let mut report = Report::default();
    let cycle = cycle(&run);
    let Some(first) = cycle.first() else {
        report.say(format!(
            "No deadlock at a capacity of {capacity}. The fullest inbox held {}.",
            run.deepest_inbox
        ));
        report.judge_boards(experiment, &run);
        report.say(advice);
        return report;
    };

    let chain: Vec<String> = cycle
        .iter()
        .chain([first])
        .map(|letter| run.name(letter.from))
        .collect();
    report.say(format!(
        "A deadlock in generation {}, at a capacity of {capacity}. Each of these waits for room in the next one's inbox, \
         and reads nothing from its own until it has sent:",
        first.generation
    ));
    report.say(chain.join(" -> "));
    let mut marks: Vec<char> = (0..run.network.cells.len())
        .map(|cell| {
            if run.network.blocked_send(cell).is_some() {
                'b'
            } else {
                '.'
            }
        })
        .collect();
    let blocked = marks.iter().filter(|&&mark| mark == 'b').count();
    report.say(format!(
        "In all, {blocked} of the {} cells are blocked in a send, and no one can move. {advice}",
        marks.len()
    ));

    for (place, letter) in cycle.iter().enumerate() {
        let cell = run.network.number(letter.from);
        marks[cell] = '!';
        // The last letters into each full inbox, for the first few of a long cycle.
        for &waiting in run.network.inboxes[cell]
            .iter()
            .rev()
            .take(if place < 4 { 2 } else { 0 })
        {
            let line = run.line_of(|step| step == Step::Sent(waiting));
            report
                .steps
                .extend(line.map(|(time, line)| (time, format!("{line} (never read)"))));
        }
    }
    report.show("at the deadlock", Picture::Marks(marks));
    run.note(
        first.generation,
        &format!("deadlock: {}", chain.join(" waits for ")),
    );
    Report {
        failed: true,
        focus: run.position(first.from),
        legend: "! in the cycle   b blocked behind it   . idle",
        ..report
    }
}

/// The blocked sends that wait for each other, if any. Following them from any one must come round.
fn cycle(run: &Scheduler) -> Vec<Letter> {
    let network = &run.network;
    let waits_for = |letter: &Letter| network.blocked_send(network.number(letter.to));
    let blocked = (0..network.actors()).find_map(|actor| network.blocked_send(actor));
    let Some(cycle) = blocked.and_then(|blocked| cycle::find(blocked, waits_for)) else {
        return Vec::new();
    };
    let sends = std::iter::successors(Some(cycle.entry), waits_for);
    sends.take(cycle.period as usize).collect()
}
