//! A grade as a page that a student can act on.

use crate::format::panels::{self, Panel};
use crate::life::{Named, Position, World};
use crate::marking::grading::case::Group;
use crate::marking::grading::grade::{Grade, Judgement, Score};
use crate::marking::grading::probe::Probe;
use crate::marking::grading::run::{RunFailure, TestRun};
use crate::marking::mistakes::Diagnosis;
use crate::marking::report::GradeVerdict;
use crate::marking::sandbox::run_limits::Overrun;
use crate::marking::sandbox::supervisor::Hang;
use crate::marking::symptoms::WrongStep;
use crate::marking::wording::untried;
use crate::words::{sentence, wrap};

/// A picture of part of a board is widened to show the start's live cells, if there are at most this
/// many.
const MOST_CELLS_TO_FRAME: usize = 16;

const NO_PROOF: &str =
    "Passing does not prove that it is right. A rare race can hide in any number of runs.";
const NO_THREADS: &str =
    "Its threads were not counted, so a program with no threads at all would pass too.";
const A_RACE: &str = "The same input gave different boards, so the result depends on which thread \
    runs first: a race.";
const LIKELY_A_RACE: &str = "The same input gave different boards. Most often, the result then \
    depends on which thread runs first: a race.";
const NO_RACE: &str =
    "The same input gave different boards, though the program has only one thread.";
const OTHER_CHANCE: &str =
    "A random number, or a variable that is read before it is set, can have this effect.";
const A_PERSON_MUST_LOOK: &str =
    "This is no failure: every board was right. A person must read the program to mark the rest.";
const WITHIN_A_GENERATION: &str = "It shows even in a single generation.";
const BETWEEN_GENERATIONS: &str = "No run of a single generation failed, so look first between \
    generations. Can one begin before every thread has finished the last? Does a `grid = next` leave one \
    board with two names?";
const DEADLOCK: &str = "Its threads used no processor time, as in a deadlock. Does a barrier or a \
    latch wait for more threads than ever come? Has a thread died on its way there? Are two locks \
    taken in different orders?";
const SPINNING: &str = "It was still computing. Does a loop never end, or spin on a flag that no \
    thread sets? If it is only slow, raise --timeout.";
const PAUSING: &str = "It was still printing, or sleeping and waking, so this is no deadlock. Does it \
    pause between generations, or never stop? If it is only slow, raise --timeout.";
const LEFT_RUNNING: &str = "It had printed the right board, so something keeps it from ending: a \
    pool that is never shut down, or workers that wait for another generation.";
const FLOODING: &str = "Does it ask for input again and again, or loop for ever? If that is only \
    its logging, turn it off.";
const OWN_BOARD: &str = "Its answers do not depend on the board that it was given, so it seems to \
    make its own. It must read its starting board from the test's file. Put {board} in its \
    arguments. If it always opens a board file with a fixed name, give that file to --like.";
const WITHOUT_A_BOARD: &str = "To look for its races and deadlocks with no board, and no marks, run \
    `threadlife races` in its folder.";
const WHERE_IS_IT: &str = "The answer is the last board on standard output, or in the file that \
    --answer names. Print one character for live and another for dead, a row to a line.";

impl Grade {
    pub fn page(&self, world: &World) -> String {
        let verdict = self.verdict().name();
        let mut parts = vec![wrap(&format!("{verdict}: {}", self.headline()))];
        // The usual advice would point away from a cause that is known.
        let advice = match (&self.cause, &self.judgement) {
            (Some(cause), Judgement::Wrong { .. }) => {
                [self.advice(), vec![sentence_of(cause)]].concat()
            }
            (Some(cause), _) => vec![sentence_of(cause)],
            (None, _) => self.advice(),
        };
        parts.extend(advice.iter().map(|paragraph| wrap(paragraph)));
        parts.extend(self.never_used_a_board().then(|| wrap(WITHOUT_A_BOARD)));
        let are_boards_right = matches!(self.judgement, Judgement::Right { .. });
        parts.extend(
            self.findings
                .standstill
                .in_words("In a watched run that did not end:"),
        );
        parts.extend(
            self.findings
                .races_in_words(are_boards_right, self.race_advice),
        );
        parts.extend(self.findings.serial_in_words());
        if let Judgement::Unbuilt(unbuilt) = &self.judgement {
            parts.extend(unbuilt.errors.quoted("The build wrote:"));
        } else {
            let failed_run = self.judgement.failed_run();
            parts.extend(failed_run.map(|run| self.evidence(run, world)));
            parts.push(self.scores());
        }
        let failed = [self.failed_cases_in_words(), self.advice_to_skip()];
        parts.extend(failed.into_iter().flatten().map(|it| wrap(&sentence(&it))));
        let mut how = Vec::from_iter(self.program.iter().map(|it| format!("It was {it}.")));
        how.extend(self.assumed.iter().map(|it| sentence(it)));
        parts.extend((!how.is_empty()).then(|| wrap(&how.join(" "))));
        let left_out = self.left_out.iter();
        parts.extend(left_out.map(|why| wrap(&format!("Left out: {why}."))));
        parts.join("\n\n")
    }

    /// Returns `true` if the program ran, and either ignored its board or never printed a board.
    fn never_used_a_board(&self) -> bool {
        let printed_none = !self.runs.is_empty() && self.runs.iter().all(|run| run.board.is_err());
        matches!(self.judgement, Judgement::IgnoresItsBoard(_)) || printed_none
    }

    /// Returns the name of the failing case, to give to `--case`.
    pub fn failing_case(&self) -> Option<&str> {
        Some(&self.judgement.failed_run()?.case.name)
    }

    fn advice(&self) -> Vec<String> {
        let advice = match &self.judgement {
            Judgement::Unbuilt(_) => return Vec::new(),
            // The page shows the detector's findings, which are better than general advice.
            Judgement::Right { .. } if self.findings.has_a_race() => return Vec::new(),
            Judgement::Flaky(_) if self.findings.has_a_race() => A_RACE,
            Judgement::Hung(_) if self.findings.standstill.is_explained() => return Vec::new(),
            Judgement::Right { unseen } => return self.how_little_it_shows(unseen),
            Judgement::IgnoresItsBoard(_) => OWN_BOARD,
            Judgement::Wrong { mistakes, .. } => return name(mistakes),
            Judgement::Flaky(_) => &self.why_boards_may_differ(),
            Judgement::Unreadable(_) => WHERE_IS_IT,
            Judgement::Hung(run) if run.printed_the_right_board() => LEFT_RUNNING,
            Judgement::Crashed(run) if run.printed_the_right_board() && !run.passed_a_limit() => {
                "Its board was right, but a program that has done its job must exit with code 0."
            }
            Judgement::Hung(run) | Judgement::Crashed(run) => match run.failure {
                Some(RunFailure::Hung(Hang::Asleep)) => DEADLOCK,
                Some(RunFailure::Hung(Hang::Pausing)) => PAUSING,
                Some(RunFailure::Hung(Hang::PastDeadline)) => {
                    "No run ended within --budget, so raise it if the program is only slow."
                }
                Some(RunFailure::Hung(Hang::Busy)) => SPINNING,
                Some(RunFailure::Hung(Hang::Flooding)) => FLOODING,
                Some(RunFailure::Hung(Hang::Unknown)) => {
                    "Look for a barrier that waits for too many threads, or a loop that never ends."
                }
                Some(RunFailure::PastLimit(Overrun::Memory(_) | Overrun::JavaHeap(_))) => {
                    "Does a loop keep allocating? If the program needs this much, raise --memory."
                }
                Some(RunFailure::PastLimit(Overrun::Threads(_) | Overrun::Processes)) => {
                    "Does it start threads or processes that never end?"
                }
                Some(RunFailure::PastLimit(Overrun::Writing(_))) => {
                    "Does it write a log in a loop? Turn the log off."
                }
                Some(RunFailure::Crashed(_)) | None => return Vec::new(),
            },
        };
        vec![advice.to_owned()]
    }

    fn how_little_it_shows(&self, unseen: &Diagnosis) -> Vec<String> {
        let mut paragraphs = Vec::new();
        if self.verdict() == GradeVerdict::Unsure {
            paragraphs.push(A_PERSON_MUST_LOOK.to_owned());
        }
        let mut sentences = Vec::from_iter(self.findings.no_race_in_words());
        sentences.push(NO_PROOF);
        if self.findings.threads.is_err() && self.required.is_empty() {
            sentences.push(NO_THREADS);
        }
        paragraphs.push(sentences.join(" "));
        if !unseen.fits.is_empty() {
            let names = unseen.names().join(", ");
            paragraphs.push(format!(
                "These mistakes would also pass every case: {names}."
            ));
        }
        paragraphs.extend(untried(unseen));
        paragraphs
    }

    /// Returns the explanation for a flaky program in which no detector saw a race.
    fn why_boards_may_differ(&self) -> String {
        if self.findings.has_one_thread() {
            return format!("{NO_RACE} {OTHER_CHANCE}");
        }
        let mut sentences = vec![LIKELY_A_RACE];
        sentences.extend(self.where_the_race_is());
        sentences.push(OTHER_CHANCE);
        sentences.join(" ")
    }

    fn where_the_race_is(&self) -> Option<&'static str> {
        let single = self.score(|run| run.case.generations == 1);
        let longer = self.score(|run| run.case.generations > 1);
        if single.failed > 0 {
            Some(WITHIN_A_GENERATION)
        } else if single.runs > 0 && 2 * longer.failed > longer.runs {
            Some(BETWEEN_GENERATIONS)
        } else {
            // So rare a race may have spared the single generations by luck.
            None
        }
    }

    fn evidence(&self, run: &TestRun, world: &World) -> String {
        let title = match self.judgement {
            Judgement::Wrong { .. } => "The smallest failing case that was found",
            _ => "A run that failed",
        };
        run.evidence(title, world)
    }

    fn scores(&self) -> String {
        let mut lines = Vec::new();
        for &group in Group::ALL {
            let score = Score::of_group(&self.runs, group);
            if score.runs > 0 {
                let (name, description) = (group.name(), group.description());
                lines.push(format!("{name:<13}{score:>17}   {description}"));
            }
        }
        for probe in Probe::ALL {
            let score = self.score(|run| run.case.group == Group::Races && run.probe == probe);
            if score.runs > 0 {
                lines.push(format!("{score:>30}     {}", probe.description));
            }
        }
        lines.join("\n")
    }
}

impl TestRun {
    pub(super) fn evidence(&self, title: &str, world: &World) -> String {
        let probe = match self.probe {
            Probe::PLAIN => String::new(),
            other => format!(", {}", other.description),
        };
        let case = format!("{title}: {}{probe}.", self.case_in_words());
        let mut parts = vec![wrap(&format!("{case} {}", sentence(&self.what_happened())))];
        if self.gave_a_wrong_board() {
            parts.extend(self.pictures(world));
        } else if self.board.is_err() {
            parts.extend(self.output.quoted("It printed:"));
        }
        parts.extend(self.errors.quoted("On standard error, it wrote:"));
        parts.join("\n\n")
    }

    fn pictures(&self, world: &World) -> Option<String> {
        let case = &self.case;
        let size = case.right.size();
        let Some(given) = self.board.as_ref().ok().filter(|it| it.size() == size) else {
            return self.output.quoted("It printed:");
        };
        let panels = [
            Panel::board("start", &case.start),
            Panel::board("right", &case.right),
            Panel::marked("its answer", given, &case.right),
        ];
        // On a torus, the cause can lie across the board from the wrong cell.
        let few_cells: Vec<Position> = case.start.living().take(MOST_CELLS_TO_FRAME + 1).collect();
        let framed = if few_cells.len() > MOST_CELLS_TO_FRAME {
            &[][..]
        } else {
            &few_cells
        };
        let mut text = panels::comparison(&panels, given, &case.right, framed)?;
        if case.generations == 1 {
            let step = WrongStep {
                world: *world,
                before: &case.start,
                right: &case.right,
                given,
            };
            text += &format!("\n\n{}", step.neighbourhood(0)?);
        }
        Some(text)
    }
}

/// Returns `cause` as a sentence. The cause is not given a capital, since it can begin with a file's
/// name.
fn sentence_of(cause: &str) -> String {
    format!("The likely cause: {cause}.")
}

fn name(mistakes: &Diagnosis) -> Vec<String> {
    let named = match mistakes.fits.is_empty() {
        true => sentence(&mistakes.none_fits("all its answers")),
        false => mistakes.explanation("its answers"),
    };
    [named].into_iter().chain(untried(mistakes)).collect()
}
