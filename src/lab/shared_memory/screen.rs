//! A machine as a student sees it: the code with each thread's place, the shared values, and who is
//! blocked on what.

use super::machine::{MONITOR, Machine, Step, ThreadState};
use super::memory::{Shared, row_text};
use super::program::{Action, Threads};
use crate::lab::Playable;
use crate::lab::playable::SCREEN_LINES;
use crate::life::Grid;
use crate::observe::Actor;
use crate::schedule::System;
use crate::words::clipped;

const GUTTER: usize = 6;
const CODE_WIDTH: usize = 46;
const MOST_ROWS: usize = 6;
const MOST_COLUMNS: usize = 9;

impl Playable for Machine {
    fn name(&self, thread: usize) -> String {
        if self.program.threads != Threads::Cells {
            return format!("worker-{thread}");
        }
        let size = self.setting.size();
        let cell = Actor::Cell(size.position(thread % size.cells()));
        match self.setting.generations() {
            _ if thread + 1 == self.threads.len() => "main".to_owned(),
            1 => cell.to_string(),
            _ => format!("{cell}-g{}", self.setting.number(thread / size.cells())),
        }
    }

    fn obstacle(&self, number: usize) -> String {
        let thread = &self.threads[number];
        match (thread.state, self.code.action(thread.line)) {
            (ThreadState::Unstarted, _) => "has not been started".to_owned(),
            (ThreadState::Finished, _) => "has finished".to_owned(),
            (ThreadState::AtBarrier, _) => "waits at the barrier".to_owned(),
            (ThreadState::Waiting, _) => "waits to be notified".to_owned(),
            (_, Action::Join) => format!("waits for {} to finish", self.name(self.target(number))),
            _ => {
                let lock = self.lock_name(thread.lock);
                format!("waits for {lock}, held by {}", self.holder(thread.lock))
            }
        }
    }

    fn describe(&self, step: &Step) -> String {
        format!("{} (line {})", step.words, step.line + 1)
    }

    fn screen(&self) -> Vec<String> {
        let mut values = self.shared_values().into_iter();
        let mut lines = Vec::new();
        for (number, line) in self.code.0.iter().enumerate() {
            let code = format!(
                "{:>GUTTER$}{:>3} {:<CODE_WIDTH$}",
                self.marks(number),
                number + 1,
                line.text
            );
            lines.push(format!("{code}| {}", values.next().unwrap_or_default()));
        }
        let indent = GUTTER + 4 + CODE_WIDTH;
        lines.extend(values.map(|value| format!("{:indent$}| {value}", "")));
        let room = SCREEN_LINES - lines.len();
        lines.extend(self.roll_call(room, |thread| self.thread_line(thread)));
        lines
    }

    fn remark(&self) -> Option<&'static str> {
        let has_cells = self.program.threads == Threads::Cells;
        (has_cells && self.cells_at_work() > 1).then_some("several cells are at work at once")
    }
}

impl Machine {
    pub(super) fn lock_name(&self, lock: usize) -> String {
        if self.program.shared.contains(&Shared::RowLocks) {
            format!("locks[{lock}]")
        } else if self.program.shared.contains(&Shared::Monitor) {
            "the monitor".to_owned()
        } else {
            "the lock".to_owned()
        }
    }

    pub(super) fn cells_at_work(&self) -> usize {
        let cells = self.threads.iter().rev().skip(1);
        cells
            .filter(|cell| cell.state == ThreadState::Running)
            .count()
    }

    fn holder(&self, lock: usize) -> String {
        self.holders[lock].map_or("free".to_owned(), |thread| self.name(thread))
    }

    fn is_alive(&self, thread: usize) -> bool {
        !matches!(
            self.threads[thread].state,
            ThreadState::Unstarted | ThreadState::Finished
        )
    }

    /// The numbers of the threads that are at a line.
    fn marks(&self, line: usize) -> String {
        let is_here = |&thread: &usize| self.is_alive(thread) && self.threads[thread].line == line;
        let here = (0..self.actors()).filter(is_here);
        let numbers: Vec<String> = here.map(|thread| thread.to_string()).collect();
        match numbers.is_empty() {
            true => String::new(),
            false => clipped(&numbers.join(" "), GUTTER - 1) + ">",
        }
    }

    fn thread_line(&self, number: usize) -> String {
        let thread = &self.threads[number];
        let status = match thread.state {
            ThreadState::Waiting if self.can_step(number) => {
                "> waits; a step wakes it spuriously".to_owned()
            }
            ThreadState::Woken if self.can_step(number) => {
                "> was woken, and can leave wait".to_owned()
            }
            _ if self.can_step(number) => format!("> can run line {}", thread.line + 1),
            _ => format!("  {}", self.obstacle(number)),
        };
        format!(
            "{number:>3} {:<9} {status:<41} {}",
            self.name(number),
            self.locals(number)
        )
    }

    /// Those that the lines behind it have declared.
    fn locals(&self, number: usize) -> String {
        let thread = &self.threads[number];
        if !self.is_alive(number) {
            return String::new();
        }
        let own = &thread.own;
        let values = [
            ("int g ", format!("g={}", own.generation)),
            ("int mine ", format!("mine={}", own.mine)),
            ("int seen ", format!("seen={}", own.seen)),
            ("boolean lives ", format!("lives={}", own.lives)),
        ];
        let behind = self.code.0[..thread.line].iter().rev();
        let routine = behind.take_while(|line| line.text != "}");
        let callers = &self.code.0[..thread.caller.unwrap_or(0)];
        let code: String = routine.chain(callers).map(|line| line.text).collect();
        let declared = values.into_iter().filter(|(name, _)| code.contains(name));
        let mut shown: Vec<String> = declared.map(|(_, value)| value).collect();
        shown.extend(thread.caller.map(|line| format!("from line {}", line + 1)));
        shown.join(" ")
    }

    fn shared_values(&self) -> Vec<String> {
        let memory = &self.memory;
        let mut boards: Vec<Vec<String>> = Vec::new();
        let mut others = Vec::new();
        for shared in self.program.shared {
            match shared {
                Shared::Grid => boards.push(self.board("grid", &memory.grid)),
                Shared::Next => boards.push(self.board("next", &memory.next)),
                Shared::Tallies => boards.push(self.column("tally", |row| self.tally_row(row))),
                Shared::Population => others.push(format!("population = {}", memory.population)),
                Shared::Count => others.push(format!("count = {}", memory.count)),
                Shared::Round => others.push(format!("round = {}", memory.round)),
                Shared::Lock => others.push(format!("lock: {}", self.holder(0))),
                Shared::Monitor => others.push(format!("monitor: {}", self.holder(MONITOR))),
                Shared::RowLocks => {
                    let locks = (0..self.holders.len()).take(MOST_ROWS);
                    others
                        .extend(locks.map(|lock| format!("locks[{lock}]: {}", self.holder(lock))));
                }
            }
        }
        let side_by_side = |row: usize| {
            let pieces = boards
                .iter()
                .map(|board| format!("{:<MOST_COLUMNS$} ", board[row]));
            pieces.collect::<String>()
        };
        let mut lines: Vec<String> = (0..boards[0].len()).map(side_by_side).collect();
        lines.push(String::new());
        lines.extend(others.into_iter().filter(|value| self.is_in_code(value)));
        lines
    }

    /// A fix may bring in a variable of its own.
    fn is_in_code(&self, value: &str) -> bool {
        let name = value.split([' ', ':', '[']).next().unwrap_or_default();
        name == "monitor" || self.code.0.iter().any(|line| line.text.contains(name))
    }

    fn board(&self, title: &str, board: &Grid) -> Vec<String> {
        self.column(title, |row| row_text(board, row))
    }

    fn tally_row(&self, row: usize) -> String {
        let size = self.setting.size();
        let tallies = self
            .setting
            .row(row)
            .map(|at| self.memory.tallies[size.index(at)]);
        tallies.map(|tally| tally.to_string()).collect()
    }

    /// The top left corner, if the board is large.
    fn column(&self, title: &str, row_text: impl Fn(usize) -> String) -> Vec<String> {
        let height = self.setting.size().height;
        let mut lines = vec![title.to_owned()];
        lines.extend((0..height.min(MOST_ROWS)).map(|row| clipped(&row_text(row), MOST_COLUMNS)));
        lines.extend((height > MOST_ROWS).then(|| "⋮".to_owned()));
        lines
    }
}
