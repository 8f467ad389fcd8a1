//! Reading rule files. `FORMAT_1` must open in every later version.

use mice_core::{AnyPuzzle, Error, Options, Reader, Reason, solve};

use crate::support::{assert_names, canonical, length, reader};

const FORMAT_1: &str = r##"format = 1
name = "Every key"
start = """
é b _
_ # _
"""
goal = ["??é/???", { count = { "é" = 0 } }]
classes = { m = "éb" }

[[moves]]
name = "hop over"
from = "ém_"
to = "_?é"
directions = ["right", "up"]

[[moves]]
name = "slide"
from = "m_"
to = "_m"
directions = "all"
"##;

fn edited(old: &str, new: &str) -> Result<AnyPuzzle, Error> {
    assert!(FORMAT_1.contains(old));
    Reader::new().rules(FORMAT_1.replacen(old, new, 1))
}

#[test]
fn format_1_opens_however_it_was_saved() {
    let saved = format!("\u{feff}\n{}", FORMAT_1.replace('\n', "  \r\n"));
    let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FORMAT_1.as_bytes(), saved.as_bytes(), &utf16] {
        assert_eq!(
            canonical(&Reader::new().bytes(bytes).unwrap()).unwrap(),
            ["éb_/_#_", "_bé/_#_"]
        );
    }
}

#[test]
fn each_error_gives_its_place_and_what_to_change() {
    let cases: [(&str, &str, &[&str]); 12] = [
        ("_ # _", "_ #", &["line 5, column 1", "equally long"]),
        ("_?é", "_é", &["line 13, column 7", "one shape"]),
        ("??é/???", "??é", &["line 7, column 9", "same size"]),
        (
            "directions = \"all\"",
            "direction = \"all\"",
            &["line 20, column 1", "did you mean `directions`"],
        ),
        ("\"up\"", "\"north\"", &["line 14, column 25", "north", "up"]),
        ("from = \"m_\"", "from = \"b_\"", &["line 19, column 8", "does not bind"]),
        ("é b _", "é m _", &["line 4, column 3", "also on the board"]),
        ("é b _", "é ? _", &["line 4, column 3", "`?`"]),
        ("format = 1", "format = 4\ncolours = 3", &["line 1, column 10", "newer"]),
        ("name = \"slide\"\n", "", &["line 16", "`name` is missing"]),
        ("{ m =", "{ mm =", &["line 8, column 13", "one character"]),
        ("\"Every key\"", "Every key", &["line 2", "TOML"]),
    ];
    cases.into_iter().for_each(|(old, new, words)| assert_names(edited(old, new), words));
    assert_names(reader(&[("start", "é_")]).rules(FORMAT_1), &["goal", "same size"]);
}

#[test]
fn what_can_never_match_gets_a_warning() {
    let cases = [
        ("\"ém_\"", "\"em_\"", "line 10, column 1: the move `hop over` can never be made: `e`"),
        ("??é/???", "??é/?é?", "at 1,1"),
        ("hop over\"\nfrom = \"ém_", "slide\"\nfrom = \"é??", "written alike"),
        ("??é/???", "?éé/???", "needs 2"),
    ];
    for (old, new, words) in cases {
        let warnings = edited(old, new).unwrap().warnings();
        assert!(warnings.iter().any(|warning| warning.contains(words)), "{warnings:?}");
    }
}

#[test]
fn a_move_is_compared_with_every_earlier_one_that_is_written_alike() {
    let warnings = |last_from: &str| {
        let text = format!(
            "start = 'a'\ngoal = 'd'\nmoves = [\n\
             {{ name = 'turn', from = 'a', to = 'b' }},\n\
             {{ name = 'turn', from = 'b', to = 'c' }},\n\
             {{ name = 'turn', from = '{last_from}', to = 'd' }},\n]"
        );
        Reader::new().rules(text).unwrap().warnings().join("\n")
    };
    assert!(warnings("a").starts_with("line 6, column 1: two moves named `turn`"));
    assert!(warnings("b").starts_with("line 6, column 1: two moves named `turn`"));
    assert_eq!(warnings("c"), "");
}

fn sliding(symbols: u32, side: usize, rules: usize) -> Result<AnyPuzzle, Error> {
    let symbols: String = ('\u{4e00}'..).take(symbols as usize - 1).collect();
    let mut cells: Vec<_> =
        std::iter::once('_').chain(symbols.chars().cycle()).take(side * side).collect();
    let picture =
        |cells: &[char]| cells.chunks(side).map(String::from_iter).collect::<Vec<_>>().join("/");
    let start = picture(&cells);
    cells[..4].rotate_left(1);
    let rule =
        "{name='slide', from='t_', to='_t', directions='all'},{name='three', from='tuv_', to='_tuv'},".repeat(rules);
    Reader::new().rules(format!(
        "start='{start}'\ngoal='{}'\nclasses={{t='{symbols}',u='{symbols}',v='{symbols}'}}\nmoves=[{rule}]",
        picture(&cells)
    ))
}

#[test]
fn large_boards_work_and_larger_ones_are_refused() {
    assert_eq!(length(&sliding(64, 32, 1).unwrap(), &Options::new()), Some(3));
    assert_names(sliding(129, 32, 1), &["limit", "128"]);
    assert_names(sliding(4, 65, 1), &["limit", "4,096"]);
    assert_names(sliding(4, 64, 100), &["limit", "line 4"]);
}

#[test]
fn rules_are_told_from_a_maze_by_their_content() {
    let read = |text: &str| Reader::new().bytes(text.as_bytes());
    let ends = "start = '>_'\ngoal = '_>'\n";
    let plain = format!("{ends}moves = [{{ name = 'step', from = '>_', to = '_>' }}]");
    for text in [
        format!("My puzzle:\n\n```toml\n{plain}\n```\nThanks!"),
        format!("{ends}moves.name = 'step'\nmoves.from = '>_'\nmoves.to = '_>'"),
        format!("{ends}[[moves]]\nname = 'step'\nfrom = '>_'\nto = '_>'"),
    ] {
        assert_eq!(read(&text), read(&plain), "{text}");
    }
    assert_names(read(&format!("```\n{plain}\ngaol = 1\n```")), &["line 5", "did you mean `goal`"]);
    for title in ["format = blocks", "moves = 2", "from = Ada\nformat = blocks"] {
        assert_eq!(
            read(&format!("{title}\n#####\n#S E#\n#####")).unwrap().maze_size(),
            Some((3, 5)),
            "{title}"
        );
    }
}

/// A board of 100 by 100 cells, with these goals and moves.
fn on_a_large_board(goals: &str, moves: &str) -> String {
    let start = format!("a{}", vec!["_".repeat(100); 100].join("/").split_off(1));
    format!("format = 2\nstart = '{start}'\ngoal = [{goals}]\nmoves = [{moves}]")
}

#[test]
fn goals_over_too_many_cells_are_refused() {
    let file = on_a_large_board(&"{ cover = { _ = 'a' } },".repeat(201), "");
    assert_names(Reader::new().rules(file), &["too many goals", "2,000,000"]);
}

#[test]
fn compiling_keeps_to_the_memory_budget() {
    let moves = "{ name = 'go', from = 'a_', to = '_a', directions = 'all' },".repeat(25);
    let puzzle = Reader::new().rules(on_a_large_board("{ count = { a = 2 } }", &moves)).unwrap();
    let report = solve(&puzzle, &Options::new().max_memory(20 << 20)).unwrap();
    assert_eq!(report.stop.map(|stop| stop.reason), Some(Reason::MaxMemory));
    assert!(report.stats.memory <= 20 << 20);
}

#[test]
fn a_letter_that_only_an_idle_move_writes_is_named() {
    for (from, to, letter) in [("k_", "_k", "`k`"), ("W.", ".W", "`.`")] {
        let rules = format!(
            "start = 'W_'\ngoal = '_W'\nmoves = [{{ name = 'hop', from = '{from}', to = '{to}' }}]"
        );
        let warnings = Reader::new().rules(rules).unwrap().warnings();
        assert!(warnings[0].contains(&format!("{letter} is not on the board")), "{warnings:?}");
    }
}
