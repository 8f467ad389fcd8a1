//! Computes what each slot can ever hold. A *slot* is one layer of one cell, and its *content* is a
//! kind of object with a movement.
//!
//! This is an abstract interpretation that forgets the order of events, and which contents go
//! together. It begins with the board, and adds whatever a key, a rule or a movement could make of
//! the contents found so far, until nothing is new. So every real content is among those found.
//!
//! Take `[ > Player | Crate ] -> [ > Player | > Crate ]`. A key adds a moving player wherever a
//! player can be. The rule then adds a moving crate wherever a crate can lie ahead of one. That
//! movement adds a crate in the next slot, if that can ever be empty, and an empty slot behind. A
//! wall's slot gets nothing new, so it is known never to change.

use super::Reach;
use crate::analysis::CellSet;
use crate::model::{Content, Game, Movement, NOTHING};

/// After about this many operations on words, a content that is still spreading is taken to be
/// possible everywhere. That *widening* bounds the time for a huge level.
const WORK_BEFORE_WIDENING: usize = 20_000_000;
/// After this many, everything is taken to be possible.
const MAX_WORK: usize = 2 * WORK_BEFORE_WIDENING;

/// The contents that have been found so far.
struct Fixpoint<'a> {
    game: &'a Game,
    reach: Reach,
    everywhere: CellSet,
    /// Whether the round in hand has found anything new.
    has_grown: bool,
    /// About how many operations on words have been made so far.
    work: usize,
}

/// Adds to the contents of a level's start all that play can make of them.
pub(super) fn close(start: Reach, game: &Game) -> Reach {
    let everywhere = CellSet::all(start.grid);
    let mut fixpoint = Fixpoint { game, reach: start, everywhere, has_grown: false, work: 0 };
    loop {
        let mut has_grown = fixpoint.round_of_rules();
        // Walking is cheap to follow, and takes the most rounds.
        while fixpoint.round_of_movements() {
            has_grown = true;
        }
        if !has_grown {
            return fixpoint.reach;
        }
        if fixpoint.work > MAX_WORK {
            fixpoint.allow_everything();
            return fixpoint.reach;
        }
    }
}

impl Fixpoint<'_> {
    /// Applies each rule once, and says whether that found anything new.
    fn round_of_rules(&mut self) -> bool {
        self.has_grown = false;
        let mut tests = 0;
        for rule in self.game.rules.iter() {
            for change in self.reach.changes(rule).unwrap_or_default() {
                self.add(change.layer, change.after, &change.cells);
            }
            tests += 1 + rule.tests().count();
        }
        self.work += tests * self.everywhere.words().len();
        self.has_grown
    }

    /// Presses each key and moves each moving object once, and says whether that found anything
    /// new.
    fn round_of_movements(&mut self) -> bool {
        self.has_grown = false;
        self.press_keys();
        for layer in 0..self.reach.layers.len() {
            for index in 0..self.reach.contents(layer).len() {
                let content = self.reach.contents(layer)[index];
                if content.is_moving() {
                    self.move_object(layer, content);
                }
            }
        }
        self.has_grown
    }

    /// Wherever a player can stand still, it can have the movement of any key.
    fn press_keys(&mut self) {
        let game = self.game;
        for test in &game.player.tests {
            for content in self.reach.contents(test.layer).to_vec() {
                if content.is_moving() || !test.accepts(content) {
                    continue;
                }
                let cells = self.reach.cells_with(test.layer, content).clone();
                for key in game.keys() {
                    self.add(test.layer, Content::new(content.kind(), key.movement()), &cells);
                }
            }
        }
    }

    /// A moving object either stays or goes into an empty slot, whose movement it then has.
    fn move_object(&mut self, layer: usize, mover: Content) {
        let sources = self.reach.cells_with(layer, mover).clone();
        self.add(layer, Content::still(mover.kind()), &sources);
        let direction = mover.movement();
        if direction == Movement::Action {
            return;
        }

        let step = self.reach.grid.step(direction);
        let targets = sources.intersection(self.reach.with_room(1, direction)).shifted(step);
        for movement in Movement::ALL {
            let vacant = self.reach.cells_with(layer, Content::new(NOTHING, movement));
            if targets.meets(vacant) {
                let entered = targets.clone().intersection(vacant);
                self.add(layer, Content::new(mover.kind(), movement), &entered);
                self.add(layer, Content::EMPTY, &entered.shifted(-step));
            }
        }
    }

    fn allow_everything(&mut self) {
        let everywhere = self.everywhere.clone();
        for layer in 0..self.reach.layers.len() {
            for content in Content::all(self.game.kinds_in(layer)) {
                self.add(layer, content, &everywhere);
            }
        }
    }

    /// Notes that these cells can hold a content.
    fn add(&mut self, layer: usize, content: Content, cells: &CellSet) {
        self.work += cells.words().len();
        let layer = &mut self.reach.layers[layer];
        let known = &mut layer.cells[content.index()];
        let is_new_content = known.is_empty();
        if !known.add(cells) {
            return;
        }
        if self.work > WORK_BEFORE_WIDENING {
            known.add(&self.everywhere);
        }
        layer.cells_of_kind[usize::from(content.kind())].add(known);
        if is_new_content {
            layer.contents.push(content);
        }
        self.has_grown = true;
    }
}
