//! Counts and lists against brute force.

use mice_core::{Analysis, Options, Prospect, Puzzle, Which, analyze, solutions};
use proptest::proptest;

use crate::graph::{Graph, graphs};
use crate::reference;
use crate::support::{assert_names, named, seeded};

fn analysed<P: Puzzle>(puzzle: &P) -> Analysis<P> {
    analyze(puzzle, &Options::new()).unwrap().complete().unwrap()
}

fn distance(graph: &Graph, from: usize) -> Option<u64> {
    let order = reference::visit(from, |state| graph.targets(state));
    order.iter().find(|visit| graph.is_goal(&visit.state)).map(|goal| goal.depth as u64)
}

/// Whether a goal can be reached.
fn is_live(graph: &Graph, state: usize) -> bool {
    distance(graph, state).is_some()
}

/// What comes of playing every game that repeats no state.
#[derive(Default)]
struct Played {
    /// The moves of each game that is won.
    solutions: Vec<Vec<usize>>,
    games: u64,
    /// The states at which play came round in a circle.
    circles: Vec<usize>,
}

impl Played {
    fn solutions_with(&self, is_wanted: impl Fn(u64) -> bool) -> Vec<Vec<usize>> {
        self.solutions.iter().filter(|moves| is_wanted(moves.len() as u64)).cloned().collect()
    }

    fn shortest(&self, graph: &Graph) -> Vec<Vec<usize>> {
        self.solutions_with(|length| Some(length) == distance(graph, 0))
    }
}

/// Plays on in every way from the last of `states`, to which the `moves` have led.
fn play(graph: &Graph, states: &mut Vec<usize>, moves: &mut Vec<usize>, played: &mut Played) {
    let state = states[states.len() - 1];
    if graph.is_goal(&state) || graph.edges[state].is_empty() {
        played.games += 1;
        if graph.is_goal(&state) {
            played.solutions.push(moves.clone());
        }
        return;
    }
    for (index, next) in graph.targets(&state).into_iter().enumerate() {
        if states.contains(&next) {
            played.circles.push(next);
            continue;
        }
        states.push(next);
        moves.push(index);
        play(graph, states, moves, played);
        states.pop();
        moves.pop();
    }
}

fn listed(graph: &Graph, which: Which, options: &Options) -> Vec<Vec<usize>> {
    solutions(graph, which, options)
        .unwrap()
        .map(|solution| solution.unwrap().moves().collect())
        .collect()
}

fn check_lists(graph: &Graph, played: &Played, most: u64) {
    assert_eq!(listed(graph, Which::All, &Options::new()), played.solutions);
    let within = played.solutions_with(|length| length <= most);
    assert_eq!(listed(graph, Which::All, &Options::new().max_depth(most)), within);
    assert_eq!(listed(graph, Which::Shortest, &Options::new()), played.shortest(graph));
}

/// A circle makes a count infinite, which `to_u128` gives as `None`.
fn check_path_counts(graph: &Graph, played: &Played, analysis: &Analysis<Graph>) {
    let summary = analysis.summary();
    let shortest = played.shortest(graph);
    assert_eq!(summary.shortest_solutions.to_u128(), Some(shortest.len() as u128));
    let has_live_circle = played.circles.iter().any(|&state| is_live(graph, state));
    let solution_count = if has_live_circle { None } else { Some(played.solutions.len() as u128) };
    assert_eq!(summary.solutions.to_u128(), solution_count);
    assert_eq!(summary.games.to_u128(), played.circles.is_empty().then_some(played.games.into()));
    assert_eq!(analysis.edges().count() as u64, summary.move_count);
    let first_move = shortest.first().and_then(|moves| moves.first().copied());
    assert_eq!(analysis.hint(&0).unwrap(), first_move);
}

fn fatal_move_count(graph: &Graph, state: usize) -> usize {
    if !is_live(graph, state) || graph.is_goal(&state) {
        return 0;
    }
    graph.targets(&state).into_iter().filter(|&next| !is_live(graph, next)).count()
}

fn check_states(graph: &Graph, analysis: &Analysis<Graph>) {
    let mut doomed = 0;
    let mut stuck = 0;
    let mut fatal = 0;
    let mut farthest = None;
    for reference::Visit { state, .. } in reference::visit(0, |state| graph.targets(state)) {
        let losing = fatal_move_count(graph, state);
        assert_eq!(analysis.distance(&state).unwrap(), distance(graph, state));
        assert_eq!(analysis.fatal_moves(&state).unwrap().len(), losing);
        doomed += u64::from(!is_live(graph, state));
        stuck += u64::from(graph.edges[state].is_empty() && !graph.is_goal(&state));
        fatal += losing as u64;
        farthest = farthest.max(distance(graph, state));
    }
    let summary = analysis.summary();
    assert_eq!(
        (summary.doomed, summary.stuck, summary.fatal_moves, summary.farthest_distance),
        (doomed, stuck, fatal, farthest)
    );
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn counts_and_lists_agree_with_brute_force(
        mut graph in graphs(11),
        acyclic: bool,
        most in 0..6_usize,
    ) {
        if acyclic {
            for (from, edges) in graph.edges.iter_mut().enumerate() {
                edges.retain(|&(to, _)| to > from);
            }
        }
        let mut played = Played::default();
        play(&graph, &mut vec![0], &mut Vec::new(), &mut played);
        check_lists(&graph, &played, most as u64);

        let analysis = analysed(&graph);
        check_path_counts(&graph, &played, &analysis);
        check_states(&graph, &analysis);
    }
}

#[test]
fn the_classic_puzzle() {
    let puzzle = named("mice");
    let analysis = analysed(&named("mice"));
    let summary = analysis.summary();
    assert_eq!(
        (summary.state_count, summary.games.to_u128(), summary.doomed, summary.fatal_moves),
        (72, Some(34), 42, 22)
    );
    assert_eq!(
        summary.first_moves.iter().map(|first| first.verdict).collect::<Vec<_>>(),
        [Prospect::Shortest, Prospect::Lost, Prospect::Shortest, Prospect::Lost]
    );
    assert_eq!(analysis.distance(&puzzle.read_state("RRRL_LL").unwrap()), Ok(Some(14)));
    assert_names(analysed(&named("<_>")).distance(&named(">_<").start()), &["cannot be reached"]);
}

#[test]
fn counts_pass_64_bits() {
    assert_eq!(
        analysed(&named("mice:5,5,gaps=3,jump=2")).summary().solutions.to_string(),
        "45061068047916470292651468126312"
    );
}

#[test]
fn the_first_of_billions_comes_at_once() {
    for which in [Which::Shortest, Which::All] {
        let first: Vec<_> = solutions(&named("klotski"), which, &Options::new())
            .unwrap()
            .take(20)
            .map(|solution| solution.unwrap().length())
            .collect();
        assert!(
            first.len() == 20
                && first
                    .iter()
                    .all(|&length| length == 116 || (which == Which::All && length > 116))
        );
    }
}
