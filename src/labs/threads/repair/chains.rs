//! Measuring how much of a program's work must be done in order.
//!
//! Work is measured in reads of the board. A chain is a series of reads in which each read happens
//! before the next, so more cores cannot speed up a chain. Reads count equally in any call or loop.

use std::rc::Rc;

use super::boards::board_for_measuring;
use super::judgement::Parallelism;
use crate::labs::language::{
    CountedArrays, Machine, Program, SpuriousWakes, ThreadStep, time_with_a_core_each,
};
use crate::labs::schedule::{Status, System};
use crate::labs::threads::run::ProgramRun;
use crate::labs::{DefaultBoard, Experiment};
use crate::words::with_commas;

/// The number of schedules to try. The longest chain can depend on the schedule, and a repair is judged
/// by its best schedule.
const SEEDS: u64 = 4;

/// The boards on which a repair is measured.
pub(super) struct Yardsticks(Vec<Yardstick>);

struct Yardstick {
    experiment: Experiment,
    of_the_fix: Reads,
}

#[derive(Clone, Copy)]
struct Reads {
    /// The total number of reads, which is the work for a single thread.
    in_all: u64,
    longest_chain: u64,
}

impl Yardsticks {
    /// Measures `fix`. Returns `None` if no run of `fix` reads the board and ends.
    pub fn of(fix: &Rc<Program>, own: DefaultBoard) -> Option<Yardsticks> {
        let mut experiments = vec![board_for_measuring(own, fix)];
        if fix.has_generations() {
            // Only reads of the starting board are counted. A lab such as stale-flag shares out the last
            // board, so we also measure with 0 generations, where the last board is the starting board.
            experiments.push(Experiment {
                generations: 0,
                ..experiments[0].clone()
            });
        }
        // A lab with no fix may fail its check, and still show how much work there is.
        let has_ended = |end: &Machine| end.unfinished_threads().is_empty();
        let yardstick = |experiment: Experiment| {
            let of_the_fix = measure(fix, &experiment, CountedArrays::StartingRows, has_ended)?;
            (of_the_fix.in_all > 0).then_some(Yardstick {
                experiment,
                of_the_fix,
            })
        };
        let yardsticks: Vec<Yardstick> = experiments.into_iter().filter_map(yardstick).collect();
        (!yardsticks.is_empty()).then_some(Yardsticks(yardsticks))
    }

    pub fn judge(&self, repair: &Rc<Program>) -> Parallelism {
        let mut why_serial = None;
        for yardstick in &self.0 {
            match yardstick.measure(repair) {
                Some(reads) if yardstick.is_shared(reads) => {
                    return Parallelism::Parallel("its threads share the work".to_owned());
                }
                Some(reads) => why_serial = why_serial.or(Some(yardstick.why_serial(reads))),
                None => {}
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

impl Yardstick {
    fn measure(&self, repair: &Rc<Program>) -> Option<Reads> {
        let is_right = |end: &Machine| end.status() == Status::Finished;
        let reads = measure(
            repair,
            &self.experiment,
            CountedArrays::StartingRows,
            is_right,
        )?;
        // Far too few reads mean that the repair works on its own form of the board, such as an int[][].
        match 2 * reads.in_all < self.of_the_fix.in_all {
            true => measure(repair, &self.experiment, CountedArrays::All, is_right),
            false => Some(reads),
        }
    }

    /// Returns `true` if the repair saves over a tenth of the time that the fix saves. An extra thread
    /// that does almost no work is not enough.
    fn is_shared(&self, repair: Reads) -> bool {
        let fix = self.of_the_fix;
        let on_one_thread = repair.in_all.min(fix.in_all);
        let saved = on_one_thread.saturating_sub(repair.longest_chain);
        10 * saved * fix.in_all > (fix.in_all - fix.longest_chain) * on_one_thread
    }

    fn why_serial(&self, repair: Reads) -> String {
        if repair.longest_chain == repair.in_all {
            return "its threads read the board one after another".to_owned();
        }
        format!(
            "on {}, {} of its reads of the board come one after another, and the whole job needs {}",
            self.experiment.board.size(),
            with_commas(repair.longest_chain),
            with_commas(self.of_the_fix.in_all)
        )
    }
}

/// Among the seeds whose runs end as wanted, returns the reads of the run with the shortest chain.
fn measure(
    program: &Rc<Program>,
    experiment: &Experiment,
    arrays: CountedArrays,
    ends_as_wanted: fn(&Machine) -> bool,
) -> Option<Reads> {
    let mut start = experiment.machine(program, SpuriousWakes::NONE);
    start.count_board_reads(arrays);
    let runs = (0..SEEDS).map(|seed| ProgramRun::by_lot(start.clone(), seed));
    let reads_in = |run: ProgramRun| Reads {
        in_all: run.steps.iter().map(ThreadStep::board_reads).sum(),
        longest_chain: time_with_a_core_each(&run.steps, ThreadStep::board_reads),
    };
    let whole_runs = runs.filter(|run| ends_as_wanted(&run.end));
    whole_runs.map(reads_in).min_by_key(|it| it.longest_chain)
}
