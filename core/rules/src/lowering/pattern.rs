//! A *pattern* is the `from` and `to` of a rule, turned in one direction and put in a task's
//! values.
//!
//! Take `from = "tm_"` and `to = "_mt"`, where `t` and `m` are classes, turned to face down:
//!
//! - It has one *part*. A rule in several places has one for each place.
//! - The part has three cells, at the offsets 0,0 and 1,0 and 2,0 from its first cell. The square
//!   of the board on which that first cell lies is the part's *origin*.
//! - There are three *bindings*, for `t`, `m` and `_`. A binding is like a variable of the rule:
//!   all the cells that share it must hold one and the same of its values.
//! - The *outputs* of the cells are the symbol `_`, the binding of `m`, and the binding of `t`.

use std::collections::BTreeMap;
use std::sync::Arc;

use mice_search::text::LineCol;
use mice_task::{Value, ValueMap, Values};
use smallvec::SmallVec;

use super::alphabet::Alphabet;
use crate::syntax::{
    Board, LetterAt, Part, PartCell, Picture, Rewrite, Square, letters_of, placements,
};

/// For each binding of a pattern, the values that it can have at one position.
pub(super) type BindingValues = SmallVec<[Values; 4]>;

/// What a pattern leaves in one of its cells.
#[derive(Clone)]
pub(super) enum Output {
    Symbol(Value),
    /// The symbol that this binding has matched.
    Binding(usize),
    /// The cell's own symbol, turned by a cycle.
    Cycled(Arc<ValueMap>),
}

/// A cell of a pattern. One that is `?` in both `from` and `to` is left out.
pub(crate) struct PatternCell {
    /// Counted from the first cell of its part.
    pub offset: Square,
    /// Cells with the same class letter share a binding. Every other cell has its own.
    pub(super) binding: usize,
    pub(super) output: Output,
}

/// One place of a pattern.
#[derive(Default)]
pub(crate) struct PatternPart {
    /// In the order in which the rule was written.
    pub cells: Vec<PatternCell>,
    /// The offset of the square that names this place in a move.
    pub landmark: Square,
    /// What must not all match. With the letters of `unless` come the cells of `from` that bind
    /// its classes.
    pub(super) unless: Vec<LetterAt>,
    /// The origins that the board, its marks and its walls allow, in reading order.
    pub(super) origins: Vec<Square>,
}

/// A square at a fixed offset from the origin of one part.
#[derive(Clone, Copy)]
pub(super) struct PartOffset {
    pub part: usize,
    pub offset: Square,
}

/// A rewrite turned one way.
pub(crate) struct Pattern {
    /// There are none if one of them fits nowhere on the board.
    pub parts: Vec<PatternPart>,
    /// The offset of the top left corner of its first part.
    pub corner: Square,
    /// Where its rule stands in the file.
    pub place: LineCol,
    /// The mover before a step, and after it.
    pub(super) mover: [PartOffset; 2],
    /// The values that each binding matches.
    pub(super) bindings: BindingValues,
    pub(super) has_unless: bool,
}

/// What a pattern is made from.
#[derive(Clone, Copy)]
pub(super) struct TurnedRewrite<'a> {
    pub rewrite: &'a Rewrite,
    /// The marks that replace `on`, for the later steps of a move with `while`.
    pub later_marks: Option<&'a Picture>,
    /// The cell of `from` that holds the mover.
    pub mover: PartCell,
    /// Quarter turns clockwise.
    pub turn: usize,
    /// Where its rule stands in the file.
    pub place: LineCol,
}

impl TurnedRewrite<'_> {
    fn offset_of(&self, at: PartCell) -> PartOffset {
        let offset = self.rewrite.parts[at.part].from.square(at.cell).turned(self.turn);
        PartOffset { part: at.part, offset }
    }
}

impl Pattern {
    pub(super) fn new(turned: &TurnedRewrite<'_>, board: &Board, alphabet: &Alphabet) -> Self {
        let TurnedRewrite { rewrite, turn, .. } = *turned;
        // Once a picture is turned, its last cell may lie above or to the left of its first.
        let first = &rewrite.parts[0].from;
        let last_offset = first.square(first.cells.len() - 1).turned(turn);
        let landing = rewrite.landing(turned.mover).unwrap_or(turned.mover);
        let mut pattern = Self {
            parts: Vec::new(),
            corner: Square { row: last_offset.row.min(0), column: last_offset.column.min(0) },
            place: turned.place,
            mover: [turned.offset_of(turned.mover), turned.offset_of(landing)],
            bindings: BindingValues::new(),
            has_unless: rewrite.parts[0].unless.is_some(),
        };
        for part in &rewrite.parts {
            let on = turned.later_marks.or(part.on.as_ref());
            pattern.parts.push(PatternPart {
                landmark: part.from.square(part.landmark()).turned(turn),
                origins: placements(part, on, turn, board),
                ..PatternPart::default()
            });
        }
        if pattern.parts.iter().all(|part| !part.origins.is_empty()) {
            let classes = pattern.add_cells(turned, alphabet);
            pattern.set_outputs(rewrite, &classes, alphabet);
            pattern.add_unless(turned, &classes);
        } else {
            pattern.parts.clear();
        }
        pattern
    }

    /// Adds the cells and their bindings, and returns the binding of each class letter. For now,
    /// each cell's output is what it matched.
    fn add_cells(
        &mut self,
        turned: &TurnedRewrite<'_>,
        alphabet: &Alphabet,
    ) -> BTreeMap<char, usize> {
        let mut classes = BTreeMap::new();
        for (pattern_part, part) in self.parts.iter_mut().zip(&turned.rewrite.parts) {
            for cell in named_cells(part) {
                let letter = part.from.cells[cell];
                let new_binding = self.bindings.len();
                let binding = if alphabet.is_class(letter) {
                    *classes.entry(letter).or_insert(new_binding)
                } else {
                    new_binding
                };
                if binding == new_binding {
                    self.bindings.push(alphabet.values(letter));
                }
                let offset = part.from.square(cell).turned(turned.turn);
                pattern_part.cells.push(PatternCell {
                    offset,
                    binding,
                    output: Output::Binding(binding),
                });
            }
        }
        classes
    }

    /// Sets the output of each cell whose letter in `to` is not `?`.
    fn set_outputs(
        &mut self,
        rewrite: &Rewrite,
        classes: &BTreeMap<char, usize>,
        alphabet: &Alphabet,
    ) {
        for (pattern_part, part) in self.parts.iter_mut().zip(&rewrite.parts) {
            for (pattern_cell, cell) in pattern_part.cells.iter_mut().zip(named_cells(part)) {
                let letter = part.to.cells[cell];
                if let Some(&binding) = classes.get(&letter) {
                    pattern_cell.output = Output::Binding(binding);
                } else if let Some(map) = alphabet.cycle(letter) {
                    pattern_cell.output = Output::Cycled(Arc::clone(map));
                } else if let Some(value) = alphabet.value(letter) {
                    pattern_cell.output = Output::Symbol(value);
                }
            }
        }
    }

    /// A class letter in `unless` means the symbol that it matched in `from`. So the first cell of
    /// `from` with that letter joins the letters of `unless`.
    fn add_unless(&mut self, turned: &TurnedRewrite<'_>, classes: &BTreeMap<char, usize>) {
        let parts = &turned.rewrite.parts;
        let pictures = || parts.iter().filter_map(|part| part.unless.as_ref());
        let mut unbound: Vec<char> = classes.keys().copied().collect();
        unbound.retain(|letter| pictures().any(|picture| picture.cells.contains(letter)));

        for (pattern_part, part) in self.parts.iter_mut().zip(parts) {
            let Some(picture) = &part.unless else { continue };
            for found in letters_of(&part.from, turned.turn) {
                if unbound.contains(&found.letter) {
                    unbound.retain(|&letter| letter != found.letter);
                    pattern_part.unless.push(found);
                }
            }
            pattern_part.unless.extend(letters_of(picture, turned.turn));
        }
    }
}

impl PatternPart {
    /// Narrows the bindings to what the squares under this part can hold. False if one is left
    /// without a value, so that the part cannot match at this origin.
    pub(super) fn bind(
        &self,
        origin: Square,
        bound: &mut BindingValues,
        domain_at: impl Fn(Square) -> Values,
    ) -> bool {
        for cell in &self.cells {
            bound[cell.binding] &= domain_at(origin + cell.offset);
            if bound[cell.binding].is_empty() {
                return false;
            }
        }
        true
    }
}

/// The cells that are not `?` in both `from` and `to`.
fn named_cells(part: &Part) -> impl Iterator<Item = usize> {
    (0..part.from.cells.len()).filter(|&cell| part.names(cell))
}
