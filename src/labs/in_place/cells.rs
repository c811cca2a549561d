//! Cells that each count and change in one step, once in every generation, in any order.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::format::panels::{Panel, side_by_side};
use crate::labs::language::LabGame;
use crate::labs::layout::SCREEN_LINES;
use crate::labs::schedule::{Status, System};
use crate::labs::{Experiment, FailureKind, Playable};
use crate::life::{Grid, Named, Position, State, step};
use crate::simulator::observe::Actor;
use crate::words::plural;

#[derive(Clone)]
pub(super) struct Cells {
    pub board: Grid,
    /// The board at the start of this generation.
    pub before: Grid,
    /// For each cell, `true` if the cell has had its turn in this generation.
    has_stepped: Vec<bool>,
    /// How many generations are done.
    pub generation: usize,
    /// If `true`, the cells count their neighbours in `before`, and not in `board`.
    is_fixed: bool,
    pub game: Rc<LabGame>,
}

pub(super) struct Turn {
    pub tally: u8,
    pub state: State,
}

impl Cells {
    pub fn new(experiment: &Experiment) -> Cells {
        Cells {
            board: experiment.board.clone(),
            before: experiment.board.clone(),
            has_stepped: vec![false; experiment.board.size().cells()],
            generation: 0,
            is_fixed: experiment.is_fixed,
            game: Rc::new(experiment.game()),
        }
    }
}

impl System for Cells {
    type Step = Turn;

    fn actors(&self) -> usize {
        self.has_stepped.len()
    }

    fn can_step(&self, cell: usize) -> bool {
        !self.has_stepped[cell] && self.generation < self.game.generations()
    }

    fn step(&mut self, cell: usize) -> Turn {
        let at = self.board.size().position(cell);
        let world = &self.game.world;
        let counted = if self.is_fixed {
            &self.before
        } else {
            &self.board
        };
        let turn = Turn {
            tally: step::tally(counted, at, world.edges).live,
            state: step::next_state(counted, at, world, self.game.number(self.generation)),
        };
        self.board.set(at, turn.state);
        self.has_stepped[cell] = true;
        if !self.has_stepped.contains(&false) {
            self.has_stepped.fill(false);
            self.before = self.board.clone();
            self.generation += 1;
        }
        turn
    }

    fn bytes(&self) -> usize {
        size_of::<Cells>() + 3 * self.has_stepped.len()
    }

    fn status(&self) -> Status {
        if self.generation < self.game.generations() {
            Status::Unfinished
        } else if self.board == *self.game.last_board() {
            Status::Finished
        } else {
            Status::Failed
        }
    }
}

impl Hash for Cells {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.board, &self.has_stepped, self.generation).hash(hasher);
    }
}

impl Playable for Cells {
    fn name(&self, cell: usize) -> String {
        Actor::Cell(self.board.size().position(cell)).to_string()
    }

    fn obstacle(&self, _cell: usize) -> String {
        match self.status() {
            Status::Unfinished => "has had its turn in this generation".to_owned(),
            _ => "has finished".to_owned(),
        }
    }

    fn describe(&self, turn: &Turn) -> String {
        let tally = plural(turn.tally.into(), "live neighbour");
        format!("counted {tally}, and is now {}", turn.state.name())
    }

    fn failure_kind(&self) -> Option<FailureKind> {
        (self.status() == Status::Failed).then_some(FailureKind::Wrong)
    }

    fn screen(&self) -> Vec<String> {
        let size = self.board.size();
        let generation = self.generation.min(self.game.generations() - 1);
        let number = self.game.number(generation);
        let waits = |at| {
            if self.can_step(size.index(at)) {
                '>'
            } else {
                '.'
            }
        };
        let panels = [
            Panel::board("the board", &self.board),
            Panel::new("> can step", waits),
            Panel::board(
                format!("right board {number}"),
                &self.game.boards[generation + 1],
            ),
        ];
        let boards = side_by_side(&panels, size, &[Position::default()], &[]);
        let mut lines: Vec<String> = boards
            .lines()
            .take(SCREEN_LINES - 1)
            .map(str::to_owned)
            .collect();
        lines.push(format!(
            "Generation {number}. A cell's name is cell-ROW-COLUMN, and its number {} x ROW + COLUMN.",
            size.width
        ));
        lines
    }
}
