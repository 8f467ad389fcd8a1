//! Files of answers: their own puzzles and settings, their counts, their rows and their budgets.

use std::ops::ControlFlow;
use std::time::Duration;

use mice_core::{
    AnyPuzzle, Cancel, CheckStatus, Checker, Game, LevelFile, Marker, Options, Record, Tally,
    analyze,
};
use proptest::collection::vec;
use proptest::proptest;
use serde_json::{Value, json};

use crate::support::{named, seeded};

fn records(puzzle: &AnyPuzzle, text: &str) -> (Vec<Record>, Tally) {
    let mut marker = Marker::new(&Options::new());
    let mut records = Vec::new();
    for levels in LevelFile::of_bytes(puzzle, "answers".as_ref(), text.into()).unwrap() {
        let flow = marker.mark(&levels.unwrap(), |marked| {
            records.push(marked.record());
            ControlFlow::Continue(())
        });
        assert!(flow.is_continue());
    }
    (records, marker.tally().clone())
}

fn statuses(puzzle: &str, rows: &[Value]) -> Vec<&'static str> {
    let text: String = rows.iter().map(|row| format!("{row}\n")).collect();
    records(&named(puzzle), &text).0.iter().map(|record| record.status).collect()
}

#[test]
fn a_line_may_name_its_own_puzzle_and_settings() {
    let rows = [
        json!({"puzzle": "hanoi:2", "answer": [[1, 0, 1], [2, 0, 2], [1, 1, 2]]}),
        json!({"puzzle": "hanoi:1", "start": "[] [1] []", "base": 0, "answer": "1-2"}),
        json!({"puzzle": "R _ B", "answer": [["R", 0, 1], ["B", 2, 0], ["R", 1, 2]]}),
        json!({"puzzle": "tiles", "start": [1, 2, 0, 3], "directions": "gap", "base": 0, "answer": ["right"]}),
        json!({"puzzle": "#####\n#@$.#\n#####", "answer": "R"}),
        json!({"puzzle": 17, "start": "AA..../....../PP..../....../....../......", "car": "P", "answer": "P+4"}),
    ];
    assert_eq!(statuses("rush", &rows), ["solved"; 6]);
}

#[test]
fn keys_may_have_capitals_and_blanks() {
    let rows = [
        json!({" Start": ">_", "ANSWER ": "1-2"}),
        json!({"start": ">_", "Answer": "2-1", "answer": "1-2"}),
        json!({"start": ">_", "answer": "1-2", " goals": 3}),
    ];
    assert_eq!(statuses("mice", &rows), ["solved"; 3]);
}

#[test]
fn a_line_s_puzzle_is_never_a_path() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, ">_").unwrap();
    assert_eq!(statuses("mice", &[json!({"puzzle": file.path(), "answer": "1-2"})]), ["error"]);
}

#[test]
fn a_board_of_tiles_is_told_from_as_many_moves() {
    let rows = ["1 2 3 0", "1 2 / 3 0", "3 3 3 3 3", "3 3 3 3 3 3 3"]
        .map(|answer| json!({"start": "1 2 0 3", "answer": answer}));
    assert_eq!(statuses("tiles:2x2", &rows), ["solved"; 4]);
}

#[test]
fn every_row_that_was_meant_as_an_answer_is_counted() {
    let text = r#"{"start": ">_"}
        {"start": ">_", "answer": "1-2", "score": NaN, "note": "NaN", "odds": [-Infinity]}
        {"start": ">_", "answer": NaN}
        {"start": ">_", "answer": null}
        {"start": ">_", "answer": ""}
        {"start": ">x", "answer": "1-2"}
        {"start": ">_", "answer": "1-"#;
    let (records, tally) = records(&named("mice"), text);
    let marks: Vec<_> = records.iter().map(|record| record.correct.unwrap()).collect();
    assert_eq!(marks, [false, true, false, false, false, false, false]);
    assert_eq!((tally.answers, tally.correct), (7, 1));
    assert_eq!((tally.unanswered, tally.unfinished, tally.bad_lines), (1, 3, 2));
}

#[test]
fn a_cell_that_begins_like_a_formula_stays_text() {
    let row = json!({"id": "=1+1", "puzzle": ">_", "answer": "1-2"});
    let record = records(&named("mice"), &row.to_string()).0.remove(0);
    assert_eq!(record.id, Some(json!("=1+1")));
    assert_eq!(record.for_spreadsheet().id, Some(json!("'=1+1")));
}

#[test]
fn comments_and_empty_rows_in_a_list_are_skipped() {
    let list = "# easy ones\n1 2 0 3\n#harder\n,,,\n0 2 1 3 # two moves\n// 1 2 3 0\n#\n";
    let lengths: Vec<_> =
        records(&named("tiles:2x2"), list).0.iter().map(|row| row.length).collect();
    assert_eq!(lengths, [Some(1), Some(2)]);
}

#[test]
fn a_long_answer_keeps_to_the_budget() {
    let answer = "1-2 2-1\n".repeat(2_090_000);
    let checker = Checker::new(&named("hanoi:2"), &Options::new()).unwrap();
    let cancel = Cancel::new();
    cancel.cancel();
    for (options, reason) in [
        (Options::new().timeout(Duration::ZERO), "timeout"),
        (Options::new().max_memory(17 << 20), "max-memory"),
        (Options::new().cancel_with(&cancel), "cancelled"),
    ] {
        let check = checker.with_options(&options).check(answer.as_bytes()).unwrap();
        assert_eq!((check.status, check.correct), (CheckStatus::Stopped, None));
        assert_eq!(check.why.as_deref(), Some(reason));
    }
}

/// The moves that these numbers pick, and the first that does not come nearer to the goal.
fn wander(puzzle: &AnyPuzzle, picks: &[usize]) -> (Game, Option<u64>) {
    let analysis = analyze(puzzle, &Options::new()).unwrap().complete().unwrap();
    let mut game = Game::new(puzzle);
    let mut left = analysis.distance(&game.state()).unwrap();
    let mut first_wasted = None;
    for (pick, number) in picks.iter().zip(1..) {
        let Some(index) = pick.checked_rem(game.legal_moves().unwrap().len()) else { break };
        game.play_nth(index).unwrap();
        let now_left = analysis.distance(&game.state()).unwrap();
        if first_wasted.is_none() && now_left.map(|moves| moves + 1) != left {
            first_wasted = Some(number);
        }
        left = now_left;
    }
    (game, first_wasted)
}

/// A checker and a batch must both find the first wasted move of each walk.
fn check_wasted_moves(name: &str, walks: &[Vec<usize>]) {
    let puzzle = named(name);
    let checker = Checker::new(&puzzle, &Options::new()).unwrap();
    let mut lines = String::new();
    let mut expected = Vec::new();
    for picks in walks {
        let (game, first_wasted) = wander(&puzzle, picks);
        let check = checker.check_steps(game.history()).unwrap();
        assert_eq!(check.first_wasted, first_wasted, "{name}: {check}");
        assert_eq!(check.state, Some(game.state().to_string()));
        // Blanks make the lines differ, so that there are enough puzzles to share a table.
        let start = format!("{}{}", Game::new(&puzzle).state(), " ".repeat(expected.len()));
        let line = json!({"start": start, "answer": Vec::from_iter(game.history())});
        lines += &format!("{line}\n");
        expected.push(first_wasted);
    }
    let found: Vec<_> = records(&puzzle, &lines).0.iter().map(|row| row.first_wasted).collect();
    assert_eq!(found, expected, "{name}");
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_first_wasted_move_is_the_one_that_the_graph_shows(
        walks in vec(vec(0..12_usize, 0..10), 6..12),
    ) {
        for name in ["tiles:2x3", "hanoi:3", "mice:2,gaps=2"] {
            check_wasted_moves(name, &walks);
        }
    }
}
