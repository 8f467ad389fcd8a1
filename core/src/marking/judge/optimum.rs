//! How well a puzzle can be solved, as far as its budget can prove.

use std::sync::Mutex;
use std::time::Duration;

use foldhash::HashMap;
use mice_search::model::{Cost, Options, Result, State, Status, Strategy};

use crate::api::{Report, Solution, solve};
use crate::puzzles::AnyPuzzle;

const JUDGING_TIME: Duration = Duration::from_secs(10);
/// Callbacks run at any speed, so they are given states in place of time.
const JUDGING_STATES: u64 = 5_000_000;
/// What the further searches of a user's puzzle may take, however little its first one did.
const LEAST_FURTHER_STATES: u64 = 20_000;

/// Options for searches that only add to a verdict. Without a budget of time or states, those give
/// up soon.
pub(crate) fn for_judging(puzzle: &AnyPuzzle, options: &Options) -> Options {
    let options = options.clone().strategy(Strategy::Auto).closest(false).proof_only();
    if options.timeout.is_some() || options.max_states.is_some() {
        options
    } else if puzzle.family().is_some() {
        options.timeout(JUDGING_TIME)
    } else {
        options.max_states(JUDGING_STATES)
    }
}

/// Whether a goal can be reached from a state.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Question {
    pub from: State,
    /// `None` allows any number of moves.
    pub max_moves: Option<u64>,
}

/// What is proved of a puzzle's best solutions. What does not exist, or was not proved, is `None`.
pub(crate) struct Optimum {
    pub is_solvable: Option<bool>,
    /// A solution that is proved cheapest.
    pub best: Option<Solution>,
    pub least_cost: Option<Cost>,
    /// The fewest moves, which with costs may be fewer than `best` has.
    pub shortest: Option<u64>,
    /// For a user's puzzle without a budget: the states that the further searches for one answer
    /// may take. That keeps the cost of a check near that of one solve.
    pub(super) further_states: Option<u64>,
    /// The least costs that such searches have found, which serve all answers. `None` where no goal
    /// can be reached.
    pub(super) known_costs: Mutex<HashMap<Question, Option<Cost>>>,
}

impl Optimum {
    /// With costs, the fewest moves may take another search, under the caller's `options`.
    pub fn new(puzzle: &AnyPuzzle, report: &Report, options: &Options) -> Result<Self> {
        let best = report.solution.clone().filter(Solution::is_optimal);
        let has_budget = options.timeout.is_some() || options.max_states.is_some();
        let mut further_states = None;
        let mut options = for_judging(puzzle, options);
        if puzzle.family().is_none() && !has_budget {
            let states = report.stats.states.max(LEAST_FURTHER_STATES);
            further_states = Some(states);
            options = options.max_states(states);
        }
        let shortest = match &best {
            Some(best) => fewest_moves(puzzle, best, &options)?,
            None => None,
        };
        let is_solvable = match report.status {
            Status::Stopped => None,
            status => Some(status == Status::Solved),
        };
        let least_cost = best.as_ref().map(Solution::cost);
        Ok(Self {
            is_solvable,
            best,
            least_cost,
            shortest,
            further_states,
            known_costs: Mutex::default(),
        })
    }

    /// Whether `cost` is proved least.
    pub fn is_least(&self, cost: Cost) -> bool {
        self.least_cost.is_some_and(|least| !cost.exceeds(least))
    }
}

/// The length of a shortest solution. `None` if that takes a search, and the search stops.
fn fewest_moves(puzzle: &AnyPuzzle, cheapest: &Solution, options: &Options) -> Result<Option<u64>> {
    let length = cheapest.length();
    let facts = puzzle.space().capabilities();
    if !facts.weighted || length == 0 {
        return Ok(Some(length));
    }
    // One move fewer would cost less than the least, even if each had the greatest cost.
    if let Some(dearest) = facts.dearest_move
        && (length - 1) as f64 * f64::from(dearest) < cheapest.cost().as_f64()
    {
        return Ok(Some(length));
    }
    let report = match puzzle.family().and_then(|family| family.counting_moves()) {
        Some(counting_moves) => solve(&AnyPuzzle::built_in(counting_moves), options)?,
        None => solve(puzzle, &options.clone().strategy(Strategy::Bfs))?,
    };
    Ok(report.solution.map(|solution| solution.length()))
}
