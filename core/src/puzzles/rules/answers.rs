//! The moves of a rule file as people write them.

use mice_rules::notation::{Naming, Written, leading_format_1_move, why_format_1_move_fails};
use mice_rules::syntax::{Board, DIRECTIONS, LabelStyle, Picture};
use mice_search::model::{Result, State};
use mice_search::text::{counted, is_mostly, is_near};

use super::family::Rules;
use crate::puzzles::notation::Notation;
use crate::puzzles::written_move::WrittenMove;

fn separates(letter: char) -> bool {
    letter.is_whitespace() || ",;.[])'\"|".contains(letter)
}

impl Rules {
    /// The name of the move at the front of `text`, and what follows it.
    fn leading_move<'t>(&self, text: &'t str, naming: &Naming) -> Option<(String, &'t str)> {
        let rules = &self.start().rules;
        if rules.label_style == LabelStyle::Corner {
            return leading_format_1_move(text, rules);
        }
        let (_, rest) = Written::leading(text, rules, naming)?;
        let name = text[..text.len() - rest.len()].trim_matches([' ', ',', ';']);
        Some((name.to_owned(), rest))
    }

    fn is_symbol(&self, letter: char) -> bool {
        letter == '/'
            || self.start().rules.floor.iter().any(|pair| pair.symbol == letter)
            || self.definition().alphabet().contains(&letter)
    }
}

impl Notation for Rules {
    fn read_moves(&self, text: &str) -> Option<Vec<WrittenMove>> {
        let naming = Naming::new(&self.definition().start);
        let mut rest = text.trim();
        let mut moves = Vec::new();
        while !rest.trim_start_matches(separates).is_empty() {
            // A rule's name may itself begin with a separator.
            let (name, after) = self
                .leading_move(rest, &naming)
                .or_else(|| self.leading_move(rest.trim_start_matches(separates), &naming))?;
            moves.push(WrittenMove::Named(name));
            rest = after;
        }
        if moves.is_empty() { None } else { Some(moves) }
    }

    fn outcome(&self, state: &State, name: &str) -> Option<Result<State, String>> {
        if self.start().rules.label_style == LabelStyle::Corner {
            return why_format_1_move_fails(name, state.downcast_ref()?).map(Err);
        }
        let (written, _) =
            Written::leading(name, &self.start().rules, &Naming::new(&self.definition().start))?;
        self.outcome_of(&written, state)
    }

    fn resembles_board(&self, text: &str) -> bool {
        let has_own_symbols = is_mostly(text, |letter| self.is_symbol(letter));
        let Ok(Board { pieces, .. }) = Board::read(text, &self.start().rules) else { return false };
        pieces.is_shaped_as(&self.start().pieces) && (pieces.height() > 1 || has_own_symbols)
    }

    fn why_misshapen(&self, text: &str) -> Option<String> {
        if !text.chars().all(|letter| letter.is_whitespace() || self.is_symbol(letter)) {
            return None;
        }
        let found = Board::read(text, &self.start().rules).ok()?.pieces;
        let wanted = &self.start().pieces;
        if found.is_shaped_as(wanted) {
            return None;
        }
        if found.height() == 1 && wanted.height() == 1 {
            let cells = counted(found.width as u64, "cell");
            return Some(format!("it has {cells}, not {}", wanted.width));
        }
        let size = |picture: &Picture| format!("{} by {}", picture.height(), picture.width);
        Some(format!("it is {}, not {}", size(&found), size(wanted)))
    }

    fn is_notation(&self, word: &str) -> bool {
        let names = self.start().rules.moves.iter().flat_map(|rule| rule.name.split_whitespace());
        word.parse::<u32>().is_ok()
            || is_mostly(word, |letter| self.is_symbol(letter))
            || names.chain(DIRECTIONS).any(|known| is_near(word, known))
    }
}
