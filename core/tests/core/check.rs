//! Answers as people write them.

use mice_core::{CheckStatus, Checker, Options, Reader, solve};
use proptest::proptest;

use crate::support::{assert_names, checked, named, reader, seeded};

#[test]
fn every_way_of_writing_a_solution_is_read() {
    let maze = Reader::new().maze(b"S #  \n   #E\n#    ").unwrap();
    for puzzle in [
        named("mice"),
        named("mice:0,3"),
        named("coins:3"),
        named("triangle-solitaire"),
        named("leaning-mice"),
        named("crates"),
        maze,
    ] {
        let solution = solve(&puzzle, &Options::new()).unwrap().solution.unwrap();
        let (moves, states): (Vec<_>, Vec<_>) = (
            solution.moves().map(|made| made.to_string()).collect(),
            solution.states().map(|state| state.to_string()).collect(),
        );
        let numbered = |items: &[String], form: &str| {
            items
                .iter()
                .zip(1..)
                .map(|(item, number)| form.replace('N', &number.to_string()) + item + "\n")
                .collect::<String>()
        };
        let beside: Vec<_> = states[1..]
            .iter()
            .zip(&moves)
            .map(|(state, made)| format!("{state}  {made}"))
            .collect();
        let mut answers = vec![
            moves.join(", "),
            moves.join(" "),
            moves.join("\r\n").to_uppercase(),
            states.join("\n\n"),
            states[1..].join("\n"),
            states.join(" -> "),
        ];
        answers.extend([
            format!("{moves:?}"),
            format!("{states:?}"),
            format!("\u{feff}Ada's homework, 3 May\n\n{}\nThe end", moves.join(";")),
        ]);
        answers.extend(
            ["N. ", "N) ", "Step N: ", "N\t", "- ", "N - "]
                .iter()
                .flat_map(|form| [&moves, &states, &beside].map(|items| numbered(items, form))),
        );
        if puzzle.maze_size().is_none() {
            answers.push(solution.states().map(|state| puzzle.board(&state) + "\n\n").collect());
        }
        let checker = Checker::new(&puzzle, &Options::new()).unwrap();
        for answer in answers {
            let check = checker
                .check(answer.as_bytes())
                .unwrap_or_else(|error| panic!("{error} in\n{answer}"));
            assert_eq!(
                (check.status, check.length, check.shortest),
                (CheckStatus::Solved, solution.length(), Some(solution.length())),
                "{check} in\n{answer}"
            );
        }
    }
}

#[test]
fn a_wrong_answer_gets_its_first_illegal_and_first_fatal_move() {
    let check = checked(&named("mice"), "3-4\n2-3\n1-2\n5-1\n").unwrap();
    assert_eq!(
        (check.status, check.length, check.first_illegal, check.first_fatal),
        (CheckStatus::Illegal, 3, Some(4), Some(2))
    );
    let boards = [
        (">>>_<<<\n>>_><<<\n>>>_<<<", "cannot go back"),
        (">>>_<<<\n>>_><<<\n>><>_<", "but the puzzle has"),
        ("RRR_LLL\nRR_RLLL\nRR_RLLL", "no one move"),
    ];
    for (answer, why) in boards {
        let check = checked(&named("mice"), answer).unwrap();
        assert!(check.first_illegal == Some(2) && check.to_string().contains(why), "{check}");
    }
    assert_eq!(checked(&named("mice"), "").unwrap().status, CheckStatus::Unfinished);
    assert!(
        checked(&named("mice:3,0"), "3-4 2-3 1-2")
            .unwrap()
            .to_string()
            .contains("1 more than the shortest")
    );
}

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
fn other_layouts() {
    for answer in ["Start: >_<\nGoal: <_>\n1-2\n3-1\n,,\n2-3", ">_< -> _><\n_>< -> <>_\n<>_ -> <_>"]
    {
        assert_eq!(
            checked(&named("mice:1"), answer).unwrap().status,
            CheckStatus::Solved,
            "{answer}"
        );
    }
    assert_eq!(checked(&named("mice:1"), ">_< _>< >><").unwrap().first_illegal, Some(2));
    let maze = Reader::new().maze(b"S..\n##E").unwrap();
    for answer in ["Sue's answer\nEES", "rrd", "Right, east, DOWN"] {
        assert_eq!(checked(&maze, answer).unwrap().status, CheckStatus::Solved, "{answer}");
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
fn the_fewest_moves_are_not_called_cheapest() {
    let maze = reader(&[("neighbours", "8")]).maze(b"S..\n..E").unwrap();
    assert!(checked(&maze, "SE E").unwrap().to_string().ends_with("not their costs."));
}

#[test]
fn a_large_puzzle_is_still_checked_for_legality() {
    let check = Checker::new(&named("mice:40"), &Options::new().max_states(1000))
        .unwrap()
        .check(b"42-41 1-2")
        .unwrap();
    assert_eq!((check.analysed, check.first_illegal, check.shortest), (false, Some(2), Some(1680)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_answer_panics(answer in r"([<>_ 0-9,.)\[\]\n/é#-]|jump |right |Step ){0,40}") {
        for puzzle in ["mice:1", "coins:2", "leaning-mice"] {
            assert!(checked(&named(puzzle), &answer).map_or_else(|error| error.to_string().contains("line"), |check| check.length <= 40));
        }
    }
}

#[test]
fn hanoi_is_read_as_textbooks_write_it() {
    let forms = [
        "Move disk D from F to T",
        "1. Move disc D from peg f to peg t.",
        "Disk D: F -> T",
        "move the top disk from rod F to rod T",
        "F->T",
        "F T",
        "f t",
        "(f, t)",
    ];
    for form in forms {
        let line = |(disc, from, to): (&str, usize, usize)| {
            let part = |word: &str| match word
                .trim_end_matches([':', '.', ',', ')'])
                .trim_start_matches('(')
            {
                "D" => word.replace('D', disc),
                "f" => word.replace('f', &from.to_string()),
                "t" => word.replace('t', &to.to_string()),
                _ => word.replace('F', &" ABC"[from..=from]).replace('T', &" ABC"[to..=to]),
            };
            form.split(' ').map(part).collect::<Vec<_>>().join(" ")
        };
        let moves = [("1", 1, 2), ("2", 1, 3), ("1", 2, 3)].map(line).join("\n");
        for moves in [moves.to_lowercase(), moves] {
            let check = checked(
                &named("hanoi:2"),
                &format!("Tower of Hanoi, 2 disks\n{moves}\nTotal moves: 3"),
            );
            let check = check.unwrap_or_else(|error| panic!("{error} in\n{moves}"));
            assert_eq!(
                (check.status, check.length, check.skipped),
                (CheckStatus::Solved, 3, vec![1, 5]),
                "{moves}"
            );
        }
    }
    assert_eq!(
        checked(&named("hanoi:2"), "from,to\n1,2\n1,3\n2,3").unwrap().status,
        CheckStatus::Solved
    );
    let check =
        checked(&named("hanoi:2"), "Move disk 2 from peg 1 to peg 2\n1-2\n1-3\n2-3").unwrap();
    assert!(
        check.first_illegal == Some(1) && check.to_string().contains("piece 1, not 2"),
        "{check}"
    );
    assert_names(
        mice_core::Game::new(&named("hanoi:2")).play("disk 2 from A to B"),
        &["piece 1, not 2"],
    );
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

#[test]
fn a_line_of_any_length_is_read_in_parts() {
    let corridor = Reader::new().maze(b"S.E").unwrap();
    let cases = [
        (named("hanoi:1"), "1 -> 2, 2 -> 1, ", 2),
        (named("eight-puzzle"), "slide right 2,0 slide left 2,0 ", 2),
        (corridor, "EWEW", 4),
    ];
    for (puzzle, round, moves) in cases {
        let rounds = 300_000 / round.len() as u64;
        let checker = Checker::new(&puzzle, &Options::new().max_states(10)).unwrap();
        let check = checker.check(round.repeat(rounds as usize).as_bytes()).unwrap();
        assert_eq!(
            (check.status, check.length),
            (CheckStatus::Unfinished, rounds * moves),
            "{round}"
        );
    }
}
