//! Trying some seeds, when there are too many schedules for a full search.

use super::Playable;
use crate::labs::schedule::{Lottery, Picker, Turns};

const MOST_SEEDS: u64 = 200;
const MOST_STEPS: usize = 200_000;
/// The number of times that a pausing actor is passed over, with some of the seeds.
const LENGTH_OF_A_PAUSE: usize = 200;
/// The limit on the estimated work of all the seeds together.
const MOST_NANOSECONDS: usize = 300_000_000;

pub(super) struct Tried {
    pub seeds: u64,
    /// The shortest schedule that reached a wanted state.
    pub shortest: Option<Vec<usize>>,
}

pub(super) fn try_some<S: Playable>(start: &S, is_wanted: &dyn Fn(&S) -> bool) -> Tried {
    let mut tried = Tried {
        seeds: 0,
        shortest: None,
    };
    let mut nanoseconds = 0;
    while tried.seeds < MOST_SEEDS && nanoseconds < MOST_NANOSECONDS {
        // `Lottery` interleaves the actors finely, and `Turns` lets one actor get ahead.
        let mut picker: Box<dyn Picker<S>> = match tried.seeds % 2 {
            0 => Box::new(Lottery::new(tried.seeds)),
            _ => Box::new(Turns::new(tried.seeds)),
        };
        let most_steps = tried
            .shortest
            .as_ref()
            .map_or(MOST_STEPS, |it| it.len().saturating_sub(1));
        let mut system = start.clone();
        let mut schedule = Vec::new();
        let mut paused = 0;
        let length_of_a_pause = if tried.seeds % 4 < 2 {
            LENGTH_OF_A_PAUSE
        } else {
            0
        };
        while !system.is_over()
            && !is_wanted(&system)
            && schedule.len() < most_steps
            && nanoseconds < 4 * MOST_NANOSECONDS
        {
            let Some(pick) = picker.pick(&system) else {
                break;
            };
            nanoseconds += 20 * system.actors();
            if system.is_pausing(pick.actor) {
                paused = (paused + 1) % (length_of_a_pause + 1);
                if paused > 0 {
                    continue;
                }
            }
            let step = system.step(pick.actor);
            nanoseconds += 300 + S::nanoseconds(&step);
            schedule.push(pick.actor);
        }
        if is_wanted(&system) {
            tried.shortest = Some(schedule);
        }
        tried.seeds += 1;
    }
    tried
}
