//! The boards between the start and the end of a run, which are printed or become an animation.

use std::io;

use super::RunPlan;
use crate::format::picture::{Animation, check_animation};
use crate::format::{OutputFormat, Snapshot};
use crate::host::BoardFile;
use crate::host::console::{self, Failure, saving};
use crate::host::replacement::Replacement;
use crate::life::{Grid, World};

pub struct Frames {
    first: u64,
    every: Option<u64>,
    /// A write error is stored here and the run goes on, so that the last board can still be printed.
    animation: Option<io::Result<Animation<Replacement>>>,
}

impl Frames {
    pub fn prepare(every: Option<u64>, plan: &RunPlan) -> Result<Frames, Failure> {
        let first = plan.goal.first;
        let gif = plan
            .output
            .as_ref()
            .filter(|file| file.format == OutputFormat::Gif);
        let Some(BoardFile { path, .. }) = gif else {
            return Ok(Frames {
                first,
                every,
                animation: None,
            });
        };
        if plan.goal.is_open_ended {
            let problem = "a GIF's length is checked before the run, so this needs -g or --to";
            return Err(Failure::refused(path, problem));
        }
        if plan.resumes() {
            let problem = "a GIF cannot be resumed; leave out --resume, or save a board";
            return Err(Failure::refused(path, problem));
        }
        let every = every.unwrap_or(1);
        let size = plan.start.grid.size();
        let frames = (plan.goal.last / every - first / every).saturating_add(1);
        check_animation(size, frames).map_err(|problem| Failure::refused(path, problem))?;
        let animation = Replacement::begin(path).and_then(|file| Animation::new(file, size));
        Ok(Frames {
            first,
            every: Some(every),
            animation: Some(animation),
        })
    }

    pub fn is_due(&self, generation: u64) -> bool {
        let is_due = |every| generation == self.first || generation.is_multiple_of(every);
        self.every.is_some_and(is_due)
    }

    /// Returns the number of generations from `generation` to the next frame.
    pub fn until_next(&self, generation: u64) -> u64 {
        self.every
            .map_or(u64::MAX, |every| every - generation % every)
    }

    pub fn add(&mut self, grid: &Grid, generation: u64) -> Result<(), Failure> {
        match &mut self.animation {
            None => console::print_board(format_args!("Generation {generation}:"), grid)?,
            Some(Ok(animation)) => {
                if let Err(cause) = animation.add(grid) {
                    self.animation = Some(Err(cause));
                }
            }
            Some(Err(_)) => {}
        }
        Ok(())
    }

    /// Saves the animation if there is one, and otherwise saves the last board.
    pub fn save(self, file: &BoardFile, last: &Snapshot, world: &World) -> Result<(), Failure> {
        let Some(animation) = self.animation else {
            return saving::save_or_print(file, last, world);
        };
        let saved = animation.and_then(|animation| animation.finish()?.commit());
        saved.map_err(|cause| saving::print_instead(last, &file.failure(&cause)))
    }
}
