//! Which starts of a rule puzzle are the same level to a player.
//!
//! There are three kinds of symmetry: labels that neither rules nor goals name, rows that no rule
//! or goal tells apart, and the turns and mirrors that keep the board, the rules and the goals. A
//! mirror may swap two symbols that the rules name, such as `>` and `<`. It never renames pieces
//! that only the goal tells apart, so tiles keep their numbers.

use std::collections::BTreeMap;

use mice_rules::syntax::{Board, Definition, EMPTY, Motion, Picture, Rule};
use mice_search::model::State;

use super::transform::Transform;
use crate::puzzles::relabelling::least_spelling;

/// Rules that name more symbols are tried only with mirrors that swap none.
const MAX_SYMBOLS_TO_SWAP: usize = 8;
/// A board with more rows is taken to have them in a fixed order.
const MAX_ROWS_TO_SORT: usize = 32;

/// The symmetries of one puzzle, with one field for each kind.
pub(in crate::puzzles::rules) struct Symmetries {
    /// The identity is among them.
    transforms: Vec<Transform>,
    /// Sets of symbols that may be permuted.
    labels: Vec<Vec<char>>,
    /// Whether the rows may be permuted, as the tubes of a ball sort may.
    are_rows_alike: bool,
}

impl Symmetries {
    pub fn new(definition: &Definition) -> Self {
        Self {
            transforms: symmetric_transforms(definition),
            labels: labels(definition),
            are_rows_alike: are_rows_alike(definition),
        }
    }

    /// The least text among the images of a position, so it is equal for symmetric positions.
    pub fn key(&self, state: &State) -> String {
        let Some(board) = state.downcast_ref::<Board>() else { return state.to_string() };
        let keys = self.transforms.iter().map(|transform| {
            let Picture { width, cells } = transform.picture(&board.pieces);
            if self.are_rows_alike {
                least_spelling(cells.chunks(width).collect(), &self.labels)
            } else if self.labels.is_empty() {
                String::from_iter(cells)
            } else {
                least_spelling(vec![&cells], &self.labels)
            }
        });
        keys.min().expect("there is the identity")
    }
}

/// The transforms that keep the floor, the rules and the goals.
fn symmetric_transforms(definition: &Definition) -> Vec<Transform> {
    let identity = Transform::default();
    let floor = identity.floor(definition);
    let signatures = identity.signatures(definition);
    let mut transforms = vec![identity];
    for transform in swaps(definition).into_iter().flat_map(Transform::all_with) {
        if transform != identity
            && transform.floor(definition) == floor
            && transform.signatures(definition) == signatures
        {
            transforms.push(transform);
        }
    }
    transforms
}

/// For each class, whether the symbol is in it. `None` if the symbol cannot be renamed, because it
/// is the empty cell or a mark, or the edge or a cycle names it.
fn classes_of(symbol: char, definition: &Definition) -> Option<Vec<bool>> {
    let rules = definition.rules();
    if symbol == EMPTY
        || definition.start.marks.contains(&symbol)
        || rules.edge.piece() == Some(symbol)
        || rules.is_in_cycle(symbol)
    {
        return None;
    }
    Some(rules.classes.values().map(|members| members.contains(&symbol)).collect())
}

fn is_named_by_rules(symbol: char, definition: &Definition) -> bool {
    let rules = definition.rules();
    let moves_it =
        |rule: &Rule| matches!(rule.motion, Motion::Piece { letter, .. } if letter == symbol);
    rules.rewrites().any(|rewrite| rewrite.mentions(symbol))
        || rules.moves.iter().any(moves_it)
        || rules.never.iter().any(|forbidden| forbidden.picture.cells.contains(&symbol))
}

/// No swap, and then each pair that a transform might swap: two symbols that the rules name, that
/// are in the same classes, and that are equally many at the start.
fn swaps(definition: &Definition) -> Vec<Option<[char; 2]>> {
    let mut named = definition.alphabet();
    named.retain(|&symbol| is_named_by_rules(symbol, definition));
    let mut swaps = vec![None];
    if named.len() > MAX_SYMBOLS_TO_SWAP {
        return swaps;
    }
    let start = &definition.start.pieces;
    let traits = |symbol| Some((classes_of(symbol, definition)?, start.count(symbol)));
    for (index, &one) in named.iter().enumerate() {
        for &other in &named[..index] {
            if traits(one).is_some() && traits(one) == traits(other) {
                swaps.push(Some([one, other]));
            }
        }
    }
    swaps
}

/// The sets of symbols that are known only by their classes.
fn labels(definition: &Definition) -> Vec<Vec<char>> {
    let mut sets: BTreeMap<Vec<bool>, Vec<char>> = BTreeMap::new();
    for symbol in definition.alphabet() {
        let is_named = is_named_by_rules(symbol, definition) || definition.goals_mention(symbol);
        if !is_named && let Some(classes) = classes_of(symbol, definition) {
            sets.entry(classes).or_default().push(symbol);
        }
    }
    sets.into_values().filter(|set| set.len() > 1).collect()
}

/// Whether all rows have one floor, and no rule or goal looks at two that lie side by side.
fn are_rows_alike(definition: &Definition) -> bool {
    let rules = definition.rules();
    let Board { pieces, marks, .. } = &definition.start;
    let is_one_row = |picture: &Picture| picture.height() == 1;
    let is_horizontal = |turns: &Vec<usize>| turns.iter().all(|turns| turns % 2 == 0);

    let has_one_floor = rules.walls.is_none()
        && marks.chunks(pieces.width).all(|row| *row == marks[..pieces.width]);
    let rules_stay_horizontal =
        rules.moves.iter().all(|rule| !rule.moves_a_piece() && is_horizontal(&rule.turns))
            && rules.forced().all(|forced| is_horizontal(&forced.turns));
    let patterns_keep_to_a_row =
        rules.rewrites().flat_map(|rewrite| &rewrite.parts).all(|part| is_one_row(&part.from))
            && rules.never.iter().all(|forbidden| is_one_row(&forbidden.picture));
    let mut goals = definition.goals.iter().map(|(goal, _)| goal);
    let goals_keep_to_a_row =
        goals.all(|goal| goal.picture.is_none() && goal.loose_pictures().all(is_one_row));

    (2..=MAX_ROWS_TO_SORT).contains(&pieces.height())
        && has_one_floor
        && rules_stay_horizontal
        && patterns_keep_to_a_row
        && goals_keep_to_a_row
}
