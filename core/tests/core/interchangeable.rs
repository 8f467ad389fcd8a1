//! Of the states that differ only by a swap of interchangeable parts, such as two tubes, `auto`
//! keeps one. It must still give the answer of a search that keeps them all.

use fastrand::Rng;
use mice_core::{AnyPuzzle, Options, Puzzle, Reader, Report, Strategy, census, solve};

use crate::support::{boards, by, forcing, named};

const TWELVE_COLOURS: &str =
    "IAEE/HHEG/ABGG/BDDA/FLLB/HGDK/IFKI/FJAB/CLCE/KJKH/CCLF/JJDI/____/____";

fn rules(file: &str) -> AnyPuzzle {
    Reader::new().rules(file).unwrap_or_else(|error| panic!("{error} in\n{file}"))
}

fn derived(report: &Report) -> String {
    report.stats.derived.clone().unwrap_or_default()
}

/// Holds `auto` to a search of every state, and says whether it merged any.
fn agrees_with_plain_search(puzzle: &AnyPuzzle, has_costs: bool, shown: &str) -> bool {
    let plain = solve(puzzle, &by(if has_costs { Strategy::Ucs } else { Strategy::Bfs })).unwrap();
    let cost = |report: &Report| report.solution.as_ref().map(|solution| solution.cost());
    let forced = ["guided", "turns"].map(|name| forcing(name, Options::new()));
    let mut has_merged = false;
    for options in forced.into_iter().chain([Options::new()]) {
        let report = solve(puzzle, &options).unwrap();
        let found = boards(puzzle, &report);
        assert_eq!(cost(&report), cost(&plain), "{shown}");
        if !has_costs {
            assert_eq!(found, boards(puzzle, &plain), "{shown}");
        }
        has_merged = derived(&report).contains("interchangeable");
    }
    has_merged
}

fn pick<'a>(choices: &[&'a str], random: &mut Rng) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// Each of these symbols once, in rows of this width.
fn shuffled(symbols: &str, width: usize, random: &mut Rng) -> String {
    let mut symbols: Vec<char> = symbols.chars().collect();
    random.shuffle(&mut symbols);
    let rows: Vec<String> = symbols.chunks(width).map(String::from_iter).collect();
    rows.join("/")
}

const ROW_MOVES: [&str; 9] = [
    r##"from = ["ce", "#_"], to = ["_e", "#c"]"##,
    r#"from = ["ce", "c_"], to = ["_e", "cc"]"#,
    r#"from = ["ce", "d_"], to = ["_e", "dc"], unless = ["??", "c?"]"#,
    r##"from = ["#c", "_#"], to = ["#_", "c#"]"##,
    r##"from = ["#c", "#d"], to = ["#d", "#~"]"##,
    r##"from = ["c#", "_"], to = ["_#", "c"], cost = 2"##,
    r#"from = "cd", to = "dc""#,
    r#"from = "c_", to = "_c", directions = ["right", "left"]"#,
    r#"from = "a/_", to = "_/a""#,
];
const ROW_GOALS: [&str; 6] = [
    r#"{ rows = ["cc", "__"] }"#,
    r#"{ anywhere = ["ab", "_b"] }"#,
    r#"{ rows = ["c_"] }"#,
    r#"{ nowhere = "c_", anywhere = "ba" }"#,
    r#"{ anywhere = "a/a" }"#,
    r#""bb/??/??/??""#,
];
const OTHER_ROW_KEYS: [&str; 7] = [
    "",
    "",
    r#"never = "ab""#,
    r#"never = "b/b""#,
    r#"after = [{ from = "_c", to = "c_" }]"#,
    r#"after = [{ from = "aa", to = "a_" }, { from = "ac", to = "bc" }]"#,
    r##"after = [{ from = ["#a", "b_"], to = ["#_", "b_"] }]"##,
];

/// Most of these rules and goals treat all rows alike, and some just fail to.
fn game_of_rows(random: &mut Rng) -> String {
    let mut moves = vec![ROW_MOVES[0]];
    moves.extend((0..2).map(|_| pick(&ROW_MOVES[1..], random)));
    random.shuffle(&mut moves);
    let moves = moves.iter().zip(0..).map(|(rule, n)| format!("{{ name = \"m{n}\", {rule} }}"));
    format!(
        "format = 3\nstart = \"{}\"\ngoal = {}\nedge = \"#\"\n{}\nmoves = [{}]\n\
         classes = {{ cd = \"ab\", e = \"_#\" }}\ncycles = {{ \"~\" = \"ab\" }}",
        shuffled("aabb____", 2, random),
        pick(&ROW_GOALS, random),
        pick(&OTHER_ROW_KEYS, random),
        moves.collect::<Vec<_>>().join(", "),
    )
}

/// Most of these treat `G`, `B` and `Y` alike.
fn game_of_robots(random: &mut Rng) -> String {
    const MOVES: [&str; 5] = [
        r#"from = "r_", to = "_r", repeat = "end""#,
        r#"from = "r_", to = "_r""#,
        r#"from = "rs_", to = "_sr""#,
        r#"from = "rs_", to = "_rs", cost = 3"#,
        r#"from = "Gr", to = "rG""#,
    ];
    const GOALS: [&str; 4] =
        [r#""???/?R?/???""#, r#""rrr/???/??R""#, r#""??B/???/R??""#, r#"{ anywhere = "rRs" }"#];
    format!(
        "format = 3\nstart = \"{}\"\ngoal = {}\nclasses = {{ rs = \"RGBY\" }}\nmoves = [\n\
         {{ name = \"one\", directions = \"all\", {} }},\n\
         {{ name = \"other\", directions = \"all\", {} }}]",
        shuffled(pick(&["RGBY_____", "RGGB_____", "RGBY#____"], random), 3, random),
        pick(&GOALS, random),
        pick(&MOVES[..2], random),
        pick(&MOVES, random),
    )
}

fn check_games(game: fn(&mut Rng) -> String, count: u64) {
    let mut merged = 0;
    for seed in 0..count {
        let file = game(&mut Rng::with_seed(seed));
        merged += u64::from(agrees_with_plain_search(&rules(&file), file.contains("cost"), &file));
    }
    assert!(merged > count / 5, "only {merged} games of {count} had a symmetry");
}

#[test]
fn interchangeable_rows_change_no_answer() {
    check_games(game_of_rows, 400);
}

#[test]
fn interchangeable_symbols_change_no_answer() {
    check_games(game_of_robots, 100);
}

#[test]
fn the_classics_keep_their_answers() {
    for name in ["river:3", "river:4", "river:5,boat=3", "jugs:3,3,3,7,target=5", "sort:4"] {
        assert!(agrees_with_plain_search(&named(name), false, name), "{name}");
    }
}

/// The stacks that are empty in the goal are interchangeable, whatever they begin with.
#[test]
fn a_search_from_both_ends_keeps_its_answer() {
    for seed in 0..30 {
        let start = shuffled("ABCDE", 2, &mut Rng::with_seed(seed)) + "//";
        let puzzle = named("blocksworld").with_ends(Some(&start), Some("/ABCDE///")).unwrap();
        assert!(agrees_with_plain_search(&puzzle, false, &start), "{start}");
    }
}

#[test]
fn tubes_and_pairs_do_not_multiply_the_search() {
    let budget = Options::new().max_states(200_000);
    let tubes = named("sort").with_ends(Some(TWELVE_COLOURS), None).unwrap();
    let as_rules = rules(&format!(
        r##"format = 3
        start = "{TWELVE_COLOURS}"
        edge = "#"
        classes = {{ c = "ABCDEFGHIJKL", e = "_#" }}
        goal = {{ rows = ["cccc", "____"] }}
        moves = [
          {{ name = "stack", from = ["ce", "c_"], to = ["_e", "cc"] }},
          {{ name = "drop", from = ["ce", "#_"], to = ["_e", "#c"] }},
        ]"##
    ));
    for (puzzle, moves, parts) in
        [(tubes, 42, 14), (as_rules, 42, 14), (named("river:12,boat=4"), 21, 12)]
    {
        let report = solve(&puzzle, &budget).unwrap();
        assert_eq!(boards(&puzzle, &report).unwrap().len(), moves + 1);
        assert!(derived(&report).starts_with(&format!("{parts} interchangeable parts")));
    }
}

#[test]
fn parts_are_found_however_they_are_laid_out() {
    let upright = r##"format = 3
        start = "aba__/bab__"
        edge = "#"
        classes = { c = "ab", e = "_#" }
        goal = { nowhere = ["a/b", "b/a"] }
        moves = [
          { name = "stack", from = ["e/c", "_/c"], to = ["e/_", "c/c"] },
          { name = "drop", from = ["e/c", "_/#"], to = ["e/_", "c/#"] },
        ]"##;
    let in_one_line_and_of_two_heights = r##"format = 3
        start = "|aba||bab||___||a||b||_|"
        classes = { c = "ab", e = "_|" }
        goal = { nowhere = ["ab", "ba"] }
        moves = [
          { name = "stack", from = ["ce", "c_"], to = ["_e", "cc"] },
          { name = "drop", from = ["ce", "|_"], to = ["_e", "|c"] },
        ]"##;
    for (file, parts) in [(upright, 5), (in_one_line_and_of_two_heights, 6)] {
        let puzzle = rules(file);
        agrees_with_plain_search(&puzzle, false, file);
        let words = derived(&solve(&puzzle, &Options::new()).unwrap());
        assert!(words.starts_with(&format!("{parts} interchangeable parts")), "{words}");
    }
}

#[test]
fn a_census_after_a_solution_counts_every_state() {
    let puzzle = named("river:4");
    let orbits = solve(&puzzle, &Options::new()).unwrap().stats.states;
    let states: u64 = census(&puzzle, &Options::new()).unwrap().layers.iter().sum();
    assert_eq!(states, solve(&puzzle, &by(Strategy::Bfs)).unwrap().stats.states);
    assert!(orbits < states / 3, "{orbits} of {states} from {}", puzzle.start());
}
