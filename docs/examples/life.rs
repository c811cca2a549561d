//! Life with a thread for each cell. Run it: `cargo run --example life`.

use crossbeam_channel::{Receiver, Sender, unbounded};
use std::thread;

const SIDE: usize = 20;
const CELLS: usize = SIDE * SIDE;

/// What a cell can find in its inbox.
#[derive(Clone, Copy)]
enum Message {
    Count,
    NeighbourState { alive: bool },
    Commit,
    Stop,
}

/// What a cell sends to the coordinator, once in each phase.
struct Report {
    number: usize,
    alive: bool,
}

struct Cell {
    number: usize,
    alive: bool,
    inbox: Receiver<Message>,
    neighbours: Vec<Sender<Message>>,
    coordinator: Sender<Report>,
}

/// The whole life of a cell's thread. It owns `cell`, so it needs no lock.
fn run_cell(mut cell: Cell) {
    // A quick neighbour's state can come before our own `Count`. So we wait
    // for all of these messages, and take them in any order.
    let messages_to_count = cell.neighbours.len() + 1;
    let mut awaited = messages_to_count;
    let mut live_neighbours = 0;
    loop {
        match cell.inbox.recv().unwrap() {
            Message::Count => {
                for neighbour in &cell.neighbours {
                    let state = Message::NeighbourState { alive: cell.alive };
                    neighbour.send(state).unwrap();
                }
                awaited -= 1;
            }
            Message::NeighbourState { alive } => {
                live_neighbours += u8::from(alive);
                awaited -= 1;
            }
            Message::Commit => {
                let survives = cell.alive && live_neighbours == 2;
                cell.alive = survives || live_neighbours == 3;
                // Reset now. At the next `Count`, states may have come already.
                live_neighbours = 0;
                awaited = messages_to_count;
                report(&cell);
            }
            // Cells hold each other's senders, so no inbox would ever close.
            Message::Stop => return,
        }
        if awaited == 0 {
            report(&cell);
        }
    }
}

fn report(cell: &Cell) {
    let (number, alive) = (cell.number, cell.alive);
    cell.coordinator.send(Report { number, alive }).unwrap();
}

/// Starts the cells, and then is their coordinator.
pub fn run(mut board: Vec<bool>, generations: u32, mut show: impl FnMut(&[bool])) {
    // Every inbox must exist before a cell can be given its neighbours'.
    let (senders, inboxes): (Vec<_>, Vec<_>) = (0..CELLS).map(|_| unbounded()).unzip();
    let (coordinator, reports) = unbounded();
    let mut threads = Vec::new();
    for (number, inbox) in inboxes.into_iter().enumerate() {
        let around = (0..CELLS).filter(|&other| are_neighbours(number, other));
        let cell = Cell {
            number,
            alive: board[number],
            inbox,
            neighbours: around.map(|other| senders[other].clone()).collect(),
            coordinator: coordinator.clone(),
        };
        // `move` hands the cell to its thread. No other can touch it now.
        threads.push(thread::spawn(move || run_cell(cell)));
    }

    show(&board);
    for _ in 0..generations {
        for order in [Message::Count, Message::Commit] {
            for sender in &senders {
                sender.send(order).unwrap();
            }
            // The barrier: no new order until every cell has reported. Without
            // it, a cell could commit before it has heard all its neighbours.
            for report in reports.iter().take(CELLS) {
                board[report.number] = report.alive;
            }
        }
        show(&board);
    }

    for (sender, thread) in senders.iter().zip(threads) {
        sender.send(Message::Stop).unwrap();
        thread.join().unwrap();
    }
}

/// Cells are numbered row by row.
fn are_neighbours(one: usize, other: usize) -> bool {
    let rows_apart = (one / SIDE).abs_diff(other / SIDE);
    let columns_apart = (one % SIDE).abs_diff(other % SIDE);
    one != other && rows_apart <= 1 && columns_apart <= 1
}

fn main() {
    let mut board = vec![false; CELLS];
    // The R-pentomino: five cells that keep changing for a long time.
    for (row, column) in [(9, 10), (9, 11), (10, 9), (10, 10), (11, 10)] {
        board[row * SIDE + column] = true;
    }
    run(board, 50, |board| {
        for row in board.chunks(SIDE) {
            let marks = row.iter().map(|&alive| if alive { 'X' } else { 'O' });
            println!("{}", String::from_iter(marks));
        }
        println!();
    });
}
