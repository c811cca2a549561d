use super::Lab;

use crate::lab::network::Step;
use crate::lab::scheduler::Scheduler;
use crate::lab::{Experiment, Picture, Report};
use crate::life::chance::Dice;
use crate::protocol::{Address, INBOX_CAPACITY, Letter, Message, Phase};

const SLOW_STEP_MICROSECONDS: u64 = 100;

pub(super) const LAB: Lab = Lab {
    name: "slow-cell",
    question: "Who pays for one slow cell?",
    change: "Every actor gets a core of its own, and takes 1 µs of simulated time for a send or a receive. \
             One cell, picked by the seed, takes 100 µs.",
    failure: "were slowed down",
    has_messages: true,
    run,
};

fn timed_run(experiment: &Experiment, slow: Option<usize>) -> Scheduler {
    let mut run = Scheduler::new(experiment, None, INBOX_CAPACITY);
    run.give_each_actor_a_core(|actor| {
        if Some(actor) == slow {
            SLOW_STEP_MICROSECONDS
        } else {
            1
        }
    });
    run.run_to_the_end();
    run
}

fn run(experiment: &Experiment) -> Report {
    let cells = experiment.board.size().cells();
    let number = Dice::new(experiment.seed).below(cells);
    let untraced = Experiment {
        tap: None,
        ..experiment.clone()
    };
    let (usual, run) = (
        timed_run(&untraced, None).now(),
        timed_run(experiment, Some(number)),
    );
    let (slow, took) = (Address::cell(number), run.now());

    let barriers = run.history.iter().filter_map(|&(_, step)| match step {
        Step::Received(letter, Some(phase)) => Some((letter, phase)),
        _ => None,
    });
    let slow_was_last = barriers
        .clone()
        .filter(|(letter, _)| letter.from == slow)
        .count();
    let mut report = Report {
        failed: took > usual,
        focus: run.position(slow),
        ..Report::default()
    };
    report.say(format!(
        "With {} slow, the run took {took} µs. With no slow cell it takes {usual} µs, so that is {:.1} times as long. \
         It was the last to reach {slow_was_last} of the {} barriers.",
        run.name(slow),
        took as f64 / usual as f64,
        barriers.clone().count()
    ));
    let is_others = |actor: Address| actor != slow && actor != Address::Coordinator;
    let others_steps = run.history.iter().filter(|(_, step)| match step {
        Step::Sent(letter) => is_others(letter.from),
        Step::Received(letter, _) => is_others(letter.to),
        _ => false,
    });
    if cells > 1 {
        let idle = 100.0 * (1.0 - others_steps.count() as f64 / (took * (cells as u64 - 1)) as f64);
        report.say(format!(
            "The other cells were idle for {idle:.1}% of the time: a barrier goes at the pace of its slowest."
        ));
    }
    report.judge_boards(experiment, &run);

    let is_counted = |letter: Letter| matches!(letter.message, Message::Counted { .. });
    let steps = [
        (
            run.line_of(|step| matches!(step, Step::Received(letter, _) if is_counted(letter))),
            "(the first)",
        ),
        (
            run.line_of(|step| matches!(step, Step::Received(_, Some(Phase::Count)))),
            "(the last)",
        ),
        (
            run.line_of(|step| {
                matches!(
                    step,
                    Step::Sent(Letter {
                        message: Message::Commit,
                        ..
                    })
                )
            }),
            "(only now)",
        ),
    ];
    report.steps.extend(
        steps.into_iter().filter_map(|(line, remark)| {
            line.map(|(time, line)| (time, format!("{line} {remark}")))
        }),
    );

    let mut marks = vec!['w'; cells];
    for &(_, step) in &run.history {
        if let Step::Sent(Letter {
            from,
            to: Address::Cell(neighbour),
            ..
        }) = step
            && from == slow
        {
            marks[neighbour.index()] = 'n';
        }
    }
    marks[number] = '!';
    report.show("who waits", Picture::Marks(marks));
    Report {
        legend: "! slow   n waits for its state, then at the barrier   w waits at the barrier",
        ..report
    }
}
