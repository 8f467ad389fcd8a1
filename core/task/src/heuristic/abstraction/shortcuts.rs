//! Makes the steps of an abstract task: those of the relaxation, and shortcuts past idle ones.
//!
//! A step is *idle* on a state where it sees only the background and changes nothing. The
//! [`StepIndex`] does not offer it there. But the rest of its move may still matter, so two kinds
//! of shortcut lead there straight from [`REST`], at the whole cost of the move:
//!
//! - **Into a travel.** Say a pattern keeps only `a`, and a mover that it does not keep makes two
//!   hops and then hits `a`. The first two are idle, so the move may begin with the third.
//! - **Into forced rules.** A move that is idle throughout still sets off its forced rules.

use mice_search::model::{Halt, Meter};

use super::index::StepIndex;
use super::relaxation::{Change, FlatStep, REST, Relaxation};
use super::step::{AbstractStep, View};

/// All steps of the abstraction that `view` describes.
pub(super) fn steps_with_shortcuts<'a>(
    relaxation: &'a Relaxation<'a>,
    view: View<'a>,
    meter: &mut Meter,
) -> Result<StepIndex<'a>, Halt> {
    let phases = &relaxation.phases;
    let mut steps_from = vec![Vec::new(); phases.len()];
    for flat in relaxation.steps.iter() {
        steps_from[flat.from as usize].push(flat);
    }

    let mut index = StepIndex::new(phases, view, meter);
    // For each phase of forced rules, the cheapest first step of a move that may be idle.
    let mut cheapest_idle = vec![None; phases.len()];
    for flat in relaxation.steps.iter() {
        meter.tick(1)?;
        let step = AbstractStep::new(flat, view);
        if step.may_be_idle(view) {
            if phases[flat.to as usize].is_travel {
                add_travel_shortcuts(&mut index, &step, &steps_from[flat.to as usize], view)?;
            }
            if flat.from == REST && flat.of_move.settling != REST {
                keep_cheaper(&mut cheapest_idle[flat.of_move.settling as usize], flat);
            }
        }
        index.add(flat.from, step)?;
    }

    for idle in cheapest_idle.into_iter().flatten() {
        let shortcut = FlatStep { to: idle.of_move.settling, change: Change::Nothing, ..idle };
        index.add_always_tried(REST, AbstractStep::new(&shortcut, view))?;
    }
    Ok(index)
}

/// Lets a move begin with any of the steps that can follow an `idle` one.
fn add_travel_shortcuts<'a>(
    index: &mut StepIndex<'a>,
    idle: &AbstractStep<'a>,
    following: &[&FlatStep<'a>],
    view: View<'a>,
) -> Result<(), Halt> {
    for &flat in following.iter().filter(|flat| matches!(flat.change, Change::Apply(_))) {
        let from_rest = AbstractStep::new(&FlatStep { from: REST, ..*flat }, view);
        if let Some(mut shortcut) = from_rest.after_idle(idle, view.pattern.background) {
            // Under the cost partitioning, another database may have paid for the real first step.
            shortcut.sharers = 0;
            index.add(REST, shortcut)?;
        }
    }
    Ok(())
}

fn keep_cheaper<'a>(known: &mut Option<FlatStep<'a>>, step: &FlatStep<'a>) {
    if known.is_none_or(|known| step.of_move.cost < known.of_move.cost) {
        *known = Some(*step);
    }
}
