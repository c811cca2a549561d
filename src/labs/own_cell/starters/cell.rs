//! A Life cell. Fill in the three handlers, and add any fields that you need. Then:
//!
//!     rustc cell.rs && threadlife lab own-cell --run ./cell
//!
//! Standard output is for the protocol, so print your own notes with `eprintln!`.

// Until the handlers are written.
#![allow(dead_code, unused_variables)]

use std::collections::HashMap;
use std::io;

/// Every field but the first two starts at its default: 0, false or empty.
#[derive(Default)]
struct Cell {
    alive: bool,
    /// Directions, such as "N" and "SW". At an edge there are fewer than eight, or none.
    neighbours: Vec<String>,
    // TODO: what a cell must remember
}

impl Cell {
    /// The coordinator says to count. Send your state to each neighbour.
    fn on_count(&mut self) {
        // TODO: count
    }

    /// A neighbour's state. Once you have been told to count and have all, send the tally.
    fn on_state(&mut self, direction: &str, alive: bool) {
        // TODO: state
    }

    /// Every cell has counted. Apply the rule, and send your new state.
    fn on_commit(&mut self) {
        // TODO: commit
    }
}

fn send_state(direction: &str, alive: bool) {
    println!("state {direction} {}", if alive { "live" } else { "dead" });
}

fn send_counted(live_neighbours: usize) {
    println!("counted {live_neighbours}");
}

fn send_committed(alive: bool) {
    println!("committed {}", if alive { "live" } else { "dead" });
}

fn main() -> io::Result<()> {
    let mut cells: HashMap<String, Cell> = HashMap::new();
    for line in io::stdin().lines() {
        let line = line?;
        let words: Vec<&str> = line.split_whitespace().collect();
        let cell = cells.entry(words[1].to_owned()).or_default();
        match words[0] {
            "new" => {
                *cell = Cell::default();
                cell.alive = words[2] == "live";
                cell.neighbours = words[3..].iter().map(|word| word.to_string()).collect();
            }
            "count" => cell.on_count(),
            "state" => cell.on_state(words[2], words[3] == "live"),
            _ => cell.on_commit(),
        }
        // Rust flushes standard output at the end of each line.
        println!("done");
    }
    Ok(())
}
