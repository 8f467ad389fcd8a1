//! Answers as people write them.

use mice_core::{AnyPuzzle, CheckStatus, Checker, Options, Reader, Solution, solve};
use proptest::proptest;

use crate::support::{assert_names, checked, named, reader, seeded};

/// One item a line, each after `form` with its number in place of N.
fn numbered(items: &[String], form: &str) -> String {
    let line =
        |(item, number): (&String, u32)| form.replace('N', &number.to_string()) + item + "\n";
    items.iter().zip(1..).map(line).collect()
}

/// The solution as moves, as boards, and as both, in many layouts.
fn spellings(puzzle: &AnyPuzzle, solution: &Solution) -> Vec<String> {
    let moves: Vec<_> = solution.moves().map(|made| made.to_string()).collect();
    let states: Vec<_> = solution.states().map(|state| state.to_string()).collect();
    let beside: Vec<_> =
        states[1..].iter().zip(&moves).map(|(state, made)| format!("{state}  {made}")).collect();
    let mut answers = vec![
        moves.join(", "),
        moves.join(" "),
        moves.join("\r\n").to_uppercase(),
        states.join("\n\n"),
        states[1..].join("\n"),
        states.join(" -> "),
        format!("{moves:?}"),
        format!("{states:?}"),
        format!("\u{feff}Ada's homework, 3 May\n\n{}\nThe end", moves.join(";")),
    ];
    for form in ["N. ", "N) ", "Step N: ", "N\t", "- ", "N - "] {
        answers.extend([&moves, &states, &beside].map(|items| numbered(items, form)));
    }
    if puzzle.maze_size().is_none() {
        answers.push(solution.states().map(|state| puzzle.board(&state) + "\n\n").collect());
    }
    answers
}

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
        let checker = Checker::new(&puzzle, &Options::new()).unwrap();
        for answer in spellings(&puzzle, &solution) {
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
fn the_fewest_moves_are_not_called_cheapest() {
    let maze = reader(&[("neighbours", "8")]).maze(b"S..\n..E").unwrap();
    assert!(checked(&maze, "SE E").unwrap().to_string().ends_with("the least possible."));
    let longer = checked(&maze, "S E E").unwrap().to_string();
    assert!(longer.contains("The shortest has 2, counting moves and not their costs."), "{longer}");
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
            match checked(&named(puzzle), &answer) {
                Ok(check) => assert!(check.length <= 40),
                Err(error) => assert!(error.to_string().contains("line")),
            }
        }
    }
}

/// Fills in a `form`: D is the disc, f and t are the pegs' numbers, and F and T their letters.
fn hanoi_move(form: &str, disc: &str, from: usize, to: usize) -> String {
    let letter = |peg: usize| ["A", "B", "C"][peg - 1];
    let fill = |word: &str| match word.trim_matches([':', '.', ',', '(', ')']) {
        "D" => word.replace('D', disc),
        "f" => word.replace('f', &from.to_string()),
        "t" => word.replace('t', &to.to_string()),
        _ => word.replace('F', letter(from)).replace('T', letter(to)),
    };
    form.split(' ').map(fill).collect::<Vec<_>>().join(" ")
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
        let moves = [("1", 1, 2), ("2", 1, 3), ("1", 2, 3)];
        let moves = moves.map(|(disc, from, to)| hanoi_move(form, disc, from, to)).join("\n");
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
