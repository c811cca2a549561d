//! Every interleaving of the real state machines, on the smallest boards.

mod barrier_free;
mod barriers;

use stateright::{Checker, HasDiscoveries, Model, Property};

use super::{Network, NetworkRun, Protocol};
use crate::labs::Experiment;
use crate::labs::schedule::{Status, System, Turns};
use crate::life::chance::{Chance, soup};
use crate::life::{Edges, Grid, Rule, Size, World};

const NO_DEADLOCK: &str = "no deadlock";
const NO_PROTOCOL_ERROR: &str = "no protocol error";
/// A capacity at which sends never block, so that an inbox could overflow.
const UNBOUNDED: usize = usize::MAX;

struct LifeModel<P: Protocol> {
    start: Network<P>,
    /// The properties that are checked for this protocol only.
    own_properties: Vec<Property<LifeModel<P>>>,
}

impl<P: Protocol> Model for LifeModel<P> {
    type State = Network<P>;
    /// The actor that takes its next step: one send, or one receive.
    type Action = usize;

    fn init_states(&self) -> Vec<Network<P>> {
        vec![self.start.clone()]
    }

    fn actions(&self, network: &Network<P>, actions: &mut Vec<usize>) {
        if network.status() != Status::Failed {
            actions.extend(network.ready());
        }
    }

    fn next_state(&self, network: &Network<P>, actor: usize) -> Option<Network<P>> {
        Some(network.after(&[actor]))
    }

    fn properties(&self) -> Vec<Property<Self>> {
        let always = Property::<Self>::always;
        let sometimes = Property::<Self>::sometimes;
        let mut properties = vec![
            always(NO_DEADLOCK, |_, network| !network.is_stuck()),
            always(NO_PROTOCOL_ERROR, |_, network| {
                network.status() != Status::Failed
            }),
            always("the boards are the reference's", |_, network| {
                !network.has_wrong_board()
            }),
            sometimes("it finishes", |_, network| {
                network.status() == Status::Finished
            }),
        ];
        properties.extend(self.own_properties.iter().cloned());
        properties
    }
}

impl<P: Protocol> LifeModel<P> {
    /// A broken protocol has far more states, so the search stops at its first failure.
    fn check(self) -> impl Checker<Self> {
        self.checker()
            .finish_when(HasDiscoveries::AnyFailures)
            .spawn_dfs()
            .join()
    }
}

fn experiment(board: Grid, edges: Edges, generations: u64) -> Experiment {
    Experiment::new(board, World::new(edges, Rule::CONWAY), generations)
}

/// Checks the boards of seeded runs on 5x5. Returns the most letters that waited for one cell.
fn deepest_inbox<P: Protocol>(seeds: u64, generations: u64) -> usize {
    let mut deepest = 0;
    for seed in 0..seeds {
        let board = soup(Size::new(5, 5), Chance::of(0.4), seed);
        let edges = [Edges::Dead, Edges::Torus][seed as usize % 2];
        let experiment = experiment(board, edges, generations);
        let network = Network::<P>::start(&experiment).with_capacity(UNBOUNDED);
        let run = NetworkRun::new(&experiment, network, Turns::new(seed)).finish();
        let collected = run.network().coordinator.collected();
        assert_eq!(collected, experiment.right_boards(), "seed {seed}");
        deepest = deepest.max(run.deepest_inbox);
    }
    deepest
}
