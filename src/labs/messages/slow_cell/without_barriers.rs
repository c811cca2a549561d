//! `slow-cell --fixed`: which cells finish sooner when there are no barriers.

use super::{cores, slow_cell, time_with_barriers};
use crate::labs::messages::{FreeNetwork, NetworkRun, NetworkStep};
use crate::labs::{Experiment, Picture, Report};
use crate::simulator::protocol::Address;
use crate::simulator::protocol::free::FreeCoordinator;

pub(super) fn run(experiment: &Experiment) -> Report {
    let slow = slow_cell(experiment);
    let with_barriers = time_with_barriers(experiment, Some(slow));
    let network = FreeNetwork::start(experiment);
    let run = NetworkRun::new(experiment, network, cores(experiment, Some(slow))).finish();
    let mut report = run.report();
    if report.is_cut_short() {
        return report;
    }
    let took = run.now();
    let name = run.name(Address::cell(slow));
    let boards_are_right = !run.network().has_wrong_board();
    report.say(format!(
        "With {name} slow, the run took {took} µs. With barriers it takes {with_barriers} µs, which \
         is {:.2} times as long. The boards were {}.",
        with_barriers as f64 / took as f64,
        if boards_are_right { "right" } else { "wrong" }
    ));

    let finishes = finishing_times(&run);
    let early = finishes.iter().filter(|&&time| 2 * time < took).count();
    report.say(format!(
        "{early} of the {} cells were done in under half that time, and the first after {} µs.",
        finishes.len(),
        finishes.iter().min().expect("there is a cell")
    ));
    report.explain(format!(
        "A cell can be one generation ahead of each neighbour, so one that is n cells from {name} can \
         be n ahead of it. Distant cells finish early. But the board is whole only when {name} is \
         done too, and that cell has gained only by having fewer orders and answers. With a larger \
         -g, it holds back even the distant ones."
    ));
    let tenths = |&time: &u64| char::from(b'0' + (10 * time / (took + 1)) as u8);
    let mut marks: Vec<char> = finishes.iter().map(tenths).collect();
    marks[slow] = '!';
    report.show("when each was done", Picture::Marks(marks));
    report.legend = Some("! slow   0 to 9: in which tenth of the run");
    report.focus = experiment.board.size().position(slow);
    report
}

/// Returns the time at which each cell sent its answer.
fn finishing_times(run: &NetworkRun<FreeCoordinator>) -> Vec<u64> {
    let mut times = vec![0; run.network().cells.len()];
    for entry in run.history() {
        if matches!(&entry.step, NetworkStep::Sent(letter) if letter.to == Address::Coordinator) {
            times[entry.actor] = entry.time;
        }
    }
    times
}
