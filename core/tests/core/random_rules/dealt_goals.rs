//! Makes up the goals of a rule file.
//!
//! Cells are drawn from a string of letters, so a letter that is listed twice is twice as likely.
//! `a` and `b` are pieces, `A` to `D` rigid pieces, `_` floor and `#` a wall. `x`, `y`, `z`, `e`
//! and `p` are classes, `m` is a mark on the floor, and `?` is anything.

use super::dealer::{Dealer, Kind};
use super::game::{Goal, Grid};

impl Dealer {
    fn goal_with_keys(&mut self, width: usize) -> Goal {
        let mut goal = Goal::default();
        if self.chance_in_format_3(40) {
            goal.anywhere = self.pictures("aabxxz_?#A");
        }
        if self.chance_in_format_3(30) {
            goal.nowhere = self.pictures("aabxxz_?#p");
        }
        if self.chance_in_format_3(25) {
            goal.rows = (0..3).map(|_| self.grid("?????xx_e", (1, width))).collect();
        }
        let has_pictures = goal.anywhere.len() + goal.nowhere.len() + goal.rows.len() > 0;
        if !has_pictures || self.chance(20) {
            goal.cover = Some(self.letter("abpx_A"));
        }
        if self.chance(20) {
            goal.count = Some((self.letter("ax"), self.random.usize(..3)));
        }
        goal
    }

    /// The start with two pairs of cells exchanged, and perhaps some of it left open.
    fn goal_near(&mut self, start: &Grid) -> Goal {
        let mut letters = start.concat();
        let len = letters.len();
        for _ in 0..2 {
            letters.swap(self.random.usize(..len), self.random.usize(..len));
        }
        let open_percent = self.pick(&[0, 0, 60]);
        for letter in &mut letters {
            if self.chance(open_percent) {
                *letter = '?';
            }
        }
        let picture = letters.chunks(start[0].len()).map(<[char]>::to_vec).collect();
        Goal { picture: Some(picture), ..Goal::default() }
    }

    pub fn goals(&mut self, start: &Grid) -> Vec<Goal> {
        if self.kind == Kind::Tokens || self.format == 1 || self.chance(20) {
            return vec![self.goal_near(start)];
        }
        let mut goals = vec![self.goal_with_keys(start[0].len())];
        if self.chance(25) {
            goals.push(self.goal_near(start));
        }
        goals
    }
}
