//! Finds the pieces that a rule file spells in several symbols, as Klotski's `[]` is.
//!
//! It decides only what is drawn as one piece, and never what can move.

use mice_rules::syntax::{ANY, EMPTY, Part, Picture, RuleSet, WALL};

fn is_piece(letter: char) -> bool {
    ![ANY, EMPTY, WALL].contains(&letter)
}

/// The pieces of a picture, if they fill a rectangle.
fn rectangle_in(picture: &Picture) -> Option<Picture> {
    let filled = || (0..picture.cells.len()).filter(|&cell| is_piece(picture.cells[cell]));
    let (top, left) = picture.position(filled().next()?);
    let (bottom, right) = picture.position(filled().next_back()?);
    let width = (right + 1).checked_sub(left)?;
    let is_within = |cell| (left..=right).contains(&picture.position(cell).1);
    if !filled().all(is_within) || filled().count() != width * (bottom + 1 - top) {
        return None;
    }
    Some(Picture { width, cells: filled().map(|cell| picture.cells[cell]).collect() })
}

/// One pair of `from` and `to` in a rule, in one of that rule's directions.
struct TurnedPart<'a> {
    part: &'a Part,
    turn: usize,
}

impl TurnedPart<'_> {
    /// The rectangle that it moves, if it does nothing else.
    fn block(&self) -> Option<Picture> {
        let before = rectangle_in(&self.part.from.turned(self.turn))?;
        let after = rectangle_in(&self.part.to.turned(self.turn))?;
        (before == after).then_some(before)
    }

    /// Whether it names any symbol of the block, by itself or by a class.
    fn touches(&self, block: &Picture, rules: &RuleSet) -> bool {
        let is_of_block = |letter| block.cells.iter().any(|&own| rules.may_write(letter, own));
        let mut letters = self.part.from.cells.iter().chain(&self.part.to.cells);
        letters.any(|&letter| letter != ANY && is_of_block(letter))
    }
}

/// The rectangles of several cells whose symbols no rule touches, except to move one whole.
pub(super) fn blocks(rules: &RuleSet) -> Vec<Picture> {
    if !rules.is_plain() {
        return Vec::new();
    }
    let mut parts = Vec::new();
    for rule in &rules.moves {
        for part in rule.rewrite().iter().flat_map(|rewrite| &rewrite.parts) {
            parts.extend(rule.turns.iter().map(|&turn| TurnedPart { part, turn }));
        }
    }

    let mut tried = Vec::new();
    let mut blocks = Vec::new();
    for block in parts.iter().filter_map(TurnedPart::block) {
        let has_class = block.cells.iter().any(|letter| rules.classes.contains_key(letter));
        if block.cells.len() == 1 || has_class || tried.contains(&block) {
            continue;
        }
        let mut touching = parts.iter().filter(|other| other.touches(&block, rules));
        if touching.all(|other| other.block().as_ref() == Some(&block)) {
            blocks.push(block.clone());
        }
        tried.push(block);
    }
    blocks
}
