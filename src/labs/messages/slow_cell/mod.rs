//! The `slow-cell` lab: a barrier makes every cell wait for the slowest.

mod without_barriers;

use super::network::{FreeNetwork, Network, NetworkStep};
use super::run::NetworkRun;
use crate::labs::schedule::Parallel;
use crate::labs::{DefaultBoard, Experiment, ModelLab, Picture, Report, Version};
use crate::life::chance::Dice;
use crate::simulator::protocol::{Address, Letter, MessageKind, Phase};

const SLOW_STEP_MICROSECONDS: u64 = 100;

pub(in crate::labs) const LAB: ModelLab = ModelLab {
    name: "slow-cell",
    question: "Who pays for one slow cell?",
    premise: "Every actor gets a core of its own, and takes 1 µs of simulated time for a send or a \
             receive. One cell, picked by the seed, takes 100 µs.",
    failure: "were slowed down",
    fix: "There are no barriers. These are the cells of `--engine barrier-free`, each of which \
               waits only for its neighbours.",
    goal: None,
    board: DefaultBoard::BEACON,
    small_board: DefaultBoard::BLOCK,
    has_messages: true,
    default_capacity: None,
    broken: Version {
        start: |experiment| Box::new(Network::new(experiment)),
        run,
    },
    fixed: Version {
        start: |experiment| Box::new(FreeNetwork::start(experiment)),
        run: without_barriers::run,
    },
};

fn slow_cell(experiment: &Experiment) -> usize {
    Dice::new(experiment.seed).below(experiment.board.size().cells())
}

/// Returns the time of a seeded, untraced run with barriers, for comparison.
fn time_with_barriers(experiment: &Experiment, slow: Option<usize>) -> u64 {
    let untraced = Experiment {
        trace: None,
        schedule: None,
        ..experiment.clone()
    };
    timed_run(&untraced, slow).now()
}

fn run(experiment: &Experiment) -> Report {
    let number = slow_cell(experiment);
    let slow = Address::cell(number);
    let usual_time = time_with_barriers(experiment, None);
    let run = timed_run(experiment, Some(number));

    let mut report = run.report();
    if report.is_cut_short() {
        return report;
    }

    report.failed = run.now() > usual_time;
    explain_time(&run, slow, usual_time, &mut report);
    run.judge_boards(&mut report);
    explain_bottleneck(&run, slow, &mut report);
    if report.failed {
        explain_idleness(&run, slow, &mut report);
        cite_steps(&run, &mut report);
        draw(&run, slow, &mut report);
    }
    report
}

fn timed_run(experiment: &Experiment, slow: Option<usize>) -> NetworkRun<'_> {
    NetworkRun::new(
        experiment,
        Network::new(experiment),
        cores(experiment, slow),
    )
    .finish()
}

fn cores(experiment: &Experiment, slow: Option<usize>) -> Parallel {
    let cost = |actor| match Some(actor) == slow {
        true => SLOW_STEP_MICROSECONDS,
        false => 1,
    };
    let actors = 0..=experiment.board.size().cells();
    Parallel::new(experiment.seed, actors.map(cost)).following(experiment.schedule.as_deref())
}

/// Returns the phase that `step` ends, if any.
fn completed_by(step: NetworkStep) -> Option<Phase> {
    match step {
        NetworkStep::Received { completes, .. } => completes,
        _ => None,
    }
}

fn explain_time(run: &NetworkRun, slow: Address, usual: u64, report: &mut Report) {
    let took = run.now();
    report.say(format!(
        "With {} slow, the run took {took} µs. With no slow cell it takes {usual} µs, so that is \
         {:.1} times as long.",
        run.name(slow),
        took as f64 / usual as f64,
    ));
}

/// Counts the sends and receives of the actors for which `is_one` returns `true`.
fn steps_of(run: &NetworkRun, is_one: impl Fn(Address) -> bool) -> u64 {
    let senders = run.steps().filter_map(|step| Some(step.sent()?.from));
    let receivers = run.steps().filter_map(|step| Some(step.received()?.to));
    senders
        .chain(receivers)
        .filter(|&actor| is_one(actor))
        .count() as u64
}

/// The bottleneck is the actor that is busy for longest.
fn explain_bottleneck(run: &NetworkRun, slow: Address, report: &mut Report) {
    let name = run.name(slow);
    // A step takes effect as it begins, so no actor waits for the slow cell's last step to end.
    let slow_time = SLOW_STEP_MICROSECONDS * (steps_of(run, |actor| actor == slow) - 1);
    let coordinator_time = steps_of(run, |actor| actor == Address::Coordinator);
    report.say(format!(
        "{name} was at work for {slow_time} µs, and the coordinator for {coordinator_time} µs."
    ));
    if coordinator_time > slow_time || !report.failed {
        let blame = match report.failed {
            true => "and holds the others up for only a part of that",
            false => "all of it while the coordinator is busy anyway",
        };
        return report.explain(format!(
            "The bottleneck is the coordinator. It sends every order and reads every answer, one at \
             a time, which takes {coordinator_time} µs. {name} works for {slow_time} µs, {blame}."
        ));
    }
    let barriers = run.steps().filter(|&step| completed_by(step).is_some());
    let last_answers: Vec<Letter> = barriers.filter_map(NetworkStep::received).collect();
    let slow_was_last = last_answers.iter().filter(|answer| answer.from == slow);
    report.explain(format!(
        "The bottleneck is {name}, which works for {slow_time} µs, to the coordinator's \
         {coordinator_time}. It was the last to reach {} of the {} barriers.",
        slow_was_last.count(),
        last_answers.len()
    ));
}

fn explain_idleness(run: &NetworkRun, slow: Address, report: &mut Report) {
    let others = run.network().cells.len() as u64 - 1;
    if others == 0 {
        return;
    }
    let busy_time = steps_of(run, |actor| actor != slow && actor != Address::Coordinator);
    let idle = 100.0 * (1.0 - busy_time as f64 / (run.now() * others) as f64);
    report.explain(format!(
        "The other cells were idle for {idle:.1}% of the time: a barrier goes at the pace of its \
         slowest."
    ));
}

fn cite_steps(run: &NetworkRun, report: &mut Report) {
    let first = run.first_receive(|letter| letter.message.kind() == MessageKind::Counted);
    report.cite_with(first, "the first");
    let last = run.first_step(|step| completed_by(step) == Some(Phase::Count));
    report.cite_with(last, "the last");
    let commit = run.first_send(|letter| letter.message.kind() == MessageKind::Commit);
    report.cite_with(commit, "only now");
}

fn draw(run: &NetworkRun, slow: Address, report: &mut Report) {
    let mut marks = vec!['w'; run.network().cells.len()];
    for letter in run.steps().filter_map(NetworkStep::sent) {
        if letter.from == slow
            && let Address::Cell(neighbour) = letter.to
        {
            marks[neighbour.index()] = 'n';
        }
    }
    marks[run.network().number(slow)] = '!';
    report.show("who waits", Picture::Marks(marks));
    report.legend =
        Some("! slow   n waits for its state, then at the barrier   w waits at the barrier");
    report.focus = run.position(slow);
}
