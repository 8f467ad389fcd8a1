//! A turn or mirror of the board, and what it makes of a puzzle's floor, rules and goals.
//!
//! A transform is a symmetry of a puzzle if it changes none of those three. Rules and goals are
//! compared by their *signatures*: texts that are never shown, and that are equal only if the
//! meanings are. What has no order, such as the directions of a rule, goes through a sorted set.

use std::collections::BTreeSet;

use mice_rules::syntax::{
    Board, Definition, EMPTY, Forced, Goal, Motion, Part, Picture, Rewrite, Rule, Side,
};

use super::kinds::is_movable;

/// A turn, then perhaps a mirror, then perhaps a swap of two symbols. The default is the identity.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Transform {
    /// Quarter turns clockwise.
    turns: usize,
    /// Whether left and right change places.
    mirrors: bool,
    /// Two symbols that change places.
    swap: Option<[char; 2]>,
}

impl Transform {
    /// The eight turns and mirrors of a square, each with this swap.
    pub fn all_with(swap: Option<[char; 2]>) -> impl Iterator<Item = Self> {
        let each_turn = move |mirrors| (0..4).map(move |turns| Self { turns, mirrors, swap });
        each_turn(false).chain(each_turn(true))
    }

    fn symbol(self, symbol: char) -> char {
        match self.swap {
            Some([one, other]) if symbol == one => other,
            Some([one, other]) if symbol == other => one,
            _ => symbol,
        }
    }

    pub fn picture(self, picture: &Picture) -> Picture {
        let mut image = if self.turns == 0 { picture.clone() } else { picture.turned(self.turns) };
        if self.mirrors {
            image.cells.chunks_mut(image.width).for_each(<[char]>::reverse);
        }
        for cell in &mut image.cells {
            *cell = self.symbol(*cell);
        }
        image
    }

    /// The transform that first makes so many quarter turns, and then does what this one does.
    fn after_turns(self, turns: usize) -> Self {
        Self { turns: (self.turns + turns) % 4, ..self }
    }

    /// The image of what never moves: fixed symbols, marks and thin walls.
    pub fn floor(self, definition: &Definition) -> [Picture; 3] {
        let start = &definition.start;
        let mut bare = start.pieces.clone();
        for symbol in definition.alphabet().into_iter().filter(|&one| is_movable(one, definition)) {
            bare.replace(symbol, EMPTY);
        }
        let marks = Picture { width: bare.width, cells: start.marks.to_vec() };
        [bare, marks, thin_walls(start)].map(|picture| self.picture(&picture))
    }

    /// The signatures of all transformed rules, forbidden patterns and goals. A move has one for
    /// each of its directions, so a turn that only permutes those gives the same set.
    pub fn signatures(self, definition: &Definition) -> BTreeSet<String> {
        let rules = definition.rules();
        let mut signatures =
            BTreeSet::from([format!("after {}", self.forced_signature(&rules.after))]);
        for rule in &rules.moves {
            signatures.extend(
                rule.turns.iter().map(|&turns| self.after_turns(turns).rule_signature(rule)),
            );
        }
        let never = rules.never.iter().map(|forbidden| self.picture(&forbidden.picture));
        signatures.extend(never.map(|picture| format!("never {picture}")));
        signatures.extend(definition.goals.iter().map(|(goal, _)| self.goal_signature(goal)));
        signatures
    }

    fn rule_signature(self, rule: &Rule) -> String {
        let motion = match &rule.motion {
            Motion::Pattern(rewrite, later_marks) => {
                format!(
                    "{} {:?}",
                    self.rewrite_signature(rewrite),
                    self.pictures_signature(later_marks)
                )
            }
            Motion::Piece { letter, along } => {
                let step = Picture { width: 2, cells: vec![*letter, EMPTY] };
                format!("{} {along}", self.picture(&step))
            }
            Motion::Still => String::new(),
        };
        format!("{motion} {} {:?} {}", rule.cost, rule.repeat, self.forced_signature(&rule.after))
    }

    fn forced_signature(self, list: &[Forced]) -> String {
        let mut signatures: Vec<BTreeSet<String>> = Vec::new();
        for Forced { rewrite, turns, .. } in list {
            let in_direction = |&turns: &usize| self.after_turns(turns).rewrite_signature(rewrite);
            signatures.push(turns.iter().map(in_direction).collect());
        }
        format!("{signatures:?}")
    }

    fn rewrite_signature(self, rewrite: &Rewrite) -> String {
        let part = |Part { from, to, on, unless }: &Part| {
            let [from, to] = [from, to].map(|picture| self.picture(picture));
            format!(
                "{from} {to} {:?} {:?};",
                self.pictures_signature(on),
                self.pictures_signature(unless)
            )
        };
        rewrite.parts.iter().map(part).collect()
    }

    fn goal_signature(self, goal: &Goal) -> String {
        let counts = goal.counts.iter().map(|&(letter, count)| (self.symbol(letter), count));
        let cover = goal.cover.iter().map(|&(mark, on)| (self.symbol(mark), self.symbol(on)));
        let patterns =
            [&goal.anywhere, &goal.nowhere, &goal.rows].map(|list| self.pictures_signature(list));
        format!(
            "goal {:?} {:?} {:?} {patterns:?}",
            self.pictures_signature(&goal.picture),
            BTreeSet::from_iter(counts),
            BTreeSet::from_iter(cover)
        )
    }

    fn pictures_signature<'a>(
        self,
        pictures: impl IntoIterator<Item = &'a Picture>,
    ) -> BTreeSet<String> {
        pictures.into_iter().map(|picture| self.picture(picture).to_string()).collect()
    }
}

/// The thin walls, drawn on a grid that has a row and a column between any two of the board's.
fn thin_walls(board: &Board) -> Picture {
    let Some(walls) = &board.rules.walls else { return Picture { width: 1, cells: vec![EMPTY] } };
    let width = 2 * board.pieces.width + 1;
    let mut cells = vec![EMPTY; width * (2 * board.pieces.height() + 1)];
    for cell in 0..board.marks.len() {
        let (row, column) = board.pieces.position(cell);
        let centre = (2 * row + 1) * width + 2 * column + 1;
        for (side, offset) in [(Side::Right, 1), (Side::Below, width)] {
            if walls.has(cell, side) {
                cells[centre + offset] = '/';
            }
        }
    }
    Picture { width, cells }
}
