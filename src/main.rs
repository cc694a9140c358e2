//! The `rocsmith` command.

// Planning and rendering make many small allocations on every core.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rocsmith::cli::main()
}
