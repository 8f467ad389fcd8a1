//! Least costs, best states, several starts and mazes with costs, against a plain reference.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;

use mice_core::{
    AnyPuzzle, Cost, FromFn, Options, Reason, Starts, Strategy, best_states, cost_maze, distances,
    from_fn, maze_distances, solve,
};
use proptest::collection::vec;
use proptest::prelude::{prop_oneof, proptest};

use crate::support::{SEARCHES, by, named, reader, seeded};

/// From, to, and the cost.
type Edge = (u8, u8, u64);

/// Each move is named by its cost.
fn graph(edges: &[Edge], goals: &[u8]) -> FromFn<u8, u64> {
    let edges = edges.to_vec();
    let goals = goals.to_vec();
    let moves = move |&state: &u8| -> Vec<_> {
        edges.iter().filter(|edge| edge.0 == state).map(|&(_, to, cost)| (cost, to)).collect()
    };
    from_fn(0, moves, move |state| goals.contains(state))
}

/// Bellman and Ford's algorithm.
fn least_costs(edges: &[Edge], starts: &[u8]) -> BTreeMap<u8, u128> {
    let mut known: BTreeMap<_, _> = starts.iter().map(|&start| (start, 0)).collect();
    for &(from, to, cost) in edges.iter().cycle().take(edges.len() * edges.len()) {
        if let Some(total) = known.get(&from).map(|before| before + u128::from(cost)) {
            known.entry(to).and_modify(|best| *best = total.min(*best)).or_insert(total);
        }
    }
    known
}

/// From here on, a double cannot hold every whole number.
const ROUNDED: u64 = 1 << 53;

/// The least cost of a solution, and the states on the solutions that cost so little.
fn cheapest_solutions(edges: &[Edge], starts: &[u8], goals: &[u8]) -> (Option<u128>, BTreeSet<u8>) {
    // A solution ends at its first goal.
    let usable: Vec<_> = edges.iter().copied().filter(|(from, ..)| !goals.contains(from)).collect();
    let reversed: Vec<_> = usable.iter().map(|&(from, to, cost)| (to, from, cost)).collect();
    let forward = least_costs(&usable, starts);
    let backward = least_costs(&reversed, goals);
    let through = |state| Some(forward.get(&state)? + backward.get(&state)?);

    let least = (0..8).filter_map(through).min();
    let states = (0..8).filter(|&state| least.is_some() && through(state) == least).collect();
    (least, states)
}

fn check_whole_costs(edges: &[Edge], starts: &[u8], goals: &[u8]) {
    let puzzle = graph(edges, goals);
    let puzzle = puzzle.with_facts(|facts| facts.weighted_exactly(|_, _, &cost| cost.into()));
    let from = Starts::new(&puzzle, starts.to_vec()).unwrap();

    let found = from.distances(&Options::new()).unwrap().complete().unwrap();
    let found = found.map(|(state, cost)| (state, cost.as_whole().unwrap()));
    assert_eq!(BTreeMap::from_iter(found), least_costs(edges, starts));

    let (least, states) = cheapest_solutions(edges, starts, goals);
    let found = from.best_states(&Options::new()).unwrap().complete().unwrap();
    assert_eq!(BTreeSet::from_iter(found), states);

    for strategy in [Strategy::Auto, Strategy::Idastar] {
        let solution = from.solve(&by(strategy)).unwrap().solution;
        assert_eq!(solution.as_ref().and_then(|solution| solution.cost().as_whole()), least);
        if let Some(solution) = solution {
            assert!(solution.is_optimal());
            assert!(starts.contains(&solution.states().next().unwrap()));
        }
    }
}

/// The goal is 7, and each pair of states is joined both ways.
fn check_several_starts(pairs: &[(u8, u8)], starts: &[u8]) {
    let edges: Vec<_> =
        pairs.iter().flat_map(|&(from, to)| [(from, to, 1), (to, from, 1)]).collect();
    let puzzle = graph(&edges, &[7]).with_facts(|facts| facts.reversible().goals([7]));
    let from = Starts::new(&puzzle, starts.to_vec()).unwrap();
    let fewest = least_costs(&edges, starts).get(&7).map(|&moves| moves as u64);
    for strategy in SEARCHES.into_iter().filter(|&strategy| strategy != Strategy::Dfs) {
        let solution = from.solve(&by(strategy)).unwrap().solution;
        assert_eq!(solution.map(|solution| solution.length()), fewest, "{strategy}");
    }

    let Some(fewest) = fewest else { return };
    assert!(from.solve(&Options::new().max_depth(fewest)).unwrap().solution.is_some());
    let stop = from.solve(&Options::new().max_depth(fewest - 1)).unwrap().stop.unwrap();
    assert_eq!(stop.reason, Reason::MaxDepth);
    assert_eq!(stop.no_solution_within, Some(fewest - 1));
}

/// The cost that stands for a wall.
const WALL: u64 = 9;
const ROWS: u8 = 5;
const COLUMNS: u8 = 6;
const CELLS: usize = (ROWS * COLUMNS) as usize;
const GOAL_CELL: usize = CELLS - 1;

/// The least cost of each cell of a maze, from its first.
fn least_cell_costs(cells: &[u64], scale: f64) -> Vec<f64> {
    let mut edges = Vec::new();
    for from in 0..ROWS * COLUMNS {
        for (to, &cost) in (0..ROWS * COLUMNS).zip(cells) {
            let steps =
                (from / COLUMNS).abs_diff(to / COLUMNS) + (from % COLUMNS).abs_diff(to % COLUMNS);
            if steps == 1 && cost != WALL {
                edges.push((from, to, cost));
            }
        }
    }
    let mut costs = vec![f64::INFINITY; CELLS];
    for (cell, cost) in least_costs(&edges, &[0]) {
        costs[usize::from(cell)] = cost as f64 * scale;
    }
    costs
}

fn cost_by(maze: &AnyPuzzle, strategy: Strategy) -> f64 {
    let solution = solve(maze, &by(strategy)).unwrap().solution;
    solution.map_or(f64::INFINITY, |solution| solution.cost().as_f64())
}

fn check_maze(mut cells: Vec<u64>, scale: f64) {
    // The start and the goal must be floor.
    cells[0] = 1;
    cells[GOAL_CELL] = 1;
    let expected = least_cell_costs(&cells, scale);
    let scaled = |&cost: &u64| if cost == WALL { f64::INFINITY } else { cost as f64 * scale };
    let costs: Vec<_> = cells.iter().map(scaled).collect();

    let maze = cost_maze(ROWS.into(), COLUMNS.into(), costs.clone(), &[]).unwrap();
    assert_eq!(maze_distances(&maze, &Options::new()).unwrap().complete().unwrap().costs, expected);
    assert_eq!(cost_by(&maze, Strategy::Auto), expected[GOAL_CELL]);
    assert_eq!(cost_by(&maze, Strategy::Astar), expected[GOAL_CELL]);

    let diagonal = cost_maze(ROWS.into(), COLUMNS.into(), costs, &[("neighbours", "8")]).unwrap();
    let by_array = cost_by(&diagonal, Strategy::Auto);
    let by_table = cost_by(&diagonal, Strategy::Astar);
    assert!(by_array <= expected[GOAL_CELL]);
    assert!(by_array == by_table || (by_array - by_table).abs() < 1e-6);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn whole_costs_are_exact_from_any_start(
        edges in vec((0..8_u8, 0..8_u8, prop_oneof![0..3_u64, ROUNDED - 1..ROUNDED + 3]), 0..24),
        starts in vec(0..4_u8, 1..3),
        goals in vec(3..8_u8, 1..3),
    ) {
        check_whole_costs(&edges, &starts, &goals);
    }

    #[test]
    fn every_strategy_takes_several_starts(
        pairs in vec((0..8_u8, 0..8_u8), 0..10),
        starts in vec(0..7_u8, 1..4),
    ) {
        check_several_starts(&pairs, &starts);
    }

    #[test]
    fn a_maze_with_costs_agrees_with_the_reference(
        cells in vec(prop_oneof![0..10_u64, 0..2_u64, 0..100_000_u64], CELLS),
        scale in prop_oneof![1.0..=1.0, 0.125..=0.125],
    ) {
        check_maze(cells, scale);
    }
}

#[test]
fn distances_count_what_a_census_does() {
    let mut layers = BTreeMap::<_, u64>::new();
    for (_, moves) in distances(&named("coins:3"), &Options::new()).unwrap().complete().unwrap() {
        *layers.entry(moves).or_default() += 1;
    }
    assert_eq!(
        Vec::from_iter(layers.into_values()),
        mice_core::census(&named("coins:3"), &Options::new()).unwrap().layers
    );
}

#[test]
fn diagonals_cost_the_root_of_two_and_tie_exactly() {
    let maze = reader(&[("neighbours", "8")]).maze(b"S...\n....\n...E").unwrap();
    let found = maze_distances(&maze, &Options::new()).unwrap().complete().unwrap();
    assert_eq!((found.costs[5], found.costs[3], found.are_whole), (SQRT_2, 3.0, false));
    assert_eq!(best_states(&maze, &Options::new()).unwrap().complete().unwrap().len(), 6);
}

#[test]
fn a_depth_limit_bounds_moves_but_stops_a_search_with_costs() {
    let endless = from_fn(0, |&n| [(1, n + 1)], |&n| n == 3);
    let options = Options::new().max_depth(3);
    let last = distances(&endless, &options).unwrap().complete().unwrap().last();
    assert_eq!(last, Some((3, Cost::from(3_u64))));
    assert_eq!(best_states(&endless, &options).unwrap().complete(), Some(vec![0, 1, 2, 3]));
    assert_eq!(best_states(&endless, &Options::new().max_depth(2)).unwrap().complete(), None);
    let weighted = endless.with_facts(|facts| facts.weighted(|_, _, _| 2.0));
    assert!(distances(&weighted, &options).unwrap().complete().is_none());
}

#[test]
fn a_report_without_a_solution_is_an_error() {
    let error =
        |name, options: Options| solve(&named(name), &options).unwrap().into_result().unwrap_err();
    let unsolvable = error(">><<_", Options::new());
    assert!(unsolvable.stop.is_none() && unsolvable.to_string().starts_with("Unsolvable"));
    assert_eq!(error("coins", Options::new().max_depth(3)).stop.unwrap().reason, Reason::MaxDepth);
}

#[test]
fn a_total_is_whole_if_its_value_is() {
    let cost_of = |step: f64| {
        let walk = from_fn(0, |&n| [("on", n + 1)], |&n| n == 10);
        let weighted = walk.with_facts(move |facts| facts.weighted(move |_, _, _| step));
        solve(&weighted, &Options::new()).unwrap().solution.unwrap().cost()
    };
    assert_eq!(cost_of(0.1).as_whole(), Some(1));
    assert_eq!(cost_of(2.0).as_whole(), Some(20));
    assert_eq!(cost_of(0.25).as_whole(), None);
}
