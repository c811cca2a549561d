//! The protocol of `barrier-free`.

use super::*;
use crate::labs::messages::FreeNetwork;
use crate::simulator::protocol::free::{FREE_INBOX_CAPACITY, FreeCell, FreeCoordinator};

type FreeModel = LifeModel<FreeCoordinator>;

fn properties(cells: usize) -> Vec<Property<FreeModel>> {
    let always = Property::<FreeModel>::always;
    let sometimes = Property::<FreeModel>::sometimes;
    let mut properties = vec![
        always(
            "no inbox holds more than two for each neighbour",
            |model, network| spare_room(model, network).all(|room| room >= 0),
        ),
        always("no cell is two ahead of its neighbour", |model, network| {
            lead(model, network) < 2
        }),
    ];
    if cells > 1 {
        properties.extend([
            sometimes("a cell is ahead of its neighbour", |model, network| {
                lead(model, network) == 1
            }),
            sometimes("an inbox is full", |model, network| {
                spare_room(model, network).any(|room| room == 0)
            }),
        ]);
    }
    properties
}

fn spare_room(model: &FreeModel, network: &FreeNetwork) -> impl Iterator<Item = isize> {
    // At the start, a cell is waiting for all its neighbours.
    let neighbours = model
        .start
        .cells
        .iter()
        .map(|cell| cell.waiting_for().len());
    // A cell with no neighbours still gets its order.
    let room = neighbours.map(|count| (2 * count).max(1) as isize);
    room.zip(&network.inboxes)
        .map(|(room, inbox)| room - inbox.len() as isize)
}

/// Returns the largest lead, in generations, that a running cell has over a running neighbour.
fn lead(model: &FreeModel, network: &FreeNetwork) -> u64 {
    let lead_over =
        |cell: &FreeCell, other: &FreeCell| cell.generation()?.checked_sub(other.generation()?);
    let mut most = 0;
    for (cell, fresh) in network.cells.iter().zip(&model.start.cells) {
        for neighbour in fresh.waiting_for() {
            let other = &network.cells[neighbour.id.index()];
            most = most.max(lead_over(cell, other).unwrap_or(0));
        }
    }
    most
}

/// Returns the number of states, which `docs/architecture.md` quotes.
fn check(picture: &str, edges: Edges, generations: u64) -> usize {
    let experiment = experiment(picture.parse().unwrap(), edges, generations);
    let start = FreeNetwork::start(&experiment).with_capacity(UNBOUNDED);
    let own_properties = properties(start.cells.len());
    let checker = LifeModel {
        start,
        own_properties,
    }
    .check();
    checker.assert_properties();
    checker.unique_state_count()
}

#[test]
fn every_interleaving_is_right_on_1x1_and_1x4() {
    let states = [
        check("X", Edges::Dead, 4),
        check("X", Edges::Torus, 4),
        check("X X X O", Edges::Dead, 4),
    ];
    assert_eq!(states, [5, 69, 9654]);
}

#[test]
fn every_interleaving_is_right_on_2x2() {
    assert_eq!(check("XX XO", Edges::Dead, 2), 902_861);
}

#[test]
fn seeded_schedules_are_right_on_5x5_and_fill_an_inbox_to_its_capacity() {
    assert_eq!(
        deepest_inbox::<FreeCoordinator>(300, 6),
        FREE_INBOX_CAPACITY - 1
    );
}
