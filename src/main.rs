//! The `graphgames` command.

use graphgames::registry::Registry;

fn main() -> std::process::ExitCode {
    graphgames::cli::main(Registry::builtin())
}
