//! `mice solve`

use mice_core::wording::grouped;
use mice_core::{AnyPuzzle, Options, Report, Show, Status, Step, Strategy};

use super::{effort, solutions};
use crate::args::Solve;
use crate::drawing::Drawing;
use crate::exit::{Exit, Result};
use crate::terminal::Terminal;
use crate::{boards, interrupt};

const FRONTIER_SHOWN: usize = 8;

pub fn run(args: &Solve, options: Options, terminal: &mut Terminal) -> Result<Exit> {
    let options = args.answering.guidance.apply(options)?;
    let drawing = Drawing::new(args.draw.as_deref(), &args.choice.puzzle)?;
    let trace_drawing = Drawing::new(args.draw_trace.as_deref(), &args.choice.puzzle)?;
    let puzzle = args.choice.read()?;
    if let Some(drawing) = &drawing {
        drawing.format.suits_solution(&puzzle)?;
    }
    let is_maze = puzzle.maze_size().is_some();
    let options = options
        .strategy(args.answering.strategy)
        .closest(args.closest)
        .explain(args.explain)
        .keep_explored(drawing.is_some() && is_maze);
    if args.all || args.all_shortest {
        return solutions::run(args, &puzzle, &options, terminal);
    }

    let mut trace_exit = Exit::Success;
    if let Some(trace_drawing) = trace_drawing {
        let draw = |format, options: &Options| mice_core::draw_trace(&puzzle, format, options);
        trace_exit = trace_drawing.make(&options, terminal, draw)?;
    }

    let report = if args.trace {
        let Some(report) = trace(&puzzle, &options, terminal)? else { return Ok(Exit::Stopped) };
        report
    } else {
        terminal.searching(|| mice_core::solve(&puzzle, &options))?
    };

    let mut exit = Exit::from(report.status).then(trace_exit);
    if let Some(drawing) = drawing {
        exit = exit.then(draw_report(&drawing, &report, &options, terminal)?);
    }

    let show = args.answering.show;
    if terminal.json {
        terminal.json(&report.showing(show.unwrap_or_default()))?;
    } else {
        describe(&puzzle, &report, show, terminal)?;
    }
    Ok(exit)
}

/// Draws the report's path, or warns that it has none.
fn draw_report(
    drawing: &Drawing,
    report: &Report,
    options: &Options,
    terminal: &Terminal,
) -> Result<Exit> {
    // An unsolvable start is worth seeing, and so is the nearest state.
    let has_picture = report.best_path().is_some() || report.status == Status::Unsolvable;
    if !has_picture || interrupt::happened() {
        drawing.skip("path");
        return Ok(Exit::Success);
    }
    drawing.make(options, terminal, |format, options| report.draw_within(format, options))
}

/// Writes the report as text.
fn describe(
    puzzle: &AnyPuzzle,
    report: &Report,
    show: Option<Show>,
    terminal: &mut Terminal,
) -> Result {
    // A list of moves is kept fit to be given to `check`.
    let is_bare = show == Some(Show::Moves) && report.solution.is_some();
    if !is_bare {
        terminal.title(puzzle)?;
    }
    if let Some(path) = report.best_path() {
        boards::path(terminal, puzzle, path, show)?;
    }
    terminal.verdict(report, report.status.into())?;
    if let Some(remark) = report.remark() {
        terminal.line(remark)?;
    }
    for inference in &report.stats.inferences {
        terminal.line(inference)?;
    }
    if is_bare {
        return Ok(());
    }
    if let Some(reading) = puzzle.reading() {
        terminal.aside(reading)?;
    }
    terminal.aside(effort(&report.stats))
}

/// Writes each step of the search. `None` if the reader left before there was a verdict.
fn trace(puzzle: &AnyPuzzle, options: &Options, terminal: &mut Terminal) -> Result<Option<Report>> {
    let mut steps = mice_core::trace(puzzle, options)?;
    let mut has_figures = options.strategy == Strategy::Ucs || options.strategy.is_informed();
    for step in steps.by_ref() {
        if terminal.is_closed() {
            return Ok(None);
        }
        if terminal.json {
            terminal.json(&step)?;
        } else {
            // In a search that only counts moves, g, h and f add nothing to the depth.
            has_figures |= step.h != 0.0 || step.g != step.depth as f64;
            terminal.line(step_line(&step, has_figures))?;
        }
    }
    Ok(Some(steps.finish()?))
}

fn step_line(step: &Step, has_figures: bool) -> String {
    let Step { step, depth, g, h, f, state, frontier, frontier_size, .. } = step;
    let mut waiting: Vec<_> =
        frontier.iter().take(FRONTIER_SHOWN).map(ToString::to_string).collect();
    let unshown = frontier_size - waiting.len() as u64;
    if unshown > 0 {
        waiting.push(format!("and {} more", grouped(unshown)));
    }
    let waiting = if waiting.is_empty() { "nothing".into() } else { waiting.join("  ") };
    let figures = if has_figures { format!("g {g:<3} h {h:<3} f {f:<3} ") } else { String::new() };
    format!("step {step:<3} depth {depth:<3} {figures}take {state}   waiting: {waiting}")
}
