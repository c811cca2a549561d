//! The engines by name, with the limits of each, and the choice of a default.

use std::fmt;
use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use crate::life::{Grid, NameError, Named, Size, World};
use crate::simulator::runtime::{Error, ErrorKind, limits};

/// A way to run generations. All give the same boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Engine {
    /// A long-lived OS thread for each cell. At most 10,000 cells, or what the OS allows.
    Actors,
    /// A long-lived OS thread for each cell, which waits only for its neighbours. It has the same
    /// limit as `Actors`.
    BarrierFree,
    /// The same actors and messages on a few worker threads. At most 2<sup>20</sup> cells.
    Pool,
    /// A new thread for each cell in every generation, over a shared board. It has the same limit
    /// as `Actors`.
    Spawn,
    /// A few long-lived threads, each with some rows of a shared board, and a barrier.
    Rows,
    /// Bit-packed bands of rows, one for each worker. By far the fastest, but only for plain Life.
    Bands,
    /// One thread and the plainest code. The other engines are tested against it.
    Sequential,
}

/// The facts about a game that decide which engines can run it.
#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub size: Size,
    /// `true` if every board will have only live and dead cells.
    pub is_plain: bool,
}

impl Job {
    pub fn new(grid: &Grid, world: &World) -> Job {
        Job {
            size: grid.size(),
            is_plain: world.stays_plain(grid),
        }
    }

    #[cfg(feature = "cli")]
    pub fn plain(size: Size) -> Job {
        Job {
            size,
            is_plain: true,
        }
    }
}

impl Engine {
    const MOST_CELLS_FOR_DEFAULT_ACTORS: usize = 4096;

    #[cfg(feature = "cli")]
    pub(crate) fn has_messages(self) -> bool {
        matches!(self, Engine::Actors | Engine::BarrierFree | Engine::Pool)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_workers(self) -> bool {
        matches!(self, Engine::Pool | Engine::Rows | Engine::Bands)
    }

    fn has_a_thread_for_each_cell(self) -> bool {
        matches!(self, Engine::Actors | Engine::BarrierFree | Engine::Spawn)
    }

    pub(crate) fn most_cells(self) -> usize {
        match self {
            Engine::Actors | Engine::BarrierFree | Engine::Spawn => limits::firm().threads,
            Engine::Pool => 1 << 20,
            Engine::Rows | Engine::Bands | Engine::Sequential => Size::MOST_CELLS,
        }
    }

    fn can_do(self, job: Job) -> bool {
        job.size.cells() <= self.most_cells() && (self != Engine::Bands || job.is_plain)
    }

    pub(crate) fn choose(job: Job) -> Engine {
        let most = Engine::MOST_CELLS_FOR_DEFAULT_ACTORS.min(limits::prudent().threads);
        if job.size.cells() <= most {
            return Engine::Actors;
        }
        if Engine::Pool.can_do(job) {
            Engine::Pool
        } else {
            Engine::fastest(job)
        }
    }

    /// A note for the user, when this engine was chosen in place of `Actors`.
    #[cfg(feature = "cli")]
    pub(crate) fn why_not_actors(self, size: Size) -> String {
        let cells = size.cells();
        let reason = if cells > Engine::MOST_CELLS_FOR_DEFAULT_ACTORS {
            format!("a {size} board is too large for a thread per cell by default")
        } else if cells > limits::prudent().threads {
            format!(
                "{} leaves no room for {cells} threads",
                limits::prudent().name
            )
        } else {
            format!(
                "the OS refused {cells} threads, most likely for {}",
                limits::firm().name
            )
        };
        format!("{reason}, so it runs on the {self} engine")
    }

    pub(crate) fn fastest(job: Job) -> Engine {
        if Engine::Bands.can_do(job) {
            Engine::Bands
        } else {
            Engine::Sequential
        }
    }

    pub(crate) fn check(self, job: Job) -> Result<(), Error> {
        if self.can_do(job) {
            return Ok(());
        }
        let cells = job.size.cells();
        let limit = self.most_cells();
        let problem = if cells > limit {
            let unit = if self.has_a_thread_for_each_cell() {
                "threads"
            } else {
                "cells"
            };
            format!(
                "needs {cells} {unit} for a {} board, and its limit is {limit}",
                job.size
            )
        } else {
            "has no mutants".to_owned()
        };
        let other = Engine::choose(job);
        Err(Error::new(
            ErrorKind::Limit,
            format!("the {self} engine {problem}; use the {other} engine"),
        ))
    }
}

/// Reads an engine's printed name, in upper or lower case.
impl FromStr for Engine {
    type Err = NameError;

    fn from_str(name: &str) -> Result<Engine, NameError> {
        Engine::parse(name)
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
