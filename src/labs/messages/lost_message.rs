//! The `lost-message` lab: one dropped `State` message stalls every actor.

use super::run::{NetworkRun, REAL_PROTOCOL, is_state_from};
use super::{Network, Protocol};
use crate::labs::schedule::{System, Turns};
use crate::labs::{DefaultBoard, Experiment, ModelLab, Picture, Report, Version};
use crate::life::Named;
use crate::simulator::protocol::{Address, Neighbour};

pub(in crate::labs) const LAB: ModelLab = ModelLab {
    name: "lost-message",
    question: "What does one lost message cost?",
    premise: "One State message, picked by the seed, is dropped on its way.",
    failure: "stalled",
    fix: "Every message arrives, as it does on a real channel.",
    goal: Some("bring it to the stall, and see who waits for whom"),
    board: DefaultBoard::BEACON,
    small_board: DefaultBoard::BLOCK,
    has_messages: true,
    default_capacity: None,
    broken: Version {
        start: |experiment| Box::new(network(experiment)),
        run,
    },
    fixed: REAL_PROTOCOL,
};

fn network(experiment: &Experiment) -> Network {
    Network::new(experiment).losing_state(draw_lots(experiment).doomed)
}

fn run(experiment: &Experiment) -> Report {
    let picker = experiment.picker_or(draw_lots(experiment).turns);
    let mut run = NetworkRun::new(experiment, network(experiment), picker).finish();
    let mut report = run.report();
    if report.is_cut_short() {
        return report;
    }
    match find_stall(run.network()) {
        Some(stall) => explain(&mut run, &stall, &mut report),
        None => {
            report.say(
                "Nothing was lost: on this board, no cell has a neighbour to send a state to.",
            );
            run.judge_boards(&mut report);
        }
    }
    report
}

/// The two things that a seed decides. Both use the same dice.
struct Lots {
    /// The number of the state to lose.
    doomed: usize,
    turns: Turns,
}

fn draw_lots(experiment: &Experiment) -> Lots {
    let size = experiment.board.size();
    let neighbours = |at| size.neighbours(at, experiment.world.edges).count();
    let each_generation: usize = size.positions().map(neighbours).sum();
    let all_states = each_generation * experiment.generations as usize;
    let mut turns = Turns::new(experiment.seed);
    let doomed = turns.dice.below(all_states.max(1));
    Lots { doomed, turns }
}

/// The cell that keeps the barrier closed, and the neighbour whose state that cell lacks.
struct Stall {
    cell: usize,
    lacks: Neighbour,
}

/// Finds the cause from the stalled network alone, as a person would who did not know which message was
/// dropped.
fn find_stall(network: &Network) -> Option<Stall> {
    if !network.is_stuck() {
        return None;
    }
    let cell = network.coordinator.waiting_for().next()?;
    let lacks = *network.cells[cell].waiting_for().first()?;
    Some(Stall { cell, lacks })
}

fn explain(run: &mut NetworkRun, stall: &Stall, report: &mut Report) {
    let collected = run.network().coordinator.collected().len() as u64;
    let generation = run.experiment.first + collected + 1;
    let cells = run.network().cells.len();
    let stuck = Address::cell(stall.cell);
    let name = run.name(stuck);
    let sender = run.name(Address::Cell(stall.lacks.id));
    let direction = stall.lacks.direction.name();
    report.say(format!(
        "A stall in generation {generation}. Every inbox is empty, and no actor can take a step."
    ));
    report.explain(format!(
        "1. {} of the {cells} cells have counted, and wait for Commit.",
        cells - 1
    ));
    report.explain(format!(
        "2. The coordinator holds that back: the count barrier lacks {name}."
    ));
    report.explain(format!(
        "3. {name} lacks one state, from {sender} ({direction})."
    ));
    report.explain(format!(
        "4. {sender} did send it, so it was lost on the way."
    ));
    run.judge_boards(report);

    let lost = run.first_send(|letter| is_state_from(letter, stall.lacks, stuck, generation));
    report.cite_with(lost, "lost");
    let last = run.steps().next_back();
    report.cite_with(run.first_step(|step| Some(step) == last), "the last step");

    let mut marks = vec!['w'; cells];
    marks[stall.lacks.id.index()] = '?';
    marks[stall.cell] = '!';
    report.show("at the stall", Picture::Marks(marks));
    report.legend = Some("! lacks a state   ? sent that state   w waits for Commit");
    report.focus = run.position(stuck);
    let note = format!("stall: the barrier waits for {name}, which waits for {sender}");
    run.note(generation, note);
}
