//! The search for any solution: best-first width search (Lipovetzky and Geffner, 2017).
//!
//! A *fact* is the value of one bit of a state. A state is *novel* if it shows a fact, or a pair of
//! facts, that no state of its *band* has shown. A band is a range of the *guess*, which is an
//! inadmissible estimate of the distance to winning: with a width of 10, the guesses from 20 to 29
//! are one band. The most novel states are expanded first, and among those the least guesses.
//!
//! The search goes in rounds of three steps: `take_parents` pops some states, `expand` makes their
//! children on all cores, and `open_children` queues those in the order of their parents. So the
//! number of threads changes no answer.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashSet;
use foldhash::quality::FixedState;
use mice_puzzlescript::{Novelty, NoveltyTable, SearchLevel};
use mice_search::model::{Halt, Meter, Result};
use mice_search::runtime::{BudgetVec, Reservation, WorkerPool};
use mice_search::solver::PriorityQueue;
use mice_search::space::{Finder, Id, Incumbent, NONE, Prospect, Route};

use super::instance::GameLevel;
use super::puzzle::for_each_move;

/// States are compared for novelty within bands of the guess. Narrow bands follow the guess, and
/// wide ones explore, so one of each takes turns.
const BAND_WIDTHS: [u32; 2] = [1, 10];
/// A round has one parent for so many states found so far, within the two bounds below. A long
/// round keeps the cores busy, but a promising child must wait for its end.
const STATES_PER_PARENT: usize = 1024;
const MIN_ROUND_LEN: usize = 64;
const MAX_ROUND_LEN: usize = 512;
/// A thread takes so many parents at a time.
const CHUNK_LEN: usize = 4;
/// A larger set of fingerprints would keep the budget waiting while it grows.
const MAX_STATES: usize = 7_000_000;

#[derive(Clone, Copy)]
struct Node {
    parent: Id,
    depth: u32,
    /// The index of the move from its parent.
    choice: u8,
    is_expanded: bool,
}

struct Child {
    parent: Id,
    choice: u8,
    fingerprint: u64,
    guess: u32,
}

/// The children of one chunk of parents, and their states one after another.
#[derive(Default)]
struct Expansion {
    children: Vec<Child>,
    states: Vec<u64>,
}

impl Expansion {
    /// Adds the children of a state that are neither `seen` nor proved to be dead ends.
    #[inline]
    fn add_children(
        &mut self,
        parent: Id,
        state: &[u64],
        search: &SearchLevel,
        seen: &HashSet<u64>,
    ) -> Result<()> {
        let mut choice = 0;
        for_each_move(search, state, |_, next| {
            let fingerprint = fingerprint(next);
            if !seen.contains(&fingerprint) && search.least_keys(next).is_some() {
                let guess = search.guess(next);
                self.children.push(Child { parent, choice, fingerprint, guess });
                self.states.extend_from_slice(next);
            }
            choice += 1;
        })
    }
}

/// The states that wait to be expanded, with their novelty judged in bands of one width.
struct OpenList {
    band_width: u32,
    table: NoveltyTable,
    /// One for each [`Novelty`], the most novel first. Each is ordered by the guess.
    queues: [PriorityQueue; 3],
}

pub(super) struct WidthSearch {
    level: Arc<GameLevel>,
    nodes: BudgetVec<Node>,
    /// The words of each node's state.
    states: BudgetVec<u64>,
    /// Two states with one fingerprint could only hide a solution, and a finder proves nothing.
    seen: HashSet<u64>,
    lists: [OpenList; BAND_WIDTHS.len()],
    /// One for each chunk of the current round.
    expansions: Vec<Expansion>,
    pool: WorkerPool,
    /// What `seen` and the tables of novelty take from the budget of memory.
    charge: Reservation,
}

fn fingerprint(state: &[u64]) -> u64 {
    FixedState::default().hash_one(state)
}

impl WidthSearch {
    pub fn new(level: &Arc<GameLevel>, meter: &Meter) -> Result<Self, Halt> {
        let memory = &meter.memory;
        let start = level.start_state();
        let root = Node { parent: NONE, depth: 0, choice: 0, is_expanded: false };
        let list = |band_width| OpenList {
            band_width,
            table: NoveltyTable::default(),
            queues: std::array::from_fn(|_| PriorityQueue::new(memory)),
        };
        let mut search = Self {
            level: Arc::clone(level),
            nodes: BudgetVec::filled(memory, 1, root)?,
            states: BudgetVec::new(memory),
            seen: HashSet::from_iter([fingerprint(&start)]),
            lists: BAND_WIDTHS.map(list),
            expansions: Vec::new(),
            pool: WorkerPool::default(),
            charge: Reservation::new(memory),
        };
        search.states.extend_from_slice(&start)?;
        search.lists[0].queues[Novelty::Fact as usize].push_whole(0, 0)?;
        Ok(search)
    }

    /// The states of the next round, from each list in turn. They are sorted by number, because
    /// states that were found together are alike, and the interpreter loads those faster.
    fn take_parents(&mut self) -> Vec<Id> {
        let len = (self.nodes.len() / STATES_PER_PARENT).clamp(MIN_ROUND_LEN, MAX_ROUND_LEN);
        let mut parents = Vec::with_capacity(len);
        for turn in 0..len {
            let queues = &mut self.lists[turn % BAND_WIDTHS.len()].queues;
            while let Some((id, _)) = queues.iter_mut().find_map(PriorityQueue::pop) {
                let node = &mut self.nodes[id as usize];
                // A state waits in every list, so another may have given it already.
                if !node.is_expanded {
                    node.is_expanded = true;
                    parents.push(id);
                    break;
                }
            }
        }
        parents.sort_unstable();
        parents
    }

    /// Fills one expansion for each chunk of the parents.
    fn expand(&mut self, parents: &[Id], meter: &mut Meter) -> Result<(), Halt> {
        let search = self.level.search();
        let Self { states, seen, expansions, .. } = self;
        expansions.resize_with(parents.len().div_ceil(CHUNK_LEN), Expansion::default);
        let gather = |(): &mut (), (parents, expansion): (&[Id], &mut Expansion)| {
            expansion.children.clear();
            expansion.states.clear();
            for &parent in parents {
                expansion.add_children(parent, state_of(states, parent, search), search, seen)?;
            }
            Ok(())
        };
        let threads = meter.options.thread_count().max(1);
        let busy = threads.min(expansions.len());
        let chunks = parents.chunks(CHUNK_LEN).zip(expansions);
        // The workers need no scratch space.
        let mut scratch = vec![(); threads];
        self.pool.run(|| meter.tick(CHUNK_LEN), &mut scratch, busy, chunks, gather)
    }

    /// Queues the new children, until one of them has won. Returns that one, or `None` if none has.
    fn open_children(&mut self, max_depth: u64) -> Result<Option<Id>, Halt> {
        let search = self.level.search();
        for Expansion { children, states } in &self.expansions {
            for (child, state) in children.iter().zip(states.chunks(search.state_words())) {
                let Child { parent, choice, fingerprint, guess } = *child;
                let depth = self.nodes[parent as usize].depth + 1;
                if u64::from(depth) > max_depth || !self.seen.insert(fingerprint) {
                    continue;
                }
                let id = self.nodes.len() as Id;
                self.nodes.push(Node { parent, depth, choice, is_expanded: false })?;
                self.states.extend_from_slice(state)?;
                if SearchLevel::is_won(state) {
                    return Ok(Some(id));
                }
                let before = state_of(&self.states, parent, search);
                for list in &mut self.lists {
                    let novelty = list.table.rate(state, before, guess / list.band_width);
                    list.queues[novelty as usize].push_whole(id, guess.into())?;
                }
            }
        }
        self.charge.set(self.bytes_of_tables())?;
        Ok(None)
    }

    fn bytes_of_tables(&self) -> u64 {
        let novelty: usize = self.lists.iter().map(|list| list.table.bytes()).sum();
        // A hash set is up to half empty, and is held twice while it grows.
        let seen = 3 * self.seen.len() * size_of::<u64>();
        (novelty + seen) as u64
    }

    fn route_to(&self, last: Id) -> Route {
        let mut choices = Vec::new();
        let mut node = self.nodes[last as usize];
        while node.parent != NONE {
            choices.push(node.choice.into());
            node = self.nodes[node.parent as usize];
        }
        choices.reverse();
        let cost = choices.len() as f64;
        Route::chosen(choices, cost)
    }
}

fn state_of<'a>(states: &'a [u64], id: Id, search: &SearchLevel) -> &'a [u64] {
    &states[id as usize * search.state_words()..][..search.state_words()]
}

impl Finder for WidthSearch {
    fn run(
        &mut self,
        work: u64,
        incumbent: &mut Incumbent,
        meter: &mut Meter,
    ) -> Result<Prospect, Halt> {
        let end = meter.stats.expanded + work;
        while meter.stats.expanded < end {
            let parents = self.take_parents();
            if parents.is_empty() || self.nodes.len() > MAX_STATES {
                return Ok(Prospect::NothingLeft);
            }
            self.expand(&parents, meter)?;
            let known = self.nodes.len();
            let won = self.open_children(meter.max_depth)?;
            meter.stats.expanded += parents.len().max(self.nodes.len() - known) as u64;
            if let Some(won) = won {
                // To shorten it is left to the general finders.
                incumbent.offer(self.route_to(won));
                return Ok(Prospect::NothingLeft);
            }
        }
        Ok(Prospect::MoreToTry)
    }
}
