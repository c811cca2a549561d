//! The advice on a race in a Life program.

use crate::marking::findings::{Findings, advice};
use crate::marking::submission::Sources;

/// For each way to synchronise: the words that show it in the source, and the advice for a program that
/// uses no other way.
#[rustfmt::skip]
const ADVICE_BY_TOOL: [(&[&str], &str); 8] = [
    (&["pragma omp"], "In OpenMP, a variable that is declared outside a parallel region is shared. Declare it inside, or make it private or a reduction. Look also for a nowait, or for a swap that is not in a single."),
    (&["parallel()", "parallelStream("], "The lambdas of a parallel stream run on many threads at once. Each may write only its own cells, and no variable that they share."),
    (&["RecursiveAction", "RecursiveTask"], "Join every task that is forked, or use invokeAll, before its cells are read."),
    (&["Executor", "CompletableFuture", "std::async"], "Submitting a task does not wait for it, and nor does shutdown. Wait for the result of every future before the new board is used."),
    (&["Barrier", "barrier_wait", "arrive_and_wait", "Phaser"], "A generation needs one barrier after the computing, and another after the copy or the swap. Check that every thread passes both, and that only one thread swaps."),
    (&["CountDownLatch", "std::latch"], "Count a latch down after a thread's last write, and not before. Wait for it before the new board is used, and use a new one for each generation."),
    (&["WaitGroup"], "Call Add before each goroutine starts, Done after its last write, and Wait before the new board is used."),
    (&["Semaphore", "sem_wait", "semaphore"], "A thread must release the semaphore after its last write, and not before. The new board may be used only after one acquire for each thread."),
];

pub(super) fn on_a_race(findings: &Findings, sources: &Sources) -> &'static str {
    let special = advice::on_a_race(findings).or_else(|| for_the_only_tool(sources));
    special.unwrap_or(advice::GENERAL)
}

fn for_the_only_tool(sources: &Sources) -> Option<&'static str> {
    let code: String = sources.files.iter().map(|source| source.code()).collect();
    let is_import =
        |line: &&str| line.trim_start().starts_with("import ") || line.contains("#include");
    let code: String = code.lines().filter(|line| !is_import(line)).collect();
    let is_used = |words: &[&str]| words.iter().any(|word| code.contains(word));
    let mut used = ADVICE_BY_TOOL.iter().filter(|(words, _)| is_used(words));
    match (used.next(), used.next()) {
        (Some((_, advice)), None) => Some(advice),
        _ => None,
    }
}
