//! Levels are what was asked for: as hard, as many, as varied, and within the budget.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use mice_core::{
    AnyPuzzle, Cancel, LevelRequest, Moves, Options, Puzzle, Reader, Reason, State, Status,
    analyze, generate, solve,
};

use super::{CARS, SLIDERS, TILES, from, least_cost, make, rules, starts};
use crate::support::{assert_names, forcing, named};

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

/// Cars with which few arrangements take 13 moves, so that the climb tries many at a time.
const TRAFFIC: &str = "BBoooCDooEoCDAAEoCDooEooFoooGGFoHHHo";

/// Each line of a Rush Hour board, as the lengths of the cars that lie along it.
fn line_up(board: &str) -> Vec<Vec<usize>> {
    let cells = board.as_bytes();
    let rows = (0..6).map(|row| cells[6 * row..][..6].to_vec());
    let columns = (0..6).map(|column| cells[column..].iter().step_by(6).copied().collect());
    let cars = |line: Vec<u8>| {
        let runs = line.chunk_by(|one, other| one == other);
        runs.filter(|run| run[0] != b'o' && run.len() > 1).map(<[u8]>::len).collect()
    };
    rows.chain(columns).map(cars).collect()
}

#[test]
fn rare_levels_have_their_cars_in_other_lines_on_any_threads() {
    let rush = from(&named("rush"), TRAFFIC);
    let request = LevelRequest::new(13).levels(12);
    let levels = make(&rush, request, &Options::new().threads(1));
    assert_eq!(levels, make(&rush, request, &Options::new().threads(3)));
    assert!(levels.iter().all(|start| least_cost(&from(&rush, start)) == Some(13)));
    let line_ups: HashSet<_> = levels.iter().map(|start| line_up(start)).collect();
    assert_eq!(line_ups.len(), 12);
}

#[test]
fn where_new_samples_fail_an_earlier_one_gives_more_levels() {
    let rush = from(&named("rush"), TRAFFIC);
    let options = forcing("redraws", Options::new());
    let levels = make(&rush, LevelRequest::new(13).levels(12), &options);
    assert_eq!(levels.iter().collect::<HashSet<_>>().len(), 12);
    assert!(levels.iter().all(|start| least_cost(&from(&rush, start)) == Some(13)));
    let line_ups: HashSet<_> = levels.iter().map(|start| line_up(start)).collect();
    assert!(line_ups.len() < 12);
}

/// Of all ways to set these pieces, few have a solution: they must all stand in one chain.
#[test]
fn the_climb_keeps_to_solvable_starts_where_those_are_rare() {
    let empty_rows = "/__________".repeat(7);
    let puzzle = rules(&format!(
        r#"format = 2
        start = "abbbbb____{empty_rows}"
        goal = {{ count = {{ b = 0 }} }}
        moves = [{{ name = "eat", from = "ab", to = "_a", directions = "all" }}]"#
    ));
    let request = LevelRequest::new(5).levels(3).seed(1);
    assert_eq!(make(&puzzle, request, &Options::new().max_states(30_000)).len(), 3);
}

#[test]
fn the_climb_keeps_a_start_that_is_solved_already() {
    let empty_rows = "____________/".repeat(4);
    let any_rows = empty_rows.replace('_', "?");
    let puzzle = rules(&format!(
        r#"format = 2
        start = "{empty_rows}ABCDEF______"
        goal = "{any_rows}ABCDEF??????"
        classes = {{ p = "ABCDEF" }}
        moves = [
          {{ name = "fall", from = "p_", to = "_p", directions = "down" }},
          {{ name = "merge", from = "pp", to = "p_", directions = "down" }},
        ]"#
    ));
    for seed in 0..3 {
        let request = LevelRequest::new(6).seed(seed);
        assert_eq!(make(&puzzle, request, &Options::new().max_states(30_000)).len(), 1);
    }
}

/// Which symbols can reach which cells depends on the start here, so samples differ in the task
/// that they can share.
#[test]
fn samples_that_share_tasks_give_the_same_levels_on_any_threads() {
    let puzzle = rules(
        r#"format = 2
        start = "a_b___/_b__a_/__a_b_"
        goal = { count = { b = 0 } }
        classes = { p = "ab" }
        moves = [
          { name = "slide", from = "p_", to = "_p", directions = ["left", "right"] },
          { name = "eat", from = "ab", to = "a_", directions = "all" },
        ]"#,
    );
    for seed in 0..3 {
        let request = LevelRequest::new(9).levels(6).seed(seed);
        let levels = make(&puzzle, request, &Options::new().threads(1));
        assert_eq!(levels.len(), 6);
        assert_eq!(levels, make(&puzzle, request, &Options::new().threads(3)));
    }
}

#[test]
fn samples_that_are_mapped_together_share_the_budget_of_states() {
    let rush = from(&named("rush"), TRAFFIC);
    let request = LevelRequest::new(13).levels(1_000);
    let stopped = |threads| {
        let options = Options::new().max_states(400_000).threads(threads);
        generate(&rush, request, &options).unwrap()
    };
    let alone = stopped(1);
    let together = stopped(3);
    assert_eq!(together.stop.as_ref().map(|stop| stop.reason), Some(Reason::MaxStates));
    assert_eq!(together.stats.states, 400_000);
    assert!(!together.starts.is_empty());
    assert_eq!(starts(&alone), starts(&together));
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
