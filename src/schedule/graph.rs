//! The states that a search has reached, by number, and the steps between them.

const NONE: u32 = u32::MAX;

/// The numbers are 32 bits, since there are millions.
#[derive(Default)]
pub(super) struct Graph {
    states: Vec<Node>,
    steps: Vec<Edge>,
    /// The states in which a run is over.
    ends: Vec<u32>,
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

    /// `by` is the state before, and the actor that stepped.
    pub fn add_state(&mut self, by: Option<(usize, usize)>) {
        let (parent, actor) = by.map_or((NONE, NONE), |(from, actor)| (from as u32, actor as u32));
        self.states.push(Node {
            parent,
            actor,
            latest_step_in: NONE,
        });
        if let Some((from, _)) = by {
            self.add_step(from, self.states.len() - 1);
        }
    }

    pub fn add_step(&mut self, from: usize, to: usize) {
        let latest = &mut self.states[to].latest_step_in;
        let earlier_step_in = std::mem::replace(latest, self.steps.len() as u32);
        self.steps.push(Edge {
            from: from as u32,
            earlier_step_in,
        });
    }

    pub fn mark_as_end(&mut self, state: usize) {
        self.ends.push(state as u32);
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

    /// Walks backwards from every end. What that never meets can reach none.
    pub fn first_state_with_no_end(&self) -> Option<usize> {
        let mut can_end = vec![false; self.states.len()];
        let mut waiting = self.ends.clone();
        while let Some(state) = waiting.pop() {
            if std::mem::replace(&mut can_end[state as usize], true) {
                continue;
            }
            let mut step = self.states[state as usize].latest_step_in;
            while step != NONE {
                let edge = &self.steps[step as usize];
                waiting.push(edge.from);
                step = edge.earlier_step_in;
            }
        }
        can_end.iter().position(|&can_end| !can_end)
    }
}
