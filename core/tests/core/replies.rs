//! One answer is taken from a reply, by its form alone.

use mice_core::{Check, CheckStatus, Checker, Error, Options};

use crate::support::{assert_names, named};

/// The tiles 7 and 8 solve this, and 4 and 5 are legal but do not.
pub fn two_from_home(reply: &str) -> Result<Check, Error> {
    let tiles = named("tiles:3x3").with_ends(Some("123456078"), None).unwrap();
    Checker::new(&tiles, &Options::new()).unwrap().check(reply.as_bytes())
}

fn hanoi(reply: &str) -> Result<Check, Error> {
    Checker::new(&named("hanoi:2"), &Options::new()).unwrap().check(reply.as_bytes())
}

pub fn assert_all(judge: fn(&str) -> Result<Check, Error>, status: CheckStatus, replies: &[&str]) {
    for reply in replies {
        let check = judge(reply).unwrap_or_else(|error| panic!("{error} in\n{reply}"));
        assert_eq!(check.status, status, "{check} in\n{reply}");
    }
}

#[test]
fn the_last_block_is_judged_and_no_earlier_one_is_tried() {
    let wrong = [
        "```\n7 8\n```\nNo, that is wrong. I go with:\n1. 4\n2. 5",
        "I first tried:\n```\n7 8\n```\nbut that is wrong, so my moves are **4** then **5**.",
        "Try this:\n1. 7\n2. 8\nOr better:\n1. 4\n2. 5",
        "Try this:\n7 8\n\nMy real moves: 4 5",
        "<answer>7 8</answer> On second thought, no.\nFinal answer: 4 5",
    ];
    assert_all(two_from_home, CheckStatus::Unfinished, &wrong);
    let right = [
        "```\n4 5\n```\nNo, that is wrong. I go with:\n1. 7\n2. 8",
        "Try this:\n1. 4\n2. 5\nOr better:\n1. 7\n2. 8",
        "In steps:\n1. 7\n2. 8\n```\n7 8\n```",
        "In steps:\n- 7\n- 8\n\n7 8",
        "The path is 7, 8.\n\n7 8",
        "<answer>7 8</answer>\nThe answer is in the tags above.",
    ];
    assert_all(two_from_home, CheckStatus::Solved, &right);
}

#[test]
fn a_mistyped_last_block_does_not_fall_back_on_an_earlier_one() {
    for reply in [
        "First:\n1. 7\n2. 8\nNo, rather:\n```\n7 eihgt\n```",
        "First:\n7 8\n\nNo, rather:\n1. 4\n2. five",
        "<answer>7 8\n\nor maybe 4 and 5</answer>",
        "7 8\nAnswer: I give up",
    ] {
        assert_names(two_from_home(reply), &["line"]);
    }
}

#[test]
fn emphasis_does_not_pick_out_the_moves_that_would_win() {
    let replies = ["**7**, 5, **8**", "I would play **7**, 5, **8** here."];
    assert_all(two_from_home, CheckStatus::Illegal, &replies);
}

#[test]
fn pictures_and_explanations_between_the_items_of_a_list_are_passed_over() {
    let replies = [
        "Here goes.\n1. 7\n   That opens the way.\n2. 8\nAll done.",
        "Here goes.\nStep 1: left\n```\n1 2 3\n4 5 6\n7 0 8\n```\nStep 2: left\n```\n1 2 3\n4 5 6\n7 8 0\n```",
        "Here goes.\n1. 7\nNow the board is:\n```\n1 2 3\n4 5 6\n7 0 8\n```\n2. 8\n\nFinal state:\n1 2 3\n4 5 6\n7 8 0",
        "Here goes.\n1. Move 7 (into the corner)\n2. Move 8 - home at last",
    ];
    assert_all(two_from_home, CheckStatus::Solved, &replies);
}

#[test]
fn a_list_is_read_as_json_and_python_write_it() {
    let replies = [
        "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]",
        "Start: [[2, 1], [], []]\n\n```python\nmoves = [\n  [1, 0, 1],  # it's small\n  [2, 0, 2],\n  [1, 1, 2],\n]\n```",
        "moves = [[1, 0, 2]] fails.\n**moves = [(1, 0, 1), (2, 0, 2), (1, 1, 2)]** works.",
        "moves = [[1,0,1],[2,0,2],[1,1,2]]\n\nThat has the format moves = [[disk, from, to], ...].",
        "moves = [[1,0,1],[2,0,2],[1,1,2]]\nIt takes all disks from peg 0 to peg 2.\nTotal moves = 3",
        "Here:\n[\n [\n  1,\n  2\n ],\n [\n  1,\n  3\n ],\n [\n  2,\n  3\n ]\n]",
        r#"<answer>["A->B", "A->C", "B->C"]</answer>"#,
        r#"[{"disk": 1, "from": 0, "to": 1}, {"disk": 2, "from": 0, "to": 2}, {"disk": 1, "from": 1, "to": 2}]"#,
        "[[[2, 1], [], []], [[2], [1], []], [[], [1], [2]], [[], [], [2, 1]]]",
        "| Disk | From | To |\n|---|---|---|\n| 1 | A | B |\n| 2 | A | C |\n| 1 | B | C |",
        r"So $\boxed{A \to B,\ A \to C,\ B \to C}$",
        "A to B\nA to C\nB to C\n\nThe final answer is: $\\boxed{3}$.",
    ];
    assert_all(hanoi, CheckStatus::Solved, &replies);
}

#[test]
fn a_list_that_is_cut_short_cannot_be_read() {
    assert_names(hanoi("moves = [[1, 0, 1],\n [2, 0, 2], [1, 1"), &["line 1", "never closed"]);
    assert_names(hanoi("moves = [[1, 0, 1],\n ..., [1, 1, 2]]"), &["line 2, column 2", "`...`"]);
}

#[test]
fn a_reply_that_leaves_its_answer_open_is_not_marked() {
    for reply in [
        "1-2\n1-3\n2-3\n\nNo, that is wrong. I give up.",
        "1-2\n1-3\n\nIt may end with **2-3**, if at all.",
        "First:\n\nA -> B\n\nNow the large one:\n\nA -> C\n\nFinally:\n\nB -> C",
        "1. A -> B\n2. A -> C\n3. B -> C\n4. Put the big disk back on A",
        "<think>Let me try\n1-2\n1-3\n2-3",
    ] {
        assert_names(hanoi(reply), &["line"]);
    }
}

#[test]
fn nested_lists_tables_and_quotations_are_one_block() {
    let replies = [
        "Plan.\n1. Clear the way:\n   - A -> B\n2. A -> C\n3. Put it back on top:\n   - B -> C",
        "| Step | From | To |\n|---|---|---|\n| 1 | A | B |\n| 2 | A | C |\n| 3 | B | C |",
        "> 1-2\n> 1-3\n> 2-3",
        "1. $A \\to B$\n2. $A \\to C$\n3. $B \\to C$ ✅",
        "1-2\n1-3\n2-3\n\nA shorter solution is impossible.",
        "Answer:\n1. A -> B\n```\nA: 2\nB: 1\n```\n2. A -> C\n```\nB: 1\nC: 2\n```\n3. B -> C",
    ];
    assert_all(hanoi, CheckStatus::Solved, &replies);
}

#[test]
fn a_very_long_latex_command_is_no_move() {
    let reply = format!("\\boxed{{\\{} 7 8}}", "a".repeat(70_000));
    assert_all(two_from_home, CheckStatus::Solved, &[&reply]);
}
