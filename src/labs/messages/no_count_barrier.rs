//! The `no-count-barrier` lab: a `Commit` can reach a cell before its neighbours' states do.

use super::network::{Network, NetworkStep};
use super::run::{NetworkRun, REAL_PROTOCOL, is_state_from};
use crate::labs::{DefaultBoard, Experiment, ModelLab, Picture, Report, Version};
use crate::life::{Grid, Named, Position, Verdict, step};
use crate::simulator::protocol::{Address, Letter, MessageKind, Neighbour, Phase};

pub(in crate::labs) const LAB: ModelLab = ModelLab {
    name: "no-count-barrier",
    question: "Why wait until every cell has counted?",
    premise: "The coordinator sends Commit without waiting for Counted.",
    failure: "raced",
    fix: "The count barrier is back: no Commit is sent until every Counted has come.",
    goal: Some("have a cell take Commit while it lacks a state"),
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

/// A cell was told to commit too soon.
struct EarlyCommit {
    commit: Letter,
    at: Position,
    /// The neighbours whose states had not arrived.
    missing: Vec<Neighbour>,
    /// The answer that the cell would have given.
    verdict: Verdict,
    before: Grid,
    right: Grid,
}

fn network(experiment: &Experiment) -> Network {
    Network::new(experiment).without_barrier(Phase::Count)
}

fn run(experiment: &Experiment) -> Report {
    let mut run = NetworkRun::new(experiment, network(experiment), experiment.picker()).finish();
    let mut report = run.report();
    if report.is_cut_short() {
        return report;
    }
    let Some(race) = find_race(&run) else {
        report.say("No race showed.");
        run.judge_boards(&mut report);
        report.explain(
            "Each cell happened to have all its states before its Commit came. That was luck, not \
             safety. Try another seed, --runs 100, or --all.",
        );
        return report;
    };

    explain(&run, &race, &mut report);
    cite_steps(&run, &race, &mut report);
    draw(&race, &mut report);
    let name = run.name(race.commit.to);
    let note = format!(
        "race: {name} must commit, and lacks {} of its states",
        race.missing.len()
    );
    run.note(race.commit.generation, note);
    report
}

fn find_race(run: &NetworkRun) -> Option<EarlyCommit> {
    let NetworkStep::Rejected(commit) = run.steps().next_back()? else {
        return None;
    };
    let cell = &run.network().cells[run.network().number(commit.to)];
    Some(EarlyCommit {
        commit,
        at: run.position(commit.to),
        missing: cell.waiting_for(),
        verdict: cell.verdict(),
        before: run.experiment.right_board(commit.generation - 1),
        right: run.experiment.right_board(commit.generation),
    })
}

fn explain(run: &NetworkRun, race: &EarlyCommit, report: &mut Report) {
    let describe = |neighbour: &Neighbour| {
        let name = run.name(Address::Cell(neighbour.id));
        let state = race.before.cells()[neighbour.id.index()];
        format!("{name} ({}, {})", neighbour.direction.name(), state.name())
    };
    let missing: Vec<String> = race.missing.iter().map(describe).collect();
    let name = run.name(race.commit.to);
    report.say(format!(
        "A race. In generation {}, {name} had to refuse its Commit, so the run stopped.",
        race.commit.generation
    ));
    report.say(format!(
        "{name} was told to commit with no state yet from {}.",
        missing.join(", ")
    ));

    let right_answer = race.right.at(race.at);
    let judgement = if race.verdict.state == right_answer {
        "which is right, but only by luck".to_owned()
    } else {
        format!("and the right answer is {}", right_answer.name())
    };
    report.explain(format!(
        "Its tally of live neighbours stood at {}, and the true one is {}. It would have answered \
         {}, {judgement}.",
        race.verdict.tally.live,
        step::tally(&race.before, race.at, run.experiment.world.edges).live,
        race.verdict.state.name()
    ));
}

fn cite_steps(run: &NetworkRun, race: &EarlyCommit, report: &mut Report) {
    let Letter { to, generation, .. } = race.commit;
    let is_its_count = |letter: Letter| {
        letter.message.kind() == MessageKind::Count
            && letter.to == to
            && letter.generation == generation
    };
    report.cite(run.first_receive(is_its_count));
    report.cite(run.first_send(|letter| letter == race.commit));
    report.cite(run.first_receive(|letter| letter == race.commit));
    for &neighbour in &race.missing {
        let late = run.first_send(|letter| is_state_from(letter, neighbour, to, generation));
        report.cite_with(late, "behind Commit");
    }
}

fn draw(race: &EarlyCommit, report: &mut Report) {
    let size = race.right.size();
    let mut marks = vec!['.'; size.cells()];
    for neighbour in &race.missing {
        marks[neighbour.id.index()] = '?';
    }
    marks[size.index(race.at)] = '!';
    report.show("the race", Picture::Marks(marks));
    report.legend = Some("! told to commit   ? its state had not come");
    report.focus = race.at;

    let right = race.right.clone();
    let mut board = right.clone();
    board.set(race.at, race.verdict.state);
    let title = format!("board {}", race.commit.generation);
    report.compare(&title, right, "with its answer", board);
}
