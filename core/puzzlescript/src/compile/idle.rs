//! Drops the *idle* effects of a rule, which only put back what was matched.
//!
//! In `[ > Player | Crate ] -> [ > Player | > Crate ]`, the first cell is the same on both sides,
//! so it needs a test but no effect.

use crate::model::{
    Content, Effect, Game, Kind, Kinds, Movement, MovementChange, ObjectChange, Rule, Test,
};

/// Drops the effects that only put back what their cell has matched. Two patterns may lie on
/// the same cell, so an effect stays if an earlier pattern changes its layer.
pub(super) fn drop_idle_effects(rule: &mut Rule, game: &Game) {
    let mut changed_earlier: Vec<usize> = Vec::new();
    for pattern in &mut rule.patterns {
        for cell in pattern.iter_mut().flatten() {
            let mut effects = std::mem::take(&mut cell.effects);
            effects.retain(|effect| {
                let is_disturbed = changed_earlier.contains(&effect.layer);
                let test = if is_disturbed { None } else { cell.test_of(effect.layer) };
                can_change(effect, test, game)
            });
            cell.effects = effects;
        }
        let effects = pattern.iter().flatten().flat_map(|cell| &cell.effects);
        changed_earlier.extend(effects.map(|effect| effect.layer));
    }
}

/// Whether the effect changes any content that passes the test. With no test, all pass.
fn can_change(effect: &Effect, test: Option<&Test>, game: &Game) -> bool {
    let changes = |content: Content| {
        test.is_none_or(|test| test.accepts(content)) && effect.apply(content) != content
    };
    if effect.object == ObjectChange::Keep && effect.movement == MovementChange::Keep {
        return false;
    }
    // A layer may have thousands of kinds, so only those that the test lists are tried.
    if let Some(Test { kinds: Kinds::AnyOf(kinds), .. }) = test {
        let contents_of = |&kind: &Kind| Movement::ALL.map(|movement| Content::new(kind, movement));
        return kinds.iter().flat_map(contents_of).any(changes);
    }
    Content::all(game.kinds_in(effect.layer)).any(changes)
}
