//! The states that a search has reached, by number, and the steps between them.

const NONE: u32 = u32::MAX;

/// States and steps are numbered with `u32` to save memory, since there can be millions.
#[derive(Default)]
pub(super) struct Graph {
    states: Vec<Node>,
    steps: Vec<Edge>,
}

/// The step by which a search came to a state.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub from: usize,
    pub actor: usize,
    pub needs_luck: bool,
}

struct Node {
    /// The state from which this state was first reached, or `NONE` for the start.
    parent: u32,
    actor: u32,
    /// The head of a linked list of all the steps into this state.
    latest_step_in: u32,
}

struct Edge {
    from: u32,
    earlier_step_in: u32,
}

impl Graph {
    pub fn states(&self) -> usize {
        self.states.len()
    }

    /// Adds a state. `arrival` is `None` for the start.
    pub fn add_state(&mut self, arrival: Option<Arrival>) {
        self.states.push(Node {
            parent: arrival.map_or(NONE, |it| it.from as u32),
            actor: arrival.map_or(NONE, |it| it.actor as u32),
            latest_step_in: NONE,
        });
        if let Some(arrival) = arrival {
            self.add_step(arrival, self.states.len() - 1);
        }
    }

    /// Records a step into the state `to`. A step that needs luck is left out, since that step might
    /// never be taken.
    pub fn add_step(&mut self, arrival: Arrival, to: usize) {
        if arrival.needs_luck {
            return;
        }
        let latest = &mut self.states[to].latest_step_in;
        let earlier_step_in = std::mem::replace(latest, self.steps.len() as u32);
        self.steps.push(Edge {
            from: arrival.from as u32,
            earlier_step_in,
        });
    }

    pub fn schedule_to(&self, state: usize) -> Vec<usize> {
        let mut schedule = Vec::new();
        let mut node = &self.states[state];
        while node.parent != NONE {
            schedule.push(node.actor as usize);
            node = &self.states[node.parent as usize];
        }
        schedule.reverse();
        schedule
    }

    /// Returns, for each state, `true` if some path leads from that state to one of `goals`. The paths
    /// are found by walking backwards from `goals`.
    pub fn states_that_can_reach(&self, goals: Vec<u32>) -> Vec<bool> {
        let mut is_visited = vec![false; self.states.len()];
        let mut waiting = goals;
        while let Some(state) = waiting.pop() {
            if std::mem::replace(&mut is_visited[state as usize], true) {
                continue;
            }
            let mut step = self.states[state as usize].latest_step_in;
            while step != NONE {
                let edge = &self.steps[step as usize];
                waiting.push(edge.from);
                step = edge.earlier_step_in;
            }
        }
        is_visited
    }
}
