//! Recasts the goal: from what the cells must hold to where the pieces must stand.

use mice_search::space::bits::Bits;

use super::{Cells, Place, PlaceTask};
use crate::model::{Formula, Value, Values, Var};

/// One alternative of the goal.
pub(in crate::engine) struct PlaceGoal {
    /// The pieces that it restricts, the most restricted first.
    pub restrictions: Vec<Restriction>,
    /// The cells that must not be blank.
    pub covered: Cells,
}

/// Where the goal lets one piece stand.
pub(in crate::engine) struct Restriction {
    pub piece: usize,
    /// A bit for each of the piece's places.
    pub allowed: u128,
}

/// Some bits of a state, and their values.
#[derive(Default)]
pub(in crate::engine) struct Pinned {
    pub mask: u128,
    pub bits: u128,
}

/// The values that a goal allows in one cell.
struct Demand {
    cell: Var,
    values: Values,
}

/// The cells whose allowed values pass the `test`.
fn cells_where(demands: &[Demand], test: impl Fn(Values) -> bool) -> Cells {
    let passing = demands.iter().filter(|demand| test(demand.values));
    passing.fold(0, |cells, demand| cells | (1 << demand.cell))
}

impl PlaceTask {
    /// Adds an alternative of the goal, unless it can never hold. `None` if it asks for anything
    /// but the values of single cells, and counts over the whole board.
    pub(super) fn add_goal(&mut self, goal: &Formula, start: &[Value]) -> Option<()> {
        let mut demands = Vec::new();
        for part in goal.conjuncts() {
            match part {
                &Formula::In(cell, values) => demands.push(Demand { cell, values }),
                // No shift changes such a count, so the start settles it.
                Formula::Count { vars, .. } if vars.len() == start.len() => {
                    if !part.holds(&|cell| start[cell]) {
                        return Some(());
                    }
                }
                _ => return None,
            }
        }

        let mut restrictions: Vec<Restriction> =
            (0..self.pieces.len()).filter_map(|piece| self.restriction(piece, &demands)).collect();
        restrictions.sort_by_key(|restriction| restriction.allowed.count_ones());
        let covered = cells_where(&demands, |values| !values.contains(self.blank));
        self.goals.push(PlaceGoal { restrictions, covered });
        Some(())
    }

    /// The bits of the pieces that have just one place to stand in, where there is just one goal.
    pub fn pinned_by_goals(&self) -> Pinned {
        let mut pinned = Pinned::default();
        let [goal] = &self.goals[..] else { return pinned };
        for restriction in &goal.restrictions {
            if restriction.allowed.is_power_of_two() {
                let piece = &self.pieces[restriction.piece];
                pinned.mask |= u128::from(piece.mask) << piece.offset;
                pinned.bits |= u128::from(restriction.allowed.trailing_zeros()) << piece.offset;
            }
        }
        pinned
    }

    /// `None` if the `demands` let the piece stand anywhere.
    fn restriction(&self, piece: usize, demands: &[Demand]) -> Option<Restriction> {
        let value = self.pieces[piece].value;
        let barred = cells_where(demands, |values| !values.contains(value));
        let needed = cells_where(demands, |values| values == Values::only(value));
        let fits = |place: &Place| place.cells & barred == 0 && place.cells & needed == needed;
        let places = self.places_of(piece);
        if places.iter().all(fits) {
            return None;
        }
        let allowed = u128::from_fn(places.len() as u32, |number| fits(&places[number]));
        Some(Restriction { piece, allowed })
    }
}
