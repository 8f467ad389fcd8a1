//! Many levels give what each gives alone.

use std::ops::ControlFlow;

use mice_core::{
    AnyPuzzle, Batch, Level, LevelFile, Options, Reader, Reason, Report, analyze, solve,
};

use crate::support::{boards, canonical, named};

fn solved(puzzles: &[AnyPuzzle], options: &Options) -> Vec<Report> {
    let mut reports = Vec::new();
    let flow = Batch::new(options).solve(puzzles, |report| {
        reports.push(report.unwrap());
        ControlFlow::Continue(())
    });
    assert!(flow.is_continue() && reports.len() == puzzles.len());
    reports
}

fn starts(name: &str, every: usize) -> Vec<AnyPuzzle> {
    let puzzle = named(name);
    let analysis = analyze(&named(name), &Options::new()).unwrap().complete().unwrap();
    analysis
        .states()
        .step_by(every)
        .map(|(state, _)| puzzle.with_ends(Some(&state.to_string()), None).unwrap())
        .collect()
}

#[test]
fn tables_and_lone_searches_agree() {
    let mut puzzles = [
        starts("mice:3,3,gaps=2", 3),
        starts("coins", 9),
        starts("tiles:2x3", 7),
        starts("english-sixteen", 20_000),
        starts("triangle-solitaire", 200),
    ]
    .concat();
    puzzles.rotate_left(100);
    let expected: Vec<_> = puzzles.iter().map(canonical).collect();
    for threads in [1, 3] {
        let reports = solved(&puzzles, &Options::new().threads(threads));
        assert_eq!(
            puzzles
                .iter()
                .zip(&reports)
                .map(|(puzzle, report)| boards(puzzle, report))
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn one_table_answers_all_unless_it_outgrows_the_budget() {
    let puzzles = starts("mice:4,4,gaps=3,jump=2", 50).split_off(150);
    let shared = solved(&puzzles[..60], &Options::new());
    assert!(shared.iter().all(|report| report.stats.states == shared[0].stats.states));
    for (puzzle, report) in puzzles.iter().zip(solved(&puzzles, &Options::new().max_states(300))) {
        let alone = solve(puzzle, &Options::new().max_states(300)).unwrap();
        assert!(report.to_string() == alone.to_string() || alone.stop.is_some());
    }
}

#[test]
fn a_level_that_needs_all_the_memory_gets_it() {
    let puzzles = ["klotski", "mice", "coins:14", "klotski"].map(named);
    let needed = solve(&puzzles[0], &Options::new()).unwrap().stats.memory;
    // A quarter of this is too little.
    let reports = solved(&puzzles, &Options::new().threads(4).max_memory(2 * needed));
    assert_eq!(
        reports
            .iter()
            .map(|report| report.stop.as_ref().map(|stop| stop.reason))
            .collect::<Vec<_>>(),
        [None, None, Some(Reason::MaxMemory), None]
    );
}

fn levels(puzzle: &str, name: &str, bytes: &[u8]) -> Vec<Level> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    std::fs::write(folder.path().join("map"), "type octile\nheight 2\nwidth 3\nmap\n...\n@..\n")
        .unwrap();
    let puzzle = if puzzle == "map" { folder.path().join("map") } else { puzzle.into() };
    LevelFile::open(&Reader::new(), &puzzle, &folder.path().join(name))
        .unwrap()
        .flat_map(Result::unwrap)
        .collect()
}

#[test]
fn a_bad_line_is_placed_and_stops_nothing() {
    let text = "\u{feff}My levels\r\n>_<\r\n\r\n>x<\r\nRR_LL";
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let read = levels("mice", "levels.txt", bytes);
        assert_eq!(
            read.iter().map(|level| (level.line, level.puzzle.is_ok())).collect::<Vec<_>>(),
            [(2, true), (4, false), (5, true)]
        );
        assert!(read[1].puzzle.as_ref().unwrap_err().to_string().contains("line 4, column 2"));
    }
    assert!(levels("map", "a.scen", b"version 1\nsome map 3 2\n")[0].puzzle.is_err());
    assert!(levels("mice", "levels.txt", b"RRX_LL\n")[0].puzzle.is_err());
}

#[test]
fn a_header_is_short_and_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("levels");
    std::fs::write(&path, "one\ntwo\nfour\nsix\n>_<\n").unwrap();
    let mut file = LevelFile::open(&Reader::new(), "mice".as_ref(), &path).unwrap();
    assert_eq!(
        file.by_ref().flat_map(Result::unwrap).map(|level| level.line).collect::<Vec<_>>(),
        [4, 5]
    );
    assert_eq!(file.take_warnings().iter().filter(|warning| warning.contains("header")).count(), 3);

    let rules = folder.path().join("letters.toml");
    std::fs::write(
        &rules,
        "start='abc_'\ngoal='_abc'\nclasses={x='abc'}\nmoves=[{name='m',from='x_',to='_x'}]",
    )
    .unwrap();
    assert!(levels(rules.to_str().unwrap(), "levels", b"cab\nabc_\n")[0].puzzle.is_err());
}

#[test]
fn a_scenario_has_its_column_first_and_its_own_precision() {
    let scenario = b"version 1\n\
        0\tmy map\t3\t2\t0\t0\t2\t1\t2.41421\n\
        0 m 3 2 0 0 2 1 2.42\n\
        0 m 3 2 0 0 2 1 2\n\
        0 m 9 9 0 0 2 1 2\n\
        0 m 3 2 0 1 2 1 2\n\
        0 m 3 2 0 0 2 1 2.414e+00\n\
        0 m 3 2 0 0 2 1 25e-1\n";
    let read = levels("map", "a.scen", scenario);
    let agrees = |level: &Level| {
        let cost =
            solve(level.puzzle.as_ref().ok()?, &Options::new()).unwrap().solution?.cost().as_f64();
        Some(level.published?.agrees_with(cost))
    };
    assert_eq!(
        read.iter().map(agrees).collect::<Vec<_>>(),
        [Some(true), Some(false), Some(false), None, None, Some(true), Some(false)]
    );
}

#[test]
fn a_published_zero_between_two_cells_means_unreachable() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map");
    let scenario = folder.path().join("a.scen");
    std::fs::write(&map, "type octile\nheight 1\nwidth 4\nmap\n..@.\n").unwrap();
    let rows =
        ["0 0 3 0 0", "0 0 0 0 0", "0 0 1 0 0", "0 0 3 0 3"].map(|row| format!("0 m 4 1 {row}\n"));
    std::fs::write(&scenario, rows.concat()).unwrap();
    let agrees = |level: Level| {
        solve(&level.puzzle.unwrap(), &Options::new())
            .unwrap()
            .agrees_with(level.published.unwrap())
    };
    let levels = LevelFile::open(&Reader::new(), &map, &scenario).unwrap().flat_map(Result::unwrap);
    assert_eq!(levels.map(agrees).collect::<Vec<_>>(), [true, true, false, false].map(Some));

    for text in ["", "\n\n", "version 1\n", "My scenarios\n"] {
        std::fs::write(&scenario, text).unwrap();
        let read: Vec<_> = LevelFile::open(&Reader::new(), &map, &scenario).unwrap().collect();
        assert!(
            matches!(&read[..], [Err(error)] if error.to_string().contains("empty")),
            "{text:?}"
        );
    }
}

#[test]
fn a_start_that_reaches_more_cells_than_an_earlier_one_is_still_solved() {
    let file = "start = '___>_'\ngoal = '____>'\nmoves = { name = 'step', from = '>_', to = '_>' }";
    let puzzle = Reader::new().rules(file).unwrap();
    let starts = ["___>_", "__>__", "_>___", ">____"].repeat(4);
    let puzzles: Vec<_> =
        starts.iter().map(|start| puzzle.with_ends(Some(start), None).unwrap()).collect();
    // As marking does, the narrowest start is prepared before the batch looks at any.
    solve(&puzzles[0], &Options::new()).unwrap();
    let reports = solved(&puzzles, &Options::new());
    let lengths: Vec<_> =
        reports.iter().map(|report| report.solution.as_ref().map(|found| found.length())).collect();
    assert_eq!(lengths, [1, 2, 3, 4].map(Some).repeat(4));
}
