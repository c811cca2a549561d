//! Measuring how much of a program's work must be done in order.
//!
//! The work is the reads of the board. A chain is a series of reads in which each happens before the
//! next, so that more cores cannot speed it up. It makes no difference which call or loop does the reading.

use std::rc::Rc;

use super::boards::board_for_measuring;
use super::parallel::{Parallelism, machine};
use crate::lab::threads::run::ProgramRun;
use crate::lab::{DefaultBoard, Experiment};
use crate::language::{Program, ThreadStep, time_with_a_core_each};
use crate::schedule::{Status, System};
use crate::words::with_commas;

/// The longest chain can depend on the schedule, and a repair is judged by its best.
const SEEDS: u64 = 4;

/// The boards on which a repair is measured.
pub(super) struct Yardsticks(Vec<Yardstick>);

struct Yardstick {
    experiment: Experiment,
    /// All the reads that the lab's fix makes, which is what one thread would need.
    reads_of_one_thread: u64,
}

impl Yardsticks {
    /// Returns `None` if `fix` gives nothing to measure by.
    pub fn of(fix: &Rc<Program>, own: DefaultBoard) -> Option<Yardsticks> {
        let mut experiments = vec![board_for_measuring(own, fix)];
        if fix.has_generations() {
            // Only reads of the first board are counted. With no generations, that is also the last
            // board, which is the one that a lab such as stale-flag shares out.
            experiments.push(Experiment {
                generations: 0,
                ..experiments[0].clone()
            });
        }
        let yardstick = |experiment: Experiment| {
            let mut runs = counted_runs(fix, &experiment);
            let whole = runs.find(|run| run.end.unfinished_threads().is_empty())?;
            let reads_of_one_thread = all_reads(&whole);
            (reads_of_one_thread > 0).then_some(Yardstick {
                experiment,
                reads_of_one_thread,
            })
        };
        let yardsticks: Vec<Yardstick> = experiments.into_iter().filter_map(yardstick).collect();
        (!yardsticks.is_empty()).then_some(Yardsticks(yardsticks))
    }

    pub fn judge(&self, repair: &Rc<Program>) -> Parallelism {
        let mut why_serial = None;
        for yardstick in &self.0 {
            let size = yardstick.experiment.board.size();
            let runs = counted_runs(repair, &yardstick.experiment);
            for run in runs.filter(|run| run.end.status() == Status::Finished) {
                let chain = time_with_a_core_each(&run.steps, ThreadStep::board_reads);
                if chain < all_reads(&run) && chain < yardstick.reads_of_one_thread {
                    return Parallelism::Parallel("its threads share the work".to_owned());
                }
                why_serial.get_or_insert(match chain == all_reads(&run) {
                    true => "its threads read the board one after another".to_owned(),
                    false => format!(
                        "on {size}, {} of its reads of the board come one after another, and one thread alone needs only {}",
                        with_commas(chain),
                        with_commas(yardstick.reads_of_one_thread)
                    ),
                });
            }
        }
        match why_serial {
            Some(why) => Parallelism::Serial(why),
            None => {
                Parallelism::Unknown("no run ended on the board that measures its work".to_owned())
            }
        }
    }
}

fn counted_runs(
    program: &Rc<Program>,
    experiment: &Experiment,
) -> impl Iterator<Item = ProgramRun> + use<> {
    let mut start = machine(program, experiment);
    start.count_board_reads();
    (0..SEEDS).map(move |seed| ProgramRun::by_lot(start.clone(), seed))
}

fn all_reads(run: &ProgramRun) -> u64 {
    run.steps.iter().map(ThreadStep::board_reads).sum()
}
