//! Every interleaving of the real state machines over two generations, on the smallest boards.

use stateright::{Checker, HasDiscoveries, Model, Property};

use super::network::Network;
use super::run::Run;
use crate::lab::Experiment;
use crate::life::chance::{Chance, soup};
use crate::life::{Edges, Grid, Rule, Size, World};
use crate::protocol::{INBOX_CAPACITY, Kind, Letter, Phase};
use crate::schedule::{Status, System, Turns, search};

const NO_DEADLOCK: &str = "no deadlock";
const NO_PROTOCOL_ERROR: &str = "no protocol error";
const UNBOUNDED: usize = usize::MAX;

struct Life {
    start: Network,
    right: Vec<Grid>,
}

impl Model for Life {
    type State = Network;
    /// The actor that takes its next step: one send, or one receive.
    type Action = usize;

    fn init_states(&self) -> Vec<Network> {
        vec![self.start.clone()]
    }

    fn actions(&self, network: &Network, actions: &mut Vec<usize>) {
        if network.status() != Status::Failed {
            actions.extend(network.ready());
        }
    }

    fn next_state(&self, network: &Network, actor: usize) -> Option<Network> {
        let mut network = network.clone();
        network.step(actor);
        Some(network)
    }

    fn properties(&self) -> Vec<Property<Life>> {
        let always = Property::<Life>::always;
        let sometimes = Property::<Life>::sometimes;
        let mut properties = vec![
            always(NO_DEADLOCK, |_, network| !network.is_stuck()),
            always(NO_PROTOCOL_ERROR, |_, network| {
                network.status() != Status::Failed
            }),
            always("every inbox has room left for a stop", has_room),
            always("the boards are the reference's", boards_are_right),
            sometimes("both boards are collected", |_, network| {
                network.coordinator.collected().count() == 2
            }),
        ];
        if self.start.cells.len() > 1 {
            properties.extend([
                sometimes("a State comes before its cell's Count", state_comes_first),
                sometimes("Count is the last that a cell lacks", count_comes_last),
                sometimes("one cell commits before another is told", commits_overlap),
            ]);
        }
        properties
    }
}

fn has_room(_: &Life, network: &Network) -> bool {
    let (coordinators, cells) = network.inboxes.split_last().unwrap();
    coordinators.len() <= cells.len() && cells.iter().all(|inbox| inbox.len() < INBOX_CAPACITY)
}

fn boards_are_right(life: &Life, network: &Network) -> bool {
    let mut pairs = network.coordinator.collected().zip(&life.right);
    pairs.all(|(collected, right)| collected == right)
}

fn state_comes_first(_: &Life, network: &Network) -> bool {
    let mut inboxes = network.inboxes.iter();
    inboxes.any(|inbox| inbox.iter().skip(1).any(is_count))
}

fn count_comes_last(_: &Life, network: &Network) -> bool {
    let mut cells = network.cells.iter().zip(&network.inboxes);
    cells.any(|(cell, inbox)| cell.waiting_for().is_empty() && inbox.iter().any(is_count))
}

fn commits_overlap(_: &Life, network: &Network) -> bool {
    let coordinator = network.cells.len();
    let mut answers = network.inboxes[coordinator].iter();
    answers.any(|letter| letter.message.kind() == Kind::Committed)
        && !network.outboxes[coordinator].is_empty()
}

fn is_count(letter: &Letter) -> bool {
    letter.message.kind() == Kind::Count
}

fn experiment(board: Grid, edges: Edges) -> Experiment {
    Experiment::new(board, World::new(edges, Rule::CONWAY), 2)
}

fn check(
    picture: &str,
    edges: Edges,
    missing_barrier: Option<Phase>,
    capacity: usize,
) -> impl Checker<Life> {
    let experiment = experiment(picture.parse().unwrap(), edges);
    let mut start = Network::new(&experiment).with_capacity(capacity);
    start.coordinator.missing_barrier = missing_barrier;
    let right = experiment.right_boards();
    // A broken protocol has far more states, so the search stops at its first failure.
    let checker = Life { start, right }.checker();
    checker
        .finish_when(HasDiscoveries::AnyFailures)
        .spawn_dfs()
        .join()
}

/// Sends never block here, so that an inbox could overflow. The counts are the ones in
/// `docs/architecture.md`.
fn assert_sound(pictures: &[&str], edges: Edges, states: usize) {
    for picture in pictures {
        let checker = check(picture, edges, None, UNBOUNDED);
        checker.assert_properties();
        assert_eq!(checker.unique_state_count(), states, "{picture}");
    }
}

#[test]
fn our_own_search_counts_the_states_that_stateright_does() {
    let network = Network::new(&experiment("XXX".parse().unwrap(), Edges::Dead));
    let states = check("XXX", Edges::Dead, None, INBOX_CAPACITY).unique_state_count();
    assert_eq!(search(&network, usize::MAX, |_| false).states, states);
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
        let edges = if seed % 2 == 0 {
            Edges::Dead
        } else {
            Edges::Torus
        };
        let experiment = experiment(board, edges);
        let network = Network::new(&experiment).with_capacity(UNBOUNDED);
        let run = Run::new(&experiment, network, Turns::new(seed)).finish();
        let collected = run.network().coordinator.collected();
        assert!(collected.eq(&experiment.right_boards()), "seed {seed}");
        deepest = deepest.max(run.deepest_inbox);
    }
    assert_eq!(deepest, INBOX_CAPACITY - 1);
}
