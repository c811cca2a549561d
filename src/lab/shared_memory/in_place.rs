use crate::lab::{Experiment, Lab, Picture, Report};
use crate::life::chance::Dice;
use crate::life::{Grid, Named, Position, World, step};

const ORDERS: [char; 3] = ['A', 'B', 'C'];

pub(in crate::lab) const LAB: Lab = Lab {
    name: "in-place",
    question: "Why two phases at all?",
    change: "There is one phase and one shared board: each cell counts and changes at once, in a \
             seeded order. Three orders are tried.",
    failure: "gave a wrong board",
    has_messages: false,
    options: &[],
    run,
};

/// The first cell to go wrong in one order.
struct Slip {
    order: char,
    generation: u64,
    at: Position,
    /// The board that it should have counted.
    before: Grid,
    /// The board that it did count.
    seen: Grid,
}

fn run(experiment: &Experiment) -> Report {
    let mut dice = Dice::new(experiment.seed);
    let mut slips = Vec::new();
    let mut boards = Vec::new();
    for name in ORDERS {
        let mut order: Vec<Position> = experiment.board.size().positions().collect();
        dice.shuffle(&mut order);
        let (board, slip) = play(experiment, name, &order);
        boards.push(board);
        slips.extend(slip);
    }

    let last = experiment.first + experiment.generations;
    let right = experiment.right_board(last);
    let mut report = Report::default();
    report.failed = boards.iter().any(|board| *board != right);
    report.say(compare(&boards, &right, last));
    if let Some(slip) = slips.first() {
        report.focus = slip.at;
        report.say(explain(slip, &experiment.world));
    }
    report.show(format!("board {last}"), Picture::Board(right.clone()));
    for (name, board) in ORDERS.into_iter().zip(boards) {
        let right = right.clone();
        report.show(format!("order {name}"), Picture::Marked { board, right });
    }
    report
}

/// The last board that an order gives, and where it first went wrong.
fn play(experiment: &Experiment, name: char, order: &[Position]) -> (Grid, Option<Slip>) {
    let world = &experiment.world;
    let mut board = experiment.board.clone();
    let mut slip = None;
    for (generation, right) in (experiment.first + 1..).zip(experiment.right_boards()) {
        let after = step::in_place(&board, world, generation, order.iter().copied());
        if slip.is_none()
            && let Some(turn) = order.iter().position(|&at| after.at(at) != right.at(at))
        {
            slip = Some(Slip {
                order: name,
                generation,
                at: order[turn],
                seen: step::in_place(&board, world, generation, order[..turn].iter().copied()),
                before: board,
            });
        }
        board = after;
    }
    (board, slip)
}

fn compare(boards: &[Grid], right: &Grid, last: u64) -> String {
    let wrong = boards.iter().filter(|&board| board != right).count();
    let is_new = |&index: &usize| !boards[..index].contains(&boards[index]);
    let different = (0..boards.len()).filter(is_new).count();
    if wrong == 0 {
        format!(
            "Nothing showed: all three orders gave the right board {last}. Try another seed or \
             board."
        )
    } else if different == 1 {
        format!("All three orders gave the same board {last}, and it is wrong.")
    } else {
        format!(
            "The board depends on the order: three orders gave {different} different boards, and \
             {wrong} of the three went wrong."
        )
    }
}

fn explain(slip: &Slip, world: &World) -> String {
    let Slip {
        order,
        generation,
        at,
        ref before,
        ref seen,
    } = *slip;
    let mut changed = Vec::new();
    for (_, neighbour) in before.size().neighbours(at, world.edges) {
        let state = seen.at(neighbour);
        if state != before.at(neighbour) {
            changed.push(format!("cell {neighbour} was already {}", state.name()));
        }
    }
    format!(
        "The first slip, in order {order} and generation {generation}: when cell {at} had its \
         turn, {}. So its tally was {} and not {}, and it came out {} instead of {}.",
        changed.join(" and "),
        step::tally(seen, at, world.edges).live,
        step::tally(before, at, world.edges).live,
        step::next_state(seen, at, world, generation).name(),
        step::next_state(before, at, world, generation).name()
    )
}
