//! What a step writes to an abstract state.
//!
//! A real step has one outcome, but an abstract one may have several. A step that copies a
//! forgotten variable may write anything that this could hold, and one that maps the background may
//! write the image of any value that it stands for.

use std::ops::ControlFlow;

use super::keys::{Fact, Facts};
use super::step::View;
use crate::model::{Effect, Operator, Shift, Source, Value, ValueMap, Values, Var};

/// The abstract values that an effect can write.
enum Written<'a> {
    AnyOf(Values),
    Copy(Var),
    /// The image of a variable that is kept, where that has one of these real values.
    Map(Var, Values, &'a ValueMap),
}

/// An effect on a variable that is kept.
pub(super) struct Write<'a> {
    pub var: Var,
    /// The abstract values of its domain.
    domain: Values,
    written: Written<'a>,
}

impl<'a> Write<'a> {
    pub fn new(effect: &'a Effect, operator: &Operator, view: View<'_>) -> Self {
        let View { pattern, domains, .. } = view;
        let var = effect.var;
        let written = match &effect.source {
            Source::Copy(from) if pattern.is_kept[*from] => Written::Copy(*from),
            Source::Map(from, map) if pattern.is_kept[*from] => {
                Written::Map(*from, operator.values_of(&Source::Copy(*from)), map)
            }
            source => Written::AnyOf(pattern.merge_all(operator.values_of(source) & domains[var])),
        };
        Self { var, domain: pattern.merge_all(domains[var]), written }
    }

    /// What it may write, where `held_by` gives the abstract value of each variable.
    #[inline]
    pub fn values(&self, view: View<'_>, held_by: impl Fn(Var) -> Value) -> Values {
        let values = match self.written {
            Written::AnyOf(values) => values,
            Written::Copy(var) => Values::only(held_by(var)),
            Written::Map(var, allowed, map) => {
                let real = view.pattern.stands_for(var, held_by(var)) & view.domains[var] & allowed;
                view.pattern.merge_all(real.mapped(map))
            }
        };
        values & self.domain
    }
}

/// Visits each way to pick one value for every write. `made` holds the picks so far.
/// Only a write with several possible values needs recursion.
pub(super) fn each_choice(
    writes: &[Write<'_>],
    made: &mut Facts,
    board: &[Value],
    view: View<'_>,
    visit: &mut impl FnMut(&[Fact]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for (index, write) in writes.iter().enumerate() {
        let var = write.var as u32;
        let values = write.values(view, |from| board[from]);
        if let Some(value) = values.single() {
            made.push(Fact { var, value });
            continue;
        }
        let certain = made.len();
        for value in values.iter() {
            made.truncate(certain);
            made.push(Fact { var, value });
            each_choice(&writes[index + 1..], made, board, view, visit)?;
        }
        return ControlFlow::Continue(());
    }
    visit(made)
}

/// The writes of one step of a rigid piece. `None` if the piece is absent or cannot take the step.
/// All variables must be kept.
pub(super) fn shifted(
    shift: &Shift,
    piece: Value,
    board: &[Value],
    facts: &[Fact],
    view: View<'_>,
) -> Option<Facts> {
    let cells = || facts.iter().filter(|fact| fact.value == piece).map(|fact| fact.var as Var);
    let first = cells().next()?;
    let open = Values::only(shift.blank) | Values::only(piece);
    let mut writes = Facts::new();
    // The piece enters the cells ahead of it.
    for cell in cells() {
        let next = shift.successors[cell]?;
        let may_enter = view.possible(board, next).intersects(open);
        if !may_enter || !view.domains[next].contains(piece) || !shift.is_on_track(first, cell) {
            return None;
        }
        writes.push(Fact { var: next as u32, value: piece });
    }
    // Those that it no longer covers become blank.
    for cell in cells() {
        if writes.iter().any(|write| write.var == cell as u32) {
            continue;
        }
        if !view.domains[cell].contains(shift.blank) {
            return None;
        }
        writes.push(Fact { var: cell as u32, value: view.pattern.background });
    }
    Some(writes)
}
