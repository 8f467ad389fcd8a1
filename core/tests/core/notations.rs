//! Moves as other communities write them, and the conventions that differ between those.

use mice_core::{AnyPuzzle, CheckStatus, Options, Reader};

use crate::support::{assert_names, checked, named, reader};

fn assert_shortest(puzzle: &AnyPuzzle, answers: &[&str]) {
    for answer in answers {
        let check = checked(puzzle, answer).unwrap_or_else(|error| panic!("{error} in\n{answer}"));
        assert!(check.optimal, "{check} in\n{answer}");
    }
}

fn with_settings(name: &str, settings: &[(&str, &str)]) -> AnyPuzzle {
    reader(settings).parse(name).unwrap()
}

#[test]
fn places_count_from_zero_if_the_answer_names_that_place() {
    assert_shortest(&named("hanoi:2"), &["0-1 0-2 1-2", "1-2 1-3 2-3", "1,0,1\n2,0,2\n1,1,2"]);
    let check = checked(&named("hanoi:2"), "0-1 2-1").unwrap();
    assert_eq!(check.why.as_deref(), Some("2-1: peg 2 is empty (line 1)"));
    assert_eq!(check.convention, Some("Places are counted from 0."));
}

#[test]
fn the_base_can_be_set() {
    let from_one = with_settings("hanoi:2", &[("base", "1")]);
    assert_eq!(checked(&from_one, "0-1 0-2 1-2").unwrap().first_illegal, Some(1));
    let from_zero = with_settings("hanoi:1", &[("base", "0"), ("start", "[] [1] []")]);
    assert_shortest(&from_zero, &["1-2", "B-C"]);
}

#[test]
fn a_move_in_a_list_must_name_the_piece_that_it_moves() {
    assert_eq!(
        checked(&named("hanoi:2"), "[[1, 0, 1], [1, 0, 2]]").unwrap().first_illegal,
        Some(2)
    );
    for row in ["mice:1", "R _ B"] {
        assert_shortest(&named(row), &["[['R', 0, 1], ['B', 2, 0], ['R', 1, 2]]"]);
        assert_eq!(checked(&named(row), "[['B', 0, 1]]").unwrap().first_illegal, Some(1), "{row}");
    }
    assert_shortest(
        &named("B _ R"),
        &["[['B', 0, 1], ['R', 2, 0], ['B', 1, 2]]", "B_R\n_BR\nRB_\nR_B"],
    );
}

#[test]
fn rush_hour_is_read_in_signs_initials_and_words() {
    let rush =
        named("rush").with_ends(Some("..C.../..C.../AAC.../....../.BB.../......"), None).unwrap();
    let answers = [
        "B-1 C+3 A+4",
        "BB-1 CCC+3 AA+4",
        "BL1 CD3 AR4",
        "Move B left 1\nMove truck C down by 3 spaces\nMove the red car A 4 cells to the right",
        r#"[["B", -1], ["C", "down", 3], ["A", 4]]"#,
    ];
    assert_shortest(&rush, &answers);
    assert_eq!(checked(&rush, "BU1").unwrap().status, CheckStatus::Illegal);
    assert_names(checked(&rush, "AB+1"), &["line 1"]);
}

#[test]
fn sokoban_is_read_in_words() {
    let level = Reader::new().bytes(b"######\n#@ $.#\n######").unwrap();
    assert_shortest(&level, &["right\npush right", "Move right, then push the box right."]);
}

#[test]
fn a_bare_direction_moves_the_tile_unless_the_answer_speaks_of_the_gap() {
    let tiles = named("tiles:3x3").with_ends(Some("0 1 2 4 5 3 7 8 6"), None).unwrap();
    let answers = [
        "LLUU",
        "L2 U2",
        "Move the blank right\nMove the blank right\ndown\ndown",
        "The moves of the gap:\nRRDD",
        "Blank moves: right, right, down, down",
        "swap with 1\nslide tile left\n3\n0 down",
    ];
    assert_shortest(&tiles, &answers);
    assert_names(checked(&tiles, "RRDD"), &["--directions"]);
    assert_names(checked(&tiles, "Fill the gap like this:\nLLUU"), &["--directions"]);
    assert_eq!(checked(&tiles, "RRD").unwrap().status, CheckStatus::Illegal);
}

#[test]
fn the_mover_can_be_set() {
    let tiles = |mover| with_settings("tiles:2x2", &[("start", "1 2 0 3"), ("directions", mover)]);
    assert_shortest(&tiles("gap"), &["right", "tile left", "3 left"]);
    assert_shortest(&tiles("tile"), &["left", "blank right"]);
    assert_eq!(checked(&tiles("tile"), "right").unwrap().status, CheckStatus::Illegal);
}

#[test]
fn a_way_through_a_maze_may_be_drawn_as_a_trail() {
    let maze = Reader::new().maze(b"######\n#S   #\n# #  #\n#   E#\n######").unwrap();
    let drawn =
        |rows: [&str; 3]| format!("Here is my way:\n```\n######\n{}\n######\n```", rows.join("\n"));
    assert_shortest(
        &maze,
        &[&drawn(["#S** #", "# #* #", "#  *E#"]), &drawn(["#*   #", "#*#  #", "#****#"])],
    );

    let winding = checked(&maze, &drawn(["#S...#", "# #..#", "#  .E#"])).unwrap();
    assert_eq!((winding.status, winding.length), (CheckStatus::Solved, 7));
    let through_a_wall = checked(&maze, &drawn(["#So  #", "# o  #", "# ooE#"])).unwrap();
    assert_eq!(through_a_wall.first_illegal, Some(2));
    assert_names(
        checked(&maze, &drawn(["#S*  #", "# #  #", "# **E#"])),
        &["line 3", "not one way"],
    );
}

#[test]
fn the_solver_s_own_trail_is_read_back() {
    let rooms = "+---+---+---+\n| S     |   |\n+---+   +   +\n|         E |\n+---+---+---+";
    for text in [rooms, "S..\n##.\nE.."] {
        let maze = Reader::new().maze(text.as_bytes()).unwrap();
        let solution = mice_core::solve(&maze, &Options::new()).unwrap().solution.unwrap();
        assert_shortest(&maze, &[&solution.maze_text().unwrap()]);
    }
}

#[test]
fn a_count_behind_a_direction_repeats_it_and_is_never_dropped() {
    let maze = Reader::new().maze(b"S..\n##.\n##E").unwrap();
    assert_shortest(&maze, &["Right 2, Down 2", "1. east (2 steps)\n2. south (2 steps)", "→→↓↓"]);
    assert_eq!(
        checked(&maze, "right (3 steps)\nright\ndown\ndown").unwrap().first_illegal,
        Some(3)
    );
}
