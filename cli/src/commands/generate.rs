//! `mice generate`

use mice_core::{LevelRequest, Options, State, Status};
use serde::Serialize;

use super::stopped;
use crate::args::Generate;
use crate::exit::{Exit, Result};
use crate::terminal::{Terminal, complain};

#[derive(Serialize)]
struct Line<'a> {
    start: &'a State,
    cost: u64,
}

pub fn run(args: &Generate, options: &Options, terminal: &mut Terminal) -> Result<Exit> {
    let puzzle = args.choice.read()?;
    let request = LevelRequest::new(args.moves).levels(args.levels).seed(args.seed).unique(args.unique);
    let levels = terminal.searching(|| mice_core::generate(&puzzle, request, options))?;
    for start in &levels.starts {
        if terminal.json { terminal.json(&Line { start, cost: levels.cost }) } else { terminal.line(start) }?;
    }
    terminal.flush()?;
    // Standard output is a list for `batch`, so words go beside it.
    if levels.status != Status::Complete {
        complain("warning", &levels);
    }
    match levels.stop {
        Some(stop) if terminal.json => stopped(stop, levels.stats, terminal),
        _ => Ok(levels.status.into()),
    }
}
