//! The classes that a program can use without declaring them. They are written in Java, on the few
//! primitives that `Primitives.java` declares. Begin with that file, and then `Semaphore.java`.
//!
//! To add a class, write its file, and name the file below with the class's package.

use std::sync::LazyLock;

use super::syntax::SourceFile;

macro_rules! files {
    ($($package:literal $name:literal,)*) => {
        &[$(($package, include_str!(concat!($name, ".java")))),*]
    };
}

#[rustfmt::skip]
const FILES: &[(&str, &str)] = files![
    "java.lang" "Object",
    "java.lang" "Boxes",
    "java.lang" "Exceptions",
    "java.lang" "Math",
    "java.lang" "String",
    "java.lang" "System",
    "java.lang" "Thread",
    "java.util" "Collections",
    "java.util" "Random",
    "java.util.function" "Functions",
    "java.util.concurrent" "BlockingQueue",
    "java.util.concurrent" "CountDownLatch",
    "java.util.concurrent" "CyclicBarrier",
    "java.util.concurrent" "Executors",
    "java.util.concurrent" "Future",
    "java.util.concurrent" "Semaphore",
    "java.util.concurrent" "TimeUnit",
    "java.util.concurrent.atomic" "Atomics",
    "java.util.concurrent.locks" "Locks",
    "lab" "Life",
    "lab" "Primitives",
];

/// Each file of the library, with its package.
pub(super) static LIBRARY: LazyLock<Vec<(&str, SourceFile)>> = LazyLock::new(|| {
    let parse = |&(package, text)| {
        (
            package,
            SourceFile::parse(text).expect("a test compiles the library"),
        )
    };
    FILES.iter().map(parse).collect()
});
