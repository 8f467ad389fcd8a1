//! Titles and comments round an answer are skipped, but a mistyped move never is.

use mice_core::{CheckStatus, Reader};

use crate::support::{assert_names, checked, named};

#[test]
fn what_cannot_be_read_is_an_error_and_not_skipped() {
    for (answer, place) in [
        ("5-4\n3-x\n2-3", "line 2"),
        ("5-4\nthen something\n3-5", "line 2"),
        (">>>_<<<\n>>x><<<", "line 2, column 3"),
        ("No idea", "line 1"),
        ("5-4\n3-5 (or not)", "line 2"),
        ("move mouse five to 4\n3-5", "line 1"),
        ("5-4\n35\n2-3", "line 2"),
        ("5-4\nLee\n3-5", "line 2"),
        ("5-4\n3-x", "line 2"),
        ("RRXELLL\nRRRLELL", "line 1"),
        ("ELLE\n5-4", "line 1"),
    ] {
        assert_names(checked(&named("mice"), answer), &[place]);
    }
}

#[test]
fn what_stands_round_an_answer_is_no_step() {
    let headings = [
        "Jeff",
        "Lee",
        "Jeff Lee, CS 101, 2026-12-25",
        "Q1:",
        "25/12/2026",
        "=====",
        "------",
        "...",
        "```text",
    ];
    let framed = headings.map(|heading| format!("{heading}\n1-2\n3-1\n2-3\n{heading}"));
    let linked = [
        "[0] >_<\n[1] _><\n[2] <>_\n[3] <_>",
        "1-2: _><\n3-1: <>_\n2-3: <_>",
        "1-2 -> _><\n3-1 -> <>_\n2-3 -> <_>",
        "1-2 -> 3-1 -> 2-3",
        "1. 1-2 # a step\n2. 3-1 // a jump\n3. 2-3",
    ];
    for answer in framed.iter().map(String::as_str).chain(linked) {
        let check = checked(&named("mice:1"), answer)
            .unwrap_or_else(|error| panic!("{error} in\n{answer}"));
        assert_eq!((check.status, check.length), (CheckStatus::Solved, 3), "{check} in\n{answer}");
    }
    assert_names(checked(&Reader::new().maze(b"S..\n##E").unwrap(), "E2\nS"), &["line 1"]);
}

#[test]
fn a_mistyped_first_or_last_move_is_no_title() {
    let maze = Reader::new().maze(b"S..\n##E").unwrap();
    let cases: [(_, _, &[&str]); 4] = [
        (
            named("hanoi:1"),
            "1-3",
            &[
                "l-2",
                "l-w",
                "A->X",
                "AC",
                "Move disk 1 from A to X",
                "Mvoe disk 1 from A to C",
                "1 9",
            ],
        ),
        (named("mice:1"), "1-2 3-1 2-3", &["1 to x", "rxl", "l-2"]),
        (maze, "EES", &["Q", "Eats", "nroth", "EEQ", "EQ", "E x2"]),
        (
            named("eight-puzzle"),
            "slide left 2,1",
            &["slide lfet 2,0", "Slid left 2,0", "push left 2,0", "slide left"],
        ),
    ];
    for (puzzle, moves, slips) in cases {
        for slip in slips {
            assert_names(checked(&puzzle, &format!("{slip}\n{moves}")), &["line 1"]);
            assert_names(checked(&puzzle, &format!("{moves}\n{slip}")), &["line 2"]);
        }
        for title in ["Student ID 12345", "END", "Test", "HW 3", "李雷", "Al"] {
            assert_eq!(
                checked(&puzzle, &format!("{title}\n{moves}")).unwrap().skipped,
                [1],
                "{title}"
            );
        }
        let check =
            checked(&puzzle, &format!("Glynn Smyth, Problem 2\n# my try\n{moves}")).unwrap();
        assert!(
            check.to_string().ends_with("Lines 1, 2 were skipped as titles or comments."),
            "{check}"
        );
    }
    let tiles = named("tiles:2x2").with_ends(Some("1 2 0 3"), None).unwrap();
    assert_names(checked(&tiles, "3\nup!"), &["line 2"]);
    assert_eq!(checked(&tiles, "3\nDone!").unwrap().skipped, [2]);
}
