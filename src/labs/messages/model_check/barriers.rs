//! The protocol with two barriers, over two generations.

use super::*;
use crate::labs::messages::coordinator::LabCoordinator;
use crate::labs::schedule::search;
use crate::simulator::protocol::{INBOX_CAPACITY, Letter, MessageKind, Phase};

type BarrierModel = LifeModel<LabCoordinator>;

fn properties(cells: usize) -> Vec<Property<BarrierModel>> {
    let mut properties = vec![Property::always(
        "every inbox has room left for a stop",
        has_room,
    )];
    if cells > 1 {
        properties.extend([
            Property::sometimes("a State comes before its cell's Count", state_comes_first),
            Property::sometimes("Count is the last that a cell lacks", count_comes_last),
            Property::sometimes("one cell commits before another is told", commits_overlap),
        ]);
    }
    properties
}

fn has_room(_: &BarrierModel, network: &Network) -> bool {
    let (coordinators, cells) = network.inboxes.split_last().unwrap();
    coordinators.len() <= cells.len() && cells.iter().all(|inbox| inbox.len() < INBOX_CAPACITY)
}

fn state_comes_first(_: &BarrierModel, network: &Network) -> bool {
    let mut inboxes = network.inboxes.iter();
    inboxes.any(|inbox| inbox.iter().skip(1).any(is_count))
}

fn count_comes_last(_: &BarrierModel, network: &Network) -> bool {
    let mut cells = network.cells.iter().zip(&network.inboxes);
    cells.any(|(cell, inbox)| cell.waiting_for().is_empty() && inbox.iter().any(is_count))
}

fn commits_overlap(_: &BarrierModel, network: &Network) -> bool {
    let coordinator = network.cells.len();
    let mut answers = network.inboxes[coordinator].iter();
    answers.any(|letter| letter.message.kind() == MessageKind::Committed)
        && !network.outboxes[coordinator].is_empty()
}

fn is_count(letter: &Letter) -> bool {
    letter.message.kind() == MessageKind::Count
}

fn check(
    picture: &str,
    edges: Edges,
    missing_barrier: Option<Phase>,
    capacity: usize,
) -> impl Checker<BarrierModel> {
    let experiment = experiment(picture.parse().unwrap(), edges, 2);
    let mut start = Network::new(&experiment).with_capacity(capacity);
    start.coordinator.missing_barrier = missing_barrier;
    let own_properties = properties(start.cells.len());
    LifeModel {
        start,
        own_properties,
    }
    .check()
}

/// `docs/architecture.md` quotes these counts of states.
fn assert_sound(pictures: &[&str], edges: Edges, states: usize) {
    for picture in pictures {
        let checker = check(picture, edges, None, UNBOUNDED);
        checker.assert_properties();
        assert_eq!(checker.unique_state_count(), states, "{picture}");
    }
}

#[test]
fn our_own_search_counts_the_states_that_stateright_does() {
    let network = Network::new(&experiment("XXX".parse().unwrap(), Edges::Dead, 2));
    let states = check("XXX", Edges::Dead, None, INBOX_CAPACITY).unique_state_count();
    let budget = crate::labs::schedule::SearchBudget::UNLIMITED;
    assert_eq!(
        search(&network, budget, &mut |_: &Network| false).states,
        states
    );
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
    assert_eq!(deepest_inbox::<LabCoordinator>(1000, 2), INBOX_CAPACITY - 1);
}
