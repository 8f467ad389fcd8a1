//! `mice census`

use mice_core::wording::grouped;
use mice_core::{AnyPuzzle, Options};

use crate::exit::{Exit, Result};
use crate::terminal::Terminal;

const MOST_LAYERS_SHOWN: usize = 200;
const BAR_WIDTH: u128 = 40;

pub fn run(puzzle: &AnyPuzzle, options: &Options, terminal: &mut Terminal) -> Result<Exit> {
    let census = terminal.searching(|| mice_core::census(puzzle, options))?;
    if terminal.json {
        terminal.json(&census)?;
        return Ok(census.status.into());
    }
    terminal.title(puzzle)?;
    let (widest, at) = census
        .layers
        .iter()
        .copied()
        .zip(0..census.layers.len())
        .rev()
        .max_by_key(|&(width, _)| width)
        .unwrap_or((1, 0));
    if census.layers.len() <= MOST_LAYERS_SHOWN {
        let digits = grouped(widest).len().max("states".len());
        terminal.aside(format_args!("moves  {:>digits$}", "states"))?;
        for (depth, &width) in census.layers.iter().enumerate() {
            let bar = "#".repeat((u128::from(width) * BAR_WIDTH).div_ceil(widest.into()) as usize);
            terminal.line(format_args!("{depth:5}  {:>digits$}  {bar}", grouped(width)))?;
        }
    } else {
        terminal.aside(format_args!(
            "The widest layer, at {at} moves, has {} states. --json lists every layer.",
            grouped(widest)
        ))?;
    }
    terminal.verdict(&census, census.status.into())?;
    Ok(census.status.into())
}
