//! `mice check` and `mice batch`: what they write, and how they exit.

use serde_json::json;

use crate::support::{folder, mice, run, within};

#[test]
fn check_goes_past_a_bad_file_and_reads_our_own_output() {
    for (puzzle, show) in [
        ("mice", ""),
        ("coins", ""),
        ("klotski", ""),
        ("hanoi", "--show moves"),
        ("leaning-mice", ""),
    ] {
        let folder = folder(&[
            ("ours", &run(&mut mice(&format!("solve {puzzle} {show}")), "").out),
            ("empty", ""),
        ]);
        let checked = within(&folder, &format!("check --json {puzzle} ours missing empty"));
        let statuses: Vec<_> = checked.json().iter().map(|line| line["status"].clone()).collect();
        assert_eq!(checked.code, 2, "{puzzle}: {}", checked.err);
        assert_eq!(
            json!(statuses),
            json!(["solved", "error", "unfinished"]),
            "{puzzle}: {}",
            checked.err
        );
        assert_eq!(within(&folder, &format!("check {puzzle} empty ours")).code, 1);
    }
}

#[test]
fn batch_exits_by_its_worst_line() {
    assert_eq!(run(&mut mice("batch mice -"), "toad gap frog\n").code, 2);
    for (levels, code) in [(">_<\nRRLL_\n", 0), (">_<\nRRR__LLL\n", 3), ("RRR__LLL\n>x<\n>_<", 2)] {
        let run = run(&mut mice("batch mice - --json --max-states 20"), levels);
        assert_eq!(run.code, code);
        assert_eq!(run.json().len(), levels.lines().count());
    }
}

#[test]
fn a_stopped_scenario_neither_agrees_nor_differs() {
    let map = "type octile\nheight 1\nwidth 4\nmap\n....\n";
    let folder = folder(&[("a.map", map), ("a.scen", "version 1\n0 a.map 4 1 0 0 3 0 3\n")]);
    let stopped = within(&folder, "batch a.map a.scen --max-depth 1 --json");
    assert_eq!(stopped.json()[0].get("agrees"), Some(&json!(null)));
    assert_eq!(stopped.err.as_str(), "");
    assert!(!within(&folder, "batch a.map a.scen --max-depth 1").out.contains("DIFFERS"));
}

#[test]
fn marks_are_written_as_csv_in_which_no_cell_is_a_formula() {
    let lines = "{\"id\": \"=1,2\", \"start\": \">_\", \"answer\": \"1-2\"}\n{\"start\": \">_\"}\n";
    let ran = run(&mut mice("batch mice - --csv"), lines);
    let rows: Vec<_> = ran.out.lines().collect();
    assert!(rows[0].starts_with("line,id,puzzle,start,status,correct,"), "{}", rows[0]);
    assert!(
        rows[1].starts_with("1,\"'=1,2\",") && rows[1].contains(",solved,true,"),
        "{}",
        rows[1]
    );
    assert!(rows[2].contains(",unanswered,false,"), "{}", rows[2]);
    assert!(ran.err.starts_with("2 answers: 1 solved"), "{}", ran.err);
}

#[test]
fn several_checked_files_end_with_totals() {
    let ran = run(&mut mice("check mice tests/cli/inputs/answer.txt -"), "3-4");
    assert!(ran.out.lines().last().unwrap().starts_with("2 answers: "), "{}", ran.out);
}
