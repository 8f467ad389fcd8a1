//! Makes up the moves and forced rules of a rule file.
//!
//! Cells are drawn from a string of letters, so a letter that is listed twice is twice as likely.
//! `a` and `b` are pieces, `A` to `D` rigid pieces, `_` floor and `#` a wall. `x`, `y`, `z`, `e`
//! and `p` are classes, `m` is a mark on the floor, and `?` is anything.

use super::dealer::{Dealer, Kind, PATTERNS};
use super::game::{Forced, Motion, Part, Rule};
use super::matching::is_class;

impl Dealer {
    /// Some directions, as quarter turns. More than half the time it is all four.
    fn turns(&mut self) -> Vec<usize> {
        let mut turns = vec![0, 1, 2, 3];
        self.random.shuffle(&mut turns);
        turns.truncate(self.random.usize(1..8));
        turns
    }

    /// A rewrite in `count` places. Most only reverse what they match, since the rules of real
    /// games mostly rearrange.
    fn parts(&mut self, count: usize) -> Vec<Part> {
        let has_marks = self.format > 1 && self.chance(20);
        let has_unless = self.chance_in_format_3(25);
        let mut parts = Vec::new();
        for _ in 0..count {
            let shape = self.pick(if count == 1 { &PATTERNS } else { &PATTERNS[..2] });
            let mut from = self.grid("_____bx?pez", shape);
            from[0][0] = self.letter("aabxxpy_");
            let mut part = Part { to: from.clone(), from, on: None, unless: None };
            if has_marks {
                part.on = Some(self.grid("m_#????", shape));
            }
            if has_unless {
                part.unless = Some(self.grid("????xz_aA", shape));
            }
            parts.push(part);
        }

        if self.kind != Kind::Tokens && self.chance(30) {
            self.write_anything(&mut parts);
        } else {
            let mut letters: Vec<_> = parts.iter().flat_map(|part| part.from.concat()).collect();
            for letter in parts.iter_mut().flat_map(|part| part.to.iter_mut().flatten()) {
                *letter = letters.pop().unwrap();
            }
        }
        parts
    }

    /// Fills `to` at random, but with no class that `from` has not matched.
    fn write_anything(&mut self, parts: &mut [Part]) {
        let bound: Vec<_> = parts.iter().flat_map(|part| part.from.concat()).collect();
        let letters = if self.format == 3 { "ab_xz?~~~~" } else { "ab_x?" };
        for written in parts.iter_mut().flat_map(|part| part.to.iter_mut().flatten()) {
            let letter = self.letter(letters);
            *written = if is_class(letter) && !bound.contains(&letter) { '?' } else { letter };
        }
    }

    fn place_count(&mut self) -> usize {
        if self.chance_in_format_3(30) { self.pick(&[2, 2, 2, 2, 3]) } else { 1 }
    }

    /// With a chance of `percent`, one or two forced rules.
    pub fn forced(&mut self, percent: u8) -> Vec<Forced> {
        let mut list = Vec::new();
        if self.kind != Kind::Any || !self.chance(percent) {
            return list;
        }
        for _ in 0..self.random.usize(1..=2) {
            let places = self.place_count();
            let mut forced = Forced { parts: self.parts(places), turns: self.turns() };
            if self.chance(75) {
                forced.turns.truncate(1);
            }
            list.push(forced);
        }
        list
    }

    fn repeat(&mut self) -> Option<&'static str> {
        match self.kind {
            Kind::Any | Kind::Rigid => {
                self.pick(&[None, None, Some("any"), Some("end"), Some("path")])
            }
            Kind::Slides => self.pick(&[None, Some("any"), Some("end"), Some("end")]),
            Kind::Plain | Kind::Tokens => None,
        }
    }

    fn slide(&mut self, rule: Rule) -> Rule {
        let piece = self.letter("xxxxap");
        let part = Part {
            from: vec![vec![piece, '_']],
            to: vec![vec!['_', piece]],
            on: None,
            unless: None,
        };
        let repeat = self.repeat();
        let mut later_marks = None;
        if repeat.is_some() && self.chance(20) {
            later_marks = Some(self.grid("m_??", (1, 2)));
        }
        Rule { motion: Motion::Pattern { parts: vec![part], later_marks }, repeat, cost: 1, ..rule }
    }

    fn make_it_move_a_piece(&mut self, rule: &mut Rule) {
        let along = self.chance(30);
        if along {
            rule.turns = vec![0, 1, 2, 3];
        }
        rule.motion = Motion::Piece { letter: self.letter("ppppAx"), along };
        rule.repeat = self.repeat();
    }

    fn make_it_rewrite(&mut self, rule: &mut Rule) {
        let places = self.place_count();
        let parts = self.parts(places);
        let Part { from, to, .. } = &parts[0];
        // Only a rule that moves its first cell somewhere can be repeated from there.
        let mover = from[0][0];
        if places == 1 && mover != '?' && to.concat().contains(&mover) {
            rule.repeat = self.repeat();
        }
        let mut later_marks = None;
        if rule.repeat.is_some() && self.chance(25) {
            later_marks = Some(self.grid("m_??", (from.len(), from[0].len())));
        }
        rule.motion = Motion::Pattern { parts, later_marks };
    }

    pub fn rule(&mut self) -> Rule {
        let cost = self.pick(&[1, 1, 1, 1, 1, 1, 0, 3]);
        let cost = if self.format == 1 { 1 } else { cost };
        let turns = self.turns();
        let mut rule = Rule { motion: Motion::Still, turns, cost, repeat: None, after: Vec::new() };
        if self.kind == Kind::Any && self.chance(10) {
            rule.after = self.forced(100);
            return rule;
        }

        if self.kind == Kind::Slides && self.chance(90) {
            return self.slide(rule);
        }
        if self.kind == Kind::Rigid || (self.kind == Kind::Any && self.chance(25)) {
            self.make_it_move_a_piece(&mut rule);
        } else {
            self.make_it_rewrite(&mut rule);
        }
        if rule.repeat != Some("path") {
            rule.after = self.forced(20);
        }
        rule
    }
}
