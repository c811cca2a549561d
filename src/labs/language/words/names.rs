//! The names of objects and places, as a student would write them.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::Narrator;
use crate::labs::language::class::{Field, Known};
use crate::labs::language::machine::{Lock, Thread};
use crate::labs::language::value::{STATICS, Value};
use crate::labs::schedule::System;

const LONGEST_NAME: usize = 60;
const MOST_DOTS: usize = 3;

impl<'a> Narrator<'a> {
    /// Returns the fields of `object` that the program can name, with their values.
    pub(super) fn fields_of(
        &self,
        object: Value,
    ) -> impl Iterator<Item = (&'a Field, Value)> + use<'a> {
        let fields = self
            .class_of(object)
            .into_iter()
            .flat_map(|class| &class.fields);
        fields
            .zip(self.heap.contents(object).iter().copied())
            .filter(|(field, _)| field.is_visible)
    }

    pub fn is_a_volatile_field(&self, name: &str) -> bool {
        let mut fields = self.program.classes.iter().flat_map(|class| &class.fields);
        fields.any(|field| field.is_volatile && field.is_visible && field.name == name)
    }

    /// Returns the objects that a variable of `main` was the first to hold, with that variable's name.
    pub(super) fn objects_of_main(&self) -> impl Iterator<Item = (&'a str, Value)> {
        self.heap.objects().filter_map(|object| {
            let number = usize::from(self.heap.header(object)?.variable).checked_sub(1)?;
            Some((&*self.program.variable_names[number], object))
        })
    }

    /// Returns the locals of every call that the thread is inside, the innermost call first.
    pub(super) fn locals_of(
        &self,
        thread: &'a Thread,
    ) -> impl Iterator<Item = (&'a str, Value)> + use<'a> {
        let locals = &self.program.locals;
        thread
            .frames()
            .zip(thread.positions())
            .flat_map(move |(frame, position)| {
                let in_scope = locals
                    .iter()
                    .filter(move |local| local.code.contains(&position));
                in_scope.filter_map(move |local| {
                    Some((&*local.name, *thread.stack.get(frame.base + local.slot)?))
                })
            })
    }

    /// Returns the shortest name of `wanted`, such as `locks[2]`, that begins with one of the `roots`.
    fn name_from(
        &self,
        roots: impl Iterator<Item = (&'a str, Value)>,
        wanted: Value,
    ) -> Option<String> {
        let mut waiting = VecDeque::from_iter(roots.map(|(name, value)| (name.to_owned(), value)));
        let mut seen = HashSet::new();
        while let Some((name, value)) = waiting.pop_front() {
            if value == wanted {
                return Some(name);
            }
            if self.is_an_array(value) && seen.insert(value) && name.len() < LONGEST_NAME {
                let elements = self.heap.contents(value).iter().enumerate();
                let objects = elements.filter(|(_, it)| matches!(it, Value::Object(_)));
                waiting
                    .extend(objects.map(|(index, &object)| (format!("{name}[{index}]"), object)));
            }
        }
        None
    }

    /// Returns each way in which an object holds another, as the holder, words such as `.loaves`, and
    /// the held object.
    fn references(&self) -> Vec<(Value, String, Value)> {
        let mut found = Vec::new();
        for holder in self.heap.objects() {
            let Some(class) = self.class_of(holder) else {
                continue;
            };
            for (index, &held) in self.heap.contents(holder).iter().enumerate() {
                let words = match class.fields.get(index) {
                    _ if !matches!(held, Value::Object(_)) => continue,
                    // A collection keeps its items in an array of Object, which has no name.
                    None if class.name != "Object[]" => format!("[{index}]"),
                    Some(field) if field.is_visible => format!(".{}", field.name),
                    Some(field) if ["readLock", "writeLock"].contains(&&*field.name) => {
                        format!(".{}()", field.name)
                    }
                    _ => continue,
                };
                found.push((holder, words, held));
            }
        }
        found
    }

    /// Returns a name such as `shelf.loaves` if one object holds `wanted`, or `loaves` if several objects
    /// hold `wanted` in a field called `loaves`, and no field of that name holds anything else.
    fn name_from_holders(&self, wanted: Value, dots: usize) -> Option<String> {
        let references = self.references();
        let mut holders = references.iter().filter(|(.., held)| *held == wanted);
        let (holder, words, _) = holders.next()?;
        if holders.next().is_none() || self.is_an_array(wanted) || words.ends_with("()") {
            return Some(self.name_within(*holder, dots.checked_sub(1)?)? + words);
        }
        let is_the_one_name = references
            .iter()
            .all(|(_, other, held)| (other == words) == (*held == wanted));
        words
            .strip_prefix('.')
            .filter(|_| is_the_one_name)
            .map(str::to_owned)
    }

    /// Returns the name of a local that holds `wanted`. In an ordinary source file, one local often holds
    /// a different object in each thread. Such a local is not used as a name.
    fn name_from_locals(&self, wanted: Value) -> Option<String> {
        let locals =
            || (0..self.machine.actors()).flat_map(|it| self.locals_of(self.machine.thread(it)));
        let name = self.name_from(locals(), wanted)?;
        let is_shared = locals().any(|(other, value)| other == name && value != wanted);
        (!is_shared || !self.program.is_whole_file()).then_some(name)
    }

    /// Returns the name of `object`, with at most `dots` dots. Returns `None` only for an array with no name.
    fn name_within(&self, object: Value, dots: usize) -> Option<String> {
        let is_a_thread = self.machine.is_a(object, Known::Thread);
        if let Some(number) = self
            .machine
            .number_of_thread(object)
            .filter(|_| is_a_thread)
        {
            return Some(self.machine.thread_name(number).to_owned());
        } else if object == STATICS {
            return Some("this".to_owned());
        } else if self.machine.is_a(object, Known::PrintStream) {
            let is_output = self.heap.contents(object)[0].is_true();
            return Some(
                if is_output {
                    "System.out"
                } else {
                    "System.err"
                }
                .to_owned(),
            );
        }
        let Some(class) = self.class_of(object) else {
            return self.short_text(object);
        };
        let statics = self
            .fields_of(STATICS)
            .map(|(field, value)| (&*field.name, value));
        let mut name = self.name_from(statics.chain(self.objects_of_main()), object);
        name = name.or_else(|| self.name_from_holders(object, dots));
        // A local's name comes and goes, so it is used only where the name of the class says little.
        if class.is_of_the_library {
            name = name.or_else(|| self.name_from_locals(object));
        }
        name.or_else(|| {
            let older = self.heap.objects().take_while(|&it| it != object);
            let alike = older.filter(|&it| {
                self.class_of(it)
                    .is_some_and(|other| other.name == class.name)
            });
            class
                .element
                .is_none()
                .then(|| format!("{}#{}", class.name, 1 + alike.count()))
        })
    }

    /// Returns the name of `object`. An object with no one name is numbered within its class, as in `Purse#2`.
    pub fn object_name(&self, object: Value) -> String {
        self.name_within(object, MOST_DOTS)
            .unwrap_or("an array".to_owned())
    }

    pub(super) fn lock_name(&self, lock: Lock) -> String {
        match lock.is_a_monitor() {
            true if lock.object == STATICS => "the monitor".to_owned(),
            true => format!("the monitor of {}", self.object_name(lock.object)),
            false => self.object_name(lock.object),
        }
    }

    /// Returns the name of a place in memory, such as `population`, `next[1][2]` or `shelf.loaves`.
    pub fn name_of_place(&self, place: usize) -> String {
        let object = self
            .heap
            .objects()
            .find(|&it| self.heap.places(it).contains(&place))
            .unwrap_or(Value::Null);
        let index = place - self.heap.places(object).start;
        let Some(name) = self
            .name_within(object, MOST_DOTS)
            .filter(|_| object != Value::Null)
        else {
            return "an array".to_owned();
        };
        match self
            .class_of(object)
            .and_then(|class| class.fields.get(index))
        {
            Some(field) if object == STATICS => field.name.clone(),
            Some(field) if field.is_visible => format!("{name}.{}", field.name),
            Some(_) => name,
            None => format!("{name}[{index}]"),
        }
    }

    /// Returns the places of one row of a board: the board's element that holds the row, and the row's
    /// cells.
    pub fn places_of_row(&self, board: Value, row: usize) -> [Range<usize>; 2] {
        let element = self.heap.places(board).start + row;
        [element..element + 1, self.heap.places(self.heap[element])]
    }
}
