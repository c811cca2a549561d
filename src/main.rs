//! The `threadlife` command. All of it is in the library's `cli` module.

fn main() -> std::process::ExitCode {
    threadlife::run_command_line()
}
