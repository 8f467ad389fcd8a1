//! Format 3 as people write it: errors, names of moves, limits, levels and pictures.

use mice_core::{
    AnyPuzzle, Checker, Error, Format, Game, LevelRequest, Options, Puzzle, Reader, Status, census,
    generate, solve,
};

use crate::support::{assert_marks, assert_names, named};

const STEP: &str = "name = 'go', from = 'a_', to = '_a'";

/// The keys begin on line 3.
fn rules(format: u8, keys: &str) -> Result<AnyPuzzle, Error> {
    Reader::new().rules(format!("format = {format}\nstart = 'a__/_b_'\n{keys}"))
}

fn with_key(format: u8, key: &str) -> Result<AnyPuzzle, Error> {
    rules(format, &format!("{key}\ngoal = '??a/???'\nmoves = [{{ {STEP} }}]"))
}

fn with_move(format: u8, keys: &str) -> Result<AnyPuzzle, Error> {
    let others = "goal = '??a/???'\nclasses = { c = 'ab' }";
    rules(format, &format!("moves = [{{ name = 'go', {keys} }}]\n{others}"))
}

fn with_goal(format: u8, goal: &str) -> Result<AnyPuzzle, Error> {
    rules(format, &format!("goal = {{ {goal} }}\nmoves = [{{ {STEP} }}]"))
}

fn legal_moves(puzzle: &AnyPuzzle) -> Vec<String> {
    Game::new(puzzle).legal_moves().unwrap().iter().map(ToString::to_string).collect()
}

fn drawn(puzzle: &AnyPuzzle, format: Format) -> String {
    let picture = solve(puzzle, &Options::new()).unwrap().draw(format).unwrap();
    String::from_utf8_lossy(picture.as_bytes()).into()
}

#[test]
fn older_formats_name_the_line_that_they_lack() {
    let keys = [
        "edge = '#'",
        "walls = '.../...'",
        "cycles.'~' = 'ab'",
        "never = 'ab'",
        "about = 'Go.'",
        "look.a = 'red'",
        "classes.cd = 'ab'",
    ];
    let moves = ["from = ['a', 'b'], to = ['b', 'a']", "from = 'a_', to = '_a', unless = '?b'"];
    let goals = ["anywhere = 'ab'", "nowhere = 'ab'", "rows = '???'"];
    let read_all = |format| {
        let keyed = keys.map(|key| with_key(format, key)).into_iter();
        let moved = moves.map(|keys| with_move(format, keys));
        keyed.chain(moved).chain(goals.map(|goal| with_goal(format, goal)))
    };
    for read in read_all(1).chain(read_all(2)) {
        assert_names(read, &["line 3, column", "`format = 3`"]);
    }
    for read in read_all(3) {
        read.unwrap();
    }
}

#[test]
fn each_error_says_what_to_write_instead() {
    let keys = [
        ("edge = 'warp'", "write \"wrap\""),
        ("edge = 'c'\nclasses.c = 'ab'", "rename the class"),
        ("walls = '..'", "make them the same size"),
        ("walls = '..L/...'", "`J` for both"),
        ("cycles.'~' = 'aba'", "list each symbol once"),
        ("cycles.c = 'ab'\nclasses.c = 'ab'", "rename the cycle"),
        ("never = 'a~'\ncycles.'~' = 'ab'", "make a class"),
        ("never = 3", "text in quotes"),
        ("classes = { cd = 'ab', d = 'a' }", "remove one"),
        ("look.a = 'reed'", "or one emoji"),
    ];
    for (key, advice) in keys {
        assert_names(with_key(3, key), &["line 3, column", advice]);
    }
    let moves = [
        ("from = ['a', 'b'], to = 'b'", "one for each place"),
        ("from = 'a_', to = '_a', unless = ['?b', '?a']", "one for each place"),
        ("from = ['a', 'b'], to = ['b', 'a_']", "one shape"),
        ("from = ['a', 'b'], to = ['c', 'a']", "use it in `from` too"),
        ("from = ['a_', 'b'], to = ['_a', 'b'], repeat = 'any'", "remove `repeat`"),
        ("from = [], to = []", "add one"),
        ("piece = 'a', unless = 'a'", "remove one"),
    ];
    for (keys, advice) in moves {
        assert_names(with_move(3, keys), &["line 3, column", advice]);
    }
    let goals = [("rows = 'aa'", "one whole row"), ("anywhere = []", "add one"), ("", "give it")];
    for (goal, advice) in goals {
        assert_names(with_goal(3, goal), &["line 3, column", advice]);
    }
}

#[test]
fn another_start_must_fit_the_walls_and_the_rows() {
    assert_names(named("ricochet").with_ends(Some("R_x/___"), None), &["`walls` is 6 by 6"]);
    assert_names(named("ball-sort").with_ends(Some("rgb/___"), None), &["`rows` is 1 by 4"]);
    let more_tubes = named("ball-sort").with_ends(Some("rrrg/gggr/____"), None).unwrap();
    assert_eq!(solve(&more_tubes, &Options::new()).unwrap().solution.unwrap().length(), 3);
}

#[test]
fn a_picture_that_can_never_match_gets_a_warning() {
    let warnings = with_key(3, "never = 'aq'").unwrap().warnings();
    assert!(warnings[0].starts_with("line 3") && warnings[0].contains("`q` is not on the board"));
    assert!(with_goal(3, "nowhere = 'q'").unwrap().warnings()[0].contains("can never match"));
    assert!(with_goal(3, "anywhere = 'q'").unwrap().warnings()[0].contains("can never be met"));
}

#[test]
fn a_move_in_several_places_has_a_square_for_each() {
    let tubes = named("ball-sort");
    assert_eq!(legal_moves(&tubes)[..2], ["drop 0,3 3,0", "drop 0,3 4,0"]);
    for written in ["drop 0,3 4,0", "Drop (0, 3) to (4, 0)", "drop 0,3 -> 4,0", "drop 0,3-4,0"] {
        let mut game = Game::new(&tubes);
        game.play(written).unwrap();
        assert_eq!(game.state().to_string(), "rgb_/brgg/gbrb/____/r___", "{written}");
    }
    assert_names(Game::new(&tubes).play("drop 0,3"), &["a square for each place"]);
    assert_names(Game::new(&tubes).play("drop 0,2 3,0"), &["does not apply at those squares"]);
}

#[test]
fn a_square_beyond_the_board_is_written_and_read() {
    let keys = "edge = 'c'\ngoal = 'c??/???'\nmoves = [{ name = 'in', from = 'c/?', to = '_/c' }]";
    let puzzle = rules(3, keys).unwrap();
    assert_eq!(legal_moves(&puzzle), ["in -1,0", "in -1,1", "in -1,2"]);
    let mut game = Game::new(&puzzle);
    game.play("IN (-1, 0)").unwrap();
    assert!(game.is_won());
}

#[test]
fn every_example_reads_its_own_solution_on_one_line() {
    for name in ["ball-sort", "lights-out", "wolf-goat-cabbage", "pancakes", "drawbridge"] {
        let puzzle = named(name);
        let solution = solve(&puzzle, &Options::new()).unwrap().solution.unwrap();
        let moves: Vec<_> = solution.moves().map(|made| made.to_string()).collect();
        let checker = Checker::new(&puzzle, &Options::new()).unwrap();
        for separator in ["\n", " ", ", ", ","] {
            let check = checker.check(moves.join(separator).as_bytes()).unwrap().to_string();
            assert!(check.starts_with("Solved in"), "{name}, {separator:?}: {check}");
        }
    }
}

#[test]
fn an_illegal_move_names_the_picture_that_forbids_it() {
    assert_names(Game::new(&named("wolf-goat-cabbage")).play("row right"), &["_WG?", "`never`"]);
}

#[test]
fn placements_are_limited_but_colours_do_not_count() {
    let board = |side: usize, places: usize| {
        let start = vec!["ab".repeat(side / 2); side].join("/");
        let pictures = format!("{:?}", &["c", "d", "c", "d"][..places]);
        let swapped = format!("{:?}", &["d", "c", "d", "c"][..places]);
        Reader::new().rules(format!(
            "format = 3\nstart = '{start}'\ngoal.anywhere = 'aaa'\nclasses.cd = 'ab'\n\
             moves = [{{ name = 'swap', from = {pictures}, to = {swapped} }}]"
        ))
    };
    assert_names(board(100, 2), &["line 5", "too many ways", "10,000,000 placements"]);
    assert_names(board(32, 4), &["line 5", "too many ways"]);

    // Twenty tubes of eighteen colours take no more memory than a few thousand operators do.
    let colours = "ABCDEFGHIJKLMNOPQR";
    let tubes: Vec<_> = colours.chars().map(|colour| colour.to_string().repeat(4)).collect();
    let file =
        include_str!("../../src/puzzles/rules/examples/ball-sort.toml").replace("rgb", colours);
    let start = format!("{}/____/____", tubes.join("/"));
    let file = file.replace("r g b r\nb r g g\ng b r b\n_ _ _ _\n_ _ _ _", &start);
    let budget = Options::new().max_depth(1).max_memory(16 << 20);
    assert_eq!(census(&Reader::new().rules(file).unwrap(), &budget).unwrap().layers, [1, 36]);
}

#[test]
fn levels_keep_the_balls_in_their_tubes() {
    let levels = generate(&named("ball-sort"), LevelRequest::new(6).levels(12), &Options::new());
    let levels = levels.unwrap();
    assert_eq!(levels.status, Status::Complete);
    for start in levels.starts {
        let text = start.to_string();
        assert!(text.split('/').all(|tube| !tube.trim_end_matches('_').contains('_')), "{text}");
    }
    let lights = generate(&named("lights-out"), LevelRequest::new(9).levels(2), &Options::new());
    assert!(
        lights.unwrap().to_string().contains("1 level whose best solution counts 9. There are no")
    );
}

#[test]
fn pictures_show_walls_looks_and_the_rules_in_words() {
    let plain = drawn(&with_key(3, "").unwrap(), Format::Svg);
    let walled = drawn(&with_key(3, "walls = '.../J|.'").unwrap(), Format::Svg);
    let thin_walls = |svg: &str| svg.matches(r#"rx="2.5""#).count();
    assert_eq!([thin_walls(&plain), thin_walls(&walled)], [0, 3]);

    let keys = "look = { a = 'teal', b = '🐧' }\nabout = 'Go <right> — 向右'";
    let puzzle = with_key(3, keys).unwrap();
    let svg = drawn(&puzzle, Format::Svg);
    assert!(
        svg.contains("#008080") && svg.contains(">🐧<") && svg.contains("Go &lt;right&gt; — 向右")
    );
    assert!(drawn(&puzzle, Format::Html).contains("<p id=\"about\">Go &lt;right&gt;"));
    assert!(drawn(&puzzle, Format::Png).contains("IDAT"));
}

#[test]
fn initials_get_their_colours_and_a_key_that_of_its_door() {
    let file = format!("start = 'a_RGBYAz'\ngoal = '_a??????'\nmoves = [{{ {STEP} }}]");
    let puzzle = Reader::new().rules(file).unwrap();
    let patches = puzzle.patches(&puzzle.start());
    let colours: Vec<_> = patches[0].iter().map(|patch| patch.background.unwrap()).collect();
    let [key, _, red, green, blue, yellow, door, other] = colours[..] else {
        panic!("{colours:?}")
    };
    let strongest = |colour: [u8; 3]| (0..3).max_by_key(|&channel| colour[channel]);
    assert_eq!([red, green, blue].map(strongest), [Some(0), Some(1), Some(2)]);
    assert!(yellow[0] > 200 && yellow[1] > 200 && yellow[2] < 100);
    assert_eq!(key, door);
    assert!(![key, red, green, blue, yellow].contains(&other));
}

#[test]
fn a_move_at_a_wrong_square_is_refused_with_the_cause() {
    let cups = "format = 3\nstart = 'UDUDDUD'\ngoal = 'UUUUUUU'\ncycles = { '~' = 'UD' }
        moves = [{ name = 'flip', from = '??', to = '~~' }]";
    assert_marks(
        &Reader::new().rules(cups).unwrap(),
        &[
            ("flip 1,2", "there is no row 1; rows count from 0"),
            ("flip 0,9", "there is no column 9"),
            ("flip 0,6", "its pattern does not fit at that square"),
            ("flip 2", "a square is written as `row,column`"),
            ("UDUDDU", "it has 6 cells, not 7"),
        ],
    );
}
