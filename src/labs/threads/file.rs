//! A lab's file, read and compiled.

use std::rc::Rc;

use super::fix::{self, Change, Line};
use super::run::ProgramRun;
use super::settings::{GoalTest, LabSettings};
use crate::format::text::split_lines;
use crate::labs::by_hand::SteppingGoal;
use crate::labs::choice::choose_in;
use crate::labs::language::{
    CompilerInput, Machine, Program, SourceError, SourceErrors, SpuriousWakes, compile, limits,
    whole_java_program,
};
use crate::labs::layout::{SCREEN_WIDTH, shown_line};
use crate::labs::{Choice, Chosen, Experiment, Playable, Report, Runner, paragraph};
use crate::words::{as_text, clipped, with_commas};

/// A longer program is not listed before its result.
const LONGEST_LISTING: usize = 50;

pub(crate) struct ProgramLab {
    pub name: String,
    pub settings: LabSettings,
    pub program: Rc<Program>,
    pub is_built_in: bool,
    is_fixed: bool,
    /// The lines of both the broken and the fixed version.
    lines: Vec<Line>,
}

/// The mistakes in a program, with the text that their spans refer to.
pub(crate) struct BadProgram {
    pub errors: SourceErrors,
    pub text: String,
}

impl ProgramLab {
    pub fn built_in(name: &str, written: &str, is_fixed: bool) -> ProgramLab {
        let lab = ProgramLab::read(name, written, is_fixed, true);
        lab.ok().expect("a test opens every built-in lab")
    }

    pub fn from_file(name: &str, written: &str, is_fixed: bool) -> Result<ProgramLab, BadProgram> {
        ProgramLab::read(name, written, is_fixed, false)
    }

    fn read(
        name: &str,
        written: &str,
        is_fixed: bool,
        is_built_in: bool,
    ) -> Result<ProgramLab, BadProgram> {
        let lines = lines_of(written)?;
        let text = match is_built_in {
            true => fix::version(&lines, is_fixed),
            false => fix::version_in_place(&lines, is_fixed),
        };
        let (settings, program) =
            compile_with_settings(&text).map_err(|errors| BadProgram { errors, text })?;
        Ok(ProgramLab {
            name: name.to_owned(),
            settings,
            program: Rc::new(program),
            is_built_in,
            is_fixed,
            lines,
        })
    }

    pub fn has_fix(&self) -> bool {
        self.lines.iter().any(|line| line.change != Change::None)
    }

    /// Returns the text of this version, broken or fixed, without the other version's lines.
    pub fn source(&self) -> String {
        fix::version(&self.lines, self.is_fixed)
    }

    /// Returns the text of the fixed version, which is the lab's own text if the lab has no fix.
    pub(super) fn best_source(&self) -> String {
        fix::version(&self.lines, true)
    }

    pub fn java(&self, experiment: &Experiment, runs: Option<u64>) -> String {
        whole_java_program(
            &self.program,
            &experiment.board,
            experiment.world,
            experiment.generations,
            runs,
        )
    }

    pub(super) fn machine(&self, experiment: &Experiment) -> Machine {
        let usual = if self.program.is_whole_file() {
            SpuriousWakes::Any
        } else {
            SpuriousWakes::NONE
        };
        let wakes = experiment.spurious_wakes.or(self.settings.spurious_wakes);
        experiment.machine(&self.program, wakes.unwrap_or(usual))
    }

    /// Returns the goal for `--step`. On another board, the lab's own goal might be too easy or
    /// impossible, so any failure counts there.
    fn goal(&self, experiment: &Experiment) -> SteppingGoal<Machine> {
        let words = self.settings.goal.as_deref().unwrap_or("make it fail");
        let is_met: Box<dyn Fn(&Machine) -> bool> = match self.settings.goal_test {
            None => return SteppingGoal::failure(words),
            Some(_) if !self.is_on_its_own_board(experiment) => {
                return SteppingGoal::failure("make it fail");
            }
            Some(GoalTest::Failure(kind)) => Box::new(move |now| now.failure_kind() == Some(kind)),
            Some(GoalTest::Expression(_)) => Box::new(Machine::meets_goal),
        };
        let words = words.to_owned();
        SteppingGoal { words, is_met }
    }

    fn is_on_its_own_board(&self, experiment: &Experiment) -> bool {
        let own = self.settings.board.experiment();
        own.board == experiment.board
            && (own.world.edges, own.world.laws.rule)
                == (experiment.world.edges, experiment.world.laws.rule)
            && own.generations == experiment.generations
    }

    /// Returns the code, with the line numbers that reports use. In the fixed version, the changed lines
    /// are marked.
    fn listing(&self) -> Vec<String> {
        let mut listing = Vec::new();
        let mut number = 0;
        for line in &self.lines {
            let is_in = line.is_in(self.is_fixed);
            number += usize::from(is_in || !self.is_built_in);
            let margin = match line.change {
                Change::Added if !is_in => continue,
                Change::Deleted if !is_in => "-   ".to_owned(),
                Change::Added => format!("+{number:>3}"),
                _ => format!("{number:>4}"),
            };
            let is_code = number + usize::from(!is_in && self.is_built_in) > self.settings.lines;
            if is_code && !line.text.trim().is_empty() {
                listing.push(clipped(
                    &format!("{margin}  {}", shown_line(&line.text)),
                    SCREEN_WIDTH,
                ));
            }
        }
        listing
    }
}

impl Runner for ProgramLab {
    fn choose(&self, experiment: &Experiment, choice: Choice) -> Result<Chosen, String> {
        choose_in(
            self.machine(experiment),
            self.goal(experiment),
            experiment,
            choice,
        )
    }

    fn run(&self, experiment: &Experiment) -> Report {
        let run = ProgramRun::of(self.machine(experiment), experiment);
        let mut report = run.report(self.settings.parallel.as_deref());
        let is_met = |test: &GoalTest| match *test {
            GoalTest::Failure(kind) => report.failure == Some(kind),
            GoalTest::Expression(_) => run.end.meets_goal(),
        };
        let is_met = self.settings.goal_test.as_ref().map(is_met);
        report.goal_met = is_met.map(|is_met| is_met && self.is_on_its_own_board(experiment));
        report
    }

    /// A `ProgramLab` is compiled as one version, so it has no use for `is_fixed`.
    fn introduction(&self, _is_fixed: bool) -> String {
        let LabSettings {
            question,
            premise,
            fix,
            ..
        } = &self.settings;
        let heading = format!("{}: {question}", as_text(&self.name));
        let mut parts = vec![heading.trim_end_matches(": ").to_owned()];
        for (heading, text) in [("The program", premise), ("The fix", fix)] {
            parts.extend(
                (!text.is_empty()).then(|| format!("{heading}\n{}", paragraph(text.trim()))),
            );
        }
        let listing = self.listing();
        parts.extend((listing.len() <= LONGEST_LISTING).then(|| listing.join("\n")));
        parts.join("\n\n")
    }
}

pub(super) fn lines_of(written: &str) -> Result<Vec<Line>, BadProgram> {
    if written.len() > limits::FILE_BYTES {
        let problem = format!(
            "the file passes the limit of {} bytes",
            with_commas(limits::FILE_BYTES as u64)
        );
        let error = SourceError::new(&(0..0), problem, "check that it is the right file");
        return Err(BadProgram {
            errors: error.into(),
            text: String::new(),
        });
    }
    Ok(split_lines(written.trim_end()).map(Line::read).collect())
}

fn compile_with_settings(text: &str) -> Result<(LabSettings, Program), SourceErrors> {
    let settings = LabSettings::read(text)?;
    let program = compile(&CompilerInput {
        text,
        lab: None,
        marked_call: settings.parallel.as_deref(),
        goal: match &settings.goal_test {
            Some(GoalTest::Expression(part)) => Some(part.clone()),
            _ => None,
        },
    })?;
    Ok((settings, program))
}
