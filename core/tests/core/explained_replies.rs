//! Right answers stay right among explanations, checks and pleasantries.

use mice_core::{AnyPuzzle, Reader};

use crate::support::{assert_marks, named};

fn tiles(start: &str) -> AnyPuzzle {
    named("tiles:3x3").with_ends(Some(start), None).unwrap()
}

#[track_caller]
fn assert_solve(puzzle: &AnyPuzzle, replies: &[&str]) {
    assert_marks(puzzle, &Vec::from_iter(replies.iter().map(|&reply| (reply, "Solved in"))));
}

#[test]
fn an_explanation_does_not_take_moves_back() {
    let answers = ["1. 1-2\n2. 1-3\n3. 2-3", "Answer: 1-2 1-3 2-3", "<answer>1-2 1-3 2-3</answer>"];
    let explanations = [
        "Fewer than 3 moves cannot free the big disk, so the goal is unreachable.",
        "Two moves leave a disk behind, so the goal is unreachable.",
        "Note that it is illegal to put a larger disk on a smaller one.",
        "It is illegal to put a larger disk on a smaller one.",
        "No move in this sequence is illegal.",
        "There is actually no shorter solution.",
        "Actually, no move is wasted.",
        "My earlier answer was wrong; this one has been verified.",
        "I made a mistake earlier, but this one is checked.",
        "Moving the big disk first is tempting. That is illegal.",
        "The big disk cannot go first. Instead, we begin with 1-2.",
        "Can two moves do it? No, that doesn't work.",
        "Wait, no, that's fine.",
        "Here is the real reason why it works:",
        "No correction is needed: all is legal.",
        "This revised sequence respects both rules:",
        "I was wrong to suggest four moves.",
        "Would two moves do?\nImpossible.\n\nLet me know if you need more.",
    ];
    for answer in answers {
        for explanation in explanations {
            assert_solve(&named("hanoi:2"), &[&format!("{answer}\n\n{explanation}")]);
        }
    }
}

#[test]
fn an_explanation_that_begins_with_a_verb_is_no_move() {
    for last in ["Put simply, the small disk steps aside.", "Repeat this pattern for more disks."] {
        assert_solve(&named("hanoi:2"), &[&format!("1-2\n1-3\n2-3\n{last}")]);
    }
}

#[test]
fn its_reasons_do_not_take_a_claim_back() {
    let reasons = [
        "Every sequence fails.",
        "Tiles 1 and 2 are swapped, and the real obstacle is parity.",
        "It fails because the parity is odd.",
        "Instead, swap tiles 1 and 2 to get a solvable board.",
    ];
    for claim in ["<answer>No solution</answer>", "Answer: Unsolvable"] {
        for reason in reasons {
            assert_marks(&tiles("213456780"), &[(&format!("{claim}\n{reason}"), "Rightly says")]);
        }
    }
}

#[test]
fn a_tile_after_words_about_a_count_is_a_move() {
    let replies = [
        "To solve it in the minimum number of moves slide **2** then **5** then **8**.",
        "To use the least number of moves slide **2** first and **5** next and **8** last.",
        "Moves needed: **2** then **5** then **8**.",
        "Not in one move. That is impossible. Slide **2**, **5** and **8**.",
    ];
    assert_solve(&tiles("103426758"), &replies);
}

#[test]
fn a_direction_after_a_bold_tile_is_part_of_its_move() {
    let replies = [
        "To solve it, slide **2** up, **5** up, and then **8** left.",
        "So we slide **2** up, then **5** up, **8** left and are done.",
        "We can slide **2**, up, **8** to finish this.",
    ];
    assert_solve(&tiles("103426758"), &replies);
}

#[test]
fn a_remark_that_restates_a_move_does_not_repeat_it() {
    let corridor = Reader::new().bytes(b"#######\n#@ $ .#\n#######").unwrap();
    let replies = [
        "rRR (push right twice)",
        "rRR # push twice",
        "1. **r** to the box\n2. **RR** (push twice)",
        "right (2 steps remaining)\nright\nright",
        "rRR\n\nIn words:\n- Walk up to the box\n- Push right twice",
    ];
    assert_solve(&corridor, &replies);
    let jam = named("rush").with_ends(Some(&format!("{0}AA....{0}......", ".".repeat(12))), None);
    let jam = jam.unwrap();
    assert_solve(&jam, &["A+4 (4 squares forward)", "A+2 (right twice)\nA+2"]);
    assert_solve(&jam, &["A+4 (4 squares right)", "A+1 (right 1)\nA+3"]);
    assert_marks(&jam, &[("A+1 (4 times)", "has a count that is not read")]);
    let pours = "fill B\npour B->A (3 units)\nempty A\npour B->A\nfill B (repeat of step 1)";
    assert_marks(&named("jugs"), &[(pours, "Unfinished after 5")]);
}

#[test]
fn crossings_on_one_line_may_say_their_ways() {
    let replies = [
        "A_2+a_2 →, A_2 ←, A_1+A_2 →, A_1 ←, A_1+a_1 →",
        "A_2+a_2, A_2 <-, A_1+A_2, A_1 <-, A_1+a_1",
    ];
    assert_solve(&named("river:2,boat=2"), &replies);
    assert_marks(&named("missionaries"), &[("CC ->, C <-, CC ->", "Unfinished after 3")]);
}
