//! `--step`: the student is the scheduler.

use std::ops::Range;

use super::hints::Hints;
use super::names::{Names, words};
use super::playable::SCREEN_WIDTH;
use super::{Experiment, Lab, Playable};
use crate::schedule::{Scheduler, Turns};
use crate::words::{clipped, wrap};

const PROMPT: &str = "name or number, undo, hint, run, quit> ";

pub(crate) trait Player {
    fn show(&mut self, text: &str);

    /// `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> Option<String>;
}

/// Lets the player step until the run fails or they leave. Returns the schedule.
pub(super) fn play<S: Playable>(
    lab: &Lab,
    experiment: &Experiment,
    start: S,
    schedule: Vec<usize>,
    player: &mut dyn Player,
) -> Vec<usize> {
    let mut game = HandStepper {
        goal: lab.goal.unwrap_or_default(),
        is_fixed: experiment.is_fixed,
        seed: experiment.seed,
        names: Names::of(&start),
        hints: Hints::new(experiment),
        now: start.clone(),
        start,
        schedule: Vec::new(),
        runs: Vec::new(),
        last_step: String::new(),
    };
    game.go_to(schedule);
    player.show(&game.screen());
    while !game.now.has_failed() {
        let Some(line) = player.ask(PROMPT) else {
            break;
        };
        let steps_before = game.schedule.len();
        let reply = match line.trim().to_lowercase().as_str() {
            "quit" | "q" | "exit" => break,
            "undo" | "u" => game.undo(),
            "run" | "r" => game.run(),
            "hint" | "h" => Some(game.hints.for_position(&game.now, &game.schedule)),
            list => game.step_each(list),
        };
        if game.schedule.len() != steps_before {
            player.show(&game.screen());
        }
        if let Some(reply) = reply {
            player.show(&wrap(&reply));
        }
    }
    game.schedule
}

/// Each command returns what to tell the player, besides the new screen.
struct HandStepper<S> {
    goal: &'static str,
    is_fixed: bool,
    seed: u64,
    names: Names,
    hints: Hints,
    start: S,
    now: S,
    schedule: Vec<usize>,
    /// The steps that each `run` took, so that one `undo` takes it back.
    runs: Vec<Range<usize>>,
    last_step: String,
}

impl<S: Playable> HandStepper<S> {
    fn step(&mut self, actor: usize) {
        let step = self.now.step(actor);
        self.schedule.push(actor);
        let (name, action) = (self.now.name(actor), self.now.describe(&step));
        self.last_step = format!("Step {}: {name} {action}.", self.schedule.len());
    }

    fn go_to(&mut self, schedule: Vec<usize>) {
        self.now = self.start.clone();
        self.schedule.clear();
        self.last_step = "No step has been taken yet.".to_owned();
        for actor in schedule {
            self.step(actor);
        }
    }

    fn step_each(&mut self, list: &str) -> Option<String> {
        for word in words(list) {
            match self.names.ready_actor(&self.now, word) {
                _ if self.now.has_failed() => break,
                Ok(actor) => self.step(actor),
                Err(why) => return Some(format!("{why}.")),
            }
        }
        None
    }

    fn undo(&mut self) -> Option<String> {
        let steps = self.schedule.len();
        let Some(one_less) = steps.checked_sub(1) else {
            return Some("There is nothing to undo.".to_owned());
        };
        let run = self.runs.pop_if(|run| run.end == steps);
        let kept = run.map_or(one_less, |run| run.start);
        self.go_to(self.schedule[..kept].to_vec());
        None
    }

    /// The seed picks the rest.
    fn run(&mut self) -> Option<String> {
        if self.now.is_over() {
            return Some("The program has finished; undo, or quit.".to_owned());
        }
        let before = self.schedule.len();
        let rest = Scheduler::new(self.now.clone(), Turns::new(self.seed)).finish();
        for actor in rest.schedule() {
            self.step(actor);
        }
        self.runs.push(before..self.schedule.len());
        None
    }

    fn screen(&self) -> String {
        let goal = if self.now.has_failed() {
            format!("Done! Your goal was to {}.", self.goal)
        } else if self.now.is_over() {
            "It finished, and nothing failed. Undo, or quit.".to_owned()
        } else if self.is_fixed {
            format!("It is fixed. Try to {}.", self.goal)
        } else {
            format!("Your goal: {}.", self.goal)
        };
        let heading = format!("{:-<SCREEN_WIDTH$}", format!("-- {goal} "));
        let last_step = clipped(&self.last_step, SCREEN_WIDTH);
        format!("{heading}\n{}\n{last_step}", self.now.drawn())
    }
}
