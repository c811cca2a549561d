//! The states that a search has reached, by number, and the steps between them.

const NONE: u32 = u32::MAX;

/// The numbers are 32 bits, since there are millions.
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
    /// How it was first reached. The start has `NONE`.
    parent: u32,
    actor: u32,
    /// The steps into it are a linked list, which begins with this one.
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

    /// The start has no `arrival`.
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

    /// A step that needs luck is left out, since it might never be taken.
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

    /// For each state, whether some steps lead from it to one of `goals`. This walks backwards from them.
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
