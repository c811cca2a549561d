//! Real Java that a lab file may not use, with advice for each case.

use chumsky::span::Spanned;

use super::tokens::Token;
use crate::labs::language::error::SourceError;

const NO_CLASS: &str =
    "a lab file is only the inside of a class: keep the fields and methods, and delete the rest";
const START_A_THREAD: &str = "start a thread with `Thread t = start(() -> method(...));`";

#[rustfmt::skip]
const WORDS: &[(&[&str], &str)] = &[
    (&["class", "interface", "enum", "extends", "implements", "package", "super"], NO_CLASS),
    (&["import"], "delete the line: the classes of a lab need no import"),
    (&["static", "public", "private", "protected", "abstract", "native", "strictfp", "transient"], "leave this word out"),
    (&["throws"], "leave out `throws` and what follows it: any method may wait"),
    (&["catch"], "leave out the `catch`, and its `try` unless there is a `finally`: no thread is ever interrupted"),
    (&["throw"], "write `assert false : \"why\";`"),
    (&["switch", "case", "default"], "write `if` and `else`"),
    (&["long", "short", "byte", "char", "float", "double", "Long", "Double"], "use `int`"),
    (&["Boolean"], "use `boolean`"),
    (&["var"], "write the type, such as `int`"),
    (&["String", "StringBuilder"], "text can stand only in `print` and `assert`, as in `print(\"n is \" + n);`"),
    (&["System"], "to print a line, write `print(...)`"),
    (&["Math"], "write `min(a, b)` or `max(a, b)`, with no `Math.`"),
    (&["Random", "ThreadLocalRandom"], "leave it out: the schedule is the only thing that varies"),
    (&["Arrays"], "write a loop, or for boards, `copy` and `same`"),
    (&["List", "ArrayList", "LinkedList", "Queue", "Deque", "ArrayDeque", "Map", "HashMap", "Set", "HashSet"], "use an array"),
    (&["Lock", "ReadWriteLock", "ReentrantReadWriteLock", "StampedLock"], "use `ReentrantLock`"),
    (&["BlockingQueue", "LinkedBlockingQueue", "SynchronousQueue"], "use `ArrayBlockingQueue<Integer>`"),
    (&["AtomicBoolean", "AtomicLong", "AtomicReference", "AtomicIntegerArray", "LongAdder"], "use `AtomicInteger`"),
    (&["Phaser"], "use `CyclicBarrier`"),
    (&["Runnable", "Callable", "Future", "Executors", "ExecutorService"], START_A_THREAD),
    (&["TimeUnit", "yield"], "leave it out: a thread can be held up before any step anyway"),
    (&["instanceof"], "leave it out: every variable has one type"),
    (&["goto", "const", "_"], "choose another name"),
];

pub(super) fn check(text: &str, tokens: &[Spanned<Token>]) -> Result<(), SourceError> {
    for (place, token) in tokens.iter().enumerate() {
        let span = token.span.into_range();
        let near = |offset| Some(tokens.get(place.checked_add_signed(offset)?)?.inner);
        if let Some((what, advice)) = refused_java(token.inner, near) {
            let problem = format!("{what} is Java, but not in the part of it that labs use");
            return Err(SourceError::new(&span, problem, advice));
        }
        if let Token::Unknown(unknown) = token.inner {
            let (problem, advice) = stray(unknown);
            return Err(SourceError::new(&span, problem, advice));
        }
    }
    check_unicode_escapes(text)
}

/// Returns the problem and the advice, if `token` belongs to Java that we refuse. `near(n)` gives the
/// token `n` places after `token`.
fn refused_java<'a>(
    token: Token<'a>,
    near: impl Fn(isize) -> Option<Token<'a>>,
) -> Option<(String, &'static str)> {
    let is = |offset, text| near(offset) == Some(Token::Fixed(text));
    let (what, advice) = match token {
        Token::Name("Integer") if !is(-1, "<") => {
            ("`Integer`", "use `int`, whose largest value is 2147483647")
        }
        Token::Name("Thread") if is(1, ".") => (
            "a call such as `Thread.sleep`",
            "leave it out: a thread can be held up before any step anyway",
        ),
        Token::Name("Thread") if is(-1, "new") && is(1, "(") => ("`new Thread`", START_A_THREAD),
        Token::Name(word) => {
            let (_, advice) = WORDS.iter().find(|(words, _)| words.contains(&word))?;
            return Some((format!("`{word}`"), advice));
        }
        Token::Fixed("int" | "boolean") if is(-1, "(") && is(1, ")") && !is(2, "{") => {
            ("a cast", "leave it out")
        }
        Token::Fixed("->") if is(1, "{") => (
            "a lambda with a block",
            "move the block into a method, and write `start(() -> method(...))`",
        ),
        Token::Fixed("->") if !is(-2, "(") || !is(-1, ")") => {
            ("a lambda with a parameter", START_A_THREAD)
        }
        Token::Fixed("try") if is(1, "(") => (
            "`try` with a resource",
            "write `try { ... } finally { ... }`",
        ),
        Token::Fixed("break" | "continue")
            if matches!(near(1), Some(Token::Name(_))) && is(2, ";") =>
        {
            (
                "a label",
                "use a boolean variable, or move the loops into a method and `return`",
            )
        }

        Token::Unknown("::") => ("`::`", START_A_THREAD),
        Token::Unknown("...") => ("`...`", "pass an array"),
        Token::Unknown("@") => ("an annotation", "leave it out"),
        Token::Unknown("'" | "\"\"\"") => {
            ("this kind of quote", "write text on one line, as in \"X\"")
        }
        _ => return None,
    };
    Some((what.to_owned(), advice))
}

fn stray(unknown: &str) -> (String, &'static str) {
    match unknown {
        "/*" => ("this comment never ends".to_owned(), "end it with `*/`"),
        "\"" => (
            "this text never ends".to_owned(),
            "end it with `\"` on the same line",
        ),
        "“" | "”" | "‘" | "’" => (
            "this is a curly quote".to_owned(),
            "write a straight `\"`, and use an editor for code",
        ),
        "–" | "—" | "−" => ("this is a long dash".to_owned(), "write a plain `-`"),
        "\0" | "\u{fffd}" => (
            "this is not UTF-8 text".to_owned(),
            "save the file as UTF-8",
        ),
        _ => (format!("`{unknown}` means nothing in Java"), "delete it"),
    }
}

/// Refuses `\u` escapes, because Java replaces them before parsing, even in a comment.
fn check_unicode_escapes(text: &str) -> Result<(), SourceError> {
    for (place, _) in text.match_indices("\\u") {
        let backslashes = text[..=place]
            .bytes()
            .rev()
            .take_while(|&byte| byte == b'\\');
        if backslashes.count() % 2 == 1 {
            return Err(SourceError::new(
                &(place..place + 2),
                "Java reads `\\u` as a character's code, even in a comment, and labs do not",
                "write the character itself, or `\\\\u`",
            ));
        }
    }
    Ok(())
}
