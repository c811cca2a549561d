//! The options that turn on cancer and macrophages.

use clap::Args;

use super::board::flag;
use super::values;
use crate::life::chance::Chance;
use crate::runs::session::Start;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Mutants")]
pub struct MutantOptions {
    /// The chance that a cell which is born or survives becomes cancer (C) or a macrophage (M)
    /// [default: 0]
    #[arg(long, value_name = "P", value_parser = values::chance)]
    #[arg(allow_negative_numbers = true)]
    mutate: Option<Chance>,
    /// The chance that a cell next to cancer becomes cancer [default: 0.05]
    #[arg(long, value_name = "P", value_parser = values::chance)]
    #[arg(allow_negative_numbers = true)]
    spread: Option<Chance>,
}

impl MutantOptions {
    /// Sets the mutation chances of `start`. An option overrides the chance saved in a checkpoint.
    pub fn apply_to(self, start: &mut Start) {
        let mutation = &mut start.world.laws.mutation;
        if let Some(saved) = &start.saved_job {
            mutation.mutate = values::chance(&saved.mutate).unwrap_or(mutation.mutate);
            mutation.spread = values::chance(&saved.spread).unwrap_or(mutation.spread);
        }
        mutation.mutate = self.mutate.unwrap_or(mutation.mutate);
        mutation.spread = self.spread.unwrap_or(mutation.spread);
    }

    /// Returns these options as command-line arguments, for a command that repeats a run.
    pub fn flags(self) -> impl Iterator<Item = String> {
        let flags = [flag("--mutate", self.mutate), flag("--spread", self.spread)];
        flags.into_iter().flatten()
    }
}
