use super::network::Network;
use super::run::{Run, is_state_from};
use crate::lab::{Experiment, Lab, Picture, Report};
use crate::life::Named;
use crate::protocol::{Address, Kind, Neighbour};
use crate::schedule::{System, Turns};

pub(in crate::lab) const LAB: Lab = Lab {
    name: "lost-message",
    question: "What does one lost message cost?",
    change: "One State message, picked by the seed, is dropped on its way.",
    failure: "stalled",
    has_messages: true,
    options: &[],
    run,
};

fn run(experiment: &Experiment) -> Report {
    let mut run = run_with_a_loss(experiment);
    let mut report = Report::default();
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

fn run_with_a_loss(experiment: &Experiment) -> Run<'_> {
    let network = Network::new(experiment);
    let neighbours = network.cells.iter().map(|cell| cell.waiting_for().len());
    let all_states = neighbours.sum::<usize>() * experiment.generations as usize;
    let mut turns = Turns::new(experiment.seed);
    let doomed = turns.dice.below(all_states.max(1));

    let mut run = Run::new(experiment, network, turns);
    let mut states_sent = 0;
    while let Some(step) = run.step() {
        let Some(state) = step
            .sent()
            .filter(|letter| letter.message.kind() == Kind::State)
        else {
            continue;
        };
        if states_sent == doomed {
            run.lose(state);
            let from = run.name(state.from);
            let to = run.name(state.to);
            run.note(
                state.generation,
                format!("lost: the state from {from} to {to}"),
            );
        }
        states_sent += 1;
    }
    run
}

/// The cell that keeps the barrier closed, and whom it waits for in turn.
struct Stall {
    cell: usize,
    lacks: Neighbour,
}

/// Works back from the stall, as someone would who did not know which message was dropped.
fn find_stall(network: &Network) -> Option<Stall> {
    if !network.is_stuck() {
        return None;
    }
    let cell = network.coordinator.waiting_for().next()?;
    let lacks = *network.cells[cell].waiting_for().first()?;
    Some(Stall { cell, lacks })
}

fn explain(run: &mut Run, stall: &Stall, report: &mut Report) {
    let collected = run.network().coordinator.collected().count() as u64;
    let generation = run.experiment.first + collected + 1;
    let cells = run.network().cells.len();
    let stuck = Address::cell(stall.cell);
    let name = run.name(stuck);
    let sender = run.name(Address::Cell(stall.lacks.id));
    let direction = stall.lacks.direction.name();
    report.say(format!(
        "A stall in generation {generation}. Every inbox is empty, and no one can move. Working \
         back:"
    ));
    report.say(format!(
        "1. {} of the {cells} cells have counted, and wait for Commit.",
        cells - 1
    ));
    report.say(format!(
        "2. The coordinator holds that back: the count barrier lacks {name}."
    ));
    report.say(format!(
        "3. {name} lacks one state, from {sender} ({direction})."
    ));
    report.say(format!(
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
