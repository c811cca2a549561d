//! The `in-place` lab: cells change one shared board, so the result depends on their order.

mod cells;

use self::cells::Cells;
use crate::format::panels::{Panel, side_by_side};
use crate::labs::schedule::{Scheduler, Script, System};
use crate::labs::{DefaultBoard, Experiment, ModelLab, Picture, Report, Version, paragraph};
use crate::life::chance::Dice;
use crate::life::{Grid, Named, Position, Size, step};

const ORDERS: [&str; 3] = ["order A", "order B", "order C"];

pub(in crate::labs) const LAB: ModelLab = ModelLab {
    name: "in-place",
    question: "Why two phases at all?",
    premise: "There is one phase and one shared board: each cell counts and changes at once, and \
              only one cell acts at a time. A seed tries three orders.",
    fix: "There are two boards. Each cell counts the old one, and writes to the new one.",
    failure: "gave a wrong board",
    goal: Some("end with a wrong board"),
    board: DefaultBoard::BEACON,
    small_board: DefaultBoard::new("blinker", Size::new(3, 3), 1),
    has_messages: false,
    default_capacity: None,
    broken: CELLS,
    fixed: CELLS,
};

/// `Cells` reads `Experiment::is_fixed`, so the same code serves as both versions.
const CELLS: Version = Version {
    start: |experiment| Box::new(Cells::new(experiment)),
    run,
};

type Run = Scheduler<Cells>;

fn run(experiment: &Experiment) -> Report {
    let play = |schedule: Vec<usize>| {
        Scheduler::new(Cells::new(experiment), Script::new(&schedule)).finish()
    };
    let runs: Vec<Run> = schedules(experiment).into_iter().map(play).collect();
    let last = experiment.last();
    let right = experiment.right_board(last);
    let first_wrong = runs.iter().position(|run| run.system.board != right);
    let mut report = Report::of(&runs[first_wrong.unwrap_or(0)]);
    if report.is_cut_short() {
        return report;
    }
    report.say(compare(&runs, &right, last));
    report.show(
        format!("board {}", experiment.first),
        Picture::Board(experiment.board.clone()),
    );
    report.show(format!("board {last}"), Picture::Board(right.clone()));
    for (name, run) in ORDERS.into_iter().zip(&runs) {
        let (board, right) = (run.system.board.clone(), right.clone());
        report.show(name, Picture::Marked { board, right });
    }
    let mut slips = ORDERS
        .into_iter()
        .zip(&runs)
        .filter_map(|(name, run)| first_slip(experiment, name, run));
    if let Some(slip) = slips.next() {
        report.focus = slip.at;
        report.table = Some(slip.lead_up());
        report.explain(slip.explanation());
    }
    report
}

/// Returns the given schedule, or else three shuffled orders. Each order is repeated in every
/// generation.
fn schedules(experiment: &Experiment) -> Vec<Vec<usize>> {
    if let Some(schedule) = &experiment.schedule {
        return vec![schedule.clone()];
    }
    let mut dice = Dice::new(experiment.seed);
    let shuffled = |_| {
        let mut order: Vec<usize> = (0..experiment.board.size().cells()).collect();
        dice.shuffle(&mut order);
        order.repeat(experiment.generations as usize)
    };
    ORDERS.into_iter().map(shuffled).collect()
}

fn compare(runs: &[Run], right: &Grid, last: u64) -> String {
    let boards: Vec<&Grid> = runs.iter().map(|run| &run.system.board).collect();
    let wrong = boards.iter().filter(|&&board| board != right).count();
    let is_new = |&index: &usize| !boards[..index].contains(&boards[index]);
    match (
        boards.len(),
        wrong,
        (0..boards.len()).filter(is_new).count(),
    ) {
        (1, 0, _) => format!("Nothing showed: this order gave the right board {last}."),
        (1, _, _) => format!("This order gave a wrong board {last}."),
        (_, 0, _) => format!("Nothing showed: all three orders gave the right board {last}."),
        (_, _, 1) => format!("All three orders gave the same board {last}, and it is wrong."),
        (_, _, different) => format!(
            "The board depends on the order: three orders gave {different} different boards, and \
             {wrong} of the three went wrong."
        ),
    }
}

/// The first cell to go wrong in one order.
struct Slip {
    order: &'static str,
    at: Position,
    /// The state just before the cell's turn.
    cells: Cells,
    /// The cells that had their turns earlier in the same generation.
    earlier: Vec<Position>,
}

fn first_slip(experiment: &Experiment, order: &'static str, run: &Run) -> Option<Slip> {
    let size = experiment.board.size();
    let boards = &run.system.game.boards;
    let mut turns = run.history.iter().enumerate();
    let (place, turn) = turns.find(|(place, turn)| {
        turn.step.state != boards[1 + place / size.cells()].cells()[turn.actor]
    })?;
    let schedule = &run.schedule()[..place];
    let in_its_generation = &schedule[place - place % size.cells()..];
    Some(Slip {
        order,
        at: size.position(turn.actor),
        cells: Cells::new(experiment).after(schedule),
        earlier: in_its_generation
            .iter()
            .map(|&cell| size.position(cell))
            .collect(),
    })
}

impl Slip {
    fn generation(&self) -> u64 {
        self.cells.game.number(self.cells.generation)
    }

    /// Shows the order of turns, and the board at the start of the generation and at the wrong turn.
    /// With these, a student can check the mistake by hand.
    fn lead_up(&self) -> String {
        const MOST_TURNS: usize = 24;
        let Cells {
            before,
            board,
            game,
            ..
        } = &self.cells;
        let size = board.size();
        let is_near = |other: &Position| {
            size.neighbours(self.at, game.world.edges)
                .any(|it| it.1 == *other)
        };
        let is_shown = |other: &&Position| self.earlier.len() <= MOST_TURNS || is_near(other);
        let turns = self.earlier.iter().filter(is_shown).chain([&self.at]);
        let turns: Vec<String> = turns.map(Position::to_string).collect();
        let whose = if turns.len() <= self.earlier.len() {
            ", among its neighbours"
        } else {
            ""
        };
        let panels = [
            Panel::board(format!("board {}", self.generation() - 1), before),
            Panel::board(format!("at the turn of {}", self.at), board),
        ];
        format!(
            "The first slip: {} in generation {}, as far as cell {}{whose}\n{}\n\n{}",
            self.order,
            self.generation(),
            self.at,
            paragraph(&turns.join("  ")),
            side_by_side(&panels, size, &[self.at], &[])
        )
    }

    fn explanation(&self) -> String {
        let Cells {
            before,
            board,
            game,
            ..
        } = &self.cells;
        let (at, world) = (self.at, &game.world);
        let mut changed = Vec::new();
        for (_, neighbour) in before.size().neighbours(at, world.edges) {
            let state = board.at(neighbour);
            if state != before.at(neighbour) {
                changed.push(format!("cell {neighbour} was already {}", state.name()));
            }
        }
        format!(
            "When cell {at} had its turn, {}. So its tally was {} and not {}, and it came out {} \
             instead of {}.",
            changed.join(" and "),
            step::tally(board, at, world.edges).live,
            step::tally(before, at, world.edges).live,
            step::next_state(board, at, world, self.generation()).name(),
            step::next_state(before, at, world, self.generation()).name()
        )
    }
}
