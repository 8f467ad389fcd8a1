//! The program `mice`.

fn main() -> std::process::ExitCode {
    mice_cli::run(std::env::args_os()).into()
}
