//! Counts the neighbours that must be parted: the gap heuristic of the pancake puzzle.
//!
//! **Why it is sound.** Join some pairs of cells by *links*. A link is a *breakpoint* if no link of
//! the goal may hold its two symbols, in either order. An operator that takes both tokens of a link
//! to another link makes or mends no breakpoint there. So it mends at most as many as the links
//! that it parts, however many tokens it moves, and the goal has none.
//!
//! The pancakes `3 1 2 4`, with the plate after the 4, have two breakpoints: `3 1` and `2 4`. A
//! flip parts one link, so at least two flips are needed.
//!
//! **What it needs.** A token task in which no free operator parts a link. It is strong where
//! operators turn or shift long runs of tokens.
//!
//! **Sources.** Kececioglu and Sankoff, "Exact and approximation algorithms for sorting by
//! reversals" (1995). Helmert, "Landmark heuristics for the pancake problem" (2010).

use foldhash::{HashMap, HashSet};

use super::board::symbol_set;
use super::tokens::{Estimate, Symbols, TokenTask};
use crate::explanation::{Culprit, Obstacle};

/// The count says little unless it can be more than this many moves.
const LEAST_RANGE: u64 = 3;
/// The most cells times operators for which links are looked for.
const MAX_WORK: usize = 1 << 18;

/// Two cells, the lesser first. The same cell twice stands for a link to the edge of the board, as
/// from the last pancake to the plate.
type Link = [usize; 2];

fn link(one: usize, other: usize) -> Link {
    [one.min(other), one.max(other)]
}

/// The least that an operator costs for each link that it parts, as a fraction.
#[derive(Clone, Copy)]
struct Price {
    cost: u64,
    links: u64,
    /// The operator that has this price.
    operator: usize,
}

impl Price {
    fn is_below(self, other: Self) -> bool {
        self.cost * other.links < other.cost * self.links
    }
}

pub(crate) struct Breakpoints {
    links: Vec<Link>,
    /// For each symbol, those that may be next to it in the goal.
    partners: Vec<Symbols>,
    /// The symbols that the goal allows in a cell that is linked to the edge.
    at_edge: Symbols,
    price: Price,
}

impl Breakpoints {
    pub fn new(task: &TokenTask) -> Result<Self, Obstacle> {
        if task.cell_count() * task.operators.len() > MAX_WORK {
            return Err(Culprit::Puzzle.because("is too large"));
        }
        let (links, price) =
            choose_links(task).ok_or(Culprit::Puzzle.because("parts no pieces"))?;
        if links.len() as u64 <= LEAST_RANGE * price.links || price.cost == 0 {
            let predicate = "parts too many neighbours for what it costs";
            return Err(Culprit::Operator(price.operator).because(predicate));
        }

        let partners = partners_in_goal(&links, task);
        let present = symbol_set(task.symbols());
        if task.symbols().all(|symbol| present & !partners[usize::from(symbol)] == 0) {
            return Err(Culprit::Goal.because("lets any two pieces be neighbours"));
        }
        let edge_links = links.iter().filter(|[one, other]| one == other);
        let at_edge = edge_links.fold(0, |symbols, &[cell, _]| symbols | task.goal[cell]);
        Ok(Self { links, partners, at_edge, price })
    }

    /// About how many variables are read for one estimate.
    pub fn work(&self) -> usize {
        self.links.len()
    }
}

/// The links of a task, and their price. `None` if no operator parts any neighbours.
fn choose_links(task: &TokenTask) -> Option<(Vec<Link>, Price)> {
    let mut links = neighbours(task);
    let mut price = price_of(&links, task)?;
    // A row may be a ring, or rest on something at either end. Such a link is kept unless it lowers
    // the price.
    let last = task.cell_count() - 1;
    for extra in [[0, last], [last, last], [0, 0]] {
        if links.contains(&extra) {
            continue;
        }
        links.push(extra);
        match price_of(&links, task) {
            Some(with_extra) if !with_extra.is_below(price) => price = with_extra,
            _ => links.truncate(links.len() - 1),
        }
    }
    Some((links, price))
}

/// For each symbol, those that the goal allows at the other end of a link.
fn partners_in_goal(links: &[Link], task: &TokenTask) -> Vec<Symbols> {
    let mut partners = vec![0; task.counts.len()];
    for &[one, other] in links.iter().filter(|[one, other]| one != other) {
        for (symbol, own) in (0..).zip(&mut partners) {
            if task.goal_allows(one, symbol) {
                *own |= task.goal[other];
            }
            if task.goal_allows(other, symbol) {
                *own |= task.goal[one];
            }
        }
    }
    partners
}

/// The pairs of cells that are side by side. A cell's two potentials serve as its row and column.
fn neighbours(task: &TokenTask) -> Vec<Link> {
    let cell_at: HashMap<[usize; 2], usize> = task.potentials.iter().copied().zip(0..).collect();
    let mut links = Vec::new();
    for (cell, &[row, column]) in task.potentials.iter().enumerate() {
        for next in [[row, column + 1], [row + 1, column]] {
            links.extend(cell_at.get(&next).map(|&other| link(cell, other)));
        }
    }
    links
}

/// The lowest price of any operator. `None` if none parts any of these links.
fn price_of(links: &[Link], task: &TokenTask) -> Option<Price> {
    let known: HashSet<Link> = links.iter().copied().collect();
    let mut least: Option<Price> = None;
    for (index, operator) in task.operators.iter().enumerate() {
        let image = |cell: usize| {
            let transfer = operator.moving().find(|transfer| usize::from(transfer.from) == cell);
            transfer.map_or(cell, |transfer| transfer.to.into())
        };
        let is_parted = |&&[one, other]: &&Link| !known.contains(&link(image(one), image(other)));
        let parted = links.iter().filter(is_parted).count();
        let price = Price { cost: operator.cost.into(), links: parted as u64, operator: index };
        if price.links > 0 && least.is_none_or(|known| price.is_below(known)) {
            least = Some(price);
        }
    }
    least
}

impl Estimate for Breakpoints {
    fn estimate(&self, board: &[u8]) -> f64 {
        let mut breakpoints = 0;
        for &[one, other] in &self.links {
            let fitting =
                if one == other { self.at_edge } else { self.partners[usize::from(board[one])] };
            breakpoints += u64::from(fitting >> board[other] & 1 == 0);
        }
        // Costs are whole numbers, so the bound may be rounded up.
        (breakpoints * self.price.cost).div_ceil(self.price.links) as f64
    }
}
