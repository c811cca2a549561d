//! Measuring how much of a program's work must be done in order.
//!
//! The work is the reads of the board. A chain is a series of reads in which each happens before the
//! next, so that more cores cannot speed it up. It makes no difference which call or loop does the reading.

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

/// The longest chain can depend on the schedule, and a repair is judged by its best.
const SEEDS: u64 = 4;

/// The boards on which a repair is measured.
pub(super) struct Yardsticks(Vec<Yardstick>);

struct Yardstick {
    experiment: Experiment,
    of_the_fix: Reads,
}

#[derive(Clone, Copy)]
struct Reads {
    /// As many as one thread would need.
    in_all: u64,
    longest_chain: u64,
}

impl Yardsticks {
    /// Returns `None` if `fix` gives nothing to measure by.
    pub fn of(fix: &Rc<Program>, own: DefaultBoard) -> Option<Yardsticks> {
        let mut experiments = vec![board_for_measuring(own, fix)];
        if fix.has_generations() {
            // Only reads of the starting board are counted. With no generations, that is also the last
            // board, which is the one that a lab such as stale-flag shares out.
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

    /// A token thread is not enough: the repair must save over a tenth of the time that the fix saves.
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
