//! What each command writes, and how it exits.

use std::fs;

use crate::support::{folder, mice, run, within};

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
fn a_depth_limit_is_not_hidden() {
    let listed = run(&mut mice("solve mice:3,0 --all --max-depth 2"), "");
    assert!(listed.out.contains("2 solutions within the depth limit"));

    let stopped = run(&mut mice("solve --closest --max-depth 10 --json"), "");
    assert_eq!(stopped.code, 3);
    assert!(stopped.json()[0]["closest"]["length"].as_u64().unwrap() <= 10);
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
fn a_slip_on_the_command_line_is_named() {
    let rules = "start = 'o_'\ngoal = '_o'\nmoves = [{ name = 'go', from = 'o_', to = '_o' }]";
    let folder = folder(&[("hop.toml", rules)]);
    for (line, words) in [
        ("batch hop.toml", "mice batch hop.toml FILE"),
        ("solve hop.toml --draw hop.gif", "for a state graph in .svg or .dot"),
        ("solve hpo.toml", "no puzzle or file `hpo.toml`\n"),
        ("list sokoban", "is built in"),
        ("solve --tolerance 10", "1,000% more; did you mean 10%?"),
    ] {
        let said = within(&folder, line).err;
        assert!(said.contains(words), "{line}: {said}");
    }
    assert_eq!(within(&folder, "solve --tolerance 10%").err, "");
}

#[test]
fn an_unsolvable_start_is_drawn_alone() {
    let folder = folder(&[]);
    for name in ["start.svg", "start.png", "start.html"] {
        let run = within(&folder, &format!("solve tiles:2x2 --start 2,1,3,0 --draw {name}"));
        assert_eq!((run.code, run.err.as_str()), (1, ""));
        assert!(folder.path().join(name).is_file());
    }
}
