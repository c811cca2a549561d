//! Advice on a race, to fit what the program uses.

use super::submission::Sources;

/// The first whose words are in the code is given.
#[rustfmt::skip]
const ADVICE: [(&[&str], &str); 10] = [
    (&["pragma omp"], "In OpenMP, a variable that is declared outside a parallel region is shared. Declare it inside, or make it private or a reduction. Look also for a nowait, or for a swap that is not in a single."),
    (&["parallel()", "parallelStream("], "The lambdas of a parallel stream run on many threads at once. Each may write only its own cells, and no variable that they share."),
    (&["RecursiveAction", "RecursiveTask"], "Join every task that is forked, or use invokeAll, before its cells are read."),
    (&["Executor", "CompletableFuture", "std::async"], "Submitting a task does not wait for it, and nor does shutdown. Wait for the result of every future before the new board is used."),
    (&["Barrier", "barrier", "Phaser"], "A generation needs one barrier after the computing, and another after the copy or the swap. Check that every thread passes both, and that only one thread swaps."),
    (&["CountDownLatch", "std::latch"], "Count a latch down after a thread's last write, and not before. Wait for it before the new board is used, and use a new one for each generation."),
    (&["WaitGroup", "go func"], "Call Add before each goroutine starts, Done after its last write, and Wait before the new board is used."),
    (&["Semaphore", "sem_wait", "semaphore"], "A thread must release the semaphore after its last write, and not before. The new board may be used only after one acquire for each thread."),
    (&["sleep("], "A sleep orders nothing, however long it is. Join every thread before the new board is used."),
    (&[""], "Join every thread before the new board is used, and let no thread write what another reads meanwhile."),
];

const ONE_LINE: &str = "Several threads run that line on the same variable. Give each its own, or guard it with a lock or an atomic.";

/// `is_within_one_line` is for a line that races with itself.
pub(super) fn on_a_race(sources: &Sources, is_within_one_line: bool) -> &'static str {
    let code: String = sources.files.iter().map(|source| source.code()).collect();
    let is_import =
        |line: &&str| line.trim_start().starts_with("import ") || line.contains("#include");
    let code: String = code.lines().filter(|line| !is_import(line)).collect();
    let fitting = ADVICE
        .iter()
        .position(|(words, _)| words.iter().any(|word| code.contains(word)));
    match fitting.expect("the last fits every program") {
        // OpenMP's and a stream's advice is about just that.
        2.. if is_within_one_line => ONE_LINE,
        place => ADVICE[place].1,
    }
}
