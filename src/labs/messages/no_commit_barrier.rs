//! The `no-commit-barrier` lab: generations overlap, so the cells may never hold one whole board.

use super::network::{Network, NetworkStep};
use super::run::{NetworkRun, REAL_PROTOCOL};
use crate::labs::{DefaultBoard, Experiment, ModelLab, Report, Version};
use crate::life::{Grid, Size};
use crate::simulator::protocol::{Letter, Message, MessageKind, Phase};

pub(in crate::labs) const LAB: ModelLab = ModelLab {
    name: "no-commit-barrier",
    question: "And why wait until every cell has committed?",
    premise: "The coordinator sends the next Count without waiting for Committed.",
    failure: "gave a wrong board",
    fix: "The commit barrier is back: no Count is sent until every Committed has come.",
    goal: Some("see whether a board can come out wrong"),
    board: DefaultBoard::BEACON,
    small_board: DefaultBoard::new("blinker", Size::new(3, 1), 2),
    has_messages: true,
    default_capacity: None,
    broken: Version {
        start: |experiment| Box::new(network(experiment)),
        run,
    },
    fixed: REAL_PROTOCOL,
};

/// A moment at which the cells did not hold the board that the coordinator would have printed.
struct TornBoard {
    number: u64,
    held: Grid,
    /// How many cells had yet to commit.
    behind: usize,
}

fn network(experiment: &Experiment) -> Network {
    Network::new(experiment).without_barrier(Phase::Commit)
}

fn run(experiment: &Experiment) -> Report {
    let mut run = NetworkRun::new(experiment, network(experiment), experiment.picker());
    let mut early_states = Vec::new();
    let mut torn = None;
    while let Some(step) = run.step() {
        match step {
            NetworkStep::Sent(letter) if is_early_state(run.network(), letter) => {
                early_states.push(letter)
            }
            NetworkStep::Began(stage) if stage.phase == Phase::Count && torn.is_none() => {
                torn = torn_board(&run, stage.generation - 1);
            }
            _ => {}
        }
    }

    let mut report = run.report();
    if report.is_cut_short() {
        return report;
    }

    run.judge_boards(&mut report);
    explain_overlap(&run, &early_states, &mut report);
    explain_barrier(experiment, torn, &mut report);
    report
}

/// Returns `true` if `letter` is a state for a cell that has yet to take the previous `Commit`.
fn is_early_state(network: &Network, letter: Letter) -> bool {
    letter.message.kind() == MessageKind::State && network.owes_commit(network.number(letter.to))
}

fn torn_board(run: &NetworkRun, number: u64) -> Option<TornBoard> {
    let network = run.network();
    let size = run.experiment.board.size();
    let held = Grid::from_fn(size, |at| network.cells[size.index(at)].verdict().was);
    let behind = (0..size.cells()).filter(|&cell| network.owes_commit(cell));
    (held != run.experiment.right_board(number)).then(|| TornBoard {
        number,
        held,
        behind: behind.count(),
    })
}

fn explain_overlap(run: &NetworkRun, early_states: &[Letter], report: &mut Report) {
    let Some(&state) = early_states.first() else {
        return report.say(
            "No state reached a cell that was a generation behind. That takes -g 2 or more, and \
             the right seed.",
        );
    };
    report.say(format!(
        "Generations did overlap: {} of the states reached a cell that had yet to commit the \
         generation before.",
        early_states.len()
    ));
    report.explain(
        "None was counted too soon. Every Commit is sent before any Count, and an inbox is first \
         in, first out, so each such state waited behind its receiver's Commit.",
    );
    let is_that_commit = |letter: Letter| {
        letter.message == Message::Commit
            && letter.to == state.to
            && letter.generation + 1 == state.generation
    };
    report.cite(run.first_send(is_that_commit));
    report.cite(run.first_send(|letter| letter == state));
    report.cite(run.first_receive(is_that_commit));
    report.cite(run.first_receive(|letter| letter == state));
}

fn explain_barrier(experiment: &Experiment, torn: Option<TornBoard>, report: &mut Report) {
    report.explain(
        "What the barrier buys is a moment at which the board is whole, to print, save or edit.",
    );
    let Some(TornBoard {
        number,
        held,
        behind,
    }) = torn
    else {
        return report.explain(
            "This run did not show the lack of it: whenever the coordinator went on, the cells \
             held the right board.",
        );
    };
    report.explain(format!(
        "Here, when the coordinator went on from generation {number}, {behind} of the {} cells had \
         not committed it. The board came out right only because this lab's coordinator keeps a \
         board for each generation, and files each late answer in its own. The real one keeps one.",
        held.size().cells()
    ));
    let right = experiment.right_board(number);
    let title = format!("board {number}");
    report.compare(&title, right, "the cells at that moment", held);
}
