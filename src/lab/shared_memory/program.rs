//! A lab's program. Each line holds both the text that is shown and the action that is run.

use super::memory::{Memory, Scope, Setting, Shared};
use crate::life::Size;

pub(in crate::lab) struct Program {
    /// Its routines. Every thread but `main` runs the first.
    pub(super) parts: &'static [&'static [Line]],
    pub threads: Threads,
    /// What its screen shows.
    pub(super) shared: &'static [Shared],
    /// Whether stepping a waiting thread wakes it, once for each thread.
    pub(super) wakes_spuriously: bool,
    /// Asked when every thread has finished.
    pub(super) is_right: fn(&Memory, &Setting) -> bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lab) enum Threads {
    /// One for each cell in each generation, and then `main`, which starts them.
    Cells,
    /// One for each row.
    Rows,
    /// The same, but a row with none below it has nothing to do.
    Borders,
}

impl Threads {
    /// Without `main`.
    pub fn count(self, size: Size, generations: u64) -> u64 {
        match self {
            Threads::Cells => size.cells() as u64 * generations,
            Threads::Rows | Threads::Borders => size.height as u64,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub text: &'static str,
    pub action: Action,
    version: Version,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    Both,
    Buggy,
    Fixed,
}

/// It says what it did, as in "reads population: 0".
pub(super) type Deed = fn(&mut Scope) -> String;
pub(super) type Condition = fn(&mut Scope) -> Finding;

pub(super) struct Finding {
    pub holds: bool,
    pub words: String,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    // These touch nothing shared, and so are no steps.
    Private,
    Routine,
    Call(&'static str),
    For(Counter),
    /// A closing brace. That of a synchronized routine is a step: it unlocks.
    End,

    Read(Deed),
    Write(Deed),
    If(Condition),
    While(Condition),
    /// Of the thread for the cell that the loop has come to.
    Start,
    Join,
    /// A library's barrier, for all the threads.
    Barrier,
    /// It gives the lock's number.
    Lock(fn(&Scope) -> usize),
    Unlock(fn(&Scope) -> usize),
    /// A routine that holds lock 0, the monitor.
    Synchronized,
    Wait,
    NotifyAll,
}

#[derive(Clone, Copy)]
pub(super) enum Counter {
    Generations,
    Cells,
}

pub(super) const fn line(text: &'static str, action: Action) -> Line {
    let version = Version::Both;
    Line {
        text,
        action,
        version,
    }
}

/// A line that the fix takes out.
pub(super) const fn buggy(text: &'static str, action: Action) -> Line {
    let version = Version::Buggy;
    Line {
        text,
        action,
        version,
    }
}

/// A line that the fix puts in.
pub(super) const fn fixed(text: &'static str, action: Action) -> Line {
    let version = Version::Fixed;
    Line {
        text,
        action,
        version,
    }
}

impl Program {
    fn all_lines(&self) -> impl Iterator<Item = Line> {
        self.parts.iter().copied().flatten().copied()
    }

    pub(super) fn code(&self, is_fixed: bool) -> Code {
        let other = if is_fixed {
            Version::Buggy
        } else {
            Version::Fixed
        };
        Code(
            self.all_lines()
                .filter(|line| line.version != other)
                .collect(),
        )
    }

    pub fn has_generations(&self) -> bool {
        self.all_lines()
            .any(|line| matches!(line.action, Action::For(Counter::Generations)))
    }

    pub fn listing(&self) -> String {
        let lines = self.code(false).0.into_iter().zip(1..);
        let lines = lines.map(|(line, number)| format!("  {number:>2}  {}", line.text));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Numbered as the mended program is.
    pub fn listing_with_changes(&self) -> String {
        let mut number = 0;
        let show = |line: Line| {
            number += usize::from(line.version != Version::Buggy);
            match line.version {
                Version::Both => format!("  {number:>2}  {}", line.text),
                Version::Fixed => format!("+ {number:>2}  {}", line.text),
                Version::Buggy => format!("-     {}", line.text),
            }
        };
        self.all_lines().map(show).collect::<Vec<_>>().join("\n")
    }
}

/// One version of a program. Lines are numbered from 0 here, and from 1 on the screen.
pub(super) struct Code(pub Vec<Line>);

impl Code {
    pub fn action(&self, line: usize) -> Action {
        self.0[line].action
    }

    pub fn routine(&self, name: &str) -> usize {
        let heading = format!("void {name}(");
        let place = self.0.iter().position(|line| line.text.contains(&heading));
        place.expect("the routine exists")
    }

    /// A block is known by its indent, just as a reader knows it.
    pub fn start_of_block(&self, end: usize) -> usize {
        let start = (0..end).rfind(|&line| self.indent(line) == self.indent(end));
        start.expect("the block has a start")
    }

    pub fn end_of_block(&self, start: usize) -> usize {
        let end = (start + 1..self.0.len()).find(|&line| self.indent(line) == self.indent(start));
        end.expect("the block has an end")
    }

    fn indent(&self, line: usize) -> usize {
        let text = self.0[line].text;
        text.len() - text.trim_start().len()
    }
}
