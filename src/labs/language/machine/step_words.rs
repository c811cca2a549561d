//! Steps in words. Each phrase follows a thread's name.

use super::Machine;
use super::locks::Lock;
use super::step::{Access, StepEvent, ThreadStep};
use crate::labs::language::code::Value;
use crate::labs::language::library::{LifeFunction, LockKind, Operation};
use crate::words::{as_text, clipped};

const MOST_PHRASES: usize = 3;

impl Machine {
    /// Describes a step. Call this on the machine as it is just after that step.
    pub fn describe_step(&self, step: &ThreadStep) -> String {
        let is_a_call = step
            .events
            .iter()
            .any(|event| matches!(event, StepEvent::Library { .. }));
        let mut phrases: Vec<String> = Vec::new();
        for event in &step.events {
            let phrase = match event {
                StepEvent::Access(access) if !is_a_call => self.access_in_words(access, step),
                _ => self.event_in_words(event),
            };
            phrases.extend(phrase.filter(|phrase| !phrases.contains(phrase)));
        }
        if phrases.len() > MOST_PHRASES {
            // Keep the last phrase, which is usually the write and so matters most.
            phrases.splice(MOST_PHRASES - 1..phrases.len() - 1, ["…".to_owned()]);
        }
        match phrases.is_empty() {
            true if self.failure.is_some() => "fails".to_owned(),
            true if step.finishes_a_turn() => "goes round its loop".to_owned(),
            true => "reads an array".to_owned(),
            false => phrases.join(", "),
        }
    }

    fn access_in_words(&self, access: &Access, step: &ThreadStep) -> Option<String> {
        let value = access.value?;
        let is_a_lookup =
            matches!(value, Value::Object(_)) && !access.is_write && step.events.len() > 1;
        if is_a_lookup {
            return None;
        }
        let (name, value) = (self.name_of_place(access.places.start), self.text_of(value));
        Some(match access.is_write {
            true => format!("writes {name} = {value}"),
            false => format!("reads {name}: {value}"),
        })
    }

    fn event_in_words(&self, event: &StepEvent) -> Option<String> {
        Some(match *event {
            StepEvent::Library {
                operation,
                object,
                argument,
                result,
            } => self.call_in_words(operation, object, argument, result),
            StepEvent::Resumed {
                is_spurious: true, ..
            } => "wakes, though no one notified it".to_owned(),
            StepEvent::Resumed { object, kind, .. } => format!(
                "wakes, and takes {} again",
                self.lock_name(Lock { object, kind })
            ),
            StepEvent::Started(thread) => format!("starts {}", self.thread_name(thread)),
            StepEvent::Called {
                function: LifeFunction::Swap,
                ..
            } => "swaps the boards".to_owned(),
            StepEvent::Called {
                function: LifeFunction::Sum,
                ..
            } => "reads the arrays for add".to_owned(),
            StepEvent::Called {
                function: LifeFunction::StoreSum,
                ..
            } => "writes the sums".to_owned(),
            StepEvent::Called { function, result } => {
                format!("gets {} from {}", self.text_of(result), function.name())
            }
            StepEvent::Printed(ref part) => {
                let lines: Vec<&str> = self.printed[part.clone()].lines().collect();
                format!("prints {}", clipped(&as_text(&lines.join(" ")), 30))
            }
            _ => return None,
        })
    }

    fn call_in_words(
        &self,
        operation: Operation,
        object: Value,
        argument: Value,
        result: Value,
    ) -> String {
        let name = self.object_name(object);
        let lock = |kind| self.lock_name(Lock { object, kind });
        let (given, got, now) = (
            self.text_of(argument),
            self.text_of(result),
            self.text_of(object),
        );
        match (operation, result) {
            (Operation::Lock(kind), _) => format!("takes {}", lock(kind)),
            (Operation::Unlock(kind), _) => format!("gives up {}", lock(kind)),
            (Operation::TryLock, Value::Boolean(true)) => format!("takes {name}"),
            (Operation::TryLock, _) => format!("finds {name} taken"),
            (Operation::Wait(LockKind::Monitor), _) => {
                format!("gives up {}, and waits", lock(LockKind::Monitor))
            }
            (Operation::Wait(_), _) => format!("waits on {name}"),
            (Operation::Notify(_), Value::Thread(_)) => format!("signals {got} on {name}"),
            (Operation::Notify(_), Value::Null) => format!("signals {name}, but no one is waiting"),
            (Operation::Notify(_) | Operation::NotifyAll(_), Value::Int(0)) => {
                "notifies, but no one is waiting".to_owned()
            }
            (Operation::Notify(_) | Operation::NotifyAll(_), Value::Int(1)) => {
                "notifies the one thread that waits".to_owned()
            }
            (Operation::Notify(_), _) => format!("notifies one of {got} threads"),
            (Operation::NotifyAll(_), _) => format!("notifies {got} threads"),
            (Operation::NewCondition, _) => format!("makes a condition of {name}"),
            (Operation::Join, _) => format!("joins {name}"),
            (Operation::Acquire, _) => format!("acquires {name}, leaving {now}"),
            (Operation::Release, _) => format!("releases {name}, making {now}"),
            (Operation::AwaitBarrier, Value::Int(0)) => format!("opens {name}"),
            (Operation::AwaitBarrier, _) => format!("waits at {name}"),
            (Operation::CountDown, _) => format!("counts {name} down to {now}"),
            (Operation::AwaitLatch, _) => format!("passes {name}"),
            (Operation::Get, _) => format!("gets {name}: {got}"),
            (Operation::CompareAndSet, Value::Boolean(false)) => {
                format!("finds {name} is {now}, and not {given}")
            }
            (Operation::Set | Operation::AddAndGet | Operation::CompareAndSet, _) => {
                format!("sets {name} to {now}")
            }
            (Operation::GetAndSet, _) => format!("sets {name} from {got} to {now}"),
            (Operation::Put, _) => format!("puts {given} in {name}"),
            (Operation::Take, _) => format!("takes {got} from {name}"),
        }
    }
}
