//! Which symbols of a start are pieces, and which of those are of one kind.
//!
//! A piece is one of three things:
//!
//! - a rigid piece, which the rule file declares, such as a car in Rush Hour
//! - a *compound*: several symbols that patterns only ever shift together, such as `[]`
//! - any other single symbol that a rule can move

use mice_rules::syntax::{
    ANY, Change, Definition, EMPTY, Motion, Part, Picture, Rewrite, Rule, RuleSet,
};
use mice_rules::{RigidPiece, alike_pieces, rigid_pieces};

use super::shape::{Line, Shape};

/// Pieces that can change places without making another position.
pub(super) struct Kind {
    /// One for each label, where the pieces have labels of their own.
    pub shapes: Vec<Shape>,
    pub count: usize,
    /// The line that it keeps to, if any.
    pub line: Option<Line>,
}

impl Kind {
    fn new(shape: Shape, count: usize) -> Self {
        Self { shapes: vec![shape], count, line: None }
    }

    fn has_symbol(&self, symbol: char) -> bool {
        self.shapes.iter().any(|shape| shape.count(symbol) > 0)
    }
}

/// The kinds of piece at the start. An empty cell is none.
pub(super) fn kinds(definition: &Definition) -> Vec<Kind> {
    let start = &definition.start.pieces;
    let mut kinds = rigid_kinds(definition);
    for symbol in definition.alphabet() {
        let is_piece = symbol != EMPTY && start.count(symbol) > 0 && is_movable(symbol, definition);
        if is_piece && !kinds.iter().any(|kind| kind.has_symbol(symbol)) {
            let shape = compound(symbol, definition).unwrap_or_else(|| Shape::single(symbol));
            let count = start.count(symbol) / shape.count(symbol);
            kinds.push(Kind::new(shape, count));
        }
    }
    kinds
}

/// Whether a rule can take this symbol from a cell, or put it there. The others are the board.
pub(super) fn is_movable(symbol: char, definition: &Definition) -> bool {
    let rules = definition.rules();
    let takes_or_puts = |change: Change| {
        let is_taken = change.before != ANY && rules.allows(change.before, symbol);
        change.is_real() && (is_taken || rules.may_write(change.after, symbol))
    };
    rules.is_rigid(symbol)
        || rules.rewrites().flat_map(Rewrite::changes).any(takes_or_puts)
        || (symbol == EMPTY && rules.moves.iter().any(Rule::moves_a_piece))
}

/// Rigid pieces that differ only in their labels make one kind. Each other is a kind of its own.
fn rigid_kinds(definition: &Definition) -> Vec<Kind> {
    let start = &definition.start.pieces;
    let pieces = rigid_pieces(&definition.start);
    let alike = alike_pieces(definition, &pieces);
    let mut kinds = Vec::<Kind>::new();
    for piece in &pieces {
        let shape = Shape::of(start, &piece.cells);
        if let Some(set) = alike.iter().find(|set| set.contains(&piece.letter))
            && let Some(kind) = kinds.iter_mut().find(|kind| kind.has_symbol(set[0]))
        {
            kind.shapes.push(shape);
            kind.count += 1;
            continue;
        }

        let mut line = None;
        if must_keep_to_line(piece, definition) {
            line = shape.line(piece.cells[0], start);
        }
        kinds.push(Kind { line, ..Kind::new(shape, 1) });
    }
    kinds
}

/// Whether every move slides a rigid piece along itself, as in Rush Hour.
pub(super) fn only_slide_along(rules: &RuleSet) -> bool {
    rules.rewrites().next().is_none()
        && rules.moves.iter().all(|rule| matches!(rule.motion, Motion::Piece { along: true, .. }))
}

/// Where pieces only slide along themselves, one that the goal names could never get to its place
/// from another line.
fn must_keep_to_line(piece: &RigidPiece, definition: &Definition) -> bool {
    definition.goals_mention(piece.letter) && only_slide_along(definition.rules())
}

/// The piece of several cells that this symbol is part of. So `[` is part of `[]`, if patterns only
/// ever shift that as a whole.
fn compound(symbol: char, definition: &Definition) -> Option<Shape> {
    let rules = definition.rules();
    let start = &definition.start.pieces;
    // The first pattern suggests a shape. All other patterns, and the start, must agree with it.
    let whole = shapes_in_patterns(symbol, rules).into_iter().next()?;
    if whole.len() < 2 || !rules.is_plain() {
        return None;
    }

    let copies = (0..start.cells.len()).filter(|&cell| whole.stands_at(cell, start)).count();
    let is_only_in_whole = |part: char| {
        let repeats = whole.count(part);
        // Two pieces of one repeated symbol could be matched across their border.
        (repeats == 1 || copies == 1)
            && start.count(part) == repeats * copies
            && shapes_in_patterns(part, rules).iter().all(|shape| *shape == whole)
    };
    let is_compound = copies > 0 && whole.symbols().all(is_only_in_whole);
    is_compound.then_some(whole)
}

/// The shapes in `from` and `to` of every move that can match this symbol, in each direction.
fn shapes_in_patterns(symbol: char, rules: &RuleSet) -> Vec<Shape> {
    let matches_symbol = |&letter: &char| letter != ANY && rules.allows(letter, symbol);
    let mut shapes = Vec::new();
    for rule in &rules.moves {
        let Some(rewrite) = rule.rewrite() else { continue };
        for Part { from, to, .. } in &rewrite.parts {
            if from.cells.iter().chain(&to.cells).any(matches_symbol) {
                let turned = |&turns: &usize| [from.turned(turns), to.turned(turns)];
                let patterns = rule.turns.iter().flat_map(turned);
                shapes.extend(patterns.map(|pattern| filled_shape(&pattern)));
            }
        }
    }
    shapes
}

/// The cells of a pattern that are neither empty nor `?`.
fn filled_shape(pattern: &Picture) -> Shape {
    let is_filled = |&cell: &usize| ![ANY, EMPTY].contains(&pattern.cells[cell]);
    let cells: Vec<_> = (0..pattern.cells.len()).filter(is_filled).collect();
    Shape::of(pattern, &cells)
}
