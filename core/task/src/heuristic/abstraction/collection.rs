//! The estimate from the databases of several patterns.

use std::fmt::{self, Display};

use mice_search::model::{Halt, Meter};
use mice_search::runtime::Reservation;
use mice_search::text::counted;
use smallvec::SmallVec;

use super::database::{Columns, Database};
use super::graph::{Costs, Effort, Graph, LOST};
use super::key_table::KeyTable;
use super::keys::{Digit, Keys};
use super::relaxation::Relaxation;
use super::selection::{MAX_PATTERNS, Method, Patterns};
use super::space::AbstractSpace;
use super::step::{PARTS_PER_COST, View};
use super::symmetric::image_of;
use crate::heuristic::Estimate;
use crate::inference::symmetry::Automorphism;
use crate::model::{Task, Value, Values};

/// Past this many goals, several share a column.
const MAX_GOALS: usize = 128;
/// A graph may have this many times the nodes that were expected. It may have more where moves have
/// several steps, for the nodes in the middle of one.
const NODES_PER_STATE: usize = 2;
const NODES_PER_STATE_WITH_PHASES: usize = 8;
/// One pass of Dijkstra's algorithm takes this many edges in the time that finding one takes.
const EDGES_PER_WORK: usize = 6;
/// A symmetric look-up is worth its time if it raises the estimate of one sample in this many.
const SAMPLES_PER_GAIN: usize = 8;

pub(in crate::heuristic) struct Collection {
    databases: Vec<Database>,
    key_table: KeyTable,
    /// The keys are right only for states that hold each of these values exactly once.
    lone_pieces: Values,
    goal_count: usize,
    /// Whether each goal has a second column, for the cost partitioning.
    is_partitioned: bool,
    /// The databases are also read for the image of a state under each of these.
    symmetries: Vec<Automorphism>,
    method: Method,
    /// The most pieces or variables in one pattern.
    largest: usize,
}

impl Collection {
    /// `None` if every pattern is too large or says nothing.
    pub fn build(
        task: &Task,
        start: &[Value],
        patterns: &Patterns,
        effort: &mut Effort,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halt> {
        let relaxation = Relaxation::new(task, meter)?;
        let columns = columns(task, patterns.list.len());
        let background = patterns.list[0].background;
        let value_count = task.value_count().max(usize::from(background) + 1);
        let has_phases = relaxation.phases.len() > 1;
        let nodes_per_state =
            if has_phases { NODES_PER_STATE_WITH_PHASES } else { NODES_PER_STATE };
        let max_nodes = patterns.max_states * nodes_per_state;
        let shared = patterns.list.iter().fold(Values::NONE, |all, pattern| all | pattern.owned);

        // They may outlive this search, so each search that uses them charges its own budget.
        let mut memory = Reservation::new(&meter.memory);
        let mut databases = Vec::new();
        let mut all_keys = Vec::new();
        for pattern in &patterns.list {
            memory.add(2 * start.len() * value_count * size_of::<Digit>())?;
            let keys = Keys::new(pattern, &task.domains, value_count);
            let view = View { pattern, domains: &task.domains, shared };
            let mut space = AbstractSpace::new(&relaxation, view, &keys, meter)?;
            let graph = Graph::explore(&mut space, keys.of_state(start), max_nodes, effort, meter)?;
            let Some(graph) = graph else {
                effort.was_cut = true;
                continue;
            };
            effort.transitions += (graph.edge_count() * columns.len() / EDGES_PER_WORK) as u64;
            if let Some(database) = Database::new(&graph, &mut space, &columns, meter)? {
                memory.add(database.bytes() as usize)?;
                databases.push(database);
                all_keys.push(keys);
            }
        }
        if databases.is_empty() {
            return Ok(None);
        }

        let of_lone_pieces = patterns.list.iter().filter(|pattern| pattern.has_only_lone_pieces);
        Ok(Some(Self {
            databases,
            key_table: KeyTable::new(&all_keys, start.len(), value_count, background),
            lone_pieces: of_lone_pieces.fold(Values::NONE, |all, pattern| all | pattern.distinct),
            goal_count: columns.goals.len(),
            is_partitioned: columns.costs.len() > 1,
            symmetries: Vec::new(),
            method: patterns.method,
            largest: patterns.largest,
        }))
    }

    /// Adds the look-up through a symmetry of the goal, if the images of the states that `start`
    /// leads to have keys.
    pub fn add_symmetry(&mut self, symmetry: Automorphism, start: &[Value]) {
        if self.has_keys(&image_of(start, &symmetry)) {
            self.symmetries.push(symmetry);
        }
    }

    /// Whether the look-up through a symmetry raises the estimate of enough `samples`.
    pub fn gains_from(&self, symmetry: &Automorphism, samples: &[Vec<Value>]) -> bool {
        let gains =
            |state: &&Vec<Value>| self.look_up(&image_of(state, symmetry)) > self.estimate(state);
        samples.iter().filter(gains).count() * SAMPLES_PER_GAIN >= samples.len()
    }

    /// Whether a state holds each lone piece once. All that can be reached from it then do too.
    fn has_keys(&self, state: &[Value]) -> bool {
        let count_of = |piece| state.iter().filter(|&&held| held == piece).count();
        self.lone_pieces.iter().all(|piece| count_of(piece) == 1)
    }

    /// What the databases say of this very state.
    fn look_up(&self, state: &[Value]) -> f64 {
        let keys = self.key_table.keys(state);
        let keyed = || self.databases.iter().zip(&keys);
        for (database, &key) in keyed() {
            database.prefetch(key);
        }
        let rows = keyed().filter_map(|(database, &key)| database.row(key));

        let least = if self.goal_count == 1 {
            self.bound_for(0, rows)
        } else {
            let rows: SmallVec<[&[u16]; MAX_PATTERNS]> = rows.collect();
            (0..self.goal_count).filter_map(|goal| self.bound_for(goal, rows.iter().copied())).min()
        };
        least.map_or(f64::INFINITY, f64::from)
    }

    /// The lower bound for one goal: the largest whole distance or the sum of the shared ones.
    /// `None` if that goal cannot be reached.
    #[inline(always)]
    fn bound_for<'a>(&self, goal: usize, rows: impl Iterator<Item = &'a [u16]>) -> Option<u32> {
        let mut largest = 0;
        let mut parts = 0;
        for row in rows {
            if self.is_partitioned {
                largest = largest.max(row[2 * goal]);
                parts += u32::from(row[2 * goal + 1]);
            } else {
                largest = largest.max(row[goal]);
            }
        }
        // Costs are whole numbers, so the sum may be rounded up.
        (largest != LOST).then_some(parts.div_ceil(PARTS_PER_COST).max(largest.into()))
    }

    /// Whether every database has this state, and so all that can be reached from it.
    pub fn covers(&self, state: &[Value]) -> bool {
        let mut keyed = self.databases.iter().zip(self.key_table.keys(state));
        self.has_keys(state)
            && self.symmetries.iter().all(|symmetry| self.has_keys(&image_of(state, symmetry)))
            && keyed.all(|(database, key)| database.row(key).is_some())
    }

    /// About how many variables could be read in the time of one estimate.
    pub fn work(&self) -> usize {
        (1 + self.symmetries.len()) * self.databases.len() * (16 + self.goal_count)
    }

    pub fn bytes(&self) -> u64 {
        self.key_table.bytes() + self.databases.iter().map(Database::bytes).sum::<u64>()
    }
}

/// A lone database needs no partitioning, and gains nothing by telling goals apart.
fn columns(task: &Task, pattern_count: usize) -> Columns<'_> {
    let alternatives = task.goal.alternatives();
    if pattern_count == 1 || alternatives.is_empty() {
        return Columns { goals: vec![alternatives], costs: &[Costs::Whole] };
    }
    let mut goals: Vec<_> = alternatives.chunks(alternatives.len().div_ceil(MAX_GOALS)).collect();
    goals.retain(|goal| goal.iter().any(|alternative| !alternative.is_unsatisfiable()));
    Columns { goals, costs: &[Costs::Whole, Costs::Shared] }
}

impl Estimate for Collection {
    fn estimate(&self, state: &[Value]) -> f64 {
        self.estimate_up_to(state, f64::MAX)
    }

    fn estimate_up_to(&self, state: &[Value], limit: f64) -> f64 {
        let mut largest = self.look_up(state);
        for symmetry in &self.symmetries {
            if largest > limit {
                break;
            }
            largest = largest.max(self.look_up(&image_of(state, symmetry)));
        }
        largest
    }
}

impl Display for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tables = counted(self.databases.len() as u64, "pattern table");
        let kept = match self.method {
            Method::Merging => counted(self.largest as u64, "symbol"),
            Method::Projection => counted(self.largest as u64, "cell"),
        };
        write!(f, "{tables} of up to {kept}")?;
        match self.symmetries.len() {
            0 => Ok(()),
            1 => write!(f, ", also read through a symmetry"),
            count => write!(f, ", also read through {count} symmetries"),
        }
    }
}
