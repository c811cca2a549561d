//! The input to one run of a lab: the board, the seed or schedule, and the options.

use crate::format::Pattern;
use crate::labs::language::{LabGame, SpuriousWakes};
use crate::labs::schedule::{Picker, Script, System, Turns};
use crate::life::{Edges, Grid, Rule, Size, World, step};
use crate::simulator::observe::TraceSetup;

#[derive(Clone)]
pub(crate) struct Experiment {
    pub board: Grid,
    pub world: World,
    /// The generation number of `board`.
    pub first: u64,
    /// The number of generations to run. The command line always gives at least 1.
    pub generations: u64,
    pub seed: u64,
    /// The actors to step, in place of the seed's choices. The list is known to be valid, but may stop
    /// before the run ends.
    pub schedule: Option<Vec<usize>>,
    /// `true` if a search has shown that `schedule` leaves a thread stuck for good.
    pub is_endless: bool,
    pub is_fixed: bool,
    /// Overrides the program's own `spurious:` setting.
    pub spurious_wakes: Option<SpuriousWakes>,
    /// If `true`, the report of a program lists all its steps, and not only the key steps.
    pub shows_every_step: bool,
    /// The size of each inbox in `small-mailbox`, if the user gave one.
    pub capacity: Option<usize>,
    /// With `None`, the run emits no trace events.
    pub trace: Option<TraceSetup>,
}

impl Experiment {
    /// Returns an experiment that starts at generation 0, with seed 0 and no trace.
    pub fn new(board: Grid, world: World, generations: u64) -> Experiment {
        Experiment {
            board,
            world,
            first: 0,
            generations,
            seed: 0,
            schedule: None,
            is_endless: false,
            is_fixed: false,
            spurious_wakes: None,
            shows_every_step: false,
            capacity: None,
            trace: None,
        }
    }

    /// Returns the generation number of the last board.
    pub(super) fn last(&self) -> u64 {
        self.first + self.generations
    }

    pub(super) fn picker<S: System>(&self) -> Box<dyn Picker<S>> {
        self.picker_or(Turns::new(self.seed))
    }

    /// Returns a picker that follows `schedule`, or `seeded` if no schedule was given.
    pub(super) fn picker_or<S: System>(
        &self,
        seeded: impl Picker<S> + 'static,
    ) -> Box<dyn Picker<S>> {
        match &self.schedule {
            Some(schedule) => Box::new(Script::new(schedule)),
            None => Box::new(seeded),
        }
    }

    /// Returns the correct board after each generation, in order.
    pub(super) fn right_boards(&self) -> Vec<Grid> {
        self.game().boards.split_off(1)
    }

    pub(super) fn game(&self) -> LabGame {
        LabGame::new(&self.board, self.world, self.first, self.generations)
    }

    /// Returns the correct board of generation `number`.
    pub(super) fn right_board(&self, number: u64) -> Grid {
        step::later_board(&self.board, &self.world, self.first, number)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct DefaultBoard {
    /// The name of a built-in pattern that fits in `size`.
    pub pattern: &'static str,
    pub size: Size,
    pub edges: Edges,
    pub generations: u64,
}

impl DefaultBoard {
    pub const BEACON: DefaultBoard = DefaultBoard::new("beacon", Size::new(4, 4), 2);
    pub const BLOCK: DefaultBoard = DefaultBoard::new("block", Size::new(2, 2), 2);

    pub const fn new(pattern: &'static str, size: Size, generations: u64) -> DefaultBoard {
        DefaultBoard {
            pattern,
            size,
            edges: Edges::Dead,
            generations,
        }
    }

    pub(super) fn experiment(self) -> Experiment {
        let pattern = Pattern::find(self.pattern).expect("the default patterns exist");
        let board = pattern
            .centred_on(self.size.width, self.size.height)
            .expect("it fits");
        Experiment::new(
            board,
            World::new(self.edges, Rule::CONWAY),
            self.generations,
        )
    }
}
