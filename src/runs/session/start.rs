//! The first board of a command, with its rule and other settings.

use crate::format::checkpoint::JobName;
use crate::host::console;
use crate::life::chance::Chance;
use crate::life::{Grid, Position, World};
use crate::simulator::engine::Job;
use crate::simulator::observe::TraceHeader;

pub struct Start {
    pub grid: Grid,
    pub world: World,
    /// The number of this board.
    pub generation: u64,
    /// The number of generations that the board's file asks for.
    pub count: Option<u64>,
    /// The density, if this is a soup.
    pub soup: Option<Chance>,
    pub source: String,
    pub comments: Vec<String>,
    /// `true` if the user gave the seed. Otherwise the seed was chosen at random, or came from a
    /// checkpoint.
    pub seed_was_given: bool,
    /// If the board came from a checkpoint, the job that saved the checkpoint.
    pub saved_job: Option<JobName>,
    /// `true` for a pattern on a board with dead edges, whose size the user did not give.
    pub has_chosen_edges: bool,
}

impl Start {
    /// Returns a start at generation 0 that came from no file.
    pub fn new(grid: Grid, world: World, source: String) -> Start {
        Start {
            grid,
            world,
            generation: 0,
            count: None,
            soup: None,
            source,
            comments: Vec::new(),
            seed_was_given: false,
            saved_job: None,
            has_chosen_edges: false,
        }
    }

    pub fn seed(&self) -> u64 {
        self.world.seed()
    }

    pub fn job(&self) -> Job {
        Job::new(&self.grid, &self.world)
    }

    /// Returns the header of a trace that begins with this board.
    pub fn trace_header(&self, engine: &str, traced_cells: &[Position]) -> TraceHeader {
        TraceHeader {
            size: self.grid.size(),
            edges: self.world.edges,
            rule: self.world.laws.rule,
            engine: engine.to_owned(),
            source: self.source.clone(),
            comments: self.comments.clone(),
            traced_cells: traced_cells.to_vec(),
            mutation: Some(self.world.laws.mutation),
            only_board: None,
            started: None,
        }
    }

    /// Prints the seed in a note, if the seed was chosen for the user and affects the run.
    pub fn report_seed(&self) {
        let is_chosen = !self.seed_was_given && self.saved_job.is_none();
        if is_chosen && (self.soup.is_some() || self.world.uses_seed(&self.grid)) {
            let seed = self.seed();
            console::note(format!(
                "the seed is {seed}; --seed {seed} repeats this run"
            ));
        }
    }
}
