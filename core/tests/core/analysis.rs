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
    reference::canonical(&reference::visit(from, |state| graph.targets(state)), |state| {
        graph.is_goal(state)
    })
    .map(|path| path.len() as u64 - 1)
}

#[derive(Default)]
struct Played {
    solutions: Vec<Vec<usize>>,
    games: u64,
    /// The states at which play came round in a circle.
    circles: Vec<usize>,
}

fn play(graph: &Graph, states: &mut Vec<usize>, moves: &mut Vec<usize>, played: &mut Played) {
    let state = states[states.len() - 1];
    if graph.is_goal(&state) || graph.edges[state].is_empty() {
        played.games += 1;
        played.solutions.extend(graph.is_goal(&state).then(|| moves.clone()));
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

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn counts_and_lists_agree_with_brute_force(mut graph in graphs(11), acyclic: bool, most in 0..6_usize) {
        graph.edges.iter_mut().enumerate().for_each(|(from, edges)| edges.retain(|&(to, _)| !acyclic || to > from));
        let mut played = Played::default();
        play(&graph, &mut vec![0], &mut Vec::new(), &mut played);
        let of_length = |fits: &dyn Fn(usize) -> bool| played.solutions.iter().filter(|moves| fits(moves.len())).cloned().collect::<Vec<_>>();
        let shortest = of_length(&|length| Some(length as u64) == distance(&graph, 0));
        assert_eq!(listed(&graph, Which::All, &Options::new()), played.solutions);
        assert_eq!(listed(&graph, Which::All, &Options::new().max_depth(most as u64)), of_length(&|length| length <= most));
        assert_eq!(listed(&graph, Which::Shortest, &Options::new()), shortest);

        let analysis = analysed(&graph);
        let summary = analysis.summary();
        let is_live = |state: &usize| distance(&graph, *state).is_some();
        assert_eq!(summary.shortest_solutions.to_u128(), Some(shortest.len() as u128));
        assert_eq!(summary.solutions.to_u128(), (!played.circles.iter().any(is_live)).then_some(played.solutions.len() as u128));
        assert_eq!(summary.games.to_u128(), played.circles.is_empty().then_some(played.games.into()));
        let mut doomed = 0;
        let mut stuck = 0;
        let mut fatal = 0;
        let mut farthest = None;
        for reference::Visit { state, .. } in reference::visit(0, |state| graph.targets(state)) {
            let losing = graph.targets(&state).iter().filter(|next| is_live(&state) && !graph.is_goal(&state) && !is_live(next)).count();
            assert_eq!((analysis.distance(&state).unwrap(), analysis.fatal_moves(&state).unwrap().len()), (distance(&graph, state), losing));
            doomed += u64::from(!is_live(&state));
            stuck += u64::from(graph.edges[state].is_empty() && !graph.is_goal(&state));
            fatal += losing as u64;
            farthest = farthest.max(distance(&graph, state));
        }
        assert_eq!((summary.doomed, summary.stuck, summary.fatal_moves, summary.farthest_distance), (doomed, stuck, fatal, farthest));
        assert_eq!(analysis.edges().count() as u64, summary.move_count);
        assert_eq!(analysis.hint(&0).unwrap(), shortest.first().and_then(|moves| moves.first().copied()));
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
