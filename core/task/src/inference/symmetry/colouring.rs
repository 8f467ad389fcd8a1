//! Proposes groups of variables that may be interchangeable. It proves nothing.
//!
//! Colour refinement gives one colour to the variables that play the same role, such as the
//! bottoms of all tubes. A variable's *partner* is one to which it is related as to no other of
//! that colour, such as the top of its own tube. Partners make up a part, and parts with the same
//! colours are proposed together.
//!
//! **Source:** the detection of row symmetry in Anders, Brenner and Rattan, "Satsuma:
//! structure-based symmetry breaking in SAT", 2024.

use std::collections::BTreeMap;

use mice_search::model::{Halt, Meter};
use mice_search::runtime::BudgetVec;

use super::constraints::{Constraints, Mention, hash};
use super::parts::Parts;
use crate::model::{Task, Var};

/// With only two parts, each colour has one variable in the other part. That would pass for a
/// partner.
const FEWEST_PARTS: usize = 3;
/// A *candidate* is a variable that may be in a part. Each pair of them has an entry in a table.
const MAX_CANDIDATES: usize = 1 << 10;
/// Refinement stops once it has read so many mentions.
const MAX_REFINEMENT_WORK: usize = 1 << 25;

type Colour = u64;

/// The sets of parts that are worth a proof.
pub(super) fn likely_parts(task: &Task, meter: &mut Meter) -> Result<Vec<Parts>, Halt> {
    let constraints = Constraints::of(task, meter)?;
    let colours = constraints.stable_colours(task, meter)?;
    let candidates = with_common_colours(&colours);
    if candidates.is_empty() || candidates.len() > MAX_CANDIDATES {
        return Ok(Vec::new());
    }

    let relations = constraints.relations(&candidates, &colours, meter)?;
    let mut by_colours = BTreeMap::<Vec<Colour>, Vec<Vec<Var>>>::new();
    for mut part in join_partners(&candidates, &colours, &relations, meter)? {
        part.sort_unstable_by_key(|&var| (colours[var], var));
        let part_colours = part.iter().map(|&var| colours[var]).collect();
        by_colours.entry(part_colours).or_default().push(part);
    }
    let sets = by_colours.into_values().filter(|parts| parts.len() >= FEWEST_PARTS);
    Ok(sets.map(Parts::new).collect())
}

impl Constraints {
    /// Begins with the domains, and refines until no colour splits.
    fn stable_colours(&self, task: &Task, meter: &mut Meter) -> Result<Vec<Colour>, Halt> {
        let mut colours: Vec<_> = task.domains.iter().map(hash).collect();
        let mut work = 0;
        while work < MAX_REFINEMENT_WORK {
            let refined = self.refine(&colours, meter)?;
            if class_sizes(&refined).len() <= class_sizes(&colours).len() {
                break;
            }
            colours = refined;
            work += self.mention_count() + colours.len();
        }
        Ok(colours)
    }

    /// Adds to each variable's colour the constraints that mention it, in any order.
    fn refine(&self, colours: &[Colour], meter: &mut Meter) -> Result<Vec<Colour>, Halt> {
        let mut refined = colours.to_vec();
        for constraint in self.iter() {
            let whole = constraint_colour(constraint, colours);
            for &Mention { var, role } in constraint {
                refined[var] = refined[var].wrapping_add(hash((whole, role)));
            }
            meter.tick(1)?;
        }
        Ok(refined)
    }

    /// For each candidate a row, which has a hash of the constraints that it shares with each.
    /// That is 0 where they share none.
    fn relations(
        &self,
        candidates: &[Var],
        colours: &[Colour],
        meter: &mut Meter,
    ) -> Result<BudgetVec<u64>, Halt> {
        let mut index_of = vec![None; colours.len()];
        for (index, &var) in candidates.iter().enumerate() {
            index_of[var] = Some(index);
        }
        let width = candidates.len();
        let mut relations = BudgetVec::<u64>::zeros(&meter.memory, width * width)?;
        for constraint in self.iter() {
            let whole = constraint_colour(constraint, colours);
            for one in constraint {
                let Some(row) = index_of[one.var] else { continue };
                for other in constraint {
                    let Some(column) = index_of[other.var] else { continue };
                    let relation = &mut relations[row * width + column];
                    *relation = relation.wrapping_add(hash((whole, one.role, other.role)));
                }
            }
            meter.tick(constraint.len())?;
        }
        Ok(relations)
    }
}

fn constraint_colour(constraint: &[Mention], colours: &[Colour]) -> Colour {
    let hashes = constraint.iter().map(|mention| hash((mention.role, colours[mention.var])));
    hashes.fold(0, u64::wrapping_add)
}

fn class_sizes(colours: &[Colour]) -> BTreeMap<Colour, usize> {
    let mut sizes = BTreeMap::new();
    for &colour in colours {
        *sizes.entry(colour).or_default() += 1;
    }
    sizes
}

/// The variables whose colour is common enough to be in each of a set of parts.
fn with_common_colours(colours: &[Colour]) -> Vec<Var> {
    let sizes = class_sizes(colours);
    (0..colours.len()).filter(|&var| sizes[&colours[var]] >= FEWEST_PARTS).collect()
}

/// The groups of candidates that are joined by partners.
fn join_partners(
    candidates: &[Var],
    colours: &[Colour],
    relations: &[u64],
    meter: &mut Meter,
) -> Result<Vec<Vec<Var>>, Halt> {
    // Each candidate begins in a group of its own.
    let mut group_of: Vec<usize> = (0..candidates.len()).collect();
    for (own, row) in relations.chunks(candidates.len()).enumerate() {
        let kind = |&other: &usize| (colours[candidates[other]], row[other]);
        let mut related: Vec<usize> = (0..row.len()).filter(|&other| row[other] != 0).collect();
        related.sort_unstable_by_key(kind);
        for alike in related.chunk_by(|one, other| kind(one) == kind(other)) {
            if let [partner] = *alike {
                merge(&mut group_of, own, partner);
            }
        }
        meter.tick(row.len())?;
    }

    let mut groups = BTreeMap::<usize, Vec<Var>>::new();
    for (&var, group) in candidates.iter().zip(group_of) {
        groups.entry(group).or_default().push(var);
    }
    Ok(groups.into_values().collect())
}

fn merge(group_of: &mut [usize], one: usize, other: usize) {
    let kept = group_of[one];
    let dropped = group_of[other];
    if kept == dropped {
        return;
    }
    for group in group_of {
        if *group == dropped {
            *group = kept;
        }
    }
}
