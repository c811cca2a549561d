//! Every interleaving of the real barrier-free cells, on the smallest boards.

use stateright::{Checker, Model, Property};

use super::FreeNetwork;
use crate::lab::Experiment;
use crate::life::chance::{Chance, soup};
use crate::life::{Edges, Grid, Rule, Size, World};
use crate::protocol::free::{FREE_INBOX_CAPACITY, FreeCell};
use crate::protocol::{CellId, Neighbour};
use crate::schedule::{Scheduler, Status, System, Turns};

struct Life {
    start: FreeNetwork,
    right: Vec<Grid>,
    /// By cell.
    neighbours: Vec<Vec<Neighbour>>,
}

impl Model for Life {
    type State = FreeNetwork;
    type Action = usize;

    fn init_states(&self) -> Vec<FreeNetwork> {
        vec![self.start.clone()]
    }

    fn actions(&self, network: &FreeNetwork, actions: &mut Vec<usize>) {
        actions.extend(network.ready());
    }

    fn next_state(&self, network: &FreeNetwork, actor: usize) -> Option<FreeNetwork> {
        Some(network.after(&[actor]))
    }

    fn properties(&self) -> Vec<Property<Life>> {
        let always = Property::<Life>::always;
        let sometimes = Property::<Life>::sometimes;
        let mut properties = vec![
            always("no deadlock", |_, network| !network.is_stuck()),
            always("no protocol error", |_, network| {
                network.status() != Status::Failed
            }),
            always(
                "no inbox holds more than two for each neighbour",
                |life, network| life.spare_room(network).all(|room| room >= 0),
            ),
            always("the boards are the reference's", |life, network| {
                network.status() != Status::Finished || network.boards() == life.right
            }),
            always("no cell is two ahead of its neighbour", |life, network| {
                life.lead(network) < 2
            }),
            sometimes("it finishes", |_, network| {
                network.status() == Status::Finished
            }),
        ];
        if self.start.cells.len() > 1 {
            properties.extend([
                sometimes("a cell is ahead of its neighbour", |life, network| {
                    life.lead(network) == 1
                }),
                sometimes("an inbox is full", |life, network| {
                    life.spare_room(network).any(|room| room == 0)
                }),
            ]);
        }
        properties
    }
}

impl Life {
    fn spare_room(&self, network: &FreeNetwork) -> impl Iterator<Item = isize> {
        let cells = self.neighbours.iter().zip(&network.inboxes);
        // A cell with no neighbours still gets its order.
        cells.map(|(others, inbox)| (2 * others.len()).max(1) as isize - inbox.len() as isize)
    }

    /// The most generations that a running cell is ahead of a running neighbour.
    fn lead(&self, network: &FreeNetwork) -> u64 {
        let lead_over = |cell: &FreeCell, other: &Neighbour| {
            cell.generation()?
                .checked_sub(network.cells[other.id.index()].generation()?)
        };
        let pairs = network.cells.iter().zip(&self.neighbours);
        let leads =
            pairs.flat_map(|(cell, others)| others.iter().filter_map(|it| lead_over(cell, it)));
        leads.max().unwrap_or(0)
    }
}

/// Gives the number of states, which `docs/architecture.md` quotes.
fn check(picture: &str, edges: Edges, generations: u64) -> usize {
    let world = World::new(edges, Rule::CONWAY);
    let experiment = Experiment::new(picture.parse().unwrap(), world, generations);
    let around = |cell| Neighbour::all_around(CellId::new(cell), &experiment.board, &world);
    let life = Life {
        start: FreeNetwork::new(&experiment),
        right: experiment.right_boards(),
        neighbours: (0..experiment.board.size().cells()).map(around).collect(),
    };
    let checker = life.checker().spawn_dfs().join();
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
    let mut deepest = 0;
    for seed in 0..300 {
        let board = soup(Size::new(5, 5), Chance::new(0.4).unwrap(), seed);
        let edges = [Edges::Dead, Edges::Torus][seed as usize % 2];
        let experiment = Experiment::new(board, World::new(edges, Rule::CONWAY), 6);
        let mut run = Scheduler::new(FreeNetwork::new(&experiment), Turns::new(seed));
        while run.step().is_some() {
            let inboxes = run.system.inboxes[..25].iter();
            deepest = inboxes.map(|inbox| inbox.len()).fold(deepest, usize::max);
        }
        assert_eq!(
            run.system.boards(),
            experiment.right_boards(),
            "seed {seed}"
        );
    }
    assert_eq!(deepest, FREE_INBOX_CAPACITY - 1);
}
