//! Counting the threads of Rust and the goroutines of Go, where we cannot count calls of `join`.
//! `steps.c` is linked into the program, and explains the method.

use super::kit::Kit;

/// Writes the script `watched-linker`, which the language's compiler must then use. `hooks` is the text
/// of the language's C file, and `wrapped` names the functions that the hooks replace.
pub(super) fn install(kit: &Kit, hooks: &str, wrapped: &[&str]) -> Result<(), String> {
    kit.write("steps.h", include_str!("steps.h"))?;
    kit.write("steps.c", include_str!("steps.c"))?;
    kit.write("hooks.c", hooks)?;
    let wraps: String = wrapped.iter().map(|it| format!(",--wrap={it}")).collect();
    let script =
        format!(r#"exec cc -O2 -fPIC -pthread "$tools"/steps.c "$tools"/hooks.c "$@" -Wl{wraps}"#);
    kit.write_script("watched-linker", "", &script)
}
