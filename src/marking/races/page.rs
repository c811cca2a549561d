//! The result of watching a program, as a page that a student can act on.

use super::outcome::{Ending, Outcome, Report, Watched};
use crate::marking::detectors::{Crash, CrashKind, DataRace, RaceSearch};
use crate::marking::findings::{Races, advice, races};
use crate::words::{as_text, clipped, plural, sentence, wrap};

const MOST_CRASHES: usize = 3;

const NO_PROOF: &str =
    "That proves nothing: a rare race or deadlock can hide in any number of runs.";
const ONLY_LOST_UPDATES: &str = "In Python, the only data race that we can name is a lost update, as \
    when two threads run `count += 1`, with the read and the write in one function.";
const UNSEEN_WAITS: &str = "The program had not ended at the time limit, and we could not see where \
    its threads were waiting. For C or C++, install gdb and try again. For Rust, we cannot show this.";
const MAY_NEED_INPUT: &str = "If it needs arguments, give them after --, and name any file from the \
    current folder. If it reads its standard input, give that with --stdin.";

impl Report {
    pub fn page(&self) -> String {
        let parts = match &self.0 {
            Outcome::Unbuilt { unbuilt, cause } => {
                // The commands that choose a program follow the page, so the advice on --run is left out.
                let why = as_text(
                    unbuilt
                        .why
                        .split("; choose with")
                        .next()
                        .unwrap_or_default(),
                );
                let mut parts = vec![wrap(&format!("It could not be built: {why}."))];
                parts.extend(
                    cause
                        .iter()
                        .map(|it| wrap(&format!("The likely cause: {it}."))),
                );
                parts.extend(unbuilt.errors.quoted("The build wrote:"));
                parts
            }
            Outcome::CannotRun { cause, errors } => {
                let mut parts = vec![wrap(&format!("It could not be watched: {cause}."))];
                parts.extend(errors.quoted("On standard error, it wrote:"));
                parts
            }
            Outcome::CannotWatch(why) => {
                vec![wrap(&format!("It could not be watched, since {why}."))]
            }
            Outcome::Watched(watched) => watched.paragraphs(),
        };
        parts.join("\n\n")
    }
}

impl Watched {
    fn paragraphs(&self) -> Vec<String> {
        let run = &self.last;
        let mut parts = Vec::from_iter(self.headline());
        parts.extend(self.races_in_words());
        parts.extend(run.crashes.iter().take(MOST_CRASHES).map(Crash::in_words));
        parts.extend(self.ending_in_words());
        // An exception or a panic has its own message. For a signal, the message is in the output.
        if run.has_failed() && run.crashes.iter().all(|it| it.error.starts_with("signal")) {
            let printed = || run.output.quoted("It printed:");
            parts.extend(
                run.errors
                    .quoted("On standard error, it wrote:")
                    .or_else(printed),
            );
        }
        let is_in_main = run.crashes.iter().any(|crash| crash.thread == "main");
        let may_have_no_threads =
            self.findings.has_one_thread() || (is_in_main && self.findings.threads.is_err());
        if run.has_failed() && may_have_no_threads {
            parts.push(wrap(MAY_NEED_INPUT));
        }
        if !self.has_a_finding() {
            parts.extend(self.differences_in_words());
        }
        let mut facts = Vec::from_iter(self.threads_in_words());
        facts.extend(self.program.iter().map(|it| format!("It was {it}.")));
        parts.extend((!facts.is_empty()).then(|| wrap(&facts.join(" "))));
        parts
    }

    /// Returns the first paragraph of a page that has no finding.
    fn headline(&self) -> Option<String> {
        if self.has_a_finding() {
            return None;
        }
        if let Some(why) = self.why_unsure() {
            return Some(wrap(&format!("We are not sure: {why}.")));
        }
        let runs = plural(self.runs.into(), "watched run");
        let limit = match self.search {
            RaceSearch::Accesses => "",
            RaceSearch::Delays => ONLY_LOST_UPDATES,
            RaceSearch::Compiler => "Rust with no `unsafe` cannot have a data race.",
        };
        let text = format!("No data race, hang or crash was seen in {runs}. {NO_PROOF} {limit}");
        Some(wrap(text.trim_end()))
    }

    fn races_in_words(&self) -> Option<String> {
        let with_heading = |kind: &str, race: &DataRace| {
            format!("{kind} on {}.\n{}", race.variable, race.accesses_in_words())
        };
        match &self.findings.races {
            Races::Seen(seen) => {
                let listed = races::listed(seen, |race| with_heading("A data race", race));
                Some(format!("{listed}\n{}", wrap(self.advice()?)))
            }
            Races::Doubted(seen, _) => Some(races::listed(seen, |race| {
                with_heading("A possible data race", race)
            })),
            _ => None,
        }
    }

    pub(super) fn advice(&self) -> Option<&'static str> {
        let advice = advice::on_a_race(&self.findings).unwrap_or(advice::GENERAL);
        self.findings.has_a_race().then_some(advice)
    }

    fn ending_in_words(&self) -> Option<String> {
        let heading = match &self.last.ending {
            Ending::Stuck => "A hang: every thread waits, and nothing can wake one.".to_owned(),
            _ if self.hangs() => {
                "A deadlock: the threads in the cycle can never go on, though others still can."
                    .to_owned()
            }
            Ending::StillRunning(time) => format!(
                "The program was still running after {} s, so we stopped it. If it should have ended, look \
                 for an endless loop, or give a longer --timeout.",
                time.as_secs()
            ),
            Ending::Quiet(_) if !self.findings.standstill.is_known() => UNSEEN_WAITS.to_owned(),
            Ending::Quiet(_) => "The program had not ended at the time limit.".to_owned(),
            Ending::TooLarge => {
                "It was stopped early, since it made more threads or objects than the watcher can \
                 follow."
                    .to_owned()
            }
            Ending::Failed(exit) if self.has_a_finding() && self.last.crashes.is_empty() => {
                format!("It ended with {exit}.")
            }
            Ending::Killed(why) if self.has_a_finding() => sentence(why),
            Ending::Ended | Ending::Failed(_) | Ending::Killed(_) => return None,
        };
        let waits = self.findings.standstill.in_words(&heading);
        Some(waits.unwrap_or_else(|| wrap(&heading)))
    }

    fn differences_in_words(&self) -> Option<String> {
        let [one, other] = self.different_results.as_ref()?;
        let heading = wrap(
            "Its last line of output differed between runs. If that line should always be the same, \
             the program has a race condition that the watcher cannot name.",
        );
        Some(format!("{heading}\n  | {one}\n  | {other}"))
    }

    fn threads_in_words(&self) -> Option<String> {
        let most = self.findings.threads.as_ref().ok()?.most;
        // A goroutine that is stuck at its first line has done no work, but the page has just named it.
        if most == 0 && self.findings.standstill.waits.len() > 1 {
            return None;
        }
        Some(match most {
            0 => "Only the main thread did any work.".to_owned(),
            1 => "It had one thread at a time beside the main thread.".to_owned(),
            most => format!("Not counting the main thread, up to {most} threads shared the work."),
        })
    }
}

impl Crash {
    fn in_words(&self) -> String {
        let thread = &self.thread;
        let heading = match self.kind {
            CrashKind::Uncaught => format!("An uncaught exception in {thread}."),
            CrashKind::Unseen => format!(
                "An exception in a task on {thread}. Nothing asked for the task's result, so nobody \
                 saw it."
            ),
            CrashKind::Fatal => format!("A crash in {thread}."),
        };
        let mut text = wrap(&format!("{heading}\n  {}", self.error));
        if let Some(line) = &self.line {
            text += &format!("\n  {line}  {}", clipped(&line.code, 70));
        }
        text
    }
}
