//! Chooses how the moves of a rule say who moved. That part of a move is its *subject*.
//!
//! A move says as little as will do, on every board that can follow the start:
//!
//! | If | The subject is | Example |
//! | --- | --- | --- |
//! | Only one piece can ever make the move | left out | `walk left` |
//! | Each piece that can has a symbol of its own | that symbol, its *label* | `slide A down` |
//! | Otherwise | the mover's square | `jump 3,1 right` |

use crate::syntax::{
    ANY, Board, EMPTY, Edge, Motion, Repeat, Rewrite, Rule, RuleSet, count_likely_placements,
};

/// How a spoken move says who moved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    /// Only one could.
    Unsaid,
    Label,
    /// The mover's square, or one for each place of a rule that has several.
    Squares,
}

/// The least that tells this rule's mover from all others, on every board that can follow `start`.
pub(super) fn subject(rule: &Rule, start: &Board) -> Subject {
    match &rule.motion {
        Motion::Still => Subject::Unsaid,
        Motion::Piece { letter, .. } => piece_subject(*letter, start),
        Motion::Pattern(rewrite, _) => pattern_subject(rule, rewrite, start),
    }
}

/// For a move of rigid pieces, each of which has a symbol of its own.
fn piece_subject(letter: char, start: &Board) -> Subject {
    if !start.rules.classes.contains_key(&letter) {
        return Subject::Unsaid;
    }
    let mut present =
        start.pieces.cells.iter().filter(|&&symbol| start.rules.allows(letter, symbol));
    let first = present.next();
    let has_one_piece = present.all(|symbol| Some(symbol) == first);
    if has_one_piece && greatest_counts(letter, start).is_some() {
        Subject::Unsaid
    } else {
        Subject::Label
    }
}

fn pattern_subject(rule: &Rule, rewrite: &Rewrite, start: &Board) -> Subject {
    if rewrite.has_several_places() {
        return Subject::Squares;
    }
    let mover = rewrite.change(rule.mover(start.rules.edge)).before;
    if is_unique(mover, start) || is_pinned_by_edge(rule, rewrite, start) {
        return Subject::Unsaid;
    }
    if greatest_counts(mover, start).is_some_and(|counts| counts.iter().all(|&count| count <= 1)) {
        return Subject::Label;
    }
    // Any unique piece in the pattern pins it down, once the direction is known.
    let is_pinned =
        rewrite.changes().any(|change| change.before != EMPTY && is_unique(change.before, start));
    if is_pinned && rule.repeat != Repeat::Path { Subject::Unsaid } else { Subject::Squares }
}

/// Whether a pattern that hangs over the edge can lie in only one spot in each direction.
fn is_pinned_by_edge(rule: &Rule, rewrite: &Rewrite, start: &Board) -> bool {
    if !matches!(start.rules.edge, Edge::Filled { .. }) || rule.repeat == Repeat::Path {
        return false;
    }
    let written = start.rules.written_symbols();
    let count = |turn| count_likely_placements(&rewrite.parts[0], turn, start, &written);
    rule.turns.iter().all(|&turn| count(turn) <= 1)
}

/// Whether at most one cell can ever match the letter.
fn is_unique(letter: char, start: &Board) -> bool {
    greatest_counts(letter, start).is_some_and(|counts| counts.iter().sum::<usize>() <= 1)
}

/// How often each symbol of a letter can ever stand on the board. `None` if rules can add to
/// them, or if one lies all round the board.
fn greatest_counts(letter: char, start: &Board) -> Option<Vec<usize>> {
    let rules = &start.rules;
    let symbols = rules.classes.get(&letter).map_or(std::slice::from_ref(&letter), Vec::as_slice);
    let is_edge = rules.edge.piece().is_some_and(|piece| symbols.contains(&piece));
    let can_multiply = || rules.rewrites().any(|rewrite| can_add(rewrite, symbols, rules));
    if letter == ANY || is_edge || can_multiply() {
        return None;
    }
    Some(symbols.iter().map(|&symbol| start.pieces.count(symbol)).collect())
}

/// Whether the rewrite can add one of these symbols: it writes a letter that may stand for one more
/// often than it matches that letter.
fn can_add(rewrite: &Rewrite, symbols: &[char], rules: &RuleSet) -> bool {
    let mut letters = rewrite.parts.iter().flat_map(|part| &part.to.cells);
    letters.any(|&written| {
        written != ANY
            && symbols.iter().any(|&symbol| rules.may_write(written, symbol))
            && rewrite.count_after(written) > rewrite.count_before(written)
    })
}
