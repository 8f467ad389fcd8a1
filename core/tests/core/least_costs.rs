//! Analyses, lists, hints and checks go by cost, against brute force.

use mice_core::{
    Adviser, AnyPuzzle, Checker, Cost, Facts, Game, Moves, Options, Outlook, Puzzle, Reader, Which,
    analyze, solutions, solve,
};
use proptest::proptest;

use crate::graph::{Graph, graphs};
use crate::support::{named, reader, seeded};

/// Every solution that repeats no state, with its cost, in move order.
fn all_solutions(graph: &Graph, path: &[usize]) -> Vec<(Vec<usize>, f64)> {
    let state = path[path.len() - 1];
    if graph.is_goal(&state) {
        return vec![(Vec::new(), 0.0)];
    }
    let mut found = Vec::new();
    for (index, &(next, cost)) in graph.edges[state].iter().enumerate() {
        if !path.contains(&next) {
            for (rest, rest_cost) in all_solutions(graph, &[path, &[next]].concat()) {
                found.push(([vec![index], rest].concat(), cost + rest_cost));
            }
        }
    }
    found
}

fn cheapest<P: Puzzle>(puzzle: &P) -> Vec<Vec<P::Move>> {
    let listed = solutions(puzzle, Which::Shortest, &Options::new()).unwrap().map(Result::unwrap);
    listed
        .inspect(|solution| assert!(solution.is_optimal()))
        .map(|solution| solution.moves().collect())
        .collect()
}

/// What it costs to follow the hints to the end.
fn cost_of_hints(puzzle: &AnyPuzzle, options: &Options) -> Option<f64> {
    let mut adviser = Adviser::new(puzzle, options).unwrap();
    let mut game = Game::new(puzzle);
    let mut expected_left = None;
    while let Outlook::Live { index, moves_left, .. } = adviser.outlook(&game).unwrap() {
        assert!(expected_left.is_none_or(|expected_left| expected_left == moves_left));
        expected_left = Some(moves_left - 1);
        game.play_nth(index).unwrap();
    }
    if game.is_won() { Some(game.path().unwrap().cost().as_f64()) } else { None }
}

fn check_against_brute_force(graph: &Graph) {
    let all = all_solutions(graph, &[0]);
    let least = all.iter().map(|&(_, cost)| cost).reduce(f64::min);
    let shortest = all.iter().map(|(moves, _)| moves.len() as u64).min();
    let best = all.iter().filter(|&&(_, cost)| Some(cost) == least);
    let best: Vec<_> = best.map(|(moves, _)| moves.clone()).collect();
    assert_eq!(cheapest(graph), best);

    let analysis = analyze(graph, &Options::new()).unwrap().complete().unwrap();
    let shortest_best = best.iter().min_by_key(|moves| moves.len());
    assert_eq!(analysis.summary().least_cost.map(Cost::as_f64), least);
    assert_eq!(analysis.summary().shortest, shortest);
    assert_eq!(analysis.hint(&0).unwrap(), shortest_best.and_then(|moves| moves.first().copied()));

    let puzzle = AnyPuzzle::new(graph);
    assert_eq!(cost_of_hints(&puzzle, &Options::new()), least);
    let checker = Checker::new(&puzzle, &Options::new()).unwrap();
    for (moves, cost) in all.iter().take(5) {
        let check = checker.check_steps(moves).unwrap();
        assert_eq!(check.cost, *cost);
        assert_eq!(check.least_cost.map(Cost::as_f64), least);
        assert_eq!(check.optimal, Some(*cost) == least);
        assert_eq!(check.shortest, shortest);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn weighted_graphs_agree_with_brute_force(
        mut graph in graphs(9),
        divisor in 1..5_u8,
        unit in 0..3_usize,
    ) {
        // Dividing makes more moves free. The units take costs out of the buckets, and off whole
        // numbers.
        for (_, cost) in graph.edges.iter_mut().flatten() {
            *cost = (*cost / f64::from(divisor)).floor() * [1.0, 0.25, 1e9][unit];
        }
        graph.weighted = true;
        check_against_brute_force(&graph);
    }
}

#[test]
fn rounding_does_not_make_equal_costs_differ() {
    let field = format!("S.......\n{}.......E", "........\n".repeat(3));
    let maze = reader(&[("neighbours", "8")]).maze(field.as_bytes()).unwrap();
    // Four diagonal moves and three straight ones, in any order.
    let listed = cheapest(&maze);
    let checker = Checker::new(&maze, &Options::new()).unwrap();
    assert_eq!(listed.len(), 35);
    assert!(listed.iter().all(|moves| checker.check_steps(moves).unwrap().optimal));
    let zigzag = checker.check(b"SE SE SE SE NE SE E").unwrap();
    assert_eq!((zigzag.optimal, zigzag.length, zigzag.shortest), (false, 7, Some(7)));
}

/// From 0 to 3, by one dear move or by three that cost one less in all. The numbers go on for ever.
#[derive(Clone)]
struct Toll;

impl Puzzle for Toll {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, &state: &u64) -> bool {
        state == 3
    }

    fn moves(&self, &state: &u64, moves: &mut impl Moves<Self>) {
        for step in [3, 1] {
            moves.add(step, state + step);
        }
    }

    fn facts(&self) -> Facts<Self> {
        Facts::new().weighted_exactly(|_, _, &step| Cost::from((step << 60) + step / 3))
    }
}

#[test]
fn huge_costs_are_exact_and_an_endless_graph_is_no_obstacle() {
    assert_eq!(cheapest(&Toll), [[1, 1, 1]]);
}

#[test]
fn hints_and_verdicts_go_by_cost_at_any_depth_limit() {
    let rules = "format = 2\nstart = 'o____/_____/_____'\ngoal = '_____/_____/____o'\nmoves = [
        { name = 'fly', from = 'o??_', to = '_??o', cost = 7 },
        { name = 'walk', from = 'o_', to = '_o', cost = 2 },
        { name = 'drift', from = 'o_', to = '_o', directions = ['up', 'down'], cost = 0 }]";
    let puzzle = Reader::new().rules(rules).unwrap();
    // The graph has 15 states, and a search stops at the goal.
    for options in [Options::new(), Options::new().max_depth(7), Options::new().max_depth(1000)] {
        assert_eq!(cost_of_hints(&puzzle, &options), Some(8.0));
        let check = Checker::new(&puzzle, &options)
            .unwrap()
            .check(b"fly, walk, drift down, drift down")
            .unwrap();
        let said = "Solved in 4 moves at a cost of 9; the least is 8. \
                    Move 1 is the first that is wasted.";
        assert_eq!(check.to_string(), said);
    }
}

#[test]
fn whole_costs_have_no_fraction_in_json() {
    let puzzle = named("mice:1");
    let solved = serde_json::to_string(&solve(&puzzle, &Options::new()).unwrap()).unwrap();
    let compared = mice_core::compare(&puzzle, &Options::new()).next().unwrap().unwrap();
    let checked = Checker::new(&puzzle, &Options::new()).unwrap().check(b"1-2 3-1 2-3").unwrap();
    for json in [
        solved,
        serde_json::to_string(&compared).unwrap(),
        serde_json::to_string(&checked).unwrap(),
    ] {
        assert!(json.contains(r#""cost":3,"#), "{json}");
    }
}
