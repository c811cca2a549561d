//! The `small-mailbox` lab: sends to full inboxes can wait for each other in a cycle.

use super::network::Network;
use super::run::{NetworkRun, REAL_PROTOCOL};
use crate::labs::layout::SCREEN_WIDTH;
use crate::labs::schedule::System;
use crate::labs::{DefaultBoard, Experiment, ModelLab, Picture, Report, Version};
use crate::simulator::protocol::Letter;
use crate::words::clipped;

const DEFAULT_CAPACITY: usize = 2;
const MOST_SENDS_LISTED: usize = 16;

pub(in crate::labs) const LAB: ModelLab = ModelLab {
    name: "small-mailbox",
    question: "How large must an inbox be?",
    premise: "Each cell's inbox holds only --capacity messages, and a send to a full one blocks.",
    failure: "deadlocked",
    fix: "Each inbox holds 10, as the real ones do: eight states, an order, and the word to stop.",
    goal: Some("make it deadlock"),
    board: DefaultBoard::BEACON,
    small_board: DefaultBoard::BLOCK,
    has_messages: true,
    default_capacity: Some(DEFAULT_CAPACITY),
    broken: Version {
        start: |experiment| Box::new(network(experiment)),
        run,
    },
    fixed: REAL_PROTOCOL,
};

fn network(experiment: &Experiment) -> Network {
    Network::new(experiment).with_capacity(experiment.capacity.unwrap_or(DEFAULT_CAPACITY))
}

fn run(experiment: &Experiment) -> Report {
    let mut run = NetworkRun::new(experiment, network(experiment), experiment.picker());
    let mut has_blocked = false;
    while run.step().is_some() {
        has_blocked = has_blocked || has_blocked_send(&run);
    }
    let mut report = run.report();
    if report.is_cut_short() {
        return report;
    }
    match run.network().circular_wait() {
        Some(cycle) => {
            explain_deadlock(&mut run, &cycle, &mut report);
            report.table = Some(blocked_sends(run.network(), &cycle));
            draw(&run, &cycle, &mut report);
        }
        None => explain_escape(&run, has_blocked, &mut report),
    }
    report.explain(advice(&Network::new(experiment)));
    report
}

fn has_blocked_send(run: &NetworkRun) -> bool {
    let has_filled = run.deepest_inbox == run.network().capacity;
    has_filled && run.network().blocked_sends().next().is_some()
}

fn explain_escape(run: &NetworkRun, has_blocked: bool, report: &mut Report) {
    let blocking = match has_blocked {
        true => "A send did block, and went on when its receiver made room",
        false => "No send blocked",
    };
    report.say(format!(
        "No deadlock at a capacity of {}. The fullest inbox held {}. {blocking}.",
        run.network().capacity,
        run.deepest_inbox
    ));
    run.judge_boards(report);
}

fn advice(fresh: &Network) -> String {
    let neighbours = fresh.cells.iter().map(|cell| cell.waiting_for().len());
    let most = neighbours.max().unwrap_or(0);
    let mut advice = format!(
        "On this board, a capacity of {} never blocks: a state from each neighbour, and one order.",
        most + 1
    );
    if most > 0 {
        advice += &format!(
            " At {most} a send may block, but never for ever: a cell that is sending has taken its \
             Count, so it has room for all its states, and no one waits for it."
        );
    }
    advice
}

fn blocked_cells(network: &Network) -> impl Iterator<Item = usize> {
    (0..network.cells.len()).filter(|&cell| network.blocked_send(cell).is_some())
}

fn explain_deadlock(run: &mut NetworkRun, cycle: &[Letter], report: &mut Report) {
    let generation = cycle[0].generation;
    let round_trip = cycle.iter().chain(cycle.first());
    let names: Vec<String> = round_trip
        .map(|letter| run.name(letter.from).to_string())
        .collect();
    let network = run.network();
    let others = match network.is_stuck() {
        true => "no actor can take a step",
        false => "some of them will never move again",
    };
    report.say(format!(
        "A deadlock in generation {generation}, at a capacity of {}. In all, {} of the {} cells are \
         blocked in a send, and {others}.",
        network.capacity,
        blocked_cells(network).count(),
        network.cells.len()
    ));
    report.explain(
        "Each of these waits for room in the next one's inbox, and reads nothing from its own until \
         it has sent:",
    );
    report.explain(names.join(" -> "));
    let in_words = |send: &Letter| format!("{} to {}", run.name(send.from), run.name(send.to));
    let sends = blocked_cells(network).filter_map(|cell| network.blocked_send(cell));
    let sends: Vec<String> = sends.map(in_words).collect();
    let deadlock = format!(
        "deadlock: {}. At a capacity of {}, {} of the {} cells are blocked in a send.",
        names.join(" waits for "),
        network.capacity,
        sends.len(),
        network.cells.len()
    );
    run.note(
        generation,
        format!("blocked: the sends of {}", sends.join(", ")),
    );
    run.note(generation, deadlock);
}

/// Lists the blocked sends in the order of the cells, so that a quiz does not give away the cycle.
fn blocked_sends(network: &Network, cycle: &[Letter]) -> String {
    let mut cells: Vec<usize> = blocked_cells(network).collect();
    let is_in_cycle = |cell| {
        cycle
            .iter()
            .any(|letter| network.number(letter.from) == cell)
    };
    cells.sort_by_key(|&cell| !is_in_cycle(cell));
    let hidden = cells.split_off(cells.len().min(MOST_SENDS_LISTED)).len();
    cells.sort();
    let mut lines = vec!["The blocked sends. In an inbox, NW is the state from there".to_owned()];
    let sends = cells
        .into_iter()
        .filter_map(|cell| network.blocked_in_words(cell));
    lines.extend(sends.map(|send| clipped(&format!("  {send}"), SCREEN_WIDTH)));
    lines.extend((hidden > 0).then(|| format!("  and {hidden} more")));
    lines.join("\n")
}

fn draw(run: &NetworkRun, cycle: &[Letter], report: &mut Report) {
    let mut marks = vec!['.'; run.network().cells.len()];
    for cell in blocked_cells(run.network()) {
        marks[cell] = 'b';
    }
    for blocked in cycle {
        marks[run.network().number(blocked.from)] = '!';
    }
    report.show("at the deadlock", Picture::Marks(marks));
    report.legend = Some("! in the cycle   b blocked behind it   . not blocked");
    report.focus = run.position(cycle[0].from);
}
