//! The states and moves of actors and agents as text, such as `A_1 a_1 boat/A_2 a_2` and `A_1+a_1`.

use mice_search::model::{Move, ParseError};
use mice_search::text::offset_in;
use mice_task::Value;

use super::model::River;
use super::people::{Person, crossing_name};
use crate::puzzles::crossing::{
    Banks, CrossingRules, LEFT, RIGHT, is_one_crossing, read_crossings,
};
use crate::puzzles::ground::{Syntax, named_move};
use crate::puzzles::written_move::WrittenMove;

/// Names that each stand alone are one crossing. Otherwise each word is one.
fn read_group(words: &[&str]) -> Option<Vec<String>> {
    let parties: Vec<_> = words.iter().map(|word| Person::read_all(word)).collect::<Option<_>>()?;
    if parties.iter().all(|party| party.len() == 1) {
        return Some(vec![crossing_name(parties.concat())]);
    }
    Some(parties.into_iter().map(crossing_name).collect())
}

impl Syntax for River {
    fn write(&self, state: &[Value]) -> String {
        let names = |bank| self.on_bank(state, bank).iter().map(Person::to_string).collect();
        Banks { people: [LEFT, RIGHT].map(names), boat: state[self.boat_var()] }.write()
    }

    fn read(&self, text: &str) -> Result<Vec<Value>, ParseError> {
        let Banks { people, boat } = Banks::read(text)?;
        let mut bank_of = vec![None; self.people()];
        for (words, bank) in people.into_iter().zip([LEFT, RIGHT]) {
            for word in words {
                let error = |why| ParseError::new(offset_in(text, word), why);
                let unknown = || error(self.nobody_named(word));
                for person in Person::read_all(word).ok_or_else(unknown)? {
                    let place = bank_of.get_mut(person.0).ok_or_else(unknown)?;
                    if place.is_some() {
                        return Err(error(format!("{person} is named twice")));
                    }
                    *place = Some(bank);
                }
            }
        }
        if let Some(missing) = bank_of.iter().position(Option::is_none) {
            return Err(ParseError::new(0, format!("{} is on neither bank", Person(missing))));
        }
        Ok(bank_of.into_iter().flatten().chain([boat]).collect())
    }

    fn resembles_state(&self, text: &str) -> bool {
        let Ok(banks) = Banks::read(text) else { return false };
        banks.people.iter().flatten().all(|word| Person::read_all(word).is_some())
    }

    fn move_between(&self, before: &[Value], after: &[Value]) -> Option<Move> {
        let crossed = (0..self.people()).filter(|&person| before[person] != after[person]);
        let passengers: Vec<_> = crossed.map(Person).collect();
        if passengers.is_empty() { None } else { Some(named_move(crossing_name(passengers))) }
    }

    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        read_crossings(text, read_group)
    }

    fn is_one_move(&self, list: &str) -> bool {
        is_one_crossing(list, self)
    }

    fn is_notation(&self, word: &str) -> bool {
        word.contains(|letter: char| letter.is_ascii_digit()) && word.contains(char::is_alphabetic)
    }
}
