//! A state as textbooks write it.

use mice_search::model::ParseError;
use mice_task::Value;

use super::model::{BOAT_BANK, CANNIBALS, MISSIONARIES, Missionaries};
use crate::puzzles::crossing::{LEFT, RIGHT};
use crate::puzzles::tokens::{Token, tokens};

/// Reads a state such as `(3, 3, 1)` or `3 1 R`: the missionaries and the cannibals
/// on the left bank, and whether the boat is there.
pub(super) fn read_triple(text: &str) -> Option<Vec<Value>> {
    let tokens: Vec<_> = tokens(text).filter(|&token| token != Token::Close).collect();
    let [Token::Number(missionaries), Token::Number(cannibals), boat] = tokens[..] else {
        return None;
    };
    let boat_bank = if boat == Token::Number(1) || boat.is_among(&["L", "left"]) {
        LEFT
    } else if boat == Token::Number(0) || boat.is_among(&["R", "right"]) {
        RIGHT
    } else {
        return None;
    };
    Some(vec![missionaries.try_into().ok()?, cannibals.try_into().ok()?, boat_bank])
}

impl Missionaries {
    /// Some count the boat's bank from 0, which would leave it with nobody to row it.
    pub fn checked_triple(&self, state: Vec<Value>) -> Result<Vec<Value>, ParseError> {
        if usize::from(state[MISSIONARIES].max(state[CANNIBALS])) > self.each {
            return Err(ParseError::new(0, format!("there are only {} of each", self.each)));
        }
        if self.on_bank(&state, state[BOAT_BANK]).size() == 0 {
            let why = "the boat is where nobody is; write 1 or `L` for the left bank, and 0 or `R` \
                for the right";
            return Err(ParseError::new(0, why));
        }
        Ok(state)
    }
}
