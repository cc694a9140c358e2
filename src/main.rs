//! The `rocsmith` command.

fn main() -> std::process::ExitCode {
    rocsmith::cli::main()
}
