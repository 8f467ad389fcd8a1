//! The command line: the commands, and the arguments of each.

mod examples;
mod flags;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use examples::{BATCH_EXAMPLES, EXAMPLES, GENERATE_EXAMPLES, SOLVE_EXAMPLES};
pub use flags::Choice;
use flags::{Answering, Budget, Guidance, Settings, strategies};
use mice_core::Strategy;

/// An exact solver for one-player puzzles: the shortest solution, or proof that there is none.
#[derive(Parser)]
#[command(name = "mice", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Write JSON instead of text
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    pub budget: Budget,
}

// Only the arguments of the command that is run are set up, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Find the shortest solution, or prove that there is none
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(Solve),
    /// Count the states at each distance from the start
    #[command(after_help = "Example:\n  mice census hanoi:12,pegs=4")]
    Census(Choice),
    /// Count solutions and dead ends in the whole state graph
    #[command(
        visible_alias = "analyse",
        after_help = "Example:\n  mice analyze mice:2 --draw graph.svg"
    )]
    Analyze(Analyze),
    /// Judge solutions that people wrote, as moves or as boards
    #[command(after_help = "Example:\n  mice check mice answers/*.txt")]
    Check(Check),
    /// Play, with undo, reset and hints
    #[command(after_help = "Example:\n  mice play coins")]
    Play(Play),
    /// Run the strategies side by side, for 5 seconds each unless --timeout says otherwise
    #[command(after_help = "Example:\n  mice compare eight-puzzle --strategies bfs,astar,greedy")]
    Compare(Compare),
    /// Solve many starts: one a line, a Moving AI .scen, a Sokoban file or a PuzzleScript game;
    /// or mark the answers in JSON Lines
    #[command(after_help = BATCH_EXAMPLES)]
    Batch(Batch),
    /// Make levels: other starts whose best solution counts exactly so many moves, a line each
    #[command(after_help = GENERATE_EXAMPLES)]
    Generate(Generate),
    /// List the puzzles that are known by name
    List {
        /// Print this puzzle's rule file instead
        name: Option<String>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    pub guidance: Guidance,
}

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub choice: Choice,
    /// Only these, in this order, such as bfs,ucs,astar [default: all that suit the puzzle]
    #[arg(long, alias = "strategy", value_name = "LIST", value_delimiter = ',')]
    #[arg(ignore_case = true, value_parser = strategies())]
    pub strategies: Vec<Strategy>,
    #[command(flatten)]
    pub guidance: Guidance,
}

const ONLY_FOR_ONE_SOLUTION: [&str; 8] =
    ["closest", "explain", "trace", "draw_trace", "draw", "strategy", "tolerance", "heuristic"];

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub choice: Choice,
    #[command(flatten)]
    pub answering: Answering,
    /// List every solution that repeats no state
    #[arg(long, group = "listing", conflicts_with_all = ONLY_FOR_ONE_SOLUTION)]
    pub all: bool,
    /// List every shortest solution
    #[arg(long, group = "listing", conflicts_with_all = ONLY_FOR_ONE_SOLUTION)]
    pub all_shortest: bool,
    /// List at most this many
    #[arg(long, value_name = "N", requires = "listing")]
    pub limit: Option<u64>,
    /// Without a solution, give the visited state nearest to the goal and the way there
    #[arg(long)]
    pub closest: bool,
    /// List what was derived from the rules, and the rule that prevents each of the rest
    #[arg(long)]
    pub explain: bool,
    /// Show each step of the search with its frontier
    #[arg(long)]
    pub trace: bool,
    /// Draw the first 300 steps of the search in an .svg, as a tree numbered in order of expansion
    #[arg(long, value_name = "FILE")]
    pub draw_trace: Option<PathBuf>,
    /// Write an .html page to play, or draw the solution in an .svg; on a board or a maze, also in
    /// a .png
    #[arg(long, value_name = "FILE")]
    pub draw: Option<PathBuf>,
}

#[derive(Args)]
pub struct Analyze {
    #[command(flatten)]
    pub choice: Choice,
    /// Draw the state graph in an .svg, or write a .dot for Graphviz
    #[arg(long, value_name = "FILE")]
    pub draw: Option<PathBuf>,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub choice: Choice,
    /// What the best solution counts: its moves or, where moves have costs, its cost. A range such
    /// as 5..30 gives a set that rises
    #[arg(long, value_name = "N", value_parser = lengths, allow_negative_numbers = true)]
    pub moves: RangeInclusive<u64>,
    /// How many to make [default: one for each length]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub levels: Option<usize>,
    /// Another seed gives other levels
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: u64,
    /// Only levels with just one best solution
    #[arg(long)]
    pub unique: bool,
    /// Write an .html page on which they can be played
    #[arg(long, value_name = "FILE")]
    pub draw: Option<PathBuf>,
}

/// Reads `20`, or `5..30` with both ends included.
fn lengths(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.trim().parse(), most.trim_start_matches('=').trim().parse()) {
        (Ok(least), Ok(most)) => Ok(least..=most),
        _ => Err("expected a whole number from 0 up, or a range such as 5..30"),
    }
}

#[derive(Args)]
pub struct Check {
    /// The puzzle, as for solve
    pub puzzle: PathBuf,
    /// One answer a file; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write the marks as CSV, one row an answer
    #[arg(long)]
    pub csv: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Batch {
    /// The puzzle whose rules and goal the levels share, as for solve; or alone, a Sokoban file,
    /// a PuzzleScript game, or JSON Lines that name their puzzles
    pub puzzle: PathBuf,
    /// The levels; - is standard input
    pub file: Option<PathBuf>,
    /// Write CSV, one row a line, with the mark in the column `correct`
    #[arg(long)]
    pub csv: bool,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub answering: Answering,
}
