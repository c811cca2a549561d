//! The names of objects and places, and their values as text.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::Machine;
use super::heap::{THIS, place_of_field};
use super::locks::Lock;
use super::thread::Thread;
use crate::labs::language::code::{Shape, Value};
use crate::labs::language::library::LockKind;
use crate::labs::language::types::Class;
use crate::life::{Grid, Size, State};
use crate::words::{clipped, plural};

const LONGEST_VALUE: usize = 60;
const MOST_ELEMENTS: usize = 30;

pub(crate) enum Shown {
    Text(String),
    Board(Grid),
    /// An array of arrays, or of locks: a line for each element.
    Lines(Vec<String>),
}

impl Machine {
    /// Returns the names and values of the fields that can change, or that hold an object which can
    /// change.
    pub fn fields(&self) -> Vec<(&str, Shown)> {
        let mut shown = Vec::new();
        for (number, field) in self.program.fields.iter().enumerate() {
            let is_constant = field.is_final && !field.value_type.is_reference();
            if !is_constant && (field.built_in.is_none() || field.name != "cells") {
                shown.push((
                    field.name.as_str(),
                    self.show(self.heap[place_of_field(number)]),
                ));
            }
        }
        shown
    }

    /// Returns the locals of every call that the thread is inside, the innermost call first.
    pub(super) fn locals_of<'a>(
        &'a self,
        thread: &'a Thread,
    ) -> impl Iterator<Item = (&'a str, Value)> {
        let frames = [&thread.frame]
            .into_iter()
            .chain(thread.callers.iter().rev());
        frames.flat_map(move |frame| {
            let in_scope = self
                .program
                .locals
                .iter()
                .filter(move |local| local.code.contains(&frame.next));
            in_scope.filter_map(move |local| {
                Some((
                    local.name.as_str(),
                    *thread.stack.get(frame.base + local.slot)?,
                ))
            })
        })
    }

    /// Returns the first wanted object with its shortest name, such as `locks[2]`. A field's name is
    /// preferred to a local's name.
    fn find(&self, is_wanted: impl Fn(Value) -> bool) -> Option<(String, Value)> {
        let fields = self.program.fields.iter().map(|field| field.name.as_str());
        let fields = fields.zip(self.heap.contents(THIS).iter().copied());
        let locals = self
            .threads
            .iter()
            .flat_map(|thread| self.locals_of(thread));
        self.find_from(fields, &is_wanted)
            .or_else(|| self.find_from(locals, &is_wanted))
    }

    fn find_from<'a>(
        &self,
        roots: impl Iterator<Item = (&'a str, Value)>,
        is_wanted: impl Fn(Value) -> bool,
    ) -> Option<(String, Value)> {
        let mut waiting: VecDeque<_> = roots
            .map(|(name, value)| (name.to_owned(), value))
            .collect();
        let mut seen = HashSet::new();
        while let Some((name, value)) = waiting.pop_front() {
            if is_wanted(value) {
                return Some((name, value));
            }
            if self.heap.shape(value) == Some(Shape::Array)
                && seen.insert(value)
                && name.len() < LONGEST_VALUE
            {
                let elements = self.heap.contents(value).iter().enumerate();
                let objects = elements.filter(|(_, it)| matches!(it, Value::Object(_)));
                waiting
                    .extend(objects.map(|(index, &object)| (format!("{name}[{index}]"), object)));
            }
        }
        None
    }

    pub(super) fn name_of(&self, object: Value) -> Option<String> {
        match object {
            THIS => Some("this".to_owned()),
            Value::Thread(number) => Some(self.thread_name(number as usize).to_owned()),
            _ => self.find(|value| value == object).map(|(name, _)| name),
        }
    }

    /// Returns the name of `object`. An object that no variable holds is named by its class.
    pub(super) fn object_name(&self, object: Value) -> String {
        self.name_of(object)
            .unwrap_or_else(|| match self.heap.shape(object) {
                Some(Shape::Instance(class)) => format!("an unnamed {class}"),
                _ => "an array".to_owned(),
            })
    }

    pub(super) fn lock_name(&self, lock: Lock) -> String {
        match lock.kind {
            LockKind::Monitor if lock.object == THIS => "the monitor".to_owned(),
            LockKind::Monitor => format!("the monitor of {}", self.object_name(lock.object)),
            LockKind::Explicit => self.object_name(lock.object),
        }
    }

    /// Returns the name of a place in memory, such as `population` or `next[1][2]`.
    pub fn name_of_place(&self, place: usize) -> String {
        if let Some(field) = self.program.fields.get(place - place_of_field(0)) {
            return field.name.clone();
        }
        let Some((name, object)) = self.find(|value| self.heap.places(value).contains(&place))
        else {
            return "an array".to_owned();
        };
        match self.heap.shape(object) {
            Some(Shape::Array) => format!("{name}[{}]", place - self.heap.places(object).start),
            Some(Shape::Instance(Class::Cell)) => format!("{name}.thread"),
            _ => name,
        }
    }

    /// Returns the numbers and booleans in the field called `name`, which holds an array or an array of
    /// arrays.
    pub fn all_in_field(&self, name: &str) -> Vec<Value> {
        let mut fields = self.program.fields.iter();
        let number = fields.position(|field| field.name == name);
        let array = number.map_or(Value::Null, |it| self.heap[place_of_field(it)]);
        let mut values = Vec::new();
        for &element in self.heap.contents(array) {
            match element {
                Value::Object(_) => values.extend(self.heap.contents(element)),
                _ => values.push(element),
            }
        }
        values
    }

    /// Returns the places of one row of a board: the board's element that holds the row, and the row's
    /// cells.
    pub fn places_of_row(&self, board: Value, row: usize) -> [Range<usize>; 2] {
        let element = self.heap.places(board).start + row;
        [element..element + 1, self.heap.places(self.heap[element])]
    }

    /// Returns `value` as text, or `None` if the value is too long to be part of a thread's name.
    pub(super) fn short_text(&self, value: Value) -> Option<String> {
        match (value, self.heap.shape(value)) {
            (Value::Int(number), _) => Some(number.to_string()),
            (Value::Boolean(is_true), _) => Some(is_true.to_string()),
            (_, Some(Shape::Instance(Class::Cell))) => {
                let cell = self.heap.contents(value);
                Some(format!("r{}c{}", cell[0].int(), cell[1].int()))
            }
            _ => None,
        }
    }

    /// Returns a text, a number or a boolean as `print` would write it.
    pub(super) fn as_printed(&self, value: Value) -> String {
        let mut text = String::new();
        let mut parts = vec![value];
        while let Some(part) = parts.pop() {
            match part {
                Value::Text(number) => text += &self.program.texts[number as usize],
                Value::Object(_) => parts.extend(self.heap.contents(part).iter().rev()),
                _ => text.extend(self.short_text(part)),
            }
        }
        text
    }

    /// Returns a row as text, such as `.X.`.
    pub(super) fn row_text(&self, row: Value) -> String {
        let cells = self.heap.contents(row).iter();
        cells
            .map(|cell| if cell.is_true() { 'X' } else { '.' })
            .collect()
    }

    /// Returns a list as text, such as `[1, 2]`.
    pub(super) fn list_text(&self, values: &[Value]) -> String {
        let text = |&value| self.short_text(value).unwrap_or("?".to_owned());
        format!(
            "[{}]",
            values.iter().map(text).collect::<Vec<_>>().join(", ")
        )
    }

    pub fn show(&self, value: Value) -> Shown {
        let elements = self.heap.contents(value);
        let is_array = self.heap.shape(value) == Some(Shape::Array);
        if !is_array
            || elements
                .iter()
                .all(|it| matches!(it, Value::Int(_) | Value::Boolean(_)))
        {
            return Shown::Text(self.text_of(value));
        }
        self.board(value).map(Shown::Board).unwrap_or_else(|| {
            Shown::Lines(
                elements
                    .iter()
                    .take(MOST_ELEMENTS)
                    .map(|&it| self.text_of(it))
                    .collect(),
            )
        })
    }

    /// Returns `value` as a `Grid`, or `None` if the value is not a board of the game's size.
    pub fn board(&self, value: Value) -> Option<Grid> {
        let size @ Size { width, height } = self.game.size();
        let rows = self.heap.contents(value);
        let is_row = |&row| matches!(self.heap.contents(row), cells @ [Value::Boolean(_), ..] if cells.len() == width);
        (rows.len() == height && rows.iter().all(is_row)).then(|| {
            Grid::from_fn(size, |at| {
                State::from_alive(self.heap.contents(rows[at.row])[at.column].is_true())
            })
        })
    }

    /// Returns any value as one line of text.
    pub(super) fn text_of(&self, value: Value) -> String {
        let elements = self.heap.contents(value);
        let text = match (value, self.heap.shape(value)) {
            (Value::Thread(number), _) => self.thread_name(number as usize).to_owned(),
            (_, Some(Shape::Instance(class))) => self.instance_text(value, class),
            (_, Some(Shape::Array)) => match elements.first() {
                Some(Value::Boolean(_)) => self.row_text(value),
                None | Some(Value::Int(_)) => {
                    self.list_text(&elements[..elements.len().min(MOST_ELEMENTS)])
                }
                Some(_) => format!("an array of {}", elements.len()),
            },
            (Value::Null, _) => "null".to_owned(),
            _ => self.as_printed(value),
        };
        clipped(&text, LONGEST_VALUE)
    }

    fn instance_text(&self, object: Value, class: Class) -> String {
        let holder = |kind| match self.hold_on(Lock { object, kind }) {
            Some(hold) => format!("held by {}", self.name_or_setup(hold.thread)),
            None => "free".to_owned(),
        };
        let number = || self.heap.number_in(object);
        match class {
            Class::Object | Class::Thread => holder(LockKind::Monitor),
            Class::ReentrantLock => holder(LockKind::Explicit),
            Class::Cell => self.short_text(object).unwrap_or_default(),
            Class::Condition => "a Condition".to_owned(),
            Class::Semaphore if number() < 0 => format!("{} permits", number()),
            Class::Semaphore => plural(number() as u64, "permit"),
            Class::CyclicBarrier => {
                format!("{} of {} there", self.waiting_at(object).len(), number())
            }
            Class::CountDownLatch | Class::AtomicInteger => number().to_string(),
            Class::ArrayBlockingQueue => self.list_text(self.heap.items_in(object)),
        }
    }
}
