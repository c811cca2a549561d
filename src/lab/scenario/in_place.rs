use super::Lab;
use crate::lab::{Experiment, Picture, Report};
use crate::life::chance::Dice;
use crate::life::{Grid, Named, Position, step};

const ORDERS: [char; 3] = ['A', 'B', 'C'];

pub(super) const LAB: Lab = Lab {
    name: "in-place",
    question: "Why two phases at all?",
    change: "There is one phase and one shared board: each cell counts and changes at once, in a seeded order. \
             Three orders are tried.",
    failure: "gave a wrong board",
    has_messages: false,
    run,
};

fn run(experiment: &Experiment) -> Report {
    let Experiment {
        board: start,
        world,
        first,
        generations,
        ..
    } = experiment;
    let (last, right) = (first + generations, experiment.right_boards());
    let mut dice = Dice::new(experiment.seed);
    let mut cause = None;
    let boards = ORDERS.map(|name| {
        let mut order: Vec<Position> = start.size().positions().collect();
        dice.shuffle(&mut order);
        (first + 1..=last)
            .zip(&right)
            .fold(start.clone(), |before, (generation, right)| {
                let after = step::in_place(&before, world, generation, order.iter().copied());
                cause = cause.take().or_else(|| {
                    let turn = order.iter().position(|&at| after.at(at) != right.at(at))?;
                    Some((
                        order[turn],
                        explain(
                            experiment,
                            name,
                            &before,
                            generation,
                            &order[..=turn],
                            right,
                        ),
                    ))
                });
                after
            })
    });

    let right = &right[right.len() - 1];
    let wrong = boards.iter().filter(|&board| board != right).count();
    let different = (0..boards.len())
        .filter(|&index| !boards[..index].contains(&boards[index]))
        .count();
    let mut report = Report {
        failed: wrong > 0,
        ..Report::default()
    };
    report.say(match (wrong, different) {
        (0, _) => format!("Nothing showed: all three orders gave the right board {last}. Try another seed or board."),
        (_, 1) => format!("All three orders gave the same board {last}, and it is wrong."),
        _ => format!("The board depends on the order: three orders gave {different} different boards, and {wrong} of the three went wrong."),
    });
    if let Some((at, explanation)) = cause {
        report.focus = at;
        report.say(explanation);
    }
    report.show(format!("board {last}"), Picture::Board(right.clone()));
    for (name, board) in ORDERS.into_iter().zip(boards) {
        report.show(
            format!("order {name}"),
            Picture::Marked(board, right.clone()),
        );
    }
    report
}

/// The last of `turns` is the first cell to go wrong.
fn explain(
    experiment: &Experiment,
    order: char,
    before: &Grid,
    generation: u64,
    turns: &[Position],
    right: &Grid,
) -> String {
    let (world, (&at, earlier)) = (
        &experiment.world,
        turns.split_last().expect("it had a turn"),
    );
    let seen = step::in_place(before, world, generation, earlier.iter().copied());
    let changed = before
        .size()
        .neighbours(at, world.edges)
        .map(|(_, neighbour)| neighbour)
        .filter(|&neighbour| seen.at(neighbour) != before.at(neighbour))
        .map(|neighbour| format!("cell {neighbour} was already {}", seen.at(neighbour).name()));
    format!(
        "The first slip, in order {order} and generation {generation}: when cell {at} had its turn, {}. \
         So its tally was {} and not {}, and it came out {} instead of {}.",
        changed.collect::<Vec<_>>().join(" and "),
        step::tally(&seen, at, world.edges).live,
        step::tally(before, at, world.edges).live,
        step::next_state(&seen, at, world, generation).name(),
        right.at(at).name()
    )
}
