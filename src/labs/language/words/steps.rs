//! Steps in words. Each phrase follows a thread's name.

use super::Narrator;
use crate::labs::language::machine::{Access, Lock, StepEvent, ThreadStep};
use crate::labs::language::primitives::{LifeFunction, LockKind, Operation};
use crate::labs::language::value::Value;
use crate::words::{as_text, clipped};

const MOST_PHRASES: usize = 3;

impl Narrator<'_> {
    /// Describes a step. The machine must be as it is just after that step.
    pub fn describe_step(&self, step: &ThreadStep) -> String {
        let failure = self
            .machine
            .failure()
            .filter(|it| it.thread == Some(step.thread));
        let thrown = failure.and_then(|it| self.class_thrown(&it.cause));
        let mut phrases: Vec<String> = Vec::new();
        for event in &step.events {
            let phrase = match *event {
                StepEvent::Access(ref access) if step.call().is_none() => {
                    self.access_in_words(access, step)
                }
                StepEvent::UsedPlain {
                    object,
                    is_write: true,
                } if thrown.is_none() => Some(format!(
                    "changes {} to {}",
                    self.object_name(object),
                    self.text_of(object)
                )),
                StepEvent::Slept {
                    thread,
                    milliseconds,
                    ..
                } if thread == step.thread => Some(match self.program.has_random_sleeps() {
                    true => "then sleeps".to_owned(),
                    false => format!("then sleeps {milliseconds} ms"),
                }),
                _ => self.event_in_words(event),
            };
            phrases.extend(phrase.filter(|phrase| !phrases.contains(phrase)));
        }
        phrases.extend(thrown.map(|class| format!("throws {class}")));
        phrases.extend(self.failure_of_a_new_thread(step));
        if phrases.len() > MOST_PHRASES {
            // Keep the last phrase, which is usually the write and so matters most.
            phrases.splice(MOST_PHRASES - 1..phrases.len() - 1, ["…".to_owned()]);
        }
        match step.call() {
            _ if !phrases.is_empty() => phrases.join(", "),
            _ if self.machine.failure().is_some() => "fails".to_owned(),
            Some((_, object)) if object != Value::Null => {
                format!("uses {}", self.object_name(object))
            }
            _ if step.finishes_a_turn() => "goes round its loop".to_owned(),
            _ if step.accesses().next().is_none() => "goes on".to_owned(),
            _ => "reads an array".to_owned(),
        }
    }

    /// A thread runs up to its first step when it is started, so it can throw in another thread's step.
    fn failure_of_a_new_thread(&self, step: &ThreadStep) -> Option<String> {
        let failure = self.machine.failure()?;
        let thread = failure.thread?;
        let starts_it =
            |event: &StepEvent| matches!(*event, StepEvent::Started(it) if it == thread);
        let class = self.class_thrown(&failure.cause)?;
        step.events
            .iter()
            .any(starts_it)
            .then(|| format!("which throws {class}"))
    }

    fn access_in_words(&self, access: &Access, step: &ThreadStep) -> Option<String> {
        let value = access.value?;
        let is_a_lookup =
            self.short_text(value).is_none() && !access.is_write && step.events.len() > 1;
        if is_a_lookup {
            return None;
        }
        let (name, value) = (self.name_of_place(access.places.start), self.text_of(value));
        Some(match access.is_write {
            true if name == value => format!("puts a new object in {name}"),
            true => format!("writes {name} = {value}"),
            false if name == value => format!("reads {name}"),
            false => format!("reads {name}: {value}"),
        })
    }

    fn event_in_words(&self, event: &StepEvent) -> Option<String> {
        Some(match *event {
            StepEvent::Synchronised {
                operation,
                object,
                result,
            } => self.call_in_words(operation, object, result)?,
            StepEvent::Told { words, on, it } => self.fill_in(
                &String::from_utf16_lossy(&self.program.texts[words as usize]),
                on,
                it,
            ),
            StepEvent::UsedPlain { object, .. } => format!(
                "reads {}: {}",
                self.object_name(object),
                self.text_of(object)
            ),
            StepEvent::Resumed {
                is_spurious: true, ..
            } => "wakes, though no one notified it".to_owned(),
            StepEvent::Resumed { lock, .. } => {
                format!("wakes, and takes {} again", self.lock_name(lock))
            }
            StepEvent::TimedOut => "runs out of time".to_owned(),
            StepEvent::WasInterrupted => "is interrupted".to_owned(),
            StepEvent::SawInterrupt => {
                "sees its interrupt, and waits to get its lock back".to_owned()
            }
            StepEvent::MissedInterrupt => "misses its interrupt".to_owned(),
            StepEvent::Started(thread) => format!("starts {}", self.machine.thread_name(thread)),
            StepEvent::BeganSetUp(class) => format!(
                "begins the static initialisers of {}",
                self.program.class(class).name
            ),
            StepEvent::Called { function, result } => match function {
                LifeFunction::Swap => "swaps the boards".to_owned(),
                LifeFunction::Sum => "reads the arrays for add".to_owned(),
                LifeFunction::StoreSum => "writes the sums".to_owned(),
                _ => format!(
                    "gets {} from {}",
                    self.text_of(result),
                    <&str>::from(function)
                ),
            },
            StepEvent::Printed(ref part) => {
                let lines = Vec::from_iter(self.machine.printed()[part.clone()].lines());
                format!("prints {}", clipped(&as_text(&lines.join(" ")), 30))
            }
            _ => return None,
        })
    }

    /// Returns `None` for a step that the library describes.
    fn call_in_words(&self, operation: Operation, object: Value, result: Value) -> Option<String> {
        let name = || self.object_name(object);
        let lock = |kind| self.lock_name(Lock { object, kind });
        Some(match (operation, result) {
            (Operation::Step | Operation::Draw | Operation::WaitUntil(_), _)
            | (Operation::Join, Value::Boolean(false)) => return None,
            (Operation::Lock(kind), _) => format!("takes {}", lock(kind)),
            (Operation::Unlock(kind), _) => format!("gives up {}", lock(kind)),
            (Operation::TryLock, Value::Boolean(true)) => format!("takes {}", name()),
            (Operation::TryLock, _) => format!("finds {} taken", name()),
            (Operation::Wait(LockKind::Monitor), _) => {
                format!("gives up {}, and waits", lock(LockKind::Monitor))
            }
            (Operation::Wait(_), _) => format!("waits on {}", name()),
            (Operation::Notify(LockKind::Explicit), Value::Int(thread)) => {
                format!(
                    "signals {} on {}",
                    self.machine.thread_name(thread as usize),
                    name()
                )
            }
            (Operation::Notify(LockKind::Explicit), _) => {
                format!("signals {}, but no one is waiting", name())
            }
            (Operation::Notify(_) | Operation::NotifyAll(_), Value::Int(0)) => {
                "notifies, but no one is waiting".to_owned()
            }
            (Operation::Notify(_) | Operation::NotifyAll(_), Value::Int(1)) => {
                "notifies the one thread that waits".to_owned()
            }
            (Operation::Notify(_), _) => format!("notifies one of {} threads", result.int()),
            (Operation::NotifyAll(_), _) => format!("notifies {} threads", result.int()),
            (Operation::Join, _) => format!("joins {}", name()),
        })
    }
}
