//! `--step`: the student is the scheduler.

use std::ops::Range;

use super::hints::Hints;
use super::layout::SCREEN_WIDTH;
use super::names::{Names, choices, words};
use super::{Experiment, Playable};
use crate::labs::schedule::{Move, Picker, Turns};
use crate::words::{as_text, clipped, sentence, wrap};

const PROMPT: &str = "name or number, undo, hint, run, help, quit> ";
const HELP: &str = "\
2, or a name   step that actor; several, as in 0 0 1, are stepped in turn
run 2          step that actor until it has to wait, or ends
run            let the seed pick all the other steps
undo           take back one step, or one whole run
hint           name the next step on a way to the goal
quit           stop, and print the schedule so far";
/// Limits the `run` command, since a program may never end.
const MOST_STEPS_IN_A_RUN: usize = 100_000;
const MOST_STEPS_OF_ONE_ACTOR: usize = 1_000;

pub(crate) trait Player {
    fn show(&mut self, text: &str);

    /// Returns the player's next line, or `None` at the end of input.
    fn ask(&mut self, prompt: &str) -> Option<String>;
}

pub(super) struct SteppingGoal<S> {
    /// The words that follow "Your goal:".
    pub words: String,
    pub is_met: Box<dyn Fn(&S) -> bool>,
}

impl<S: Playable> SteppingGoal<S> {
    /// Returns a goal that any failure meets.
    pub fn failure(words: &str) -> SteppingGoal<S> {
        let (words, is_met) = (words.to_owned(), Box::new(S::has_failed));
        SteppingGoal { words, is_met }
    }
}

/// Lets the player take steps until the goal is met or the player quits. Returns the schedule.
pub(super) fn play<S: Playable>(
    goal: SteppingGoal<S>,
    experiment: &Experiment,
    start: S,
    schedule: Vec<usize>,
    player: &mut dyn Player,
) -> Vec<usize> {
    let mut game = HandStepper {
        goal,
        is_fixed: experiment.is_fixed,
        seed: experiment.seed,
        names: Names::default(),
        hints: Hints::default(),
        now: start.clone(),
        start,
        schedule: Vec::new(),
        runs: Vec::new(),
        last_step: None,
    };
    game.go_to(schedule);
    player.show(&game.screen());
    while !game.has_won() {
        let Some(line) = player.ask(PROMPT) else {
            break;
        };
        let steps_before = game.schedule.len();
        let words = words(&line);
        let command = words.first().map(|word| word.to_lowercase());
        let reply = match (command.as_deref().unwrap_or_default(), &words[..]) {
            ("quit" | "q" | "exit", [_]) => break,
            ("help" | "?", _) => Some(HELP.to_owned()),
            ("undo" | "u", [_]) => game.undo(),
            ("hint" | "h", [_]) => Some(game.hint()),
            ("run" | "r", [_]) => game.run(),
            ("run" | "r", [_, actors @ ..]) => actors.iter().find_map(|actor| game.run_one(actor)),
            (_, actors) => actors.iter().find_map(|actor| game.step_one(actor)),
        };
        if game.schedule.len() != steps_before {
            player.show(&game.screen());
        }
        if let Some(reply) = reply.filter(|_| !game.has_won()) {
            player.show(&wrap(&reply));
        }
    }
    game.schedule
}

/// The state of a `--step` session. Each command's method returns any message for the player.
struct HandStepper<S: Playable> {
    goal: SteppingGoal<S>,
    is_fixed: bool,
    seed: u64,
    names: Names,
    hints: Hints,
    start: S,
    now: S,
    schedule: Vec<usize>,
    /// The part of `schedule` that each `run` command added, so that one `undo` takes back a whole
    /// `run`.
    runs: Vec<Range<usize>>,
    last_step: Option<S::Step>,
}

impl<S: Playable> HandStepper<S> {
    fn has_won(&self) -> bool {
        (self.goal.is_met)(&self.now)
    }

    fn step(&mut self, actor: usize) {
        self.last_step = Some(self.now.step(actor));
        self.schedule.push(actor);
    }

    fn go_to(&mut self, schedule: Vec<usize>) {
        self.now = self.start.clone();
        self.names = Names::default();
        self.schedule.clear();
        self.last_step = None;
        for actor in schedule {
            self.step(actor);
        }
    }

    fn step_one(&mut self, word: &str) -> Option<String> {
        if self.now.is_over() {
            return Some("The run is over. Type undo or quit.".to_owned());
        }
        if self.names.actor(&self.now, word).is_none() {
            let word = clipped(&as_text(word), 30);
            return Some(format!(
                "Unknown command '{word}'. Type help, or {}.",
                choices(&self.now)
            ));
        }
        match self.names.ready_actor(&self.now, word) {
            Ok(actor) => self.step(actor),
            Err(why) => return Some(format!("{why}.")),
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

    fn hint(&mut self) -> String {
        self.hints
            .for_position(&self.now, &self.schedule, &self.goal.is_met)
    }

    /// Lets the seed pick all the remaining steps.
    fn run(&mut self) -> Option<String> {
        if self.now.is_over() {
            return Some("The run is over. Type undo or quit.".to_owned());
        }
        let mut turns = Turns::new(self.seed);
        let first = self.schedule.len();
        self.keep_stepping(first, MOST_STEPS_IN_A_RUN, |now| {
            Some(turns.pick(now)?.actor)
        })
    }

    fn run_one(&mut self, word: &str) -> Option<String> {
        let first = self.schedule.len();
        if let Some(refusal) = self.step_one(word) {
            return Some(refusal);
        }
        let actor = Move::of(self.schedule[first]).actor;
        self.keep_stepping(first, MOST_STEPS_OF_ONE_ACTOR, |now| {
            (!now.is_waiting(actor)).then_some(actor)
        })
    }

    /// Steps the actors that `pick` chooses, up to `most` steps. `first` is the index in `schedule` at
    /// which this `run` command began.
    fn keep_stepping(
        &mut self,
        first: usize,
        most: usize,
        mut pick: impl FnMut(&S) -> Option<usize>,
    ) -> Option<String> {
        let is_cut_off = |game: &Self| game.schedule.len() - first == most;
        while !self.now.is_over()
            && !is_cut_off(self)
            && let Some(actor) = pick(&self.now)
        {
            self.step(actor);
        }
        self.runs.push(first..self.schedule.len());
        is_cut_off(self).then(|| {
            sentence(&format!(
                "it is still going after {most} steps, which undo takes back"
            ))
        })
    }

    fn screen(&self) -> String {
        let goal = &self.goal.words;
        let heading = if self.has_won() {
            format!("Done! Your goal was to {goal}.")
        } else if self.now.has_failed() {
            format!("It failed, but your goal is to {goal}. Undo, or quit.")
        } else if self.now.is_over() {
            "It finished, and nothing failed. Undo, or quit.".to_owned()
        } else if self.is_fixed {
            format!("It is fixed. Try to {goal}.")
        } else {
            format!("Your goal: {goal}.")
        };
        let heading = format!("{:-<SCREEN_WIDTH$}", format!("-- {heading} "));
        let heading = clipped(heading.trim_end(), SCREEN_WIDTH);
        let last_step = match (&self.last_step, self.schedule.last()) {
            (Some(step), Some(&actor)) => {
                let (name, action) = (
                    self.now.name(Move::of(actor).actor),
                    self.now.describe(step),
                );
                format!("Step {}: {name} {action}.", self.schedule.len())
            }
            _ => "No step has been taken yet.".to_owned(),
        };
        format!(
            "{heading}\n{}\n{}",
            self.now.drawn(),
            clipped(&last_step, SCREEN_WIDTH)
        )
    }
}
