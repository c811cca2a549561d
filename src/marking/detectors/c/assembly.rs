//! Assembly and fences in the source, which ThreadSanitizer does not see.

use crate::marking::submission::sources::{Source, tokens};

const KEYWORDS: [&str; 3] = ["asm", "__asm", "__asm__"];
const FENCES: [&str; 4] = [
    "_mm_mfence",
    "_mm_sfence",
    "__builtin_ia32_mfence",
    "__builtin_ia32_sfence",
];
/// These instructions read a timer, or do nothing.
const HARMLESS: [&str; 6] = ["rdtsc", "rdtscp", "cntvct_el0", "pause", "nop", "yield"];
const ORDERING: [&str; 4] = ["lock", "xchg", "cmpxchg", "syscall"];

/// Returns "assembly" or the name of a fence, if the file has one that could order threads.
pub(super) fn that_could_order(source: &Source) -> Option<&'static str> {
    let code = source.code();
    if let Some(fence) = FENCES.iter().find(|fence| code.contains(*fence)) {
        return Some(fence);
    }
    // `code` has only two quotation marks in the place of each string, so we count those to find a
    // statement's strings.
    let mut strings = source.strings().into_iter();
    for statement in code.split(';') {
        let count = statement.matches(['"', '\'']).count() / 2;
        let text = strings.by_ref().take(count).collect::<Vec<_>>().join(" ");
        let is_assembly = tokens(statement).iter().any(|it| KEYWORDS.contains(it));
        if is_assembly && !is_harmless(&text) {
            return Some("assembly");
        }
    }
    None
}

fn is_harmless(instructions: &str) -> bool {
    let text = instructions
        .to_lowercase()
        .replace("\\n", " ")
        .replace("\\t", " ");
    let words = tokens(&text);
    let has = |list: &[&str]| {
        words
            .iter()
            .any(|word| list.iter().any(|it| word.starts_with(it)))
    };
    // Some textbooks write `rdtsc` as its two bytes.
    let is_a_timer_in_bytes = words.contains(&"0x0f") && words.contains(&"0x31");
    (has(&HARMLESS) || is_a_timer_in_bytes) && !has(&ORDERING)
}
