//! Boards and solutions as text.

use std::fmt::Write;

use console::Style;
use mice_core::wording::printable;
use mice_core::{AnyPuzzle, Patch, Puzzle, Show, Solution, State};

use crate::exit::Result;
use crate::terminal::Terminal;

/// Without `--show`, anything longer is summarised.
const MOST_LINES: u64 = 1000;
/// The first colour of a terminal's colour cube.
const BLACK: u8 = 16;
const LARGE_MAZE: &str =
    "The maze is too large to show here. Use --draw maze.png to see the path, or --show moves.";
const LONG_SOLUTION: &str =
    "The solution is too long to show here. Use --show moves or --show states.";

/// One line of a board. On a row of mice, the two kinds differ in colour.
fn painted(terminal: &Terminal, line: &str) -> String {
    if !terminal.has_colour() || !line.chars().all(|piece| "<>_".contains(piece)) {
        return printable(line).into_owned();
    }
    let style = |piece| match piece {
        '>' => Style::new().yellow(),
        '<' => Style::new().cyan(),
        _ => Style::new().dim(),
    };
    line.chars().map(|piece| terminal.paint(piece, &style(piece))).collect()
}

/// The number of the nearest colour in the cube of 6 by 6 by 6 that terminals share.
fn terminal_colour(rgb: [u8; 3]) -> u8 {
    // The levels of a channel are 0, and then 95 to 255 in steps of 40.
    let [red, green, blue] = rgb.map(|channel| channel.saturating_sub(35) / 40);
    BLACK + 36 * red + 6 * green + blue
}

fn painted_patch(terminal: &Terminal, patch: &Patch) -> String {
    let style = match patch.background {
        Some(rgb) => Style::new().color256(BLACK).on_color256(terminal_colour(rgb)),
        None => Style::new(),
    };
    terminal.paint(&patch.text, &style)
}

/// The lines of a board in *patches*, which are cells of text on a coloured background, if the
/// puzzle has those and the terminal can show them.
fn patched_lines(
    terminal: &Terminal,
    puzzle: &AnyPuzzle,
    state: &State,
    indent: usize,
) -> Option<Vec<String>> {
    if !terminal.has_colour() {
        return None;
    }
    let rows = puzzle.patches(state);
    let width: usize = rows.first()?.iter().map(|patch| patch.text.chars().count()).sum();
    if indent + width > terminal.columns() {
        return None;
    }
    let line = |row: &Vec<Patch>| row.iter().map(|patch| painted_patch(terminal, patch)).collect();
    Some(rows.iter().map(line).collect())
}

pub fn board(terminal: &mut Terminal, puzzle: &AnyPuzzle, state: &State, indent: usize) -> Result {
    let lines = match patched_lines(terminal, puzzle, state, indent) {
        Some(lines) => lines,
        None => puzzle.board(state).lines().map(|line| painted(terminal, line)).collect(),
    };
    for line in lines {
        terminal.raw(format_args!("{:indent$}{line}", ""))?;
    }
    Ok(())
}

/// Each state, with the move that led to it: above a board, and beside a state of one line.
fn states(terminal: &mut Terminal, puzzle: &AnyPuzzle, solution: &Solution) -> Result {
    let digits = solution.length().to_string().len();
    let is_maze = puzzle.maze_size().is_some();
    let mut replay = solution.moves();
    // The start has none.
    let mut last_move: Option<String> = None;
    let mut widest = 0;
    for number in 0..=solution.length() {
        if terminal.is_closed() {
            break;
        }
        let state = replay.state();
        let text = if is_maze { state.to_string() } else { puzzle.board(&state) };
        if text.contains('\n') {
            let heading = last_move.as_deref().unwrap_or("start");
            terminal.raw(format_args!("{number:digits$}. {heading}"))?;
            board(terminal, puzzle, &state, digits + 2)?;
        } else {
            widest = widest.max(text.len());
            let padding = " ".repeat(widest - text.len());
            let beside = last_move.map(|name| format!("{padding}  {name}")).unwrap_or_default();
            terminal.raw(format_args!("{number:digits$}  {}{beside}", painted(terminal, &text)))?;
        }
        last_move = replay.next().map(|made| terminal.paint(made, &Style::new().dim()));
    }
    Ok(())
}

/// A move a line. There may be billions, so one buffer serves them all.
fn moves(terminal: &mut Terminal, solution: &Solution) -> Result {
    let mut name = String::new();
    for made in solution.moves() {
        if terminal.is_closed() {
            break;
        }
        name.clear();
        write!(name, "{made}").expect("a string takes any text");
        terminal.bytes(printable(&name).as_bytes())?;
        terminal.bytes(b"\n")?;
    }
    Ok(())
}

fn is_narrow_enough(terminal: &Terminal, text: &str) -> bool {
    let columns = terminal.columns();
    text.lines().all(|line| line.chars().count() <= columns)
}

/// The maze with the path drawn in it, if that fits.
fn maze(terminal: &mut Terminal, solution: &Solution, (rows, columns): (u32, u32)) -> Result {
    // A maze with drawn walls has two lines a row.
    let may_fit = 2 * u64::from(rows) <= MOST_LINES && columns as usize <= terminal.columns();
    if may_fit
        && let Ok(text) = solution.maze_text()
        && is_narrow_enough(terminal, &text)
    {
        for line in text.lines() {
            terminal.line(line.replace('\t', " "))?;
        }
        return Ok(());
    }
    terminal.aside(LARGE_MAZE)
}

/// As much of a path as anyone would read.
fn readable_path(terminal: &mut Terminal, puzzle: &AnyPuzzle, solution: &Solution) -> Result {
    if let Some(size) = puzzle.maze_size() {
        return maze(terminal, solution, size);
    }
    let start = puzzle.board(&puzzle.start());
    let lines = solution.length().saturating_mul(start.lines().count() as u64);
    if lines <= MOST_LINES && is_narrow_enough(terminal, &start) {
        states(terminal, puzzle, solution)
    } else {
        terminal.aside(LONG_SOLUTION)
    }
}

/// Lists a path as `--show` asks.
pub fn path(
    terminal: &mut Terminal,
    puzzle: &AnyPuzzle,
    solution: &Solution,
    show: Option<Show>,
) -> Result {
    match show {
        Some(Show::Summary) => Ok(()),
        Some(Show::Moves) => moves(terminal, solution),
        Some(_) => states(terminal, puzzle, solution),
        None => readable_path(terminal, puzzle, solution),
    }
}
