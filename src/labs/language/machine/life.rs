//! The functions for Life.

use std::ops::Range;

use super::failure::{Executed, bad_argument};
use super::step::{Access, StepEvent};
use super::turn::ThreadTurn;
use crate::labs::language::class::Known;
use crate::labs::language::primitives::LifeFunction;
use crate::labs::language::value::Value;
use crate::life::{Edges, State};

/// A row, with the rows above and below. A row beyond a dead edge is `None`.
struct ThreeRows {
    rows: [Option<Value>; 3],
    width: usize,
}

impl ThreadTurn<'_> {
    pub(super) fn call_life(&mut self, function: LifeFunction) -> Executed<Value> {
        use LifeFunction::*;
        let last = self.thread.pop();
        let result = match function {
            CountLive => Value::Int(self.count_live(last)?),
            WillLive => {
                let (row, board) = (self.thread.pop(), self.thread.pop());
                self.will_live(board, row.int(), last.int())?
            }
            NextRow => {
                let board = self.thread.pop();
                self.next_row(board, last.int())?
            }
            Copy => self.copy(last)?,
            Counts => self.counts(last)?,
            RightBoard => self.right_board(last.int())?,
            Swap | Sum | StoreSum | Same | Differences => {
                let first = self.thread.pop();
                self.of_two_arrays(function, first, last)?
            }
            PrintInts => return self.print_numbers(last),
            PrintRow => return self.print_rows(&[last]),
            PrintBoard => {
                let rows = self.read_all(last)?;
                return self.print_rows(&rows);
            }
        };
        if self.number.is_some() {
            self.events.push(StepEvent::Called { function, result });
        }
        Ok(result)
    }

    fn of_two_arrays(
        &mut self,
        function: LifeFunction,
        first: Value,
        second: Value,
    ) -> Executed<Value> {
        match function {
            LifeFunction::Swap => self.swap(first, second),
            LifeFunction::Sum => self.sum(first, second),
            LifeFunction::StoreSum => {
                let sums = self.machine.heap.contents(second).to_vec();
                self.write_all(first, &sums);
                Ok(Value::Null)
            }
            LifeFunction::Same => Ok(Value::Boolean(self.are_the_same(first, second)?)),
            _ => self.differences(first, second),
        }
    }

    fn touch_places(&mut self, array: Value, places: Range<usize>, is_write: bool) {
        self.work += places.len();
        if self.machine.heap.is_shared(array) {
            self.note_access(Access {
                places,
                is_write,
                is_volatile: false,
                value: None,
            });
        }
    }

    pub(super) fn read_all(&mut self, array: Value) -> Executed<Vec<Value>> {
        let places = self.machine.heap.places_of_array(array)?;
        self.touch_places(array, places, false);
        Ok(self.machine.heap.contents(array).to_vec())
    }

    fn read_one(&mut self, array: Value, index: usize) -> Executed<Value> {
        let place = self.place_of_element(array, index as i32)?;
        self.touch_places(array, place..place + 1, false);
        Ok(self.machine.heap[place])
    }

    fn write_all(&mut self, array: Value, values: &[Value]) {
        let heap = &mut self.machine.heap;
        for (place, &value) in heap.places(array).zip(values) {
            heap.set(array, place, value);
        }
        let places = heap.places(array);
        self.touch_places(array, places, true);
    }

    fn allocate(&mut self, class: Known, values: Vec<Value>) -> Executed<Value> {
        self.machine
            .heap
            .allocate(self.program.known(class), values.into_iter())
    }

    /// Counts the live cells of a row or a board.
    fn count_live(&mut self, array: Value) -> Executed<i32> {
        let mut live: i32 = 0;
        self.note_board_reads(array, self.machine.heap.places(array).len());
        for element in self.read_all(array)? {
            self.check_work()?;
            live = live.wrapping_add(match element {
                Value::Boolean(is_alive) => is_alive.into(),
                row => self.count_live(row)?,
            });
        }
        Ok(live)
    }

    /// Returns the index that lies `offset` from `index` in a line of `length` cells, or `None` beyond a
    /// dead edge.
    fn beside(&self, index: usize, offset: isize, length: usize) -> Option<usize> {
        match self.machine.game.world.edges {
            Edges::Torus => Some((index + length).wrapping_add_signed(offset) % length),
            Edges::Dead => index.checked_add_signed(offset).filter(|&it| it < length),
        }
    }

    fn three_rows(&mut self, board: Value, row: i32) -> Executed<ThreeRows> {
        let own = self.machine.heap[self.place_of_element(board, row)?];
        let width = self.machine.heap.places_of_array(own)?.len();
        let height = self.machine.heap.places(board).len();
        let mut rows = [None; 3];
        for (found, offset) in rows.iter_mut().zip(-1..) {
            if let Some(index) = self.beside(row as usize, offset, height) {
                let other = self.read_one(board, index)?;
                if self.machine.heap.places_of_array(other)?.len() < width {
                    return bad_argument(format!(
                        "row {index} of the board is shorter than row {row}"
                    ));
                }
                *found = Some(other);
            }
        }
        Ok(ThreeRows { rows, width })
    }

    fn next_state(&self, three: &ThreeRows, column: usize) -> Value {
        let (mut is_alive, mut neighbours) = (false, 0);
        for (row, rows_down) in three.rows.into_iter().zip(-1..) {
            let Some(cells) = row.map(|row| self.machine.heap.contents(row)) else {
                continue;
            };
            for offset in -1..=1 {
                let is_live = self
                    .beside(column, offset, three.width)
                    .is_some_and(|it| cells[it].is_true());
                match (rows_down, offset) {
                    (0, 0) => is_alive = is_live,
                    _ => neighbours += u8::from(is_live),
                }
            }
        }
        let rule = self.machine.game.world.laws.rule;
        Value::Boolean(rule.apply(State::from_alive(is_alive), neighbours).lives())
    }

    fn will_live(&mut self, board: Value, row: i32, column: i32) -> Executed<Value> {
        let three = self.three_rows(board, row)?;
        self.place_of_element(three.rows[1].unwrap_or(Value::Null), column)?;
        let column = column as usize;
        for cells in three.rows.into_iter().flatten() {
            for offset in -1..=1 {
                if let Some(index) = self.beside(column, offset, three.width) {
                    self.read_one(cells, index)?;
                }
            }
        }
        self.note_computed(board, row, Some(column));
        self.note_reads_of_neighbours(&three, column..column + 1);
        Ok(self.next_state(&three, column))
    }

    fn next_row(&mut self, board: Value, row: i32) -> Executed<Value> {
        let three = self.three_rows(board, row)?;
        for cells in three.rows.into_iter().flatten() {
            self.touch_places(cells, self.machine.heap.places(cells), false);
        }
        self.note_computed(board, row, None);
        self.note_reads_of_neighbours(&three, 0..three.width);
        let states: Vec<Value> = (0..three.width)
            .map(|column| self.next_state(&three, column))
            .collect();
        self.allocate(Known::Row, states)
    }

    /// Computing a cell counts as one read for each neighbour, as a student's own loop would.
    fn note_reads_of_neighbours(&mut self, three: &ThreeRows, columns: Range<usize>) {
        let Some(own) = three.rows[1].filter(|&row| self.counts_reads_of(row)) else {
            return;
        };
        let rows = three.rows.iter().flatten().count();
        let neighbours = |column| {
            let beside = (-1..=1).filter_map(|offset| self.beside(column, offset, three.width));
            rows * beside.count() - 1
        };
        self.note_board_reads(own, columns.map(neighbours).sum());
    }

    fn note_computed(&mut self, board: Value, row: i32, column: Option<usize>) {
        if self.number.is_some() {
            self.events.push(StepEvent::Computed {
                board,
                row: row as usize,
                column,
            });
        }
    }

    /// Exchanges the rows of two boards.
    fn swap(&mut self, one: Value, other: Value) -> Executed<Value> {
        let (ones, others) = (self.read_all(one)?, self.read_all(other)?);
        if ones.len() != others.len() {
            return bad_argument("swap was given boards of different heights");
        }
        self.write_all(one, &others);
        self.write_all(other, &ones);
        Ok(Value::Null)
    }

    fn copy(&mut self, board: Value) -> Executed<Value> {
        let mut rows = self.read_all(board)?;
        for row in &mut rows {
            let cells = self.read_all(*row)?;
            *row = self.allocate(Known::Row, cells)?;
        }
        self.allocate(Known::Board, rows)
    }

    /// Returns, for each column, the number of live cells of `row` in that column and the columns beside
    /// it.
    fn counts(&mut self, row: Value) -> Executed<Value> {
        let cells = self.read_all(row)?;
        self.note_board_reads(row, cells.len());
        let around = |column| {
            let near = (-1..=1).filter_map(|offset| self.beside(column, offset, cells.len()));
            Value::Int(near.filter(|&it| cells[it].is_true()).count() as i32)
        };
        let counts: Vec<Value> = (0..cells.len()).map(around).collect();
        self.allocate(Known::Ints, counts)
    }

    /// Returns the sums of `to` and `more`, element by element.
    fn sum(&mut self, to: Value, more: Value) -> Executed<Value> {
        let (old, added) = (self.read_all(to)?, self.read_all(more)?);
        if old.len() != added.len() {
            return bad_argument("add was given arrays of different lengths");
        }
        let sums = old
            .iter()
            .zip(added)
            .map(|(a, b)| Value::Int(a.int().wrapping_add(b.int())));
        self.allocate(Known::Ints, sums.collect())
    }

    fn right_board(&mut self, generation: i32) -> Executed<Value> {
        let game = self.machine.game.clone();
        let Some(board) = usize::try_from(generation)
            .ok()
            .and_then(|it| game.boards.get(it))
        else {
            let last = game.generations();
            return bad_argument(format!(
                "there is no rightBoard({generation}): the boards are 0 to {last}"
            ));
        };
        let mut rows = Vec::new();
        for row in board.rows() {
            let cells = row.iter().map(|state| Value::Boolean(state.is_alive()));
            rows.push(self.allocate(Known::Row, cells.collect())?);
        }
        self.allocate(Known::Board, rows)
    }

    fn are_the_same(&mut self, one: Value, other: Value) -> Executed<bool> {
        let (Value::Object(_), Value::Object(_)) = (one, other) else {
            return Ok(one == other);
        };
        self.check_work()?;
        let (ones, others) = (self.read_all(one)?, self.read_all(other)?);
        let mut are_the_same = ones.len() == others.len();
        for (one, other) in ones.into_iter().zip(others) {
            are_the_same &= self.are_the_same(one, other)?;
        }
        Ok(are_the_same)
    }

    fn differences(&mut self, one: Value, other: Value) -> Executed<Value> {
        let mut count = 0;
        for (index, row) in self.read_all(one)?.into_iter().enumerate() {
            self.check_work()?;
            let other_row = self.read_one(other, index)?;
            for (column, cell) in self.read_all(row)?.into_iter().enumerate() {
                count += i32::from(cell != self.read_one(other_row, column)?);
            }
        }
        Ok(Value::Int(count))
    }
}
