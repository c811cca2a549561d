use super::*;
use crate::life::chance::Dice;
use crate::life::{Direction, Edges, Fate, Grid, Named, Reason, State, Tally, Verdict, World};

const COUNT: Message = Message::Count { edit: None };

fn cell(id: usize, picture: &str, edges: Edges) -> Cell {
    Cell::new(
        CellId::new(id),
        &picture.parse().unwrap(),
        &World {
            edges,
            ..World::default()
        },
    )
}

fn live_from(direction: Direction) -> Message {
    Message::State {
        direction,
        state: State::Live,
    }
}

fn counted(live: u8) -> Message {
    Message::Counted {
        tally: Tally {
            live,
            ..Tally::default()
        },
    }
}

fn tell(cell: &mut Cell, generation: u64, message: Message) -> Result<Vec<Message>, ProtocolError> {
    let mut outbox = Vec::new();
    cell.handle(
        Letter {
            from: Address::Coordinator,
            to: Address::cell(0),
            generation,
            message,
        },
        &mut outbox,
    )?;
    Ok(outbox.iter().map(|letter| letter.message).collect())
}

#[test]
fn a_state_that_arrives_before_count_is_kept() {
    let mut left = cell(0, "XX", Edges::Dead);
    assert_eq!(tell(&mut left, 1, live_from(Direction::East)), Ok(vec![]));
    assert_eq!(
        tell(&mut left, 1, COUNT),
        Ok(vec![live_from(Direction::West), counted(1)])
    );
}

#[test]
fn the_tally_is_cleared_at_commit() {
    let mut left = cell(0, "XX", Edges::Dead);
    for generation in 1..=2 {
        tell(&mut left, generation, COUNT).unwrap();
        assert_eq!(
            tell(&mut left, generation, live_from(Direction::East)),
            Ok(vec![counted(1)])
        );
        tell(&mut left, generation, Message::Commit).unwrap();
    }
}

#[test]
fn a_wrong_generation_or_a_duplicate_is_a_protocol_error() {
    let mut middle = cell(1, "XXX", Edges::Dead);
    let west = live_from(Direction::West);
    tell(&mut middle, 5, west).unwrap();
    assert_eq!(
        tell(&mut middle, 6, COUNT),
        Err(ProtocolError::WrongGeneration {
            expected: 5,
            got: 6
        })
    );
    assert_eq!(
        tell(&mut middle, 5, west),
        Err(ProtocolError::NotAwaited(Direction::West))
    );
    tell(&mut middle, 5, COUNT).unwrap();
    assert_eq!(tell(&mut middle, 5, COUNT), Err(ProtocolError::ToldTwice));
    let beyond_the_edge = live_from(Direction::North);
    assert_eq!(
        tell(&mut middle, 5, beyond_the_edge),
        Err(ProtocolError::NotAwaited(Direction::North))
    );
    assert_eq!(
        tell(&mut middle, 5, Message::Commit),
        Err(ProtocolError::CommitTooEarly)
    );
    assert_eq!(
        middle.waiting_for(),
        [Neighbour {
            direction: Direction::East,
            id: CellId::new(2)
        }]
    );
}

#[test]
fn on_a_1x1_torus_a_cell_is_its_own_eight_neighbours() {
    let mut only = cell(0, "X", Edges::Torus);
    let states = tell(&mut only, 1, COUNT).unwrap();
    assert_eq!(states.len(), 8);
    let replies: Vec<_> = states
        .into_iter()
        .flat_map(|state| tell(&mut only, 1, state).unwrap())
        .collect();
    assert_eq!(replies, [counted(8)]);
}

#[test]
fn all_512_neighbourhoods_follow_conways_rule_in_any_order() {
    let mut dice = Dice::new(1);
    for bits in (0..512_u32).flat_map(|bits| [bits; 8]) {
        let alive = bits & 256 != 0;
        let mut centre = cell(
            4,
            if alive { "... .X. ..." } else { "... ... ..." },
            Edges::Dead,
        );
        let mut inbox = vec![COUNT];
        inbox.extend(Direction::ALL.iter().map(|&direction| Message::State {
            direction,
            state: State::from_alive(bits >> direction as u32 & 1 == 1),
        }));
        dice.shuffle(&mut inbox);

        let live = (bits & 255).count_ones() as u8;
        let sent: Vec<_> = inbox
            .into_iter()
            .flat_map(|message| tell(&mut centre, 1, message).unwrap())
            .collect();
        assert_eq!((sent.len(), sent[8]), (9, counted(live)));
        let (state, reason) = match (alive, live) {
            (true, 2 | 3) => (State::Live, Reason::Rule(Fate::Survives)),
            (true, _) => (State::Dead, Reason::Rule(Fate::Dies)),
            (false, 3) => (State::Live, Reason::Rule(Fate::Born)),
            (false, _) => (State::Dead, Reason::Rule(Fate::StaysDead)),
        };
        let verdict = Verdict {
            was: State::from_alive(alive),
            tally: Tally {
                live,
                ..Tally::default()
            },
            state,
            reason,
        };
        assert_eq!(
            tell(&mut centre, 1, Message::Commit),
            Ok(vec![Message::Committed { verdict }])
        );
    }
}

fn answer(cell: usize, generation: u64, message: Message) -> Letter {
    Letter {
        from: Address::cell(cell),
        to: Address::Coordinator,
        generation,
        message,
    }
}

#[test]
fn the_barrier_opens_only_when_every_cell_has_answered_once() {
    let mut coordinator = Coordinator::new("XX".parse().unwrap(), 0);
    coordinator.begin_next_phase(&mut Vec::new());
    coordinator.handle(answer(1, 1, counted(1))).unwrap();
    assert_eq!(
        coordinator.handle(answer(1, 1, counted(1))),
        Err(ProtocolError::Unexpected(counted(1)))
    );
    assert!(matches!(
        coordinator.handle(answer(0, 2, counted(1))),
        Err(ProtocolError::WrongGeneration { .. })
    ));
    assert!(!coordinator.barrier().is_open());
    assert_eq!(coordinator.barrier().waiting_for().collect::<Vec<_>>(), [0]);
    coordinator.handle(answer(0, 1, counted(1))).unwrap();
    assert!(coordinator.barrier().is_open());
}

fn death() -> Message {
    let verdict = Verdict::new(State::Live, Tally::default(), Fate::Dies);
    Message::Committed { verdict }
}

/// Begins the next phase, and has both cells of a 2x1 board give this answer.
fn run_phase(coordinator: &mut Coordinator, message: Message) -> Vec<Letter> {
    let mut orders = Vec::new();
    coordinator.begin_next_phase(&mut orders);
    for (cell, order) in orders.iter().enumerate() {
        coordinator
            .handle(answer(cell, order.generation, message))
            .unwrap();
    }
    orders
}

#[test]
fn the_coordinator_orders_count_then_commit_for_each_generation() {
    let mut coordinator = Coordinator::new("XX".parse().unwrap(), 40);
    for generation in [41, 42] {
        for (order, reply) in [(COUNT, counted(1)), (Message::Commit, death())] {
            let expected = [0, 1].map(|cell| Letter {
                from: Address::Coordinator,
                to: Address::cell(cell),
                generation,
                message: order,
            });
            assert_eq!(run_phase(&mut coordinator, reply), expected);
            assert_eq!(coordinator.generation_is_over(), order == Message::Commit);
        }
    }
}

#[test]
fn a_half_collected_board_is_never_shown() {
    let start: Grid = "XX".parse().unwrap();
    let mut coordinator = Coordinator::new(start.clone(), 0);
    run_phase(&mut coordinator, counted(1));
    coordinator.begin_next_phase(&mut Vec::new());
    coordinator.handle(answer(0, 1, death())).unwrap();
    assert_eq!(coordinator.board(), &start);
    coordinator.handle(answer(1, 1, death())).unwrap();
    assert_eq!(coordinator.board().to_string(), "OO");
}

#[test]
fn count_carries_an_edit_only_to_the_cell_that_changed() {
    let edits = Edits {
        old: "XX".parse().unwrap(),
        new: "XO".parse().unwrap(),
    };
    let mut orders = Vec::new();
    Coordinator::new(edits.new.clone(), 0).begin_next_phase(&mut orders);
    edits.attach_to(&mut orders);
    let messages: Vec<_> = orders.iter().map(|order| order.message).collect();
    let edit = Some(State::Dead);
    assert_eq!(messages, [COUNT, Message::Count { edit }]);
}
