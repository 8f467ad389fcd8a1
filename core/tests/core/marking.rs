//! Files of starts and answers are read, marked and counted.

use std::ops::ControlFlow;

use mice_core::{
    AnyPuzzle, Checker, Game, LevelFile, Marker, Options, Puzzle, Reader, Show, Tally, analyze,
};
use proptest::collection::vec;
use proptest::proptest;
use serde_json::{Value, json};

use crate::support::{assert_names, named, seeded};

/// Each line of a file as JSON, once it is marked, and the totals.
fn marked(puzzle: &AnyPuzzle, text: &str) -> (Vec<Value>, Tally) {
    let mut marker = Marker::new(&Options::new());
    let mut lines = Vec::new();
    for levels in LevelFile::of_bytes(puzzle, "answers".as_ref(), text.into()).unwrap() {
        let flow = marker.mark(&levels.unwrap(), |marked| {
            lines.push(json!(marked.showing(Show::Summary)));
            ControlFlow::Continue(())
        });
        assert!(flow.is_continue());
    }
    (lines, marker.tally().clone())
}

fn json_lines(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

#[test]
fn words_and_starts_with_nothing_to_cover_are_no_levels() {
    let rules = "format = 2\nstart = '@$./___'\nfloor = { '.' = '_.', '*' = '$.' }\ngoal = { cover = { '.' = '$' } }
        moves = [{ name = 'push', from = '@$_', to = '_@$' }]";
    let list = "My levels, vol. one\n# comment\n@$./___\nHard ones\n@$_/___\n####\n{\"start\": \"@$_/___\", \"answer\": \"\"}";
    let (lines, _) = marked(&Reader::new().rules(rules).unwrap(), list);
    let statuses: Vec<_> = lines.iter().map(|line| line["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["solved", "error", "error", "error", "error"]);
    assert!(
        lines[2]["message"].as_str().unwrap().contains("line 5: start: no square has the mark `.`")
    );
}

#[test]
fn an_array_is_refused_whole_and_a_missing_answer_is_noted() {
    let open = |text: &str| LevelFile::of_bytes(&named("mice"), "answers".as_ref(), text.into());
    assert_names(open("[\n {\n  \"start\": \">_<\"\n }\n]").map(drop), &["one JSON array"]);
    let rows = json_lines([
        json!({"start": ">_<", "response": "1-3"}),
        json!({"start": ">_<", "answer": "1-3"}),
    ]);
    let levels = open(&rows).unwrap().flat_map(Result::unwrap);
    assert_eq!(levels.map(|level| level.lacks_answer).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_move_may_be_a_list_of_its_ends() {
    let row = json!({"start": named("hanoi:2").start().to_string(), "answer": [["A", "B"], ["A", "C"], [2, 3]]});
    assert_eq!(marked(&named("hanoi:2"), &json_lines([row])).1.shortest, 1);
}

#[test]
fn a_file_of_answers_is_marked_and_counted() {
    let rows = [
        json!({"id": 7, "start": ">_<", "answer": ["1-2", "3-1", "2-3"], "model": "a"}),
        json!({"ID": "long", "Start": [">", ">", ">", "_"], "Answer": "3-4 2-3 1-2"}),
        json!({"start": ">_<", "goal": "_><", "answer": [[1, 2]]}),
        json!({"start": ">_<", "goal": null, "answer": "1-3"}),
        json!({"start": ">>>_<<<", "answer": "3-4 2-3"}),
        json!({"start": ">><<_", "answer": "no solution"}),
        json!({"start": ">_<", "answer": "1-2\nthen 3-x"}),
        json!({"start": ">_<", "answer": {"moves": []}}),
        json!({"start": ">_<", "answers": "1-2"}),
        json!({"start": ">_<"}),
        json!({"id": "odd", "start": ">x<", "answer": "1-2"}),
        json!({"board": ">_<"}),
    ];
    let (lines, tally) =
        marked(&named("mice"), &format!("{}\n{{\"start\": \"é\" 1}}", json_lines(rows)));
    let words = |pointer| {
        lines
            .iter()
            .map(|line| line.pointer(pointer).and_then(Value::as_str).unwrap_or("-"))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        words("/check/status"),
        "solved solved solved illegal unfinished claims-none error error error - error - -"
    );
    assert_eq!(
        words("/status"),
        "solved solved solved solved solved unsolvable error error error solved error error error"
    );
    assert_eq!(
        [&lines[0]["id"], &lines[1]["id"], &lines[10]["id"]],
        [&json!(7), &json!("long"), &json!("odd")]
    );
    assert_eq!(lines[4]["check"]["first_fatal"], 2);
    for (index, place) in [
        (6, "line 7: answer: line 2, column 1"),
        (8, "`answer`?"),
        (10, "line 11: start"),
        (11, "no `start`"),
        (12, "line 14, column 15"),
    ] {
        assert!(lines[index]["message"].as_str().unwrap().contains(place), "{}", lines[index]);
    }
    let counts = "13 answers: 3 solved (2 shortest), 1 illegal, 1 unfinished, 3 unreadable, 1 claim of no solution (1 true)";
    assert_eq!(tally.to_string(), format!("{counts}, 1 missing, 3 bad lines."));
}

#[test]
fn a_fence_comments_and_commas_change_no_mark() {
    let line = json!({"start": ">_<", "answer": "1-2 3-1 2-3"});
    let saved =
        format!("\u{feff}```json\r\n{line},\r\n# The second class\r\n \r\n{line}\r\n```\r\n");
    assert_eq!(
        marked(&named("mice"), &saved).1,
        marked(&named("mice"), &format!("{line}\n{line}")).1
    );
}

#[test]
fn a_start_may_be_a_list_of_cells_or_rows() {
    let starts = [
        json!([1, 2, 3, 4, 5, 6, 0, 7, 8]),
        json!([[1, 2, 3], [4, 5, 6], [0, 7, 8]]),
        json!(["1", "2", "3", "4", "5", "6", "_", "7", "8"]),
        json!([["1", "2", "3"], ["4", "5", "6"], ["_", "7", "8"]]),
        json!(["123", "456", "078"]),
        json!(123_456_078),
    ];
    let text = json_lines(starts.map(|start| json!({"start": start, "goal": "123/456/780"})));
    for puzzle in ["eight-puzzle", "tiles:3x3"] {
        marked(&named(puzzle), &text)
            .0
            .iter()
            .for_each(|line| assert_eq!(line["length"], 2, "{puzzle}: {line}"));
    }
}

/// The moves that these numbers pick, and the first of them that the whole graph calls fatal.
fn wander(puzzle: &AnyPuzzle, picks: &[usize]) -> (Vec<String>, Option<u64>) {
    let analysis = analyze(puzzle, &Options::new()).unwrap().complete().unwrap();
    let mut game = Game::new(puzzle);
    let mut first_fatal = None;
    for (pick, number) in picks.iter().zip(1..) {
        let legal = game.legal_moves().unwrap();
        let Some(index) = pick.checked_rem(legal.len()) else { break };
        let fatal_moves = analysis.fatal_moves(&game.state()).unwrap();
        if first_fatal.is_none() && fatal_moves.contains(&legal[index]) {
            first_fatal = Some(number);
        }
        game.play_nth(index).unwrap();
    }
    (game.history().map(|made| made.to_string()).collect(), first_fatal)
}

/// A checker and a batch must both find the first fatal move of each walk.
fn check_fatal_moves(start: &str, goal: &str, walks: &[Vec<usize>]) {
    let puzzle = named("mice").with_ends(Some(start), Some(goal)).unwrap();
    let answers: Vec<_> = walks.iter().map(|picks| wander(&puzzle, picks)).collect();
    let rows =
        answers.iter().map(|(moves, _)| json!({"start": start, "goal": goal, "answer": moves}));
    let (lines, _) = marked(&named("mice"), &json_lines(rows));
    let checker = Checker::new(&puzzle, &Options::new()).unwrap();
    for (line, (moves, first_fatal)) in lines.iter().zip(&answers) {
        let check = checker.check_steps(moves).unwrap();
        assert_eq!((check.analysed, check.first_fatal), (true, *first_fatal));
        assert_eq!(line["check"], json!(check));
    }
}

/// A regular expression for jumbles of markup and moves.
const JUMBLED_REPLY: &str =
    r"(\*\*|`|```|</?answer>|</think>|Answer:|1\. |1-2|>_<|é|İ|[ \n,.*]|no solution){0,16}";

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn bisection_finds_the_fatal_move_that_the_graph_does(
        walks in vec(vec(0..12_usize, 0..12), 1..25),
    ) {
        check_fatal_moves(">>>__<<", "<<__>>>", &walks);
        // Here play can go on past the goal.
        check_fatal_moves(">>__<", "_><>_", &walks);
    }

    #[test]
    fn no_reply_panics(replies in vec(JUMBLED_REPLY, 50)) {
        let rows = replies.iter().map(|reply| json!({"start": ">_<", "answer": reply}));
        assert_eq!(marked(&named("mice"), &json_lines(rows)).1.answers, 50);
    }
}
