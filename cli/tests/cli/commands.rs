//! What each command writes, and how it exits.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Run, mice, run};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn within(folder: &TempDir, line: &str) -> Run {
    run(mice(line).current_dir(folder.path()), "")
}

#[test]
fn exit_codes_and_streams() {
    let cases = [
        ("solve", 0),
        ("solve RRLL_", 1),
        ("solve --all RRLL_", 1),
        ("solve nonsense.txt", 2),
        ("solve --timeout -1", 2),
        ("census --max-depth 2", 3),
        ("analyze RRLL_", 0),
    ];
    for (line, code) in cases {
        let run = run(&mut mice(line), "");
        assert_eq!(run.code, code, "{line}");
        assert_eq!(run.out.is_empty(), code == 2, "{line}");
        assert_eq!(run.err.is_empty(), code != 2, "{line}");
        assert!(!run.out.contains('\u{1b}'));
    }
}

#[test]
fn a_name_comes_before_a_file_and_a_file_before_a_row() {
    let folder = folder(&[("mice", ">_<"), ("RR_LL", "A title\n>_<")]);
    let length =
        |puzzle| within(&folder, &format!("solve --json {puzzle}")).json()[0]["length"].clone();
    assert_eq!(["mice", "./mice", "RR_LL", "RR_L"].map(length), [15, 3, 3, 5]);
}

#[test]
fn show_trims_the_lists_and_long_text_is_summarised() {
    let lists = |flags: &str| {
        let answer = &run(&mut mice(&format!("solve --json {flags}")), "").json()[0];
        ["moves", "states"].into_iter().filter(|&key| answer.get(key).is_some()).collect::<Vec<_>>()
    };
    assert_eq!(lists(""), ["moves", "states"]);
    assert_eq!(lists("--show moves"), ["moves"]);
    assert_eq!(lists("--show states"), ["states"]);
    assert!(lists("--show summary").is_empty());

    let long = run(&mut mice("solve mice:10000"), "").out;
    assert!(
        long.lines().count() < 6 && long.contains("--show moves") && long.contains("100,020,000")
    );
    let wide = run(&mut mice("solve -"), &format!("S{}E\n#", " ".repeat(400))).out;
    assert!(wide.contains("--draw") && wide.contains("401 moves"));
}

#[test]
fn a_failed_run_leaves_files_whole() {
    let folder = folder(&[("maze.svg", "S #\n  E"), ("old.svg", "precious")]);
    for (line, code) in [
        ("solve maze.svg --draw ./maze.svg", 2),
        ("solve hanoi:30 --draw old.svg", 2),
        ("solve coins --max-states 3 --draw old.svg", 3),
        ("analyze klotski --draw old.svg", 2),
        ("solve --draw x.png", 2),
    ] {
        assert_eq!(within(&folder, line).code, code, "{line}");
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("maze.svg"), "S #\n  E");
    assert_eq!(read("old.svg"), "precious");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(within(&folder, "solve maze.svg --draw old.svg").code, 0);
    assert!(read("old.svg").starts_with("<svg"));
}

#[test]
fn a_picture_that_passes_the_budget_is_a_stop_and_leaves_the_verdict() {
    let folder = folder(&[]);
    let stopped = within(&folder, "solve hanoi:10 --show summary --draw a.svg --max-memory 100K");
    assert_eq!(stopped.code, 3);
    assert!(stopped.out.contains("Solved in 1,023 moves"));
    assert!(stopped.err.contains("a.svg was not written. Stopped (max-memory)"), "{}", stopped.err);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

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
fn a_depth_limit_is_not_hidden() {
    let listed = run(&mut mice("solve mice:3,0 --all --max-depth 2"), "");
    assert!(listed.out.contains("2 solutions within the depth limit"));

    let stopped = run(&mut mice("solve --closest --max-depth 10 --json"), "");
    assert_eq!(stopped.code, 3);
    assert!(stopped.json()[0]["closest"]["length"].as_u64().unwrap() <= 10);
}

#[test]
fn play_works_through_a_pipe() {
    let typed = format!("2\nhint\nundo\n9-9\n3-4\nreset\nhint\n{}", "\n".repeat(15));
    let session = run(&mut mice("play"), &typed).out;
    let mut rest = session.as_str();
    for words in [
        "Move 1: 6-4",
        "is lost",
        "no way on",
        "Took back 6-4",
        "no such slot",
        "Move 1: 3-4",
        "Hint: 5-4 wins in 15",
        "Solved in 15",
    ] {
        let Some((_, after)) = rest.split_once(words) else {
            panic!("{words} is missing from\n{session}");
        };
        rest = after;
    }
    let large = run(&mut mice("play mice:30 --json --max-states 5000"), "\n\n1\n").json();
    assert_eq!(&large[4]["lost"], &json!(false));
    assert_eq!(&large[6]["lost"], &json!(true));
}

#[test]
fn play_takes_arrow_keys_and_directions() {
    for (command, typed) in [
        ("play sokoban --start '####|#.-#|#$-#|#-@#|####'", "\u{1b}[D\u{1b}[A\n"),
        ("play sokoban --start '####|#.-#|#$-#|#-@#|####'", "left\nu\n"),
        ("play tiles --start '0 1 3 2'", "1\nup\n"),
        ("play blocks --start A_/B_ --goal '?A/?B'", "A\u{1b}[C\nB right\n"),
    ] {
        let session = run(&mut mice(command), typed).out;
        assert!(session.contains("Solved in 2 moves!"), "{session}");
    }
}

#[test]
fn a_letter_in_play_is_a_command_only_if_it_is_no_move() {
    let game = "OBJECTS\n\nBackground .\nblack\n\nPlayer P\nred\n\nExit E\ngreen\n\nLEGEND\nSOUNDS\n\
        COLLISIONLAYERS\nBackground\nExit\nPlayer\nRULES\nWINCONDITIONS\nall Player on Exit\n\
        LEVELS\n\n.E\nP.\n";
    let rules = "format = 3\nstart = 'a'\ngoal = 'c'\n\
        moves = [{ name = 'h', from = 'a', to = 'b' }, { name = 'q', from = 'b', to = 'c' }]";
    let maze = "####\n#.E#\n#S.#\n####\n";
    let folder = folder(&[("game.txt", game), ("rules.toml", rules), ("maze.txt", maze)]);
    for (puzzle, typed, words) in [
        ("game.txt", "r\nU\n", "Solved in 2 moves!"),
        ("game.txt", "r\nreset\n", "Back at the start."),
        ("maze.txt", "u\nr\n", "Solved in 2 moves!"),
        ("tiles --start '0 1 3 2'", "1\nu\n", "Solved in 2 moves!"),
        ("rules.toml", "h\nq\n", "Solved in 2 moves!"),
        ("mice", "1\nu\n", "Took back 5-4."),
        ("mice", "1\nr\n", "Back at the start."),
    ] {
        let session = run(mice(&format!("play {puzzle}")).current_dir(folder.path()), typed).out;
        assert!(session.contains(words), "{session}");
    }
}

#[test]
fn a_users_text_cannot_steer_the_terminal() {
    let rules = r#"
name = "x"
start = "\u001b_"
goal = "_\u001b"
moves = [
  { name = "\u001b[2J", from = "\u001b_", to = "_\u001b" },
  { name = "\u0007", from = "z", to = "z" },
]"#;
    let folder = folder(&[("\u{1b}.toml", rules)]);
    for command in ["solve", "solve --show moves", "solve --trace", "analyze", "play", "check mice"]
    {
        let run = within(&folder, &format!("{command} \u{1b}.toml"));
        assert!(
            !run.err.is_empty() && !(run.out + &run.err).contains(['\u{1b}', '\u{7}']),
            "{command}"
        );
    }
}

#[test]
fn listed_rule_files_and_completions_are_usable() {
    let rules = run(&mut mice("list klotski"), "").out;
    assert_eq!(run(&mut mice("solve - --json"), &rules).json()[0]["length"], 116);
    assert!(run(&mut mice("completions bash"), "").out.contains("--all-shortest"));
    let compared = &run(&mut mice("compare --json"), "").json()[0];
    assert_eq!(compared["strategies"].as_array().unwrap().len(), 11);
}

#[test]
fn generate_prints_what_it_found_and_exits_by_whether_there_are_more() {
    let folder = folder(&[]);
    let cases = [
        ("tiles:2x3 --moves 9 --levels 4 --draw some.html", 0, 4),
        ("tiles:2x3 --moves 21 --levels 4", 1, 1),
        ("tiles:2x3 --moves 22 --draw none.html", 1, 0),
        ("tiles:2x3 --moves 9 --max-states 5", 3, 0),
        ("tiles:2x3 --moves 5..12", 0, 8),
        ("tiles:2x3 --moves 5..12 --levels 3", 0, 3),
        ("tiles:2x3 --moves 12..5", 2, 0),
        ("tiles:2x3 --moves 5..", 2, 0),
        ("tiles:2x3 --moves -1", 2, 0),
        ("tiles:2x3 --moves 9 --draw levels.svg", 2, 0),
        ("tiles:2x3 --moves 9 --levels 201 --draw many.html", 2, 0),
    ];
    for (line, code, levels) in cases {
        let run = within(&folder, &format!("generate {line}"));
        assert_eq!(run.code, code, "{line}");
        assert_eq!(run.out.lines().count(), levels, "{line}");
        assert_eq!(run.err.is_empty(), code == 0, "{line}");
    }
    let written = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(Vec::from_iter(written), ["some.html"]);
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
