//! Every strategy against the reference, on any graph.

use std::collections::HashSet;

use mice_core::{Options, Puzzle, Reason, Status, Strategy, solve, trace};
use proptest::prelude::{Strategy as _, prop, proptest};

use crate::graph::{Graph, graphs};
use crate::reference;
use crate::support::{SEARCHES, assert_names, by, is_canonical, named, seeded};

fn path(graph: &Graph, options: &Options) -> Option<Vec<usize>> {
    solve(graph, options).unwrap().solution.map(|solution| solution.states().collect())
}

/// The least cost from a state to a goal within `most` moves.
pub fn cheapest(graph: &Graph, from: usize, most: usize) -> Option<f64> {
    let costs = reference::cheapest(from, most, |&state| {
        graph.edges[state]
            .iter()
            .map(|&(to, cost)| (to, if graph.weighted { cost } else { 1.0 }))
            .collect()
    });
    graph.goals.iter().filter_map(|goal| costs.get(goal).copied()).min_by(f64::total_cmp)
}

/// A share of the true cost that varies wildly from state to state: admissible, but not consistent.
pub fn with_estimates(graph: Graph, shares: &[u8]) -> Graph {
    let estimate = |state: usize| {
        let true_cost = cheapest(&graph, state, graph.edges.len()).unwrap_or(9.0);
        (true_cost * f64::from(shares[state]) / 2.0).floor()
    };
    Graph { estimates: Some((0..graph.edges.len()).map(estimate).collect()), ..graph }
}

/// For each of `count` states, how many halves of its true cost its estimate is.
pub fn shares(count: usize) -> impl proptest::strategy::Strategy<Value = Vec<u8>> {
    prop::collection::vec(0..3_u8, count)
}

fn check_paths(graph: &Graph) {
    let targets = |state: &usize| graph.targets(state);
    let is_goal = |state: &usize| graph.is_goal(state);
    let expected = reference::canonical(&reference::visit(0, targets), is_goal);
    for strategy in SEARCHES.into_iter().filter(|&strategy| is_canonical(strategy)) {
        assert_eq!(path(graph, &by(strategy)), expected, "{strategy}");
    }

    let mut walk = vec![0];
    let has_won = reference::depth_first(&mut walk, &mut HashSet::new(), &targets, &is_goal);
    assert_eq!(path(graph, &by(Strategy::Dfs)), has_won.then_some(walk));
}

fn check_least_costs(graph: &Graph) {
    let least = cheapest(graph, 0, graph.edges.len());
    for strategy in [Strategy::Auto, Strategy::Ucs, Strategy::Astar, Strategy::Idastar] {
        let report = solve(graph, &by(strategy)).unwrap();
        assert_ne!(report.status, Status::Stopped);
        let optimal = report.solution.filter(|solution| solution.is_optimal());
        assert_eq!(optimal.map(|solution| solution.cost().as_f64()), least, "{strategy}");
    }
    if let Some(shortest) = solve(graph, &by(Strategy::Bfs)).unwrap().solution {
        assert_eq!(shortest.is_optimal(), !graph.weighted);
    }
}

fn check_depth_limit(graph: &Graph, strategy: Strategy, most: u64) {
    let within = cheapest(graph, 0, most as usize);
    let at_all = cheapest(graph, 0, graph.edges.len());
    let report = solve(graph, &by(strategy).max_depth(most)).unwrap();
    assert_eq!(report.solution.is_some(), within.is_some(), "{strategy}");
    if report.status == Status::Unsolvable {
        assert_eq!(at_all, None, "{strategy}");
    }
    if let Some(stop) = report.stop {
        assert_eq!(stop.reason, Reason::MaxDepth, "{strategy}");
        assert_eq!(stop.no_solution_within, Some(most), "{strategy}");
    }

    let Some(solution) = report.solution else { return };
    let cost = Some(solution.cost().as_f64());
    assert!(solution.length() <= most, "{strategy}");
    if solution.is_optimal() {
        assert_eq!(cost, at_all, "{strategy}");
    }
    if matches!(strategy, Strategy::Astar | Strategy::Idastar) {
        assert_eq!(cost, within, "{strategy}");
    }
}

fn check_state_limit(graph: &Graph, strategy: Strategy, most: u64) {
    let shortest = cheapest(graph, 0, graph.edges.len()).unwrap_or(f64::INFINITY);
    let report = solve(graph, &by(strategy).max_states(most)).unwrap();
    assert!(report.stats.states <= most, "{strategy}");
    if report.status == Status::Unsolvable {
        assert!(shortest.is_infinite(), "{strategy}");
    }
    if let Some(ruled_out) = report.stop.and_then(|stop| stop.no_solution_within) {
        assert!((ruled_out as f64) < shortest, "{strategy}");
    }
}

fn check_closest(graph: Graph, distances: &[f64]) {
    let graph = Graph { goals: Vec::new(), estimates: Some(distances.to_vec()), ..graph };
    let order = reference::visit(0, |state| graph.targets(state));
    let least = order.iter().map(|visit| distances[visit.state]).fold(f64::INFINITY, f64::min);
    let expected = reference::canonical(&order, |&state| distances[state] == least);
    for strategy in SEARCHES {
        let closest = solve(&graph, &by(strategy).closest(true)).unwrap().closest.unwrap();
        assert_eq!(Some(closest.path.states().collect()), expected, "{strategy}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn paths_are_those_of_the_reference(graph in graphs(24)) {
        check_paths(&graph);
    }

    #[test]
    fn costs_are_least_with_an_inconsistent_heuristic(
        graph in graphs(16),
        shares in shares(16),
        weighted: bool,
    ) {
        check_least_costs(&with_estimates(Graph { weighted, ..graph }, &shares));
    }

    #[test]
    fn a_depth_limit_hides_nothing_within_it(
        graph in graphs(16),
        shares in shares(16),
        weighted: bool,
        most in 0..6_u64,
    ) {
        let graph = with_estimates(Graph { weighted, ..graph }, &shares);
        for strategy in SEARCHES {
            check_depth_limit(&graph, strategy, most);
        }
    }

    #[test]
    fn a_stop_claims_only_what_is_true(
        graph in graphs(24),
        shares in shares(24),
        most in 1..12_u64,
    ) {
        let graph = with_estimates(graph, &shares);
        for strategy in SEARCHES {
            check_state_limit(&graph, strategy, most);
        }
    }

    #[test]
    fn the_closest_state_is_the_canonical_first(
        graph in graphs(16),
        distances in prop::collection::vec((1..4_u8).prop_map(f64::from), 16),
    ) {
        check_closest(graph, &distances);
    }
}

#[test]
fn a_trace_tells_queue_from_stack() {
    let graph = Graph::new(&[&[1, 2], &[3], &[4], &[], &[]], 4);
    let steps = |strategy| {
        trace(&graph, &by(strategy))
            .unwrap()
            .map(|step| (step.state, step.frontier))
            .collect::<Vec<_>>()
    };
    assert_eq!(steps(Strategy::Bfs), [(0, vec![1, 2]), (1, vec![2, 3]), (2, vec![3, 4])]);
    assert_eq!(
        steps(Strategy::Dfs),
        [(0, vec![1, 2]), (1, vec![3, 2]), (3, vec![2]), (2, vec![4]), (4, vec![])]
    );
}

#[test]
fn a_trace_is_lazy() {
    let mut steps = trace(&named("mice:40"), &Options::new()).unwrap();
    assert_eq!(steps.nth(9).unwrap().step, 10);
    let report = steps.finish().unwrap();
    assert!(report.stats.expanded <= 11 && report.stop.unwrap().reason == Reason::Cancelled);
}

#[test]
fn what_a_puzzle_cannot_support_is_an_error() {
    assert_names(solve(&named("coins"), &by(Strategy::March)), &["march", "has none"]);
    assert_names(solve(&named("mice:2,gaps=2"), &by(Strategy::March)), &["one gap"]);
    assert_names(
        solve(&named("klotski"), &by(Strategy::Bidirectional)),
        &["bidirectional", "goal"],
    );
    assert_names(
        solve(&Graph::new(&[&[]], 0), &Options::new().closest(true)),
        &["closest", "heuristic"],
    );
}

#[test]
fn a_bad_cost_or_estimate_is_an_error() {
    for cost in [-1.0, f64::NAN, f64::INFINITY] {
        let graph = Graph {
            edges: vec![vec![(1, cost)], vec![]],
            goals: vec![1],
            weighted: true,
            estimates: None,
        };
        for strategy in SEARCHES {
            assert_names(solve(&graph, &by(strategy)), &["from 0", "negative"]);
        }
    }
    assert_names(
        solve(
            &Graph { estimates: Some(vec![f64::NAN; 2]), ..Graph::new(&[&[1], &[]], 1) },
            &Options::new(),
        ),
        &["NaN"],
    );
}

#[test]
fn a_comparison_has_a_row_for_a_strategy_that_runs_out() {
    let rows: Vec<_> = mice_core::compare(&named("mice:12"), &Options::new().max_states(500))
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.iter().map(|row| row.strategy).collect::<Vec<_>>(), Strategy::ALL);
    assert_eq!((rows[0].length, rows[1].reason), (Some(168), Some(Reason::MaxStates)));
}

#[test]
fn a_cheaper_way_past_the_depth_limit_is_not_denied() {
    let graph = Graph {
        edges: vec![vec![(2, 10.0), (1, 1.0)], vec![(2, 1.0)], vec![]],
        goals: vec![2],
        weighted: true,
        estimates: None,
    };
    for strategy in [Strategy::Astar, Strategy::Idastar] {
        let solution = solve(&graph, &by(strategy).max_depth(1)).unwrap().solution.unwrap();
        assert_eq!((solution.cost().as_f64(), solution.is_optimal()), (10.0, false), "{strategy}");
    }
}
