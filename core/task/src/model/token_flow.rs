//! An operator seen as moving *tokens*, which are the values in its variables.
//!
//! A token moves if an effect writes it to another variable. So `@ $ O` to `_ @ _` moves the `@`,
//! destroys the `$` and the `O`, and makes two `_`.

use smallvec::SmallVec;

use super::operator::{Effect, Operator};
use super::values::Var;

/// A token that leaves its variable.
pub(crate) struct Departure {
    pub from: Var,
    /// `None` if the token is destroyed.
    pub to: Option<Var>,
}

/// What becomes of the tokens in the variables that an operator changes.
pub(crate) struct TokenFlow<'a> {
    /// One for each of those variables, in ascending order.
    pub departures: SmallVec<[Departure; 4]>,
    /// The effects that make a new token.
    pub creations: SmallVec<[&'a Effect; 4]>,
}

impl<'a> TokenFlow<'a> {
    /// Pairs each token with the first effect that writes it and has no token yet.
    pub fn of(operator: &'a Operator) -> Self {
        let mut unpaired: SmallVec<[&Effect; 4]> = operator.effects().iter().collect();
        let mut departures = SmallVec::new();
        for &Effect { var: from, .. } in operator.effects() {
            let token = operator.before(from);
            let writer = unpaired.iter().position(|effect| effect.source == token);
            let to = writer.map(|index| unpaired.remove(index).var);
            departures.push(Departure { from, to });
        }
        Self { departures, creations: unpaired }
    }

    /// Where the token in `var` is afterwards. `None` if it is destroyed.
    pub fn destination_of(&self, var: Var) -> Option<Var> {
        match self.departures.iter().find(|departure| departure.from == var) {
            Some(departure) => departure.to,
            None => Some(var),
        }
    }
}
