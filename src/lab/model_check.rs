//! Every interleaving of the real state machines over two generations, on boards small enough to allow it.

use stateright::{Checker, HasDiscoveries, Model, Property};

use super::Experiment;
use super::network::{Network, Step};
use super::scheduler::Scheduler;

use crate::life::chance::{Chance, soup};
use crate::life::{Edges, Grid, Size, World};
use crate::protocol::{INBOX_CAPACITY, Letter, Message, Phase};

const NO_DEADLOCK: &str = "no deadlock";
const NO_PROTOCOL_ERROR: &str = "no protocol error";
const STATE_BEFORE_COUNT: &str = "a State comes before its cell's Count";
const UNBOUNDED: usize = usize::MAX;

struct Life {
    start: Network,
    right: Vec<Grid>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Moment {
    network: Network,
    rejected: bool,
}

impl Model for Life {
    type State = Moment;
    /// The actor that takes its next step: one send, or one receive.
    type Action = usize;

    fn init_states(&self) -> Vec<Moment> {
        vec![Moment {
            network: self.start.clone(),
            rejected: false,
        }]
    }

    fn actions(&self, Moment { network, rejected }: &Moment, actions: &mut Vec<usize>) {
        actions.extend((0..network.actors()).filter(|&actor| !rejected && network.can_step(actor)));
    }

    fn next_state(&self, moment: &Moment, actor: usize) -> Option<Moment> {
        let mut network = moment.network.clone();
        let rejected = matches!(network.step(actor), Step::Rejected(..));
        Some(Moment { network, rejected })
    }

    fn properties(&self) -> Vec<Property<Self>> {
        let mut properties = vec![
            Property::<Self>::always(NO_DEADLOCK, |_, Moment { network, rejected }| {
                *rejected
                    || network.coordinator.collected().count() == 2
                    || (0..network.actors()).any(|actor| network.can_step(actor))
            }),
            Property::<Self>::always(NO_PROTOCOL_ERROR, |_, moment| !moment.rejected),
            Property::<Self>::always(
                "every inbox has room left for a stop",
                |_, Moment { network, .. }| {
                    let (coordinators, cells) = network.inboxes.split_last().unwrap();
                    coordinators.len() <= cells.len()
                        && cells.iter().all(|inbox| inbox.len() < INBOX_CAPACITY)
                },
            ),
            Property::<Self>::always("the boards are the reference's", |life, moment| {
                moment
                    .network
                    .coordinator
                    .collected()
                    .zip(&life.right)
                    .all(|(got, right)| got == right)
            }),
            Property::<Self>::sometimes("both boards are collected", |_, moment| {
                moment.network.coordinator.collected().count() == 2
            }),
        ];
        if self.start.cells.len() > 1 {
            properties.extend([
                Property::<Self>::sometimes(STATE_BEFORE_COUNT, |_, moment| {
                    moment
                        .network
                        .inboxes
                        .iter()
                        .any(|inbox| inbox.iter().skip(1).any(is_count))
                }),
                Property::<Self>::sometimes(
                    "Count is the last that a cell lacks",
                    |_, Moment { network, .. }| {
                        let mut cells = network.cells.iter().zip(&network.inboxes);
                        cells.any(|(cell, inbox)| {
                            cell.waiting_for().is_empty() && inbox.iter().any(is_count)
                        })
                    },
                ),
                Property::<Self>::sometimes(
                    "one cell has committed before another is told to",
                    |_, Moment { network, .. }| {
                        let answered =
                            |letter: &Letter| matches!(letter.message, Message::Committed { .. });
                        let coordinator = network.cells.len();
                        network.inboxes[coordinator].iter().any(answered)
                            && !network.outboxes[coordinator].is_empty()
                    },
                ),
            ]);
        }
        properties
    }
}

fn is_count(letter: &Letter) -> bool {
    matches!(letter.message, Message::Count { .. })
}

fn experiment(board: Grid, edges: Edges, seed: u64) -> Experiment {
    let world = World {
        edges,
        ..World::default()
    };
    Experiment {
        board,
        world,
        first: 0,
        generations: 2,
        seed,
        capacity: 0,
        tap: None,
    }
}

fn check(
    picture: &str,
    edges: Edges,
    missing_barrier: Option<Phase>,
    capacity: usize,
) -> impl Checker<Life> {
    let experiment = experiment(picture.parse().unwrap(), edges, 0);
    let life = Life {
        start: Network::new(&experiment, missing_barrier, capacity),
        right: experiment.right_boards(),
    };
    // A broken protocol has far more states, so the search stops at its first failure.
    life.checker()
        .finish_when(HasDiscoveries::AnyFailures)
        .spawn_dfs()
        .join()
}

/// Sends never block here, so that an inbox could overflow. The counts are the ones in `docs/labs.md`.
fn assert_sound(pictures: &[&str], edges: Edges, states: usize) {
    for picture in pictures {
        let checker = check(picture, edges, None, UNBOUNDED);
        checker.assert_properties();
        assert_eq!(checker.unique_state_count(), states, "{picture}");
    }
}

#[test]
fn every_interleaving_is_right_on_1x1() {
    assert_sound(&["X", "O"], Edges::Dead, 21);
}

#[test]
fn every_interleaving_is_right_on_the_1x1_torus() {
    assert_sound(&["X", "O"], Edges::Torus, 53);
}

#[test]
fn every_interleaving_is_right_on_1x3() {
    assert_sound(
        &[
            "O O O", "O O X", "O X O", "O X X", "X O O", "X O X", "X X O", "X X X",
        ],
        Edges::Dead,
        777,
    );
}

#[test]
fn every_interleaving_is_right_on_2x2_with_a_birth() {
    assert_sound(&["XX XO"], Edges::Dead, 492_135);
}

#[test]
fn every_interleaving_is_right_on_2x2_with_deaths() {
    assert_sound(&["XO OX"], Edges::Dead, 492_135);
}

#[test]
fn without_the_count_barrier_the_checker_finds_a_race() {
    check("XX XO", Edges::Dead, Some(Phase::Count), UNBOUNDED)
        .assert_any_discovery(NO_PROTOCOL_ERROR);
}

#[test]
fn with_inboxes_of_two_the_checker_finds_a_deadlock_on_2x2_and_none_on_1x3() {
    check("XX XO", Edges::Dead, None, 2).assert_any_discovery(NO_DEADLOCK);
    check("X X X", Edges::Dead, None, 2).assert_properties();
}

#[test]
fn a_thousand_seeded_schedules_are_right_on_5x5_and_never_block() {
    let mut deepest = 0;
    for seed in 0..1000 {
        let board = soup(Size::new(5, 5), Chance::new(0.4).unwrap(), seed);
        let experiment = experiment(board, [Edges::Dead, Edges::Torus][seed as usize % 2], seed);
        let mut run = Scheduler::new(&experiment, None, UNBOUNDED);
        run.run_to_the_end();
        assert_eq!(
            run.network
                .coordinator
                .collected()
                .cloned()
                .collect::<Vec<_>>(),
            experiment.right_boards(),
            "seed {seed}"
        );
        deepest = deepest.max(run.deepest_inbox);
    }
    assert_eq!(deepest, INBOX_CAPACITY - 1);
}
