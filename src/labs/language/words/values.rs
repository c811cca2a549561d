//! Values as text.

use super::Narrator;
use crate::labs::language::class::Known;
use crate::labs::language::machine::{Lock, text_in};
use crate::labs::language::value::{STATICS, Value};
use crate::life::{Grid, Position, Size, State};
use crate::words::{as_text, clipped};

const LONGEST_VALUE: usize = 60;
const MOST_ELEMENTS: usize = 30;

pub(crate) enum Shown {
    Text(String),
    Board(Grid),
    /// An array of arrays, or of objects: a line for each element.
    Lines(Vec<String>),
}

impl Narrator<'_> {
    /// Returns the names and values of the variables that can change, or that hold an object which can
    /// change: the static fields, the objects of `main`, and the fields of those objects.
    pub fn variables(&self) -> Vec<(String, Shown)> {
        let changing = |object| {
            self.fields_of(object)
                .filter(|(field, _)| !field.is_constant)
        };
        let statics = Vec::from_iter(changing(STATICS).map(|(field, value)| (&*field.name, value)));
        let of_main = self
            .objects_of_main()
            .filter(|(_, object)| statics.iter().all(|(_, it)| it != object));
        let mut shown = Vec::new();
        for (name, value) in statics.iter().copied().chain(of_main) {
            let class = self
                .class_of(value)
                .filter(|class| !class.is_of_the_library && class.shown.is_none());
            if class.is_some() && self.object_name(value) == name {
                let is_new = |it: Value| {
                    self.class_of(it).is_none()
                        || self.object_name(it).starts_with(&format!("{name}."))
                };
                shown.extend(
                    changing(value)
                        .filter(|&(_, it)| is_new(it))
                        .map(|(field, it)| (format!("{name}.{}", field.name), self.show(it))),
                );
            } else if !self.machine.is_a(value, Known::Thread) || !self.program.is_whole_file() {
                shown.push((name.to_owned(), self.show(value)));
            }
        }
        shown
    }

    /// Returns the numbers and booleans in the static field called `name`, which holds an array or an
    /// array of arrays.
    pub fn all_in_field(&self, name: &str) -> Vec<Value> {
        let array = self
            .fields_of(STATICS)
            .find(|(field, _)| field.name == name);
        let mut values = Vec::new();
        for &element in self
            .heap
            .contents(array.map_or(Value::Null, |(_, value)| value))
        {
            match element {
                Value::Object(_) => values.extend(self.heap.contents(element)),
                _ => values.push(element),
            }
        }
        values
    }

    pub fn show(&self, value: Value) -> Shown {
        let elements = self.heap.contents(value);
        if !self.is_an_array(value) || elements.iter().all(|it| it.primitive().is_some()) {
            return Shown::Text(self.text_of(value));
        }
        let lines = || {
            Shown::Lines(
                elements
                    .iter()
                    .take(MOST_ELEMENTS)
                    .map(|&it| self.text_of(it))
                    .collect(),
            )
        };
        self.board(value).map_or_else(lines, Shown::Board)
    }

    /// Returns `value` as a `Grid`, or `None` if the value is not a board of the game's size.
    pub fn board(&self, value: Value) -> Option<Grid> {
        let size @ Size { width, height } = self.machine.game().size();
        let rows = self.heap.contents(value);
        let is_row =
            |&row| self.machine.is_a(row, Known::Row) && self.heap.contents(row).len() == width;
        let state_at =
            |at: Position| State::from_alive(self.heap.contents(rows[at.row])[at.column].is_true());
        (rows.len() == height && rows.iter().all(is_row)).then(|| Grid::from_fn(size, state_at))
    }

    /// Returns any value as one line of text.
    pub(super) fn text_of(&self, value: Value) -> String {
        let elements = self.heap.contents(value);
        let text = match (self.class_of(value), elements.first()) {
            (Some(class), first) if class.element.is_some() => match first {
                Some(Value::Boolean(_)) => elements
                    .iter()
                    .map(|cell| if cell.is_true() { 'X' } else { '.' })
                    .collect(),
                Some(Value::Object(_) | Value::Null) => format!("an array of {}", elements.len()),
                _ => self.list_text(elements),
            },
            (Some(class), _) if class.shown.is_some() => self.fill_in(
                class.shown.as_deref().unwrap_or_default(),
                value,
                Value::Null,
            ),
            (Some(class), None) if class.is_of_the_library && class.name == "Object" => {
                self.holders_in_words(Lock::monitor(value))
            }
            _ => self
                .short_text(value)
                .unwrap_or_else(|| self.object_name(value)),
        };
        clipped(&text, LONGEST_VALUE)
    }

    /// Returns a value that holds no other value as text, or `None` for any other value.
    pub(super) fn short_text(&self, value: Value) -> Option<String> {
        let is_a = |class| self.machine.is_a(value, class);
        Some(match value {
            Value::Class(class) => format!("{}.class", self.program.class(class).name),
            _ if is_a(Known::String) => format!("\"{}\"", as_text(&text_in(self.machine, value))),
            _ if is_a(Known::Character) => format!("'{}'", as_text(&text_in(self.machine, value))),
            _ if is_a(Known::Cell) => self.fill_in("r{row}c{column}", value, Value::Null),
            _ if is_a(Known::Enum) => text_in(self.machine, self.heap.contents(value)[0]),
            _ if is_a(Known::Throwable) => self.class_of(value)?.name.clone(),
            Value::Object(_) if !is_a(Known::Integer) && !is_a(Known::Long) => return None,
            _ => text_in(self.machine, value),
        })
    }

    /// Returns a value inside another value. An object is only named, since it may hold itself.
    fn inner_text(&self, value: Value) -> String {
        self.short_text(value)
            .unwrap_or_else(|| self.object_name(value))
    }

    /// Returns a list as text, such as `[1, 2]`.
    fn list_text(&self, values: &[Value]) -> String {
        let texts = values
            .iter()
            .take(MOST_ELEMENTS)
            .map(|&it| self.inner_text(it));
        format!("[{}]", Vec::from_iter(texts).join(", "))
    }

    fn holders_in_words(&self, lock: Lock) -> String {
        let names = Vec::from_iter(
            self.machine
                .holders_of(lock)
                .map(|it| self.name_or_setup(it)),
        );
        if names.is_empty() {
            "free".to_owned()
        } else {
            format!("held by {}", names.join(" and "))
        }
    }

    /// Fills in one of the library's patterns about `object`. `Primitives.java` explains the patterns.
    pub(super) fn fill_in(&self, pattern: &str, object: Value, it: Value) -> String {
        let field = |name: &str| {
            let index = self
                .class_of(object)?
                .fields
                .iter()
                .position(|field| field.name == name)?;
            Some(self.heap.contents(object)[index])
        };
        let (mut text, mut last) = (String::new(), String::new());
        for (place, part) in pattern.split(['{', '}']).enumerate() {
            if place % 2 == 0 {
                text += part;
                continue;
            }
            last = match (part, field(part)) {
                ("s", _) => if last == "1" { "" } else { "s" }.to_owned(),
                ("this", _) => self.object_name(object),
                ("now", _) => self.text_of(object),
                ("it", _) => self.inner_text(it),
                ("holder", _) => self.holders_in_words(Lock::explicit(object)),
                ("parked", _) => self.machine.parked_at(object).len().to_string(),
                ("items", Some(items)) => self.list_text(
                    &self.heap.contents(items)[..field("size").map_or(0, Value::int) as usize],
                ),
                (_, value) => self.inner_text(value.unwrap_or(Value::Null)),
            };
            text += &last;
        }
        text
    }
}
