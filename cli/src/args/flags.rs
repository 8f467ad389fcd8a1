//! The groups of flags that several commands share.
//!
//! A doc comment on a group would replace its command's help, so the groups have plain comments.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use mice_core::wording::grouped;
use mice_core::{AnyPuzzle, Error, Options, Reader, Show, Strategy};

use crate::terminal;

/// A tolerance in this range has most likely lost its `%`.
const LIKELY_PERCENTAGES: RangeInclusive<f64> = 2.0..=100.0;

#[derive(Args)]
#[command(next_help_heading = "Budgets")]
pub struct Budget {
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    threads: Option<String>,
    /// Stop after this long
    #[arg(long, global = true, value_name = "SECONDS", allow_negative_numbers = true)]
    timeout: Option<String>,
    /// Stop on reaching more distinct states than this
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    max_states: Option<String>,
    /// Look no further than this many moves from the start
    #[arg(long, global = true, value_name = "N", allow_negative_numbers = true)]
    max_depth: Option<String>,
    /// Hold at most this much, such as 500M or 2G [default: half of the machine's memory]
    #[arg(long, global = true, value_name = "SIZE", allow_negative_numbers = true)]
    max_memory: Option<String>,
    /// Keep the layers of a census or of bfs in this folder; after a stop, the same command resumes
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    spill: Option<String>,
    /// Spill at most this much
    #[arg(long, global = true, value_name = "SIZE", allow_negative_numbers = true)]
    max_disk: Option<String>,
}

/// The names and values of those flags that were given.
fn given<'a>(flags: &[(&'a str, &'a Option<String>)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    flags.iter().filter_map(|&(name, value)| Some((name, value.as_deref()?)))
}

impl Budget {
    /// The flags that were given, on top of `options`.
    pub fn apply(&self, mut options: Options) -> Result<Options, Error> {
        let flags = [
            ("threads", &self.threads),
            ("timeout", &self.timeout),
            ("max-states", &self.max_states),
            ("max-depth", &self.max_depth),
            ("max-memory", &self.max_memory),
            ("spill", &self.spill),
            ("max-disk", &self.max_disk),
        ];
        for (name, value) in given(&flags) {
            options.set(name, value)?;
        }
        Ok(options)
    }
}

// How a puzzle is read.
#[derive(Args)]
pub struct Settings {
    /// Start here instead, in the notation that the puzzle prints
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    start: Option<String>,
    /// End here instead
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    goal: Option<String>,
    /// In a maze, exactly these characters, or this token, are wall; in an image, dark or light
    #[arg(long, value_name = "CHARACTERS", allow_hyphen_values = true)]
    wall: Option<String>,
    /// In a maze, 8 adds diagonal moves, which cost √2
    #[arg(long, alias = "neighbors", value_name = "4|8")]
    neighbours: Option<String>,
    /// What to count: in rush, moves or steps; in blocks also slides; in Sokoban, moves or pushes
    #[arg(long, value_name = "WHAT")]
    count: Option<String>,
    /// In a Sokoban file or a PuzzleScript game, this level, from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    level: Option<String>,
    /// In rush, the vehicle that must leave [default: A, or else X]
    #[arg(long, value_name = "LETTER")]
    car: Option<String>,
    /// Sokoban's letters for wall, player, player on goal, box, box on goal, goal and floor
    #[arg(long, value_name = "LETTERS", allow_hyphen_values = true)]
    symbols: Option<String>,
    /// In an image, what lies round a maze that is not a rectangle
    #[arg(long, value_name = "wall|floor")]
    outside: Option<String>,
    /// In answers, the number of the first peg or slot [default: 1, unless a place 0 is named]
    #[arg(long, value_name = "0|1")]
    base: Option<String>,
    /// In answers for tiles, what a bare `left` moves [default: tile]
    #[arg(long, value_name = "tile|gap")]
    directions: Option<String>,
}

impl Settings {
    pub fn reader(&self) -> Result<Reader, Error> {
        let mut reader = Reader::new();
        let flags = [
            ("start", &self.start),
            ("goal", &self.goal),
            ("wall", &self.wall),
            ("neighbours", &self.neighbours),
            ("count", &self.count),
            ("level", &self.level),
            ("car", &self.car),
            ("symbols", &self.symbols),
            ("outside", &self.outside),
            ("base", &self.base),
            ("directions", &self.directions),
        ];
        for (name, value) in given(&flags) {
            reader.set(name, value)?;
        }
        Ok(reader)
    }

    pub fn read(&self, argument: &Path) -> Result<AnyPuzzle, Error> {
        let puzzle = self.reader()?.argument(argument)?;
        for warning in puzzle.warnings() {
            terminal::complain("warning", format_args!("{}: {warning}", argument.display()));
        }
        Ok(puzzle)
    }
}

// Which puzzle, and how it is read.
#[derive(Args)]
pub struct Choice {
    /// A name such as mice:4,5 or coins, a maze, rule, Sokoban or PuzzleScript file, - for standard
    /// input, or a row of mice
    #[arg(default_value = "mice", value_hint = ValueHint::FilePath)]
    pub puzzle: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

impl Choice {
    pub fn read(&self) -> Result<AnyPuzzle, Error> {
        self.settings.read(&self.puzzle)
    }
}

// How a solution is found and shown.
#[derive(Args)]
pub struct Answering {
    /// How to search
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = strategies())]
    pub strategy: Strategy,
    /// What to list of a solution
    #[arg(long, ignore_case = true, value_parser = shows())]
    pub show: Option<Show>,
    #[command(flatten)]
    pub guidance: Guidance,
}

// The heuristic and the tolerance of a search.
#[derive(Args)]
pub struct Guidance {
    /// Settle for a solution proved within this share of the least cost: 0.1, 10%, or any for the
    /// first that is found
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true)]
    tolerance: Option<String>,
    /// Search with this heuristic: for tiles, misplaced or manhattan
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// For the benchmarks: `general` turns the special engines off
    #[arg(long, hide = true)]
    engine: Option<String>,
}

impl Guidance {
    /// The flags that were given, on top of `options`.
    pub fn apply(&self, mut options: Options) -> Result<Options, Error> {
        let share = self.tolerance.as_deref().and_then(|text| text.parse::<f64>().ok());
        if let Some(share) = share
            && LIKELY_PERCENTAGES.contains(&share)
        {
            let percent = grouped((share * 100.0).round());
            let warning =
                format!("--tolerance {share} allows {percent}% more; did you mean {share}%?");
            terminal::complain("warning", warning);
        }
        let flags = [
            ("tolerance", &self.tolerance),
            ("heuristic", &self.heuristic),
            ("force", &self.engine),
        ];
        for (name, value) in given(&flags) {
            options.set(name, value)?;
        }
        Ok(options)
    }
}

pub fn strategies() -> impl TypedValueParser<Value = Strategy> {
    let named = |&strategy: &Strategy| {
        let value = PossibleValue::new(strategy.as_str());
        if strategy == Strategy::Ucs { value.alias("dijkstra") } else { value }
    };
    PossibleValuesParser::new(Strategy::ALL.iter().map(named))
        .try_map(|word| word.parse::<Strategy>())
}

fn shows() -> impl TypedValueParser<Value = Show> {
    PossibleValuesParser::new(["states", "moves", "summary"]).map(|word| {
        match word.to_lowercase().as_str() {
            "states" => Show::States,
            "moves" => Show::Moves,
            _ => Show::Summary,
        }
    })
}
