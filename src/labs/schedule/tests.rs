use std::collections::BTreeSet;

use super::*;

/// Two threads that each read a counter, and then write back that value plus one.
#[derive(Clone, Default, Hash)]
struct LostUpdate {
    counter: u8,
    read: [Option<u8>; 2],
    is_done: [bool; 2],
}

impl System for LostUpdate {
    type Step = ();

    fn actors(&self) -> usize {
        2
    }

    fn can_step(&self, actor: usize) -> bool {
        !self.is_done[actor]
    }

    fn step(&mut self, actor: usize) {
        match self.read[actor] {
            None => self.read[actor] = Some(self.counter),
            Some(value) => {
                self.counter = value + 1;
                self.is_done[actor] = true;
            }
        }
    }

    fn status(&self) -> Status {
        match self.counter {
            _ if self.is_done != [true; 2] => Status::Unfinished,
            2 => Status::Finished,
            _ => Status::Failed,
        }
    }
}

fn budget(states: usize) -> SearchBudget {
    SearchBudget::new(states, usize::MAX)
}

fn run(picker: impl Picker<LostUpdate> + 'static) -> Scheduler<LostUpdate> {
    Scheduler::new(LostUpdate::default(), picker).finish()
}

#[test]
fn seeded_turns_reach_all_six_orders_of_a_system_without_messages() {
    let mut orders = BTreeSet::new();
    for seed in 0..500 {
        let run = run(Turns::new(seed));
        let order: Vec<usize> = run.history.iter().map(|entry| entry.actor).collect();
        assert_eq!(
            run.system.status() == Status::Finished,
            order[0] == order[1]
        );
        orders.insert(order);
    }
    assert_eq!(orders.len(), 6);
}

#[test]
fn with_a_core_each_the_actors_keep_their_own_pace() {
    let run = run(Parallel::new(1, [3, 50].into_iter()));
    let times: Vec<u64> = run.history.iter().map(|entry| entry.time).collect();
    assert_eq!(times, [0, 0, 3, 50]);
}

/// There are 13 states: the start, 2 after one step, 3 after two, 4 after three, and 3 at the end.
#[test]
fn a_search_meets_each_state_once_and_stops_at_its_limit() {
    let start = LostUpdate::default();
    let whole = search(&start, budget(13), &mut |_: &LostUpdate| false);
    assert_eq!(
        (whole.states, whole.outcome),
        (13, SearchResult::NoneExists)
    );
    let cut = search(&start, budget(12), &mut |_: &LostUpdate| false);
    assert_eq!(
        (cut.states, cut.outcome),
        (12, SearchResult::LimitMet(SearchLimit::States))
    );
}

#[test]
fn a_script_replays_what_a_search_has_found() {
    let mut has_failed = |system: &LostUpdate| system.status() == Status::Failed;
    let found = search(&LostUpdate::default(), budget(100), &mut has_failed).outcome;
    assert_eq!(found, SearchResult::Found(vec![0, 1, 0, 1]));
    assert!(has_failed(&run(Script::new(&[0, 1, 0, 1])).system));
    assert_eq!(run(Script::new(&[1, 1])).schedule(), [1, 1]);
}
