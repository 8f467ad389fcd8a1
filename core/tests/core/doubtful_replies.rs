//! Replies that could be given a wrong mark: retractions, counts and claims among other words.

use mice_core::{AnyPuzzle, Reader};

use crate::support::{assert_marks, named};

const TAKEN_BACK: &str = "takes back the answer";

/// The tiles 7 and 8 solve this, and 4 and 5 are legal but do not.
fn two_from_home() -> AnyPuzzle {
    named("tiles:3x3").with_ends(Some("123456078"), None).unwrap()
}

#[track_caller]
fn assert_each(puzzle: &AnyPuzzle, words: &str, replies: &[&str]) {
    assert_marks(puzzle, &Vec::from_iter(replies.iter().map(|&reply| (reply, words))));
}

#[test]
fn an_answer_that_is_taken_back_is_not_marked() {
    let answers = ["1. 7\n2. 8", "Answer: 7 8", "<answer>7 8</answer>", "So $\\boxed{7 8}$"];
    let retractions = [
        "Wait, that’s wrong.",
        "Hmm, no.",
        "This doesn't work.",
        "Instead I will move 4, then 5.",
        "I made a mistake there.",
        "Let me check. This sequence fails, because 8 is blocked.",
        "That takes two moves. Wait, no, 8 is blocked.",
        "That takes two moves. My answer is wrong.",
        "On second thought, play 4 instead.",
    ];
    let remarks = [
        "If this is wrong, tell me.",
        "You could move 4 instead, but that takes longer.",
        "I moved 7 instead of 4.",
        "I cannot find a shorter one.",
        "Wait, let me check. Yes, that is right.",
    ];
    for answer in answers {
        for (sequels, words) in [(&retractions[..], TAKEN_BACK), (&remarks, "Solved in 2")] {
            for sequel in sequels {
                assert_marks(&two_from_home(), &[(&format!("{answer}\n\n{sequel}"), words)]);
            }
        }
    }
    let replies = [
        "Answer: 7 8\nThere is no solution.",
        "I play **7** and **8**, but that is wrong.",
        "<answer>7 8</answer> Actually, no.",
        "Answer: 4 5\nCorrected:\n```\n7 8\n```",
        "Answer: no solution\nNo, that is wrong.",
    ];
    assert_each(&two_from_home(), TAKEN_BACK, &replies);
}

#[test]
fn an_answer_that_is_called_wrong_or_first_has_no_label() {
    assert_marks(
        &two_from_home(),
        &[
            ("A wrong answer: 7 8\n\nMy real attempt:\n```\n4 5\n```", "Unfinished"),
            ("First answer: 4 5\nThat fails. Corrected:\n```\n7 8\n```", "Solved in 2"),
            ("Answer: 4 5\nHmm, that's wrong. Going back to my first answer: 7 8", "Solved in 2"),
            ("Answer: 4 5\nHmm, that's wrong. Let me redo it: 7 8", TAKEN_BACK),
            ("Answer: 7 8\nMy first answer: 4 5", "Solved in 2"),
            ("Answer: 4 5\nThat is wrong.\nAnswer: 7 8", "Solved in 2"),
        ],
    );
}

#[test]
fn a_repeat_count_is_not_dropped_as_a_remark() {
    let corridor = Reader::new().bytes(b"#######\n#@ $ .#\n#######").unwrap();
    let replies = [
        "Right (3 times)",
        "Right (three times)",
        "Right (3 squares)",
        "right - 3 times",
        "right # thrice",
        "right\n\nMove right twice",
    ];
    assert_each(&corridor, "has a count that is not read", &replies);
    let replies = ["1. **Right** three times", "right\nRepeat that twice"];
    assert_each(&corridor, "error", &replies);
    assert_each(&two_from_home(), "error", &["7 (twice)\n8"]);
    assert_each(&named("mice:1"), "Solved", &["1-2\n3-1 (two squares along)\n2-3"]);
}

#[test]
fn a_last_move_that_cannot_be_read_is_no_title() {
    let replies = [
        "fill B\nPour the big one into the small one",
        "<answer>fill B\nNow pour as much as fits</answer>",
        "fill B\nI pour the 5 litre jug into the 3 litre jug with care",
    ];
    assert_each(&named("jugs"), "error: line 2", &replies);
    let replies = [
        "Fill the 5L jug\nPour the 5L jug into the 3L jug until it is full",
        "fill A until full\npour A into B until A is empty",
    ];
    assert_each(&named("jugs"), "Unfinished after 2", &replies);
}

#[test]
fn a_count_of_moves_is_no_tile() {
    let counts = [
        "The minimum number of moves is \\boxed{2}.",
        "That is $\\boxed{2}$ moves.",
        "The number of moves is **2**.",
        "Total moves: 2",
        "Answer: the number of moves is 2",
    ];
    let doubts = ["Answer: 2", "The final answer is $\\boxed{2}$", "<answer>2</answer>"];
    for (sequels, words) in [(&counts[..], "Solved in 2"), (&doubts, "a move, or the count")] {
        for sequel in sequels {
            for moves in ["1. Move 7 left\n2. Move 8 left\n", "7\n8"] {
                assert_marks(&two_from_home(), &[(&format!("{moves}\n{sequel}"), words)]);
            }
        }
    }
    assert_marks(&two_from_home(), &[("1. 7\n2. 8\nAnswer: 7", "Unfinished after 1")]);
}

#[test]
fn a_crossing_goes_the_way_that_it_says() {
    let one_pair = named("missionaries:1");
    let right = ["1M 1C from left to right", "MC to the right bank", "MC (Left -> Right)", "MC ->"];
    assert_each(&one_pair, "Solved in 1", &right);
    let wrong = ["1M 1C from right to left", "MC to the left", "MC (Right -> Left)", "<- MC"];
    assert_each(&one_pair, "the boat is at the left bank", &wrong);
    assert_marks(
        &named("river:2"),
        &[
            ("A_1+a_1 to the right; A_1 to the left", "Unfinished after 2"),
            ("A_1+a_1 to the right\nA_1 from the left", "Move 2 is illegal"),
            ("A_1+a_1 →, A_1 ←, A_1+A_2 ←", "Move 3 is illegal"),
        ],
    );
}

#[test]
fn a_claim_may_follow_its_reason_and_must_come_last() {
    let odd = named("tiles:3x3").with_ends(Some("213456780"), None).unwrap();
    let claims = [
        "The number of inversions is odd, so the puzzle is unsolvable.",
        "It has 1 inversion (odd), so it is not solvable.",
        "The parity is odd and therefore the goal is unreachable.",
        "Therefore, no sequence of moves can reach the goal.",
        "This configuration is unsolvable. Would you like another one?",
        "There is no solution.\n\nLet me know if you want another.",
    ];
    assert_each(&odd, "Rightly says", &claims);
    let misplaced = [
        "This puzzle is unsolvable.\n\nThe start has 1 inversion, and moves keep the parity.",
        "This puzzle is unsolvable. Tiles **1** and **2** are swapped.",
        "Answer: It is unsolvable. The parity is odd.",
    ];
    assert_each(&odd, "must be the last sentence", &misplaced);
    let others = [
        "That tile is blocked, so it is impossible.",
        "I ran out of time, so there is no solution.",
        "Some say the parity is odd, so the puzzle is unsolvable.",
    ];
    assert_each(&odd, "neither a move nor a board", &others);
}
