//! PuzzleScript games in every command. The language itself is tested in its own crate.

use mice_core::{
    AnyPuzzle, CheckStatus, Checker, Format, LevelFile, Options, Puzzle, Reader, Status, census,
    solve,
};

use crate::support::{SEARCHES, assert_names, boards, by, canonical, is_canonical, length};
use crate::support::{named, reader};

const MICE: &str = include_str!("games/mice.txt");
const DOORS: &str = include_str!("games/doors.txt");
const PUSH_LINE: usize = 47;

fn level(game: &str, number: usize) -> AnyPuzzle {
    reader(&[("level", &number.to_string())]).bytes(game.as_bytes()).unwrap()
}

/// The game of doors with a further rule, and one level.
fn doors_with(rule: &str, rows: &str) -> String {
    let (rules, _) = DOORS.split_once("LEVELS").unwrap();
    let rules = rules.replace("\nWINCONDITIONS", &format!("{rule}\nWINCONDITIONS"));
    format!("{rules}LEVELS\n{rows}")
}

/// The same, where the rule may leave footprints.
fn with_footprints(rule: &str, rows: &str) -> String {
    let game = doors_with(rule, rows).replace("LEGEND", "Print\n#123456\n\nLEGEND");
    game.replace("Switch, Exit\n", "Switch, Exit\nPrint\n")
}

fn check(puzzle: &AnyPuzzle, answer: &str) -> mice_core::Check {
    Checker::new(puzzle, &Options::new()).unwrap().check(answer.as_bytes()).unwrap()
}

#[test]
fn the_mice_take_the_same_15_moves_through_the_same_states() {
    let layers = |puzzle: &AnyPuzzle| census(puzzle, &Options::new()).unwrap().layers;
    assert_eq!(length(&level(MICE, 1), &Options::new()), Some(15));
    assert_eq!(layers(&level(MICE, 1)), layers(&named("mice")));
    assert_eq!(layers(&level(MICE, 2)), layers(&named("mice:4")));
}

#[test]
fn every_strategy_agrees() {
    for number in 1..=3 {
        let puzzle = level(DOORS, number);
        let expected = canonical(&puzzle);
        assert_eq!(expected.is_some(), number < 3);
        for strategy in SEARCHES {
            let Ok(report) = solve(&puzzle, &by(strategy)) else { continue };
            let found = boards(&puzzle, &report);
            assert_eq!(found.is_some(), expected.is_some(), "{strategy}");
            assert!(!is_canonical(strategy) || found == expected, "{strategy}");
        }
    }
}

#[test]
fn the_threads_change_no_answer() {
    let puzzle = level(&doors_with("", "p.....\n.c.c..\n..c.#d\n.s..#e"), 1);
    let answer = |threads| {
        let options = Options::new().threads(threads);
        let layers = census(&puzzle, &options).unwrap().layers;
        assert!(layers.iter().any(|&states| states > 1000));
        (layers, boards(&puzzle, &solve(&puzzle, &options).unwrap()).unwrap())
    };
    assert_eq!(answer(1), answer(3));
}

#[test]
fn any_solution_is_found_where_the_shortest_is_out_of_reach() {
    let rows =
        "p........\n.c.c.c...\n.........\n.c.c.c...\n.........\n.s.s.s...\n.........\n.s.s.s...";
    let game = doors_with("", rows).replace("all Player on Exit", "all Crate on Switch");
    let puzzle = level(&game, 1);
    let answer = |threads| {
        let options = Options::new().tolerance(f64::INFINITY).max_states(100_000).threads(threads);
        let report = solve(&puzzle, &options).unwrap();
        assert!(!report.solution.as_ref().unwrap().is_optimal());
        boards(&puzzle, &report).unwrap()
    };
    assert_eq!(answer(1), answer(3));
}

/// A state takes a bit for each cell of a corridor, and its room grows by steps.
#[test]
fn states_of_every_width_are_searched() {
    for cells in [63, 64, 127, 128, 256, 512, 1023, 1024] {
        let puzzle = level(&doors_with("", &format!("p{}e", ".".repeat(cells - 2))), 1);
        assert_eq!(length(&puzzle, &Options::new()), Some(cells as u64 - 1));
    }
}

#[test]
fn a_shortcut_shows_in_the_rules_that_it_never_uses() {
    let unused =
        |number| solve(&level(DOORS, number), &Options::new()).unwrap().solution?.unused_rules();
    assert_eq!(unused(1), Some(vec![]));
    assert_eq!(unused(2), Some(vec![PUSH_LINE, PUSH_LINE + 1]));
}

#[test]
fn printed_states_read_back() {
    let puzzle = level(DOORS, 1);
    let solution = solve(&puzzle, &Options::new()).unwrap().solution.unwrap();
    for (state, left) in solution.states().zip((0..=5).rev()) {
        assert_eq!(puzzle.read_state(&puzzle.board(&state)).unwrap(), state);
        let from_there = puzzle.with_ends(Some(&state.to_string()), None).unwrap();
        assert_eq!(from_there.start(), state);
        assert_eq!(length(&from_there, &Options::new()), Some(left));
    }
}

#[test]
fn in_an_answer_a_key_that_is_no_move_counts_and_does_what_the_game_does() {
    let doors = level(DOORS, 1);
    assert!(check(&doors, "RRDRR").optimal);
    let bumped = check(&doors, "right, up, right, down, right, right");
    assert_eq!((bumped.status, bumped.length), (CheckStatus::Solved, 6));
    assert_eq!(bumped.first_wasted, Some(2));
    assert_eq!(check(&doors, "URRR").first_fatal, None);
    assert_eq!(check(&doors, "UDRU").first_fatal, None);
    assert!(check(&doors, "RX").why.unwrap().contains("noaction"));
    assert!(check(&doors, "RRDRRL").why.unwrap().contains("has been won"));

    let trap = level(&doors_with("late [ Player Switch ] -> restart", "s.p.e"), 1);
    assert_eq!(check(&trap, "LL").state, Some(trap.start().to_string()));
    assert_eq!(check(&trap, "LLRR").status, CheckStatus::Solved);
    assert_eq!(census(&trap, &Options::new()).unwrap().state_count, 4);
}

#[test]
fn a_crate_in_a_corner_is_a_fatal_move() {
    let game =
        doors_with("", "....\n.cp.\n.s..").replace("all Player on Exit", "all Crate on Switch");
    assert_eq!(check(&level(&game, 1), "DUL").first_fatal, Some(3));
}

#[test]
fn decoration_is_not_searched_but_is_drawn_and_checked() {
    let puzzle = level(&with_footprints("late [ Player ] -> [ Player Print ]", ".p..e"), 1);
    assert_eq!(census(&puzzle, &Options::new()).unwrap().state_count, 5);

    let checked = check(&puzzle, "RR");
    assert_eq!(checked.state.as_deref(), Some("...pe"));
    assert_eq!(checked.cells.unwrap()[0][2..4], ["background print", "background player print"]);

    let report = solve(&puzzle, &Options::new()).unwrap();
    let svg = report.draw(Format::Svg).unwrap();
    assert!(String::from_utf8_lossy(svg.as_bytes()).contains("#123456"));
    assert!(report.draw(Format::Html).unwrap().warning().unwrap().contains("not played"));
    let png = image::load_from_memory(report.draw(Format::Png).unwrap().as_bytes()).unwrap();
    assert!(png.to_rgb8().pixels().any(|pixel| pixel.0 == [0x66, 0x6a, 0x70]));
}

#[test]
fn a_batch_has_every_level_that_can_be_played() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, MICE.replace('\n', "\r\n")).unwrap();
    let levels = LevelFile::open_collection(&Reader::new(), file.path()).unwrap();
    let puzzles: Vec<_> = levels.flat_map(Result::unwrap).map(|one| one.puzzle.unwrap()).collect();
    assert_eq!(puzzles, [level(MICE, 1), level(MICE, 2)]);

    let counting = LevelFile::open_collection(&reader(&[("count", "pushes")]), file.path());
    assert_names(counting, &["count applies only to"]);
}

#[test]
fn faults_are_errors_with_their_place() {
    let read = |game: &str| Reader::new().bytes(game.as_bytes());
    assert_names(read(&DOORS.replace("> Crate ]", "> Crat ]")), &["line 47", "`crat`"]);
    assert_names(read(&format!("sprite_size 8\n{DOORS}")), &["line 1", "`sprite_size`", "fork"]);
    assert_names(reader(&[("level", "4")]).bytes(DOORS.as_bytes()), &["no level 4", "3 levels"]);
    assert_names(level(DOORS, 1).with_ends(Some("p?"), None), &["start", "`?`"]);
    assert_names(level(DOORS, 1).with_ends(None, Some("p")), &["win conditions"]);

    let hopeless = read(&DOORS.replace("all Player on Exit", "")).unwrap();
    assert_eq!(solve(&hopeless, &Options::new()).unwrap().status, Status::Unsolvable);
}

#[test]
fn a_rule_that_only_forbids_is_not_called_unused() {
    let unused = |rule| {
        let puzzle = level(&doors_with(rule, "P.E"), 1);
        solve(&puzzle, &Options::new()).unwrap().solution.unwrap().unused_rules()
    };
    assert_eq!(unused("[ up Player ] -> cancel"), unused(""));
    assert_eq!(unused("[ up Player ] -> restart"), unused(""));
}

#[test]
fn a_missing_player_or_win_condition_is_named() {
    assert!(level(DOORS, 1).warnings().is_empty());
    assert!(level(&doors_with("", "..E"), 1).warnings()[0].contains("level 1 has no player"));
    let (rules, _) = DOORS.split_once("WINCONDITIONS").unwrap();
    let endless = level(&format!("{rules}WINCONDITIONS\n\nLEVELS\nP.E"), 1);
    let verdict = solve(&endless, &Options::new()).unwrap().to_string();
    assert!(verdict.starts_with("Unsolvable: the game has no win condition"), "{verdict}");
    let request = mice_core::LevelRequest::new(3);
    assert_names(
        mice_core::generate(&level(DOORS, 1), request, &Options::new()),
        &["PuzzleScript"],
    );
}
