//! Holds the solver to the plain interpreter on one rule file: its moves, searches, estimates,
//! warnings and levels.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;
use mice_core::{
    AnyPuzzle, LevelRequest, Options, Reader, Strategy, census, check_heuristic, generate, solve,
};

use super::game::{Game, Grid};
use super::interpreter::{Interpreter, Move};
use super::motion::Restless;
use crate::reference;
use crate::support::{assert_names, by, forcing};

const MOST_STATES: usize = 200;
const MOVES_PLAYED: usize = 4;

/// The moves of each state, which lead to states.
type Graph = HashMap<Grid, Vec<Move>>;

/// `None` for a game that is too large to be quick.
fn graph(interpreter: &Interpreter<'_>, start: &Grid) -> Result<Option<Graph>, Restless> {
    let mut graph = Graph::new();
    let mut waiting = vec![interpreter.state(start)];
    while let Some(state) = waiting.pop() {
        if graph.contains_key(&state) {
            continue;
        }
        let mut moves = interpreter.moves(&state)?;
        for made in &mut moves {
            made.next = interpreter.state(&made.next);
            waiting.push(made.next.clone());
        }
        graph.insert(state, moves);
        if graph.len() > MOST_STATES {
            return Ok(None);
        }
    }
    Ok(Some(graph))
}

/// A game with what the interpreter makes of it.
struct Case<'a> {
    game: &'a Game,
    interpreter: Interpreter<'a>,
    graph: Graph,
}

impl Case<'_> {
    /// A puzzle keeps the engine that it first ran on, so each check reads its own.
    fn puzzle(&self) -> AnyPuzzle {
        Reader::new().rules(self.game.file()).unwrap()
    }

    /// The states in the order of a breadth-first search.
    fn queue_order(&self) -> Vec<reference::Visit<Grid>> {
        let successors =
            |state: &Grid| self.graph[state].iter().map(|made| made.next.clone()).collect();
        reference::visit(self.interpreter.state(&self.game.start), successors)
    }

    /// By the Bellman-Ford algorithm: a state is queued again whenever its cost falls.
    fn least_cost(&self) -> Option<f64> {
        let start = self.interpreter.state(&self.game.start);
        let mut costs = HashMap::from([(&start, 0)]);
        let mut queue = VecDeque::from([&start]);
        while let Some(state) = queue.pop_front() {
            for made in &self.graph[state] {
                let cost = costs[state] + made.cost;
                if costs.get(&made.next).is_none_or(|&known| cost < known) {
                    costs.insert(&made.next, cost);
                    queue.push_back(&made.next);
                }
            }
        }
        let goals = costs.into_iter().filter(|(state, _)| self.game.is_goal(state));
        goals.map(|(_, cost)| cost).min().map(f64::from)
    }

    /// Plays at random, and holds every move, its cost and its name to the interpreter.
    fn check_play(&self, random: &mut Rng) {
        let mut played = mice_core::Game::new(&self.puzzle());
        let mut board = self.game.start.clone();
        for _ in 0..MOVES_PLAYED {
            let mut expected = self.interpreter.moves(&board).unwrap();
            let legal = played.legal_moves().unwrap();
            assert_eq!(legal.len(), expected.len(), "{legal:?} from {}", played.state());
            for (made, Move { next, cost }) in legal.iter().zip(&expected) {
                assert_eq!(made.cost(), f64::from(*cost), "{made}");
                // In capitals it is not found by its name, and has to be read.
                for name in [made.to_string(), made.to_string().replacen('r', "R", 1)] {
                    let mut copy = played.clone();
                    copy.play(&name).unwrap();
                    assert_eq!(copy.state().to_string(), self.game.print(next), "{name}");
                }
            }
            if expected.is_empty() {
                return;
            }
            let index = random.usize(..expected.len());
            played.play_nth(index).unwrap();
            board = expected.swap_remove(index).next;
            assert_eq!(played.is_won(), self.game.is_goal(&board), "{}", played.state());
        }
    }

    fn check_searches(&self) {
        let layers = reference::layers(&self.queue_order());
        let least = self.least_cost();
        for forced in ["fastest", "general", "prepared", "levels", "guided"] {
            let options = forcing(forced, Options::new().threads(1));
            let puzzle = self.puzzle();
            assert_eq!(census(&puzzle, &options).unwrap().layers, layers, "{forced}");
            for strategy in [Strategy::Auto, Strategy::Astar, Strategy::Idastar] {
                let solution =
                    solve(&puzzle, &options.clone().strategy(strategy)).unwrap().solution;
                let claimed = solution.as_ref().map(|solution| solution.cost().as_f64());
                let paid = solution.map(|solution| solution.moves().map(|made| made.cost()).sum());
                assert_eq!([claimed, paid], [least; 2], "{forced} {strategy}");
            }
        }
    }

    /// The solution keeps the user's labels, and is the canonical one.
    fn check_canonical_solution(&self) {
        let path = reference::canonical(&self.queue_order(), |state| self.game.is_goal(state));
        let mut board = self.game.start.clone();
        let mut expected = Vec::new();
        for state in path.iter().flatten().skip(1) {
            let mut moves = self.interpreter.moves(&board).unwrap().into_iter();
            board = moves.find(|made| self.interpreter.state(&made.next) == *state).unwrap().next;
            expected.push(self.game.print(&board));
        }

        let puzzle = self.puzzle();
        let mut reports = vec![solve(&puzzle, &by(Strategy::Bfs)).unwrap()];
        reports.push(solve(&self.puzzle(), &forcing("guided", Options::new())).unwrap());
        // This one is refused unless the moves are proved to run backward.
        reports.extend(solve(&puzzle, &by(Strategy::Bidirectional)));
        for report in reports {
            if report.solution.as_ref().is_some_and(|solution| solution.is_weighted())
                && report.stats.strategy.is_informed()
            {
                continue;
            }
            assert_eq!(report.solution.is_some(), path.is_some(), "{}", report.stats.strategy);
            let states = report.solution.iter().flat_map(|solution| solution.states().skip(1));
            assert_eq!(Vec::from_iter(states.map(|state| state.to_string())), expected);
        }
    }

    /// Pattern tables of every small size, and all other estimates, at every state.
    fn check_estimates(&self) {
        let options = forcing("tables", Options::new().threads(1));
        match check_heuristic(&self.puzzle(), &options) {
            Ok(outcome) => {
                let found = outcome.complete().unwrap();
                assert!(found.exhaustive && found.overestimates_at.is_none(), "{found}");
            }
            // Where nothing can move, nothing is derived.
            Err(error) => assert_eq!(self.graph.len(), 1, "{error}"),
        }
    }

    fn check_warnings(&self) {
        let warnings = self.puzzle().warnings();
        let hopeless = warnings.iter().filter(|warning| warning.contains("can never be met"));
        if hopeless.count() == self.game.goals.len() {
            assert_eq!(self.least_cost(), None, "{warnings:?}");
        }
    }

    /// Other starts may meet forced rules that never rest, which is an error.
    fn check_levels(&self) {
        let puzzle = self.puzzle();
        let budget = Options::new().max_states(300).threads(1);
        let Ok(levels) = generate(&puzzle, LevelRequest::new(2).levels(2), &budget) else { return };
        for start in levels.starts {
            let level = puzzle.with_ends(Some(&start.to_string()), None).unwrap();
            let solution = solve(&level, &Options::new()).unwrap().solution;
            assert_eq!(solution.unwrap().cost().as_f64(), 2.0, "{start}");
        }
    }
}

/// Runs every check. Returns false if the game was skipped, or had too few states to test much.
pub fn check(game: &Game, random: &mut Rng) -> bool {
    let interpreter = Interpreter::new(game);
    let graph = match graph(&interpreter, &game.start) {
        Ok(Some(graph)) => graph,
        Ok(None) => return false,
        Err(Restless) => {
            let puzzle = Reader::new().rules(game.file()).unwrap();
            assert_names(census(&puzzle, &Options::new()), &["line", "rest"]);
            return false;
        }
    };
    let case = Case { game, interpreter, graph };
    case.check_play(random);
    case.check_searches();
    case.check_canonical_solution();
    case.check_estimates();
    case.check_warnings();
    let is_large_enough = case.graph.len() > 3;
    if is_large_enough && random.u8(..8) == 0 {
        case.check_levels();
    }
    is_large_enough
}
