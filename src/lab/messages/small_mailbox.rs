use std::iter;

use super::network::Network;
use super::run::Run;
use crate::lab::{Experiment, Lab, LabOption, Picture, Report};
use crate::life::cycle;
use crate::protocol::Letter;
use crate::schedule::{System, Turns};

const CAPACITY: LabOption = LabOption {
    name: "capacity",
    help: "The size of each inbox in small-mailbox",
    default: 2,
};

pub(in crate::lab) const LAB: Lab = Lab {
    name: "small-mailbox",
    question: "How large must an inbox be?",
    change: "Each cell's inbox holds only --capacity messages, and a send to a full one blocks.",
    failure: "deadlocked",
    has_messages: true,
    options: &[CAPACITY],
    run,
};

fn run(experiment: &Experiment) -> Report {
    let capacity = CAPACITY.value_in(experiment);
    let network = Network::new(experiment).with_capacity(capacity);
    let advice = advice(&network);
    let mut run = Run::new(experiment, network, Turns::new(experiment.seed)).finish();

    let mut report = Report::default();
    let Some(cycle) = circular_wait(run.network()) else {
        report.say(format!(
            "No deadlock at a capacity of {capacity}. The fullest inbox held {}.",
            run.deepest_inbox
        ));
        run.judge_boards(&mut report);
        report.say(advice);
        return report;
    };
    report.failed = true;
    explain(&mut run, &cycle, &advice, &mut report);
    cite_steps(&run, &cycle, &mut report);
    draw(&run, &cycle, &mut report);
    report
}

fn advice(fresh: &Network) -> String {
    let neighbours = fresh.cells.iter().map(|cell| cell.waiting_for().len());
    let enough = neighbours.max().unwrap_or(0) + 1;
    format!(
        "On this board, a capacity of {enough} never blocks: a state from each neighbour, and one \
         order."
    )
}

/// The blocked sends that wait for each other. Following them from any one must come round.
fn circular_wait(network: &Network) -> Option<Vec<Letter>> {
    let waits_for = |letter: &Letter| network.blocked_send(network.number(letter.to));
    let blocked = (0..network.actors()).find_map(|actor| network.blocked_send(actor))?;
    let cycle = cycle::find(blocked, waits_for)?;
    let sends = iter::successors(Some(cycle.entry), waits_for);
    Some(sends.take(cycle.period as usize).collect())
}

fn blocked_cells(network: &Network) -> impl Iterator<Item = usize> {
    (0..network.cells.len()).filter(|&cell| network.blocked_send(cell).is_some())
}

fn explain(run: &mut Run, cycle: &[Letter], advice: &str, report: &mut Report) {
    let generation = cycle[0].generation;
    let round_trip = cycle.iter().chain(cycle.first());
    let names: Vec<String> = round_trip
        .map(|letter| run.name(letter.from).to_string())
        .collect();
    report.say(format!(
        "A deadlock in generation {generation}, at a capacity of {}. Each of these waits for room \
         in the next one's inbox, and reads nothing from its own until it has sent:",
        CAPACITY.value_in(run.experiment)
    ));
    report.say(names.join(" -> "));
    report.say(format!(
        "In all, {} of the {} cells are blocked in a send, and no one can move. {advice}",
        blocked_cells(run.network()).count(),
        run.network().cells.len()
    ));
    let note = format!("deadlock: {}", names.join(" waits for "));
    run.note(generation, note);
}

/// The last letters into each full inbox, for the first few of a long cycle.
fn cite_steps(run: &Run, cycle: &[Letter], report: &mut Report) {
    for blocked in cycle.iter().take(4) {
        let inbox = &run.network().inboxes[run.network().number(blocked.from)];
        for &unread in inbox.iter().rev().take(2) {
            report.cite_with(run.first_send(|letter| letter == unread), "never read");
        }
    }
}

fn draw(run: &Run, cycle: &[Letter], report: &mut Report) {
    let mut marks = vec!['.'; run.network().cells.len()];
    for cell in blocked_cells(run.network()) {
        marks[cell] = 'b';
    }
    for blocked in cycle {
        marks[run.network().number(blocked.from)] = '!';
    }
    report.show("at the deadlock", Picture::Marks(marks));
    report.legend = Some("! in the cycle   b blocked behind it   . idle");
    report.focus = run.position(cycle[0].from);
}
