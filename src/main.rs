//! The `graphgames` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
