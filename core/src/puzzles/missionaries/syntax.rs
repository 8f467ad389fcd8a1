//! The states and moves of missionaries and cannibals as text, such as `MMC boat/MCC` and `MC`.

use mice_search::model::{Move, ParseError};
use mice_search::text::{is_spelt_in, offset_in, quoted};
use mice_task::Value;

use super::model::{BOAT_BANK, CANNIBALS, MISSIONARIES, Missionaries};
use super::party::Party;
use super::triple::read_triple;
use crate::puzzles::crossing::{Banks, LEFT, RIGHT, is_one_crossing, read_crossings};
use crate::puzzles::ground::{Syntax, named_move};
use crate::puzzles::written_move::WrittenMove;

impl Syntax for Missionaries {
    fn write(&self, state: &[Value]) -> String {
        let people = [LEFT, RIGHT].map(|bank| vec![self.on_bank(state, bank).to_string()]);
        Banks { people, boat: state[BOAT_BANK] }.write()
    }

    fn read(&self, text: &str) -> Result<Vec<Value>, ParseError> {
        if let Some(state) = read_triple(text) {
            return self.checked_triple(state);
        }
        let Banks { people, boat } = Banks::read(text)?;
        let mut parties = [Party::default(); 2];
        for (words, party) in people.into_iter().zip(&mut parties) {
            for word in words {
                let Some(more) = Party::read(word) else {
                    let why = format!("expected the letters M and C, not {}", quoted(word));
                    return Err(ParseError::new(offset_in(text, word), why));
                };
                *party = *party + more;
            }
        }
        let [left, right] = parties;
        let Party { missionaries, cannibals } = left + right;
        if missionaries != self.each || cannibals != self.each {
            let why =
                format!("this has {missionaries} M and {cannibals} C, not {} of each", self.each);
            return Err(ParseError::new(0, why));
        }
        Ok(vec![left.missionaries as Value, left.cannibals as Value, boat])
    }

    fn resembles_state(&self, text: &str) -> bool {
        let Ok(banks) = Banks::read(text) else { return read_triple(text).is_some() };
        banks.people.iter().flatten().all(|word| Party::read(word).is_some())
    }

    fn move_between(&self, before: &[Value], after: &[Value]) -> Option<Move> {
        let crossed = |var: usize| usize::from(before[var].abs_diff(after[var]));
        let party = Party { missionaries: crossed(MISSIONARIES), cannibals: crossed(CANNIBALS) };
        Some(named_move(party.name()))
    }

    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        read_crossings(text, |words| {
            Some(Party::read_crossings(words)?.into_iter().map(Party::name).collect())
        })
    }

    fn is_one_move(&self, list: &str) -> bool {
        is_one_crossing(list, self)
    }

    fn is_notation(&self, word: &str) -> bool {
        is_spelt_in(word, "MC")
    }
}
