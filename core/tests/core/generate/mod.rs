//! Tests of `generate`. This file has the puzzles that they share.

mod completeness;
mod reference;
mod requests;

use mice_core::{AnyPuzzle, LevelRequest, Levels, Options, Reader, generate, solve};

const STORE: &str = r######"
format = 2
start = "#####/#_._#/#*$_#/#_@_#/#___#/#####"
floor = { "." = "_.", "*" = "$.", "+" = "@." }
goal = { cover = { "." = "$" } }
moves = [
  { name = "walk", from = "@_", to = "_@", directions = "all", cost = 0 },
  { name = "push", from = "@$_", to = "_@$", directions = "all" },
]"######;

const SLIDERS: &str = r#"
format = 2
start = "R__#/____/_#__/G___"
goal = "????/??R?/????/????"
classes = { r = "RG" }
moves = [{ name = "slide", from = "r_", to = "_r", directions = "all", repeat = "end" }]"#;

const TILES: &str = r#"
start = "123/45_"
goal = "123/45_"
classes = { t = "12345" }
moves = [{ name = "slide", from = "t_", to = "_t", directions = "all" }]"#;

const PEGS: &str = r#"
start = "oo_o/_oo_/__o_"
goal = { count = { o = 1 } }
moves = [{ name = "jump", from = "oo_", to = "__o", directions = "all" }]"#;

const CARS: &str = r#"
format = 2
start = "___B/AA_B/_CC_/D_EE/D___"
goal = "????/??AA/????/????/????"
classes = { v = "ABCDE" }
moves = [{ name = "slide", piece = "v", directions = "along", repeat = "any" }]"#;

fn rules(text: &str) -> AnyPuzzle {
    Reader::new().rules(text.as_bytes()).unwrap()
}

fn starts(levels: &Levels) -> Vec<String> {
    levels.starts.iter().map(ToString::to_string).collect()
}

/// The puzzle with another start.
fn from(puzzle: &AnyPuzzle, start: &str) -> AnyPuzzle {
    puzzle.with_ends(Some(start), None).unwrap()
}

/// The starts of the levels that are generated.
fn make(puzzle: &AnyPuzzle, request: LevelRequest, options: &Options) -> Vec<String> {
    starts(&generate(puzzle, request, options).unwrap())
}

/// The cost of the solver's solution, if there is one and that is whole.
fn least_cost(puzzle: &AnyPuzzle) -> Option<u64> {
    let solution = solve(puzzle, &Options::new().threads(1)).unwrap().solution?;
    solution.cost().as_whole().map(|cost| cost as u64)
}
