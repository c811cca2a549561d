//! The main loop of `threadlife run`, and the reports after the loop.

use std::time::Duration;

use indicatif::HumanDuration;

use super::{Completion, Frames, Session};
use crate::host::console::{self, Exit, Failure, progress};
use crate::host::{signals, usage};
use crate::life::{Ending, EndingFinder, Found, Numbered, World};
use crate::runs::pace::Pace;
use crate::simulator::engine::{Engine, Simulation, Skipper};
use crate::words::{megabytes, with_commas};

pub struct RunLoop {
    session: Session,
    life: Simulation,
    pace: Pace,
    frames: Frames,
    finder: Option<EndingFinder>,
    skipper: Option<Skipper>,
    /// `true` while a note may still suggest a faster way. The note is printed at most once.
    pub may_advise: bool,
}

impl RunLoop {
    pub fn new(mut session: Session, life: Simulation, frames: Frames) -> RunLoop {
        session.origin.take_if(|_| !session.goal.may_end_early);
        let pace = Pace::new(&life);
        RunLoop {
            session,
            life,
            pace,
            frames,
            finder: None,
            skipper: None,
            may_advise: false,
        }
    }

    pub fn watch_for_an_ending(&mut self) {
        let mut finder = EndingFinder::new(self.life.world(), progress::replay);
        if self.session.is_resumed
            && let Some(origin) = &self.session.origin
        {
            finder.resume_from(origin.clone());
        }
        self.finder = Some(finder);
    }

    pub fn skip_repeats(&mut self) {
        self.skipper = Some(Skipper::new());
    }

    pub fn simulate(&mut self) -> Result<Option<Ending>, Failure> {
        loop {
            let generation = self.life.generation();
            if self.frames.is_due(generation) {
                self.frames.add(&self.life.grid(), generation)?;
            }
            if let Some(found) = self.look_for_an_ending() {
                return Ok(Some(self.life.stop_at(found)?));
            }
            if self.session.has_reached_goal(generation) || self.session.must_stop() {
                return Ok(None);
            }
            self.advance()?;
            self.session
                .reached(self.life.generation(), || self.life.board());
            self.advise();
        }
    }

    fn look_for_an_ending(&mut self) -> Option<Found> {
        let finder = self.finder.as_mut()?;
        let board = self.life.board();
        let generation = self.life.generation();
        match finder.observe(&board, generation) {
            None if generation == self.session.goal.last => finder.conclude(
                &board,
                generation,
                progress::of_loop("looking for an earlier ending"),
            ),
            found => found,
        }
    }

    /// Runs some generations, but stops at the next board that a frame, a sample or the log needs.
    fn advance(&mut self) -> Result<(), Failure> {
        let generation = self.life.generation();
        let mut most = self
            .session
            .until_needed(generation)
            .min(self.frames.until_next(generation));
        if let Some(skipper) = &mut self.skipper {
            skipper.observe(&self.life);
            if skipper.jump(
                &mut self.life,
                most.min(self.session.until_traced(generation)),
            )? {
                return Ok(());
            }
            most = most.min(skipper.period.unwrap_or(1));
        }
        if self.finder.is_some() {
            most = 1;
        }
        Ok(self.pace.advance(&mut self.life, most)?)
    }

    fn advise(&mut self) {
        // With `--skip-repeats`, the time so far does not predict the time left.
        if !self.may_advise
            || self.skipper.is_some()
            || self.session.elapsed() < Duration::from_secs(1)
        {
            return;
        }
        self.may_advise = false;
        let goal = self.session.goal;
        let left = goal.time_left(self.life.generation(), self.session.elapsed());
        let mut ways = Vec::new();
        let fastest = Engine::fastest(self.session.job);
        if fastest != self.life.engine() {
            ways.push(format!("--engine {fastest} gives the same boards faster"));
        }
        if self.finder.is_none() && !goal.is_open_ended {
            ways.push("--skip-repeats jumps ahead once the board repeats".to_owned());
        }
        if left > Duration::from_secs(10) && !ways.is_empty() {
            let ways = ways.join(", and ");
            console::note(format!("up to {} to go; {ways}", HumanDuration(left)));
        }
    }

    /// Saves or prints the last whole board, however the run ended, and then reports on the run.
    pub fn finish(mut self, outcome: Result<Option<Ending>, Failure>) -> Result<Exit, Failure> {
        let last = self.life.snapshot();
        let goal = self.session.goal;
        let ending = outcome.as_ref().ok().copied().flatten();
        let completion = match outcome {
            Ok(Some(_)) => Completion::Complete,
            // The search for an ending may have been stopped on the last board.
            Ok(None) if self.finder.is_some() && signals::stop_is_requested() => {
                Completion::CutShort
            }
            Ok(None) if self.session.has_reached_goal(last.generation) => Completion::Complete,
            _ => Completion::CutShort,
        };
        let world = self.life.world();
        let origin = self.session.origin.take();
        let pattern = origin.filter(|_| self.session.has_chosen_edges);
        let totals = self.totals();
        if outcome.is_ok() {
            self.session.tracing.join_threads(self.life);
        }
        let exit = self
            .session
            .finish(&last, completion, |output| match output {
                Some(file) => self.frames.save(file, &last, &world),
                None => console::print_final_board(&last),
            });
        let exit = Failure::either(outcome, exit)?;

        if let Some(skipper) = &self.skipper {
            console::log(&skipper.report(last.generation - goal.from));
        }
        if let Some(ending) = ending {
            console::log(&ending.to_string());
            if let Some(pattern) = pattern {
                report_the_edge(&pattern, &world, last.generation);
            }
        } else if exit == Exit::Interrupted {
            console::note(format!("interrupted after generation {}", last.generation));
        } else if self.finder.is_some() && last.generation == goal.last {
            console::log(&format!(
                "no ending within {} generations",
                goal.last - goal.first
            ));
        } else if completion == Completion::Complete && last.generation < goal.last {
            console::note(format!(
                "the time was up after generation {}",
                last.generation
            ));
        }
        if let Some(totals) = totals.filter(|_| !console::is_deserted()) {
            let peak = usage::peak_rss_bytes().map(|it| format!(", peak memory {}", megabytes(it)));
            console::log(&(totals + &peak.unwrap_or_default()));
        }
        Ok(exit)
    }

    /// Returns a line with the run's generations, time and messages, or `None` if the run took a second
    /// or less.
    fn totals(&self) -> Option<String> {
        let elapsed = self.session.elapsed();
        if elapsed <= Duration::from_secs(1) {
            return None;
        }
        let (goal, generation) = (self.session.goal, self.life.generation());
        let generations = counted(goal.generations_run(generation), "generation");
        let time = match elapsed.as_secs() {
            ..60 => format!("{elapsed:.2?}"),
            seconds => humantime::format_duration(Duration::from_secs(seconds)).to_string(),
        };
        let rate = goal.rate(generation, elapsed);
        let messages = counted(self.life.messages().unwrap_or(0), "message");
        Some(format!("ran {generations} in {time}, {rate}/s, {messages}"))
    }
}

fn counted(count: u64, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", with_commas(count))
}

/// Reports if the pattern reached the board's edge, since the pattern may then differ from its known
/// ending.
fn report_the_edge(pattern: &Numbered, world: &World, last: u64) {
    let first = pattern.generation;
    let mut life = Simulation::on_the_side(&pattern.board, world, first);
    let mut goes_on = progress::of_loop("looking whether the pattern met the edge");
    while !life.grid().has_life_on_border() {
        let fraction = (life.generation() - first) as f64 / (last - first) as f64;
        if life.generation() == last || !goes_on(fraction) || life.advance(1).is_err() {
            return;
        }
    }
    console::log(&format!(
        "the pattern met the edge of the {} board at generation {}; with a larger --size it may \
         end differently",
        life.size(),
        life.generation()
    ));
}
