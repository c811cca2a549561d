//! Counting the threads of Rust and the goroutines of Go, which have no `join` that we could count.
//! `steps.c` is linked into the program, and says how.

use super::kit::Kit;

/// Writes the script `watched-linker`, which the language's compiler must then use.
/// `hooks` is the language's C file, and `wrapped` are the functions that it stands in for.
pub(super) fn install(kit: &Kit, hooks: &str, wrapped: &[&str]) -> Result<(), String> {
    kit.write("steps.h", include_str!("steps.h"))?;
    kit.write("steps.c", include_str!("steps.c"))?;
    kit.write("hooks.c", hooks)?;
    let wraps: String = wrapped.iter().map(|it| format!(",--wrap={it}")).collect();
    let script = format!(r#"exec cc -O2 -fPIC "$tools"/steps.c "$tools"/hooks.c "$@" -Wl{wraps}"#);
    kit.write_script("watched-linker", "", &script)
}
