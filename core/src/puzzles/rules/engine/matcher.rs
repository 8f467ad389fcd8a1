//! Tests 64 placements at once.
//!
//! A board is read a byte of fields at a time. For each value of such a byte a table holds, one bit a
//! placement, those that the value allows. What survives every table matches, and comes in move order.
//! A class costs nothing extra, since it only allows more values.

use std::collections::BTreeMap;
use std::ops::Range;

use super::packing::{Fields, Layout, Patch};
use crate::model::{Error, Result};
use crate::puzzles::bits::Bits;
use crate::puzzles::rules::ground::{Placement, Term};

const MAX_TABLE_BYTES: usize = 256 << 20;

struct Lookup {
    offset: u32,
    table: u32,
}

struct Group {
    members: u64,
    lookups: Range<usize>,
}

/// What a placement does. All places are bit offsets.
#[derive(Default)]
struct Action {
    patch: Patch,
    /// Fields that must be equal, because one class letter stands in both.
    twins: Vec<(u32, u32)>,
    copies: Vec<(u32, u32)>,
}

pub(crate) struct Matcher {
    field_bits: u32,
    byte_bits: u32,
    groups: Vec<Group>,
    lookups: Vec<Lookup>,
    tables: Vec<u64>,
    actions: Vec<Action>,
}

impl Action {
    fn new(placement: &Placement, layout: &Layout) -> Self {
        let mut action = Self::default();
        let offset = |cell| Some(layout.field(cell)? * layout.width);
        for rule in &placement.cells {
            let Some(field) = layout.field(rule.cell) else { continue };
            let (here, source) = (field * layout.width, |term| placement.source(term).and_then(offset));
            if let Term::Bound(_) = rule.before {
                action.twins.extend(source(rule.before).filter(|&first| first != here).map(|first| (first, here)));
            }
            match rule.after {
                unchanged if unchanged == rule.before => {}
                Term::Fixed(symbol) => action.patch.add(layout, field, layout.code(symbol)),
                bound => action.copies.extend(source(bound).map(|from| (from, here))),
            }
        }
        action
    }
}

impl Matcher {
    pub fn new(placements: &[Placement], layout: &Layout) -> Result<Self> {
        let fields_per_byte = 8 / layout.width;
        let mut matcher = Self {
            field_bits: layout.width,
            byte_bits: fields_per_byte * layout.width,
            groups: Vec::new(),
            lookups: Vec::new(),
            tables: Vec::new(),
            actions: placements.iter().map(|placement| Action::new(placement, layout)).collect(),
        };
        for members in placements.chunks(64) {
            // For each field that matters, the members that each code rules out.
            let mut ruled_out = BTreeMap::<u32, Vec<u64>>::new();
            for (placement, member) in members.iter().zip(0..) {
                for (field, rule) in placement.cells.iter().filter_map(|rule| Some((layout.field(rule.cell)?, rule))) {
                    let (allowed, by_code) =
                        (layout.codes(placement.symbols(rule.before)), ruled_out.entry(field).or_default());
                    by_code.resize(1 << layout.width, 0);
                    by_code
                        .iter_mut()
                        .zip(0..)
                        .for_each(|(members, code)| *members |= u64::from(!allowed.get(code)) << member);
                }
            }
            let (first, fields) = (matcher.lookups.len(), Vec::from_iter(ruled_out));
            for byte in fields.chunk_by(|left, right| left.0 / fields_per_byte == right.0 / fields_per_byte) {
                let offset = byte[0].0 / fields_per_byte * matcher.byte_bits;
                matcher.lookups.push(Lookup { offset, table: matcher.tables.len() as u32 });
                matcher.tables.extend((0..1_u64 << matcher.byte_bits).map(|value| {
                    let code = |field: u32| usize::from(value.read(field * layout.width - offset, layout.width));
                    !byte.iter().fold(0, |members, (field, by_code)| members | by_code[code(*field)])
                }));
            }
            matcher
                .groups
                .push(Group { members: u64::MAX >> (64 - members.len()), lookups: first..matcher.lookups.len() });
            if matcher.tables.len() * 8 > MAX_TABLE_BYTES {
                return Err(Error::limit(
                    "too many rules for a board of this size",
                    format_args!("{} MB of tables", MAX_TABLE_BYTES >> 20),
                ));
            }
        }
        Ok(matcher)
    }

    #[inline(always)]
    fn survivors<B: Fields>(&self, group: &Group, board: &B) -> u64 {
        let allowed = |lookup: &Lookup| {
            self.tables[lookup.table as usize + usize::from(board.read(lookup.offset, self.byte_bits))]
        };
        self.lookups[group.lookups.clone()].iter().fold(group.members, |members, lookup| members & allowed(lookup))
    }

    /// For placements in which no variable stands twice.
    #[inline(always)]
    pub fn any_matches<B: Fields>(&self, board: &B) -> bool {
        self.groups.iter().any(|group| self.survivors(group, board) != 0)
    }

    /// Gives the index and the result of each placement that matches, in order.
    #[inline(always)]
    pub fn each_match<B: Fields>(&self, board: &B, mut visit: impl FnMut(u32, B)) {
        let field = |offset| board.read(offset, self.field_bits);
        for (group, first) in self.groups.iter().zip((0..).step_by(64)) {
            for index in self.survivors(group, board).ones().map(|member| first + member) {
                let action = &self.actions[index as usize];
                if action.twins.iter().all(|&(left, right)| field(left) == field(right)) {
                    let mut next = board.patched(&action.patch, self.field_bits);
                    action.copies.iter().for_each(|&(from, to)| next.set(to, self.field_bits, field(from)));
                    visit(index, next);
                }
            }
        }
    }
}
