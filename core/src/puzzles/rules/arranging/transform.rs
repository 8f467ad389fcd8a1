//! A turn or mirror of the board, and what it makes of a puzzle's floor, rules and goals.

use std::collections::BTreeSet;

use mice_rules::syntax::{
    Board, Definition, EMPTY, Forced, Goal, Motion, Part, Picture, Rewrite, Rule, Side,
};

use super::kinds::is_movable;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Transform {
    pub mirrors: bool,
    pub turns: usize,
    /// Two symbols that change places.
    pub swap: Option<[char; 2]>,
}

impl Transform {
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

    /// The same for what is first turned by so many quarters.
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

    /// The image of the rules and the goals, as texts that are equal where their meaning is.
    pub fn rules(self, definition: &Definition) -> BTreeSet<String> {
        let rules = definition.rules();
        let mut texts = BTreeSet::from([format!("after {}", self.forced(&rules.after))]);
        for rule in &rules.moves {
            texts.extend(rule.turns.iter().map(|&turns| self.after_turns(turns).rule(rule)));
        }
        let never = rules.never.iter().map(|forbidden| self.picture(&forbidden.picture));
        texts.extend(never.map(|picture| format!("never {picture}")));
        texts.extend(definition.goals.iter().map(|(goal, _)| self.goal(goal)));
        texts
    }

    fn rule(self, rule: &Rule) -> String {
        let motion = match &rule.motion {
            Motion::Pattern(rewrite, later_marks) => {
                format!("{} {:?}", self.rewrite(rewrite), self.pictures(later_marks))
            }
            Motion::Piece { letter, along } => {
                let step = Picture { width: 2, cells: vec![*letter, EMPTY] };
                format!("{} {along}", self.picture(&step))
            }
            Motion::Still => String::new(),
        };
        format!("{motion} {} {:?} {}", rule.cost, rule.repeat, self.forced(&rule.after))
    }

    fn forced(self, list: &[Forced]) -> String {
        let images = list.iter().map(|Forced { rewrite, turns, .. }| {
            BTreeSet::from_iter(turns.iter().map(|&turns| self.after_turns(turns).rewrite(rewrite)))
        });
        format!("{:?}", Vec::from_iter(images))
    }

    fn rewrite(self, rewrite: &Rewrite) -> String {
        let part = |Part { from, to, on, unless }: &Part| {
            let [from, to] = [from, to].map(|picture| self.picture(picture));
            format!("{from} {to} {:?} {:?};", self.pictures(on), self.pictures(unless))
        };
        rewrite.parts.iter().map(part).collect()
    }

    fn goal(self, goal: &Goal) -> String {
        let counts = goal.counts.iter().map(|&(letter, count)| (self.symbol(letter), count));
        let cover = goal.cover.iter().map(|&(mark, on)| (self.symbol(mark), self.symbol(on)));
        let loose = [&goal.anywhere, &goal.nowhere, &goal.rows].map(|list| self.pictures(list));
        format!(
            "goal {:?} {:?} {:?} {loose:?}",
            self.pictures(&goal.picture),
            BTreeSet::from_iter(counts),
            BTreeSet::from_iter(cover)
        )
    }

    fn pictures<'a>(self, pictures: impl IntoIterator<Item = &'a Picture>) -> BTreeSet<String> {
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
