//! Running one submission under a race detector, and working out the `Findings` from the detector's
//! reports.

use std::time::{Duration, Instant};

use super::case_runner::CaseRunner;
use super::probe::Probe;
use super::run::TestRun;
use super::trial::Trial;
use crate::format::layout::Number;
use crate::marking::detectors::{
    self, DetectorReport, Kit, RaceDetector, RaceSearch, RunPlan, Standstill, Unwatched,
};
use crate::marking::findings::{Findings, Races, TOO_SLOW};
use crate::marking::stop::Stop;

/// The time after which a detector stops a case that has hung before. Other runs get longer: see
/// `time_for_a_run`.
const TIME_TO_HANG: Duration = Duration::from_secs(3);
/// A detector makes a program up to this many times slower.
const SLOWDOWN: u32 = 20;
/// No further run under a detector begins after this long. A search by delays is allowed more time,
/// since that search finds a race only when a board comes out wrong.
const TIME_FOR_MORE_RUNS: Duration = Duration::from_millis(1500);
const TIME_FOR_MORE_DELAYS: Duration = Duration::from_secs(6);
/// A program whose board varies most likely has a race. So it is watched this many times as often, and as long.
const EFFORT_IF_THE_BOARD_VARIES: u32 = 4;

/// Runs one case of the `trial` again under a detector, and returns the findings. Also returns the run
/// in which delays spoilt the board, if there was such a run.
pub(super) fn make(
    trial: &Trial,
    ignores_its_board: bool,
) -> Result<(Findings, Option<TestRun>), Stop> {
    let left_out = |why| Ok((Findings::unknown(why), None));
    let Some(plain) = run_to_repeat(trial) else {
        return left_out("no case of a generation or more was run");
    };
    if !plain.hung() && trial.runs.iter().any(TestRun::passed_a_limit) {
        return left_out("a run had passed a limit");
    }
    if trial.runner.workspace.is_past_deadline() {
        return left_out("--budget had run out");
    }
    let runs = DetectorRuns {
        trial,
        plain,
        ignores_its_board,
    };
    let (mut findings, spoilt) = runs.with_each_candidate()?;
    let was_told_one_thread = trial.course.tells(Number::Threads) && plain.case.threads == 1;
    if was_told_one_thread && findings.is_serial() {
        findings.threads = Err("it was told to use one thread".to_owned());
    }
    Ok((findings, spoilt))
}

/// Returns a run that hung, or else a run of the case that is made to show races.
fn run_to_repeat<'a>(trial: &'a Trial) -> Option<&'a TestRun> {
    let runs = || trial.runs.iter().filter(|run| run.case.generations > 0);
    let is_repeated = |run: &&TestRun| trial.suite.repeated().is_some_and(|case| run.is_of(case));
    let hung = trial.runs.iter().find(|run| run.is_stuck());
    let repeated = || runs().filter(is_repeated).min_by_key(|run| !run.passed());
    hung.or_else(repeated)
        .or_else(|| runs().min_by_key(|run| run.case.generations.abs_diff(2)))
}

struct DetectorRuns<'a> {
    trial: &'a Trial<'a>,
    /// A run of the same case with no detector.
    plain: &'a TestRun,
    /// True if the program makes its own boards. A changed board then shows no race.
    ignores_its_board: bool,
}

impl DetectorRuns<'_> {
    /// Tries each detector that fits. If no detector can be used, that is no error: the findings say why.
    fn with_each_candidate(&self) -> Result<(Findings, Option<TestRun>), Stop> {
        let workspace = &self.trial.runner.workspace;
        let watch = |detector| self.with(detector);
        let why = match detectors::with_each(workspace, watch, |it| it.0.has_one_thread())? {
            Ok(result) => return Ok(result),
            Err(Unwatched(why)) => why,
        };
        let mut findings = Findings::unknown(&why);
        if let [only] = detectors::candidates(workspace)[..]
            && only.search == RaceSearch::Compiler
        {
            findings.races = Races::by_compiler(&workspace.sources);
        }
        Ok((findings, None))
    }

    fn with(&self, detector: &RaceDetector) -> Result<(Findings, Option<TestRun>), Stop> {
        if detector.search == RaceSearch::Compiler && self.plain.is_stuck() {
            return Err(Stop::unbuilt(
                "threads can be counted only in a run that ends",
            ));
        }
        let first = self.trial.runner;
        if !detector.needs_own_build {
            return self.runs(detector, first, &detector.install(&first.workspace)?);
        }
        let mut second = first.with_fresh_copy()?;
        let kit = detector.install(&second.workspace)?;
        second.build(&self.plain.case, Some(&kit))?;
        self.runs(detector, &second, &kit)
    }

    fn runs(
        &self,
        detector: &RaceDetector,
        runner: &CaseRunner,
        kit: &Kit,
    ) -> Result<(Findings, Option<TestRun>), Stop> {
        let began = Instant::now();
        let board_varies = !self.ignores_its_board && self.trial.has_a_board_that_varies();
        let (most_runs, time_for_more) = match detector.search {
            RaceSearch::Delays => (detector.most_runs, TIME_FOR_MORE_DELAYS),
            RaceSearch::Accesses if board_varies => (
                EFFORT_IF_THE_BOARD_VARIES * detector.most_runs,
                EFFORT_IF_THE_BOARD_VARIES * TIME_FOR_MORE_RUNS,
            ),
            _ => (detector.most_runs, TIME_FOR_MORE_RUNS),
        };
        let mut findings = Findings::unknown("no watched run did all the work");
        for number in 0..most_runs {
            let (run, seen) = self.once(detector, runner, kit, number)?;
            if !seen.was_loaded {
                if number > 0 {
                    break;
                }
                return Err(Stop::unbuilt(why_not_loaded(&run, detector)));
            }
            let is_delayed = detector.search == RaceSearch::Delays && number > 0;
            let mut shown = self.findings_of(seen, &run);
            match detector.search {
                RaceSearch::Accesses => {}
                RaceSearch::Delays if shown.has_a_race() => {}
                RaceSearch::Delays => shown.races = self.races_by_delays(&run, is_delayed),
                RaceSearch::Compiler => shown.races = Races::by_compiler(&runner.workspace.sources),
            }
            findings.add(shown);
            if matches!(findings.races, Races::SpoiltByDelays) {
                return Ok((findings, Some(run)));
            }
            // A search by delays only begins with its second run.
            let has_searched = detector.search != RaceSearch::Delays || is_delayed;
            let is_time_up = has_searched && began.elapsed() > time_for_more;
            if findings.are_final() || is_time_up || runner.workspace.is_past_deadline() {
                break;
            }
        }
        Ok((findings, None))
    }

    fn findings_of(&self, seen: DetectorReport, run: &TestRun) -> Findings {
        let why_cut_short = match (&run.failure, &self.plain.board) {
            (Some(_), _) => Some(format!("in the watched run, {}", run.what_happened())),
            (None, Err(_)) => Some("it printed no board".to_owned()),
            (None, Ok(_)) => None,
        };
        let mut findings = Findings::of_run(seen, why_cut_short);
        let was_stopped_too_soon = findings.threads.is_err() && run.board.is_err();
        if was_stopped_too_soon && matches!(findings.races, Races::NoneFound(_)) {
            findings.races = Races::Unknown(TOO_SLOW.to_owned());
        }
        if !self.plain.is_stuck() {
            findings.standstill = Standstill::default();
        }
        findings
    }

    fn races_by_delays(&self, run: &TestRun, is_delayed: bool) -> Races {
        // The detector may have caused an error that the plain run did not have, so such a run is not
        // compared.
        let error_lines = |run: &TestRun| run.errors.text().lines().count();
        let went_well = run.failure.is_none() && error_lines(run) <= error_lines(self.plain);
        let can_compare = !self.ignores_its_board && self.plain.board.is_ok() && run.board.is_ok();
        if !(is_delayed && went_well && can_compare) {
            Races::Unknown("no run with delays gave a board to compare".to_owned())
        } else if run.gave_a_wrong_board() && run.board != self.plain.board {
            Races::SpoiltByDelays
        } else {
            Races::NoneFound(RaceSearch::Delays)
        }
    }

    /// Returns the time after which the detector stops the program itself.
    fn time_for_a_run(&self) -> Duration {
        if self.plain.is_stuck() {
            return TIME_TO_HANG;
        }
        let longest_plain_run = self.trial.course.timeout.saturating_mul(2);
        TIME_TO_HANG + longest_plain_run.min(self.plain.time * SLOWDOWN)
    }

    fn once(
        &self,
        detector: &RaceDetector,
        runner: &CaseRunner,
        build_kit: &Kit,
        number: u32,
    ) -> Result<(TestRun, DetectorReport), Stop> {
        let time = self.time_for_a_run();
        let plan = RunPlan {
            number,
            may_hang: self.plain.is_stuck(),
            time,
        };
        let kit = detector.kit_for_run(&runner.workspace, build_kit, &plan)?;
        let probe = if detector.search == RaceSearch::Delays {
            Probe::WITH_DELAYS
        } else {
            Probe::PLAIN
        };
        let mut run = runner.run(
            &self.plain.case,
            self.trial.sample(),
            probe,
            Some(&kit),
            2 * time,
        )?;
        run.read_as(&self.trial.reading);
        let seen = detector.read_report(&runner.workspace, build_kit, &kit, &run.errors.bytes)?;
        Ok((run, seen))
    }
}

fn why_not_loaded(run: &TestRun, detector: &RaceDetector) -> String {
    match run.errors.headline() {
        Some(error) if run.failure.is_some() => format!("the watched run failed, with {error}"),
        _ if run.failure.is_some() => format!("in the watched run, {}", run.what_happened()),
        _ => detector.why_not_loaded().to_owned(),
    }
}
