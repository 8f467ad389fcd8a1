//! The program `mice`.

mod args;
mod boards;
mod commands;
mod exit;
mod interrupt;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::exit::{Exit, Failure};
use crate::terminal::Terminal;

fn main() -> ExitCode {
    let cli = args::Cli::parse();
    interrupt::listen();
    let mut terminal = Terminal::new(cli.json);
    let outcome = commands::run(&cli, &mut terminal);
    let exit = match terminal.flush().and(outcome) {
        Ok(exit) => exit,
        // Whoever reads the output has seen enough.
        Err(Failure::Output(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => Exit::Success,
        Err(failure) => {
            terminal::complain("error", failure);
            Exit::BadInput
        }
    };
    if interrupt::happened() {
        interrupt::die();
    }
    ExitCode::from(exit as u8)
}
