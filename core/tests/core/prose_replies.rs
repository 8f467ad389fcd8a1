//! The answer is found in a reply of prose and markup, as people and language models write them.

use mice_core::{Check, CheckStatus, Checker, Options};

use crate::replies::{assert_all, two_from_home};
use crate::support::{assert_names, named};

fn checked(puzzle: &str, answer: &str) -> Result<Check, mice_core::Error> {
    Checker::new(&named(puzzle), &Options::new()).unwrap().check(answer.as_bytes())
}

/// The reply with these moves in place of the words A, B and C.
fn with_moves(reply: &str, moves: [&str; 3]) -> String {
    let is_separator = |letter: char| !letter.is_alphabetic();
    let mut filled = String::new();
    for piece in reply.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let index = ["A", "B", "C"].iter().position(|&name| name == word);
        filled += index.map_or(word, |index| moves[index]);
        filled += &piece[word.len()..];
    }
    filled
}

#[test]
fn the_answer_is_found_in_a_reply() {
    let replies = [
        "I try 3-2 first.\n<answer>A B C</answer> That is all.",
        "Put it in <answer> tags? <ANSWER>A</ANSWER> No: <Answer>\n1. A\n2. B\n3. C\n</Answer>",
        "<think>\nA, then perhaps C\n</think>\nA, B, C",
        "1. **A**\n2. **B**\n3. **C**",
        "**Step 1**: A\n**Step 2:** `B`\n**Step 3**: **`C`**",
        "First **A**, then **B** (a jump), and last **C**.",
        "It takes these 3 moves, the first being A:\n\n1. **A** to begin\n2. **B**, a jump\n3. **C**\n\nAnd so C is the last move.",
        "Here is my solution, which begins with A:\n1. A\n2. B\n3. C\nThe last of them is C, as you can see.",
        "I begin with A.\n```text\nA\nB\nC\n```\nSo C ends it.",
        "```\nA\n```\n```\nB\nC\n```",
        "Perhaps C comes first, or A.\n\n**Final answer:** A, B, C",
        "The final answer is: A, B, C.",
        "So I get $\\boxed{A, B, C}$",
        "The solution is **A, B, C**, which takes **3** moves.",
        "### Solution\n- A\n- B\n- C\n\nTotal: 3 moves",
        "```python\nmoves = A, B, C\n```",
    ];
    let eight = named("eight-puzzle").with_ends(Some("_23/156/478"), Some("123/456/7_8")).unwrap();
    let slides = ["slide up 0,0", "slide up 1,0", "slide left 2,0"];
    let tiles = named("tiles:3x3").with_ends(Some("1 2 3 0 5 6 4 7 8"), None).unwrap();
    for (puzzle, moves) in
        [(named("mice:1"), ["1-2", "3-1", "2-3"]), (eight, slides), (tiles, ["4", "7", "8"])]
    {
        let checker = Checker::new(&puzzle, &Options::new()).unwrap();
        for reply in replies {
            let reply = with_moves(reply, moves);
            let check = checker
                .check(reply.as_bytes())
                .unwrap_or_else(|error| panic!("{error} in\n{reply}"));
            assert_eq!(
                (check.status, check.length),
                (CheckStatus::Solved, 3),
                "{check} in\n{reply}"
            );
        }
    }
}

#[test]
fn a_tile_and_its_direction_are_one_move() {
    let tiles = named("tiles:3x3").with_ends(Some("1 2 3 0 5 6 4 7 8"), None).unwrap();
    let checker = Checker::new(&tiles, &Options::new()).unwrap();
    for reply in [
        "4 up, 7 left, 8 left",
        "1. Move tile 4 up\n2. Slide 7 (left)\n3. Tile 8",
        "4, then 7 and then 8",
    ] {
        assert!(checker.check(reply.as_bytes()).unwrap().optimal, "{reply}");
    }
    assert_eq!(checker.check(b"4 up, 7 right").unwrap().first_illegal, Some(2));
    assert_names(checker.check(b"4\n7\nNow tile 8 moves left"), &["line 3"]);
}

#[test]
fn a_tile_is_never_taken_for_the_number_of_a_step() {
    let right = [
        "Move 7 left\nMove 8 left",
        "1. Move 7 left\n2. Move 8 left",
        "Move 7 left, move 8 left",
        "Move 1: left\nMove 2: left",
        "Move 1\n1 2 3\n4 5 6\n7 0 8\nMove 2\n1 2 3\n4 5 6\n7 8 0",
        "7→8",
    ];
    assert_all(two_from_home, CheckStatus::Solved, &right);
    assert_all(
        two_from_home,
        CheckStatus::Illegal,
        &["Move 8 left\nMove 7 left", "Move 1 left\nMove 2 left"],
    );
    assert_names(two_from_home("Move 4 7 8"), &["line 1"]);
    assert_names(two_from_home("7\n8\nMove 6"), &["line 3"]);
}

#[test]
fn a_stated_answer_is_judged_and_not_the_working() {
    let wrong = [
        "1. 7\n2. 8\n\nFinal answer: 4, 5",
        "1. 7\n2. 8\nSo the solution is 4 and 5.",
        "I tried **7** **8**. Answer: 4 5",
        "Answer: 4 5\n```\n7 8\n```",
        "\\boxed{4 5}\n1. 7\n2. 8",
    ];
    assert_all(two_from_home, CheckStatus::Unfinished, &wrong);
    assert_all(two_from_home, CheckStatus::Illegal, &["7\nAnswer: 8"]);
    let claims = [
        "I first tried **7** **8** but that fails.\nAnswer: no solution",
        "Unsolvable (odd parity)",
    ];
    assert_all(two_from_home, CheckStatus::ClaimsNone, &claims);
    let right = [
        "1. 4\n2. 5\nAnswer: 7 8",
        "Answer: 7 8\n\n1. 7\n2. 8",
        "1. 7\n2. 8\nThe solution is optimal.",
        "1. 7\n2. 8\nAnswer: 2 moves",
        "**Answer:** first **7**, and last **8**",
        "Solution: 7 8 (2 moves)",
        "\\boxed{\\text{left, left}}",
    ];
    assert_all(two_from_home, CheckStatus::Solved, &right);
    assert_names(two_from_home("1. 7\n2. 8\nFinal answer: four, five"), &["line 3"]);
}

#[test]
fn markup_hides_no_mistake_and_moves_no_place() {
    for (reply, place) in [
        ("Well.\n<answer>1-2\n  3-x</answer>", "line 3, column 3"),
        ("So <answer>3-x</answer>", "line 1, column 12"),
        ("So <answer>1-2 3-1 2-3", "line 1, column 4"),
        ("1. **1-2**\n2. 3-x\n3. **3-1**\n4. **2-3**", "line 2, column 4"),
        ("1. **1-2**\n2. **3-x**", "line 2, column 6"),
        ("l-2\n1. 1-2\n2. 3-1\n3. 2-3", "line 1"),
        ("From\n```\n>_<\n```\nI play 1-2 and so on", "line 5"),
    ] {
        assert_names(checked("mice:1", reply), &[place]);
    }
    let check = checked("mice:1", "I play 1-2 twice.\n```\n1-2\n1-2\n```").unwrap();
    assert!(check.why.as_ref().unwrap().ends_with("(line 4)") && check.skipped == [1], "{check}");
}

#[test]
fn a_claim_that_there_is_no_solution_is_judged() {
    let claims = [
        "unsolvable",
        "No solution.",
        "infeasible",
        "Since no mouse can move, the puzzle is unsolvable.",
        "**NO_SOLUTION**",
        "<answer>None</answer>",
        "This puzzle can’t be solved.",
        "There is no solution, because no mouse can move.",
        "The puzzle is not solvable since 1-2 is blocked.",
        "I tried 1-2 and 3-2.\n\nTherefore, the goal is unreachable!",
        "A solution does not exist",
    ];
    for claim in claims {
        for (puzzle, is_true) in [(">><<_", true), (">_<", false)] {
            let check =
                checked(puzzle, claim).unwrap_or_else(|error| panic!("{error} in\n{claim}"));
            assert_eq!(
                (check.status, check.correct),
                (CheckStatus::ClaimsNone, Some(is_true)),
                "{claim}"
            );
        }
    }
    let doubts = [
        "It is not impossible",
        "I found no solution",
        "Unsolvable?",
        "Impossible. Wait, try 1-2",
        "If so, no solution",
        "I have not solved this puzzle.",
        "I cannot solve it",
        "It could be impossible",
        "It is impossible for me",
        "Some say: no solution. They are mistaken.",
        "Unsolvable. Or perhaps not.",
        "No solution, as far as I can see",
    ];
    doubts.into_iter().for_each(|doubt| assert_names(checked(">><<_", doubt), &["line 1"]));
    let undecided = Checker::new(&named("klotski"), &Options::new().max_states(10))
        .unwrap()
        .check(b"impossible");
    assert_eq!(undecided.unwrap().correct, None);
}
