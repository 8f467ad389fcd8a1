//! Compiled rules as a puzzle.

use std::collections::HashSet;

use std::sync::Arc;

use smallvec::SmallVec;

use super::compiled::{Compiled, Target, Undo};
use super::packing::Fields;
use crate::model::{Facts, Label, Move, Moves, Notation, ParseError, Piece, Place, Puzzle, State};
use crate::puzzles::bits::{Bits, Wide};
use crate::puzzles::rules::syntax::Picture;

#[derive(Clone)]
pub(crate) struct Engine<B> {
    compiled: Arc<Compiled>,
    start: B,
}

/// How a packed board is stored.
pub(crate) trait Storage: Fields {
    fn stored(facts: Facts<Engine<Self>>, bits: u32) -> Facts<Engine<Self>>;
}

impl Storage for u64 {
    fn stored(facts: Facts<Engine<Self>>, _: u32) -> Facts<Engine<Self>> {
        facts.packed(|_, &board| board, |_, key| key)
    }
}

impl Storage for u128 {
    fn stored(facts: Facts<Engine<Self>>, _: u32) -> Facts<Engine<Self>> {
        facts.packed(|_, &board| board, |_, key| key)
    }
}

impl Storage for Wide {
    fn stored(mut facts: Facts<Engine<Self>>, bits: u32) -> Facts<Engine<Self>> {
        facts.heap_bytes = Some(Wide::heap_bytes(bits));
        facts
    }
}

impl<B: Storage> Engine<B> {
    pub fn new(compiled: &Arc<Compiled>, start: &Picture) -> Self {
        let layout = &compiled.layout;
        let codes = layout.codes_of(start).expect("the rules were compiled for this start");
        Self { compiled: Arc::clone(compiled), start: layout.pack(&codes) }
    }

    /// How many cells would have to change to meet the target.
    fn mismatches(&self, board: &B, target: &Target) -> u64 {
        let layout = &self.compiled.layout;
        let codes =
            || (0..layout.cells.len() as u32).map(|field| u32::from(board.read(field * layout.width, layout.width)));
        match target {
            Target::Fields(allowed) => {
                codes().zip(allowed).filter(|&(code, allowed)| !allowed.get(code)).count() as u64
            }
            Target::Counts(counts) => {
                let excess = |&(counted, wanted): &(u128, i64)| {
                    wanted.abs_diff(codes().filter(|&code| counted.get(code)).count() as i64)
                };
                counts.iter().map(excess).max().unwrap_or(0)
            }
        }
    }

    fn distance(&self, board: &B) -> f64 {
        self.compiled.targets.iter().map(|target| self.mismatches(board, target)).min().unwrap_or(0) as f64
    }

    /// Of matches that give one board only the first is a move, and one that changes nothing is none.
    fn distinct_moves(&self, board: &B, moves: &mut impl Moves<Self>) {
        const FEW: usize = 32;
        let (mut few, mut many) = (SmallVec::<[B; FEW]>::new(), None::<HashSet<B>>);
        self.compiled.moves.each_match(board, |index, next| {
            if next == *board || few.contains(&next) {
                return;
            } else if few.len() < FEW {
                few.push(next.clone());
            } else if !many.get_or_insert_default().insert(next.clone()) {
                return;
            }
            moves.add(index, next);
        });
    }

    /// The piece is the first symbol, as the rule is written, that leaves one cell and arrives at another.
    fn describe(&self, board: &B, &index: &u32) -> Move {
        let Compiled { layout, variants, sites, placements, .. } = &*self.compiled;
        let ((variant, corner), placement) = (sites[index as usize], &placements[index as usize]);
        let variant = &variants[variant as usize];
        let place =
            |cell: usize| Place::Cell((cell / layout.domains.width) as u32, (cell % layout.domains.width) as u32);
        let change = |&cell: &usize| {
            let cell = layout.domains.cell_at(variant, corner as usize, cell);
            let after = placement.writes().find(|rule| usize::from(rule.cell) == cell)?.after;
            let after = placement
                .source(after)
                .map_or_else(|| layout.domains.symbol(placement.symbols(after)), |from| layout.letter(board, from));
            Some((place(cell), layout.letter(board, cell as u16), after)).filter(|&(_, before, after)| before != after)
        };
        let changes: Vec<_> = variant.written_order.iter().filter_map(change).collect();
        let journey =
            changes.iter().filter(|(_, symbol, _)| !matches!(symbol, '_' | '.')).find_map(|&(from, symbol, _)| {
                changes.iter().find(|&&(.., after)| after == symbol).map(|&(to, ..)| (symbol, (from, to)))
            });
        Move {
            label: Label::Rule(Arc::clone(&variant.label), place(corner as usize)),
            piece: journey.map(|(symbol, _)| Piece::Symbol(symbol)),
            places: journey.map(|(_, places)| places),
            cost: 1.0,
        }
    }

    fn read(&self, text: &str) -> Result<B, ParseError> {
        let Compiled { layout, definition, .. } = &*self.compiled;
        let board = definition.read_board(text)?;
        if !board.is_shaped_as(&definition.start) {
            return Err(ParseError::new(
                0,
                format_args!("this board is {}, but the puzzle's is {}", board.shape(), definition.start.shape()),
            ));
        }
        let codes = layout
            .codes_of(&board)
            .ok_or_else(|| ParseError::new(0, "this board has a symbol where no move can put it"))?;
        Ok(layout.pack(&codes))
    }
}

impl<B: Storage> Puzzle for Engine<B> {
    type State = B;
    /// An index into the compiled placements.
    type Move = u32;

    fn start(&self) -> B {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, board: &B) -> bool {
        let is_met = |target| matches!(target, &Target::Counts(_)) && self.mismatches(board, target) == 0;
        self.compiled.pictured_goals.any_matches(board) || self.compiled.targets.iter().any(is_met)
    }

    #[inline(always)]
    fn moves(&self, board: &B, moves: &mut impl Moves<Self>) {
        if self.compiled.may_repeat {
            self.distinct_moves(board, moves);
        } else {
            self.compiled.moves.each_match(
                board,
                #[inline(always)]
                |index, next| moves.add(index, next),
            );
        }
    }

    fn facts(&self) -> Facts<Self> {
        let compiled = &*self.compiled;
        let mut facts = Facts::<Self>::new()
            .closeness(Self::distance)
            .heuristic(|engine, board| (engine.distance(board) / engine.compiled.most_changed as f64).ceil());
        if let Some(goals) = compiled.goal_boards() {
            facts = facts.goals(goals.iter().map(|codes| compiled.layout.pack(codes)));
        }
        facts = match compiled.undo {
            Undo::Reversible => facts.reversible(),
            Undo::Predecessors(_) => facts.predecessors(|engine, board, add| {
                if let Undo::Predecessors(undone) = &engine.compiled.undo {
                    undone.each_match(board, |_, before| add(before));
                }
            }),
            Undo::Unknown => facts,
        };
        if let Some(advance) = &compiled.advance {
            let step = |engine: &Self, &index: &u32| {
                engine.compiled.advance.as_ref().map_or(1, |advance| advance.steps[index as usize])
            };
            facts = facts.advances(advance.steps.iter().copied().max().unwrap_or(1), step);
        }
        facts.solutions_equally_long = compiled.solutions_are_equally_long();
        facts.notation = Some(Notation {
            position: |engine, board| State::position(engine.compiled.layout.unpack(board)),
            state_at: |engine, position| {
                let layout = &engine.compiled.layout;
                Some(layout.pack(&layout.codes_of(position.downcast_ref()?)?))
            },
            read: Self::read,
            describe: Self::describe,
        });
        B::stored(facts, compiled.layout.bits())
    }
}
