//! Levels, against solving every arrangement.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::RangeInclusive;
use std::time::Duration;

use mice_core::{
    AnyPuzzle, Cancel, LevelRequest, Levels, Move, Moves, Options, Puzzle, Reader, Reason, State,
    Status, analyze, generate, solve,
};

use crate::support::{assert_names, forcing, named, reader};

const STORE: &str = r######"
format = 2
start = "#####/#_._#/#*$_#/#_@_#/#___#/#####"
floor = { "." = "_.", "*" = "$.", "+" = "@." }
goal = { cover = { "." = "$" } }
moves = [
  { name = "walk", from = "@_", to = "_@", directions = "all", cost = 0 },
  { name = "push", from = "@$_", to = "_@$", directions = "all" },
]"######;

const SLIDERS: &str = r#"
format = 2
start = "R__#/____/_#__/G___"
goal = "????/??R?/????/????"
classes = { r = "RG" }
moves = [{ name = "slide", from = "r_", to = "_r", directions = "all", repeat = "end" }]"#;

const TILES: &str = r#"
start = "123/45_"
goal = "123/45_"
classes = { t = "12345" }
moves = [{ name = "slide", from = "t_", to = "_t", directions = "all" }]"#;

const PEGS: &str = r#"
start = "oo_o/_oo_/__o_"
goal = { count = { o = 1 } }
moves = [{ name = "jump", from = "oo_", to = "__o", directions = "all" }]"#;

const CARS: &str = r#"
format = 2
start = "___B/AA_B/_CC_/D_EE/D___"
goal = "????/??AA/????/????/????"
classes = { v = "ABCDE" }
moves = [{ name = "slide", piece = "v", directions = "along", repeat = "any" }]"#;

fn rules(text: &str) -> AnyPuzzle {
    Reader::new().rules(text.as_bytes()).unwrap()
}

fn starts(levels: &Levels) -> Vec<String> {
    levels.starts.iter().map(ToString::to_string).collect()
}

fn from(puzzle: &AnyPuzzle, start: &str) -> AnyPuzzle {
    puzzle.with_ends(Some(start), None).unwrap()
}

fn make(puzzle: &AnyPuzzle, request: LevelRequest, options: &Options) -> Vec<String> {
    starts(&generate(puzzle, request, options).unwrap())
}

/// The cost of the solver's solution, if there is one and that is whole.
fn least_cost(puzzle: &AnyPuzzle) -> Option<u64> {
    let solution = solve(puzzle, &Options::new().threads(1)).unwrap().solution?;
    solution.cost().as_whole().map(|cost| cost as u64)
}

/// Every order of the symbols that are not `fixed`.
fn shuffles(start: &str, fixed: &str) -> BTreeSet<String> {
    let is_loose = |&cell: &usize| !fixed.as_bytes().contains(&start.as_bytes()[cell]);
    let cells: Vec<_> = (0..start.len()).filter(is_loose).collect();
    let mut all = BTreeSet::from([start.to_owned()]);
    let mut waiting = vec![start.as_bytes().to_vec()];
    while let Some(row) = waiting.pop() {
        for pair in cells.windows(2) {
            let mut next = row.clone();
            next.swap(pair[0], pair[1]);
            if all.insert(String::from_utf8(next.clone()).unwrap()) {
                waiting.push(next);
            }
        }
    }
    all
}

/// Judges starts by solving each.
struct Reference<'a> {
    puzzle: &'a AnyPuzzle,
    costs: HashMap<&'a str, Option<u64>>,
}

impl<'a> Reference<'a> {
    fn new(puzzle: &'a AnyPuzzle, all: &'a BTreeSet<String>) -> Self {
        let costs = all.iter().map(|start| (start.as_str(), least_cost(&from(puzzle, start))));
        Self { puzzle, costs: costs.collect() }
    }

    fn cost(&self, start: &str) -> Option<u64> {
        self.costs.get(start).copied().unwrap_or_else(|| least_cost(&from(self.puzzle, start)))
    }

    /// How many different lists of paid moves the cheapest solutions have, as far as two.
    fn cheapest_ways(&self, start: &str) -> usize {
        let Some(cost @ 1..) = self.cost(start) else { return 1 };
        let level = from(self.puzzle, start);
        let mut seen = HashSet::from([start.to_owned()]);
        let mut waiting = vec![level.start()];
        let mut ways = 0;
        while let Some(state) = waiting.pop() {
            let mut moves = Vec::new();
            level.for_each_move(&state, |made, next| moves.push((made.cost(), next))).unwrap();
            for (price, next) in moves {
                let text = next.to_string();
                if price == 0.0 {
                    if seen.insert(text) {
                        waiting.push(next);
                    }
                } else if ways < 2
                    && self.cost(&text).is_some_and(|rest| rest as f64 + price == cost as f64)
                {
                    ways += self.cheapest_ways(&text);
                }
            }
        }
        ways
    }
}

/// A symmetry, as what it makes of the text of a board.
type Image = fn(&str) -> String;

fn half_turned(board: &str) -> String {
    board.chars().rev().collect()
}

fn upside_down(board: &str) -> String {
    Vec::from_iter(board.rsplit('/')).join("/")
}

fn mirrored(board: &str) -> String {
    half_turned(&upside_down(board))
}

/// Mirrored in the diagonal that rises to the right.
fn mirrored_aslant(board: &str) -> String {
    let turned = half_turned(board);
    let column = |index| String::from_iter(turned.split('/').map(|row| &row[index..=index]));
    Vec::from_iter((0..turned.split('/').count()).map(column)).join("/")
}

/// The least text among the positions that free moves and the symmetries join to a start.
fn level_of(puzzle: &AnyPuzzle, start: &str, symmetries: &[Image]) -> String {
    let level = from(puzzle, start);
    let mut joined = BTreeSet::from([start.to_owned()]);
    let mut waiting = vec![level.start()];
    while let Some(state) = waiting.pop() {
        let walk = |made: Move, next: State| {
            if made.cost() == 0.0 && joined.insert(next.to_string()) {
                waiting.push(next);
            }
        };
        level.for_each_move(&state, walk).unwrap();
    }
    let images = joined.iter().flat_map(|text| symmetries.iter().map(|image| image(text)));
    images.chain(joined.iter().cloned()).min().unwrap()
}

fn levels_of(puzzle: &AnyPuzzle, starts: &[String], symmetries: &[Image]) -> Vec<String> {
    let mut levels = Vec::from_iter(starts.iter().map(|start| level_of(puzzle, start, symmetries)));
    levels.sort();
    levels
}

/// Asks for more levels than there are, and must get each of `all` that has the cost just once.
fn finds_all(puzzle: &AnyPuzzle, all: &BTreeSet<String>, costs: &[u64], symmetries: &[Image]) {
    let reference = Reference::new(puzzle, all);
    let mut total = 0;
    for &cost in costs {
        for unique in [false, true] {
            let mut proper: Vec<_> = all.iter().cloned().collect();
            proper.retain(|start| reference.cost(start) == Some(cost));
            if unique {
                proper.retain(|start| reference.cheapest_ways(start) == 1);
            }
            let mut expected = levels_of(puzzle, &proper, symmetries);
            expected.dedup();

            let request = LevelRequest::new(cost).levels(100_000).unique(unique);
            let levels = generate(puzzle, request, &Options::new()).unwrap();
            let found = starts(&levels);
            assert!(found.iter().all(|start| proper.contains(start)), "{puzzle} at {cost}");
            assert_eq!(levels_of(puzzle, &found, symmetries), expected, "{puzzle} at {cost}");
            assert_eq!(levels.status, Status::Unsolvable);
            total += found.len();
        }
    }
    assert!(total > 0, "{puzzle}");
}

/// The store with these pieces, of which those on its goals are written as such.
fn in_the_store(pieces: &str) -> String {
    let cell = |(piece, floor)| match (piece, floor) {
        ('_', '.') => '.',
        ('$', '.') => '*',
        ('@', '.') => '+',
        _ => piece,
    };
    pieces.chars().zip("#####/#_._#/#.__#/#___#/#___#/#####".chars()).map(cell).collect()
}

#[test]
fn a_search_from_the_goals_finds_every_level() {
    finds_all(&named("mice:2,3,gaps=2"), &shuffles(">>__<<<", ""), &[0, 1, 7, 12, 40], &[]);
    finds_all(&rules(TILES), &shuffles("123/45_", "/"), &[0, 9, 21, 22], &[]);
    let pieces = shuffles("#####/#___#/#$$_#/#_@_#/#___#/#####", "#/");
    let stores = pieces.iter().map(|pieces| in_the_store(pieces)).collect();
    finds_all(&rules(STORE), &stores, &[0, 1, 2, 3, 4, 9], &[]);
}

#[test]
fn levels_of_a_maze_with_diagonals_go_by_true_costs() {
    let maze = reader(&[("neighbours", "8")]).maze(b"S...\n..#.\n...E").unwrap();
    let cells = (0..3).flat_map(|row| (0..4).map(move |column| format!("{row},{column}")));
    let floor = cells.filter(|cell| cell != "1,2").collect();
    finds_all(&maze, &floor, &[1, 2, 3, 4], &[]);
}

#[test]
fn sampling_ends_by_trying_every_start() {
    finds_all(
        &rules(SLIDERS),
        &shuffles("R__#/____/_#__/G___", "#/"),
        &[1, 4, 30],
        &[mirrored_aslant],
    );
    finds_all(
        &rules(PEGS),
        &shuffles("oo_o/_oo_/__o_", "/"),
        &[5],
        &[half_turned, upside_down, mirrored],
    );
}

#[test]
fn the_solver_finds_the_same_levels_as_the_maps() {
    let cases: [(_, _, _, &[Image]); 3] = [
        ("walks", TILES, 15, &[]),
        ("walks", STORE, 3, &[]),
        ("solves", SLIDERS, 4, &[mirrored_aslant]),
    ];
    for (way, text, cost, symmetries) in cases {
        let forced = forcing(way, Options::new());
        let puzzle = rules(text);
        let levels = |request, options: &Options| {
            BTreeSet::from_iter(levels_of(&puzzle, &make(&puzzle, request, options), symmetries))
        };
        for unique in [false, true] {
            let request = LevelRequest::new(cost).unique(unique);
            let some = levels(request.levels(3), &forced);
            let all = levels(request.levels(100_000), &Options::new());
            assert_eq!(some.len(), all.len().min(3), "{way}");
            assert!(some.is_subset(&all), "{way} {some:?}");
        }
    }
}

#[test]
fn starts_that_a_symmetry_joins_are_one_level() {
    let two_colours = r##"
        format = 3
        start = "rg/gr/__"
        edge = "#"
        classes = { c = "rg", e = "_#" }
        goal = { rows = ["cc", "__"] }
        moves = [
          { name = "stack", from = ["ce", "c_"], to = ["_e", "cc"] },
          { name = "drop", from = ["ce", "#_"], to = ["_e", "#c"] },
        ]"##;
    let sort = named("sort").with_ends(Some("ab/ba/__"), None).unwrap();
    // The mirror of the eight puzzle would renumber its tiles, so its two hardest boards differ.
    let cases = [
        (named("mice:3,3"), 1, 2),
        (named("leaning-mice"), 1, 2),
        (named("hanoi:4,pegs=5"), 1, 1),
        (rules(two_colours), 2, 1),
        (sort, 0, 1),
        (named("eight-puzzle"), 31, 2),
    ];
    for (puzzle, cost, count) in cases {
        let levels = make(&puzzle, LevelRequest::new(cost).levels(100), &Options::new());
        assert_eq!(levels.len(), count, "{puzzle}: {levels:?}");
    }

    let levels = make(&named("klotski"), LevelRequest::new(3).levels(2000), &Options::new());
    let levels = HashSet::<String>::from_iter(levels);
    for level in &levels {
        let image = mirrored(level).replace("][", "[]");
        assert!(image == *level || !levels.contains(&image), "{level}");
    }
}

#[test]
fn levels_are_spread_before_they_are_neighbours() {
    let rush = named("rush");
    let levels = make(&rush, LevelRequest::new(8).levels(10), &Options::new());
    let mut endings = HashSet::new();
    for start in &levels {
        let level = from(&rush, start);
        let is_apart = |_, next: State| assert!(!levels.contains(&next.to_string()), "{start}");
        level.for_each_move(&level.start(), is_apart).unwrap();
        let solution = solve(&level, &Options::new()).unwrap().solution.unwrap();
        endings.insert(solution.states().last().unwrap().to_string());
    }
    assert_eq!(endings.len(), 10);
}

#[test]
fn a_range_gives_a_set_that_rises_evenly() {
    let costs = |puzzle: &AnyPuzzle, request, options: &Options| {
        let levels = generate(puzzle, request, options).unwrap();
        for (start, &cost) in starts(&levels).iter().zip(&levels.costs) {
            assert_eq!(least_cost(&from(puzzle, start)), Some(cost), "{start}");
        }
        (levels.costs, levels.status)
    };
    let rising = LevelRequest::rising;
    let plain = Options::new();
    let forced = ["walks", "solves"].into_iter().map(|way| forcing(way, Options::new()));
    for options in forced.chain([Options::new()]) {
        assert_eq!(costs(&rules(TILES), rising(5..=15).levels(3), &options).0, [5, 10, 15]);
        assert_eq!(costs(&rules(SLIDERS), rising(1..=4), &options).0, [1, 2, 3, 4]);
    }

    // One board needs no move and two need one, so the longer ones make up for them.
    let (made_up, _) = costs(&rules(TILES), rising(0..=3).levels(9), &plain);
    assert_eq!(made_up, [0, 1, 1, 2, 2, 2, 3, 3, 3]);
    // None needs more than 21.
    let capped = costs(&rules(TILES), rising(11..=90).levels(3), &plain);
    assert_eq!(capped, (vec![11, 16, 21], Status::Complete));
    let (all, status) = costs(&rules(TILES), rising(0..=90).levels(1000), &plain);
    assert_eq!((all.len(), status), (360, Status::Unsolvable));
}

#[test]
fn no_level_shows_what_never_forbids() {
    let puzzle = rules(
        r#"
        format = 3
        start = "ab__"
        goal = "???b"
        classes = { p = "ab" }
        never = ["ab"]
        moves = [{ name = "step", from = "p_", to = "_p", directions = "all" }]"#,
    );
    let mut levels = make(&puzzle, LevelRequest::rising(0..=5).levels(100), &Options::new());
    levels.sort();
    assert_eq!(levels, ["_a_b", "a__b", "a_b_"]);
}

#[test]
fn levels_of_every_family_are_distinct_seeded_and_as_far_as_asked() {
    let maze = Reader::new().maze(b"#######\n#S    #\n# ### #\n#    E#\n#######").unwrap();
    let cases = [
        (named("coins"), 15),
        (named("hanoi:4"), 9),
        (named("klotski"), 12),
        (named("klotski-81"), 6),
        (named("crates"), 9),
        (named("warehouse"), 6),
        (named("ice"), 3),
        (named("keys"), 7),
        (named("robots"), 4),
        (named("tilt"), 4),
        (named("gravity"), 5),
        (named("triangle-solitaire"), 13),
        (named("tiles:2x3"), 14),
        (named("rush"), 6),
        (named("blocks"), 5),
        (named("sokoban"), 9),
        (maze, 2),
        (rules(CARS), 4),
    ];
    for (puzzle, cost) in cases {
        let request = LevelRequest::new(cost).levels(2);
        let levels = make(&puzzle, request, &Options::new().threads(1));
        assert!(levels.len() == 2 && levels[0] != levels[1], "{puzzle}: {levels:?}");
        assert_eq!(levels, make(&puzzle, request, &Options::new().threads(3)), "{puzzle}");
        for start in &levels {
            let level = from(&puzzle, start);
            assert_eq!(level.start().to_string(), *start);
            assert_eq!(least_cost(&level), Some(cost), "{puzzle}: {start}");
        }
    }
}

#[test]
fn a_seed_chooses_the_levels_and_unique_ones_have_one_solution() {
    let puzzle = rules(CARS);
    let options = Options::new();
    let request = LevelRequest::new(3).levels(6).unique(true);
    let levels = make(&puzzle, request.seed(1), &options);
    assert_ne!(levels, make(&puzzle, request.seed(2), &options));
    for start in levels {
        let analysis = analyze(&from(&puzzle, &start), &options).unwrap().complete().unwrap();
        assert_eq!(analysis.summary().shortest_solutions.to_u128(), Some(1), "{start}");
    }
}

#[test]
fn pieces_that_patterns_move_whole_stay_whole() {
    const ROW: usize = "____/".len();
    for start in make(&named("klotski"), LevelRequest::new(5).levels(50), &Options::new()) {
        let tops = start.match_indices('^');
        let under_tops: String = tops.map(|(cell, _)| &start[cell + ROW..=cell + ROW]).collect();
        assert_eq!(under_tops, "vvvv", "{start}");
        assert_eq!(start.matches("KK").count(), 2, "{start}");
        assert!(start.contains("[]"), "{start}");
    }
}

#[test]
fn every_budget_stops_it_and_never_claims_that_there_are_no_more() {
    let cancel = Cancel::new();
    cancel.cancel();
    let budgets = [
        (Options::new().max_states(500), Reason::MaxStates),
        (Options::new().max_memory(20_000), Reason::MaxMemory),
        (Options::new().max_depth(5), Reason::MaxDepth),
        (Options::new().timeout(Duration::from_millis(2)), Reason::Timeout),
        (Options::new().cancel_with(&cancel), Reason::Cancelled),
    ];
    for (options, reason) in budgets {
        for name in ["sliding-2x5", "klotski-81", "coins:7"] {
            let levels = generate(&named(name), LevelRequest::new(500), &options).unwrap();
            assert_eq!(levels.status, Status::Stopped, "{name}");
            assert_eq!(levels.stop.map(|stop| stop.reason), Some(reason), "{name}");
        }
    }
}

#[test]
fn a_bad_request_says_why() {
    #[derive(Clone)]
    struct Own;
    impl Puzzle for Own {
        type State = u8;
        type Move = u8;
        fn start(&self) -> u8 {
            0
        }
        fn is_goal(&self, _: &u8) -> bool {
            true
        }
        fn moves(&self, _: &u8, _: &mut impl Moves<Self>) {}
    }
    let request = LevelRequest::new(3);
    let options = Options::new();
    assert_names(generate(&named("mice"), request.levels(0), &options), &["levels", "from 1"]);
    assert_names(generate(&named("mice"), request.levels(usize::MAX), &options), &["limit"]);
    let falling = LevelRequest::rising(RangeInclusive::new(30, 5));
    assert_names(generate(&named("mice"), falling, &options), &["must rise", "5..30"]);
    let wide = LevelRequest::rising(0..=10_000);
    assert_names(generate(&named("mice"), wide, &options), &["limit", "10,000"]);
    assert_names(generate(&AnyPuzzle::new(&Own), request, &options), &["rule file"]);
}
