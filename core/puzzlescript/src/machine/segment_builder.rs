//! Compiles a *segment*: a run of cells of a rule, with no ellipsis in it.
//!
//! Each test of a cell reads a *plane*, the bitboard of the cells that pass it. The tests that can
//! fail in this level are the segment's *candidates*, and are sorted by how often they are likely
//! to pass. The cell of the rarest is the *anchor*, by which matches are looked for. The other
//! tests become *probes*, each at an offset from the anchor, and the effects become *writes*.
//!
//! In `[ > Player | Crate ] -> [ > Player | > Crate ]`, few players move, so the first cell is the
//! anchor. There is one probe, for a crate in the next cell, and one write, which sets it moving.

use foldhash::HashMap;

use super::code::{Probe, RigidMark, SegmentCode, Write};
use super::likelihood::{Likelihood, ObjectCounts};
use super::planes::{EVERYWHERE, PlaneBuilder, PlaneId, PlaneTest};
use crate::analysis::{CellSet, Reach};
use crate::model::{Board, Content, Effect, Game, Movement, Segment};

/// A test that a match must make.
struct Candidate {
    test: PlaneTest,
    /// Which cell of its segment.
    index: usize,
    /// Tests are made in this order.
    likelihood: Likelihood,
}

/// A plane that must have a cell for a rule to match. These sort with the rarest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RequiredPlane {
    likelihood: Likelihood,
    pub plane: PlaneId,
}

/// The cell of a segment by which its matches are looked for.
#[derive(Clone, Copy)]
struct Anchor {
    plane: PlaneId,
    /// Which cell of its segment.
    index: usize,
}

/// Which of a segment's matches have to be found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Matches,
    /// Only those whose replacement changes something.
    Changes,
}

/// Holds the planes and the tables of effects, which all segments share.
pub(super) struct SegmentBuilder<'a> {
    game: &'a Game,
    reach: &'a Reach,
    object_counts: ObjectCounts<'a>,
    pub plane_builder: PlaneBuilder<'a>,
    /// Tables from the content that an effect finds to the one that it leaves.
    pub effects: Vec<Content>,
    /// Where the table of each effect begins.
    effect_tables: HashMap<Effect, u32>,
}

impl<'a> SegmentBuilder<'a> {
    pub fn new(game: &'a Game, reach: &'a Reach, board: &Board) -> Self {
        Self {
            game,
            reach,
            object_counts: ObjectCounts::new(game, reach, board),
            plane_builder: PlaneBuilder::new(game, reach),
            effects: Vec::new(),
            effect_tables: HashMap::default(),
        }
    }

    /// Compiles a segment, and adds the planes that it needs to `required`.
    pub fn compile(
        &mut self,
        segment: &Segment,
        direction: Movement,
        wanted: Wanted,
        required: &mut Vec<RequiredPlane>,
    ) -> SegmentCode {
        let step = self.reach.grid.step(direction);
        let starts = self.reach.starts(segment, direction);
        let mut candidates = self.candidates(segment, step, &starts);
        if wanted == Wanted::Changes {
            candidates.extend(self.test_for_change(segment));
        }
        candidates.sort_by_key(|candidate| candidate.likelihood);
        // An inverted test passes where its plane is empty, so it requires nothing of the plane.
        let positive_tests = candidates.iter().filter(|candidate| !candidate.test.is_inverted);
        for candidate in positive_tests {
            let plane = candidate.test.plane;
            required.push(RequiredPlane { likelihood: candidate.likelihood, plane });
        }

        let anchor = take_anchor(&mut candidates);
        // For each cell of the segment, what to add to the anchor's number on the board.
        let offset_of = |index: usize| (index as isize - anchor.index as isize) * step;
        let offsets: Vec<isize> = (0..segment.len()).map(offset_of).collect();
        let writes = self.compile_writes(segment, &offsets);
        let probes = candidates.iter().map(|one| self.probe(one.test, offsets[one.index]));
        let allowed = starts.shifted(anchor.index as isize * step);
        SegmentCode {
            anchor_plane: anchor.plane,
            allowed: allowed.words().into(),
            allowed_summary: self.plane_builder.planes.geometry.summary(allowed.words()),
            probes: probes.collect(),
            writes,
            rigid_marks: compile_rigid_marks(segment, &offsets),
            cells_before: anchor.index,
            cells_after: segment.len() - 1 - anchor.index,
        }
    }

    fn compile_writes(&mut self, segment: &Segment, offsets: &[isize]) -> Box<[Write]> {
        let mut writes = Vec::new();
        for (cell, &offset) in segment.iter().zip(offsets) {
            for effect in &cell.effects {
                let table = self.effect_table(effect);
                writes.push(Write { layer: effect.layer as u32, offset: offset as i32, table });
            }
        }
        writes.into_boxed_slice()
    }

    /// The tests that can fail where the segment can begin.
    fn candidates(&mut self, segment: &Segment, step: isize, starts: &CellSet) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for (index, cell) in segment.iter().enumerate() {
            let place = starts.shifted(index as isize * step);
            for test in cell.tests.iter().filter(|test| self.reach.failing(test).meets(&place)) {
                let likelihood =
                    self.object_counts.likelihood(test.layer, |content| test.accepts(content));
                candidates.push(Candidate {
                    test: self.plane_builder.plane_for(test),
                    index,
                    likelihood,
                });
            }
        }
        candidates
    }

    /// For a segment with one effect, the test that it would change something, unless it always
    /// does. A rule that floods an area then looks only at the edge.
    fn test_for_change(&mut self, segment: &Segment) -> Option<Candidate> {
        // With several effects, any one may make the change, and no single test says that.
        let effects: usize = segment.iter().map(|cell| cell.effects.len()).sum();
        if effects != 1 {
            return None;
        }

        let index = segment.iter().position(|cell| !cell.effects.is_empty())?;
        let effect = &segment[index].effects[0];
        let test = segment[index].test_of(effect.layer);
        let passes = |content| test.is_none_or(|test| test.accepts(content));
        let is_idle = |&content: &Content| passes(content) && effect.apply(content) == content;
        // If every match changes something, the test would rule nothing out.
        if !self.reach.contents(effect.layer).iter().any(is_idle) {
            return None;
        }

        let changes = |content| passes(content) && effect.apply(content) != content;
        let likelihood = self.object_counts.likelihood(effect.layer, changes);
        Some(Candidate {
            test: self.plane_builder.plane_where(effect.layer, changes),
            index,
            likelihood,
        })
    }

    /// A test of the cell `offset` from the anchor. The offset is split into whole words and bits.
    fn probe(&self, test: PlaneTest, offset: isize) -> Probe {
        let start = self.plane_builder.planes.geometry.start(test.plane);
        Probe {
            word: start.wrapping_add_signed(offset.div_euclid(64)) as u32,
            shift: offset.rem_euclid(64) as u32,
            flip: if test.is_inverted { u64::MAX } else { 0 },
        }
    }

    /// Where the effect's table begins in `effects`. Equal effects share one.
    fn effect_table(&mut self, effect: &Effect) -> u32 {
        if let Some(&table) = self.effect_tables.get(effect) {
            return table;
        }
        let effects = &mut self.effects;
        let table = effects.len();
        effects
            .resize(table + Content::table_len(self.game.kinds_in(effect.layer)), Content::EMPTY);
        for &content in self.reach.contents(effect.layer) {
            effects[table + content.index()] = effect.apply(content);
        }
        self.effect_tables.insert(effect.clone(), table as u32);
        table as u32
    }
}

/// Takes the first of the sorted tests as the anchor's.
///
/// An inverted test, such as `no Wall`, cannot serve: a scan visits only the words in which the
/// anchor's plane has cells, and such a test passes where it has none. PassesEmpty tests sort last,
/// so if the first is one, all are. The segment's first cell is then tried everywhere.
fn take_anchor(candidates: &mut Vec<Candidate>) -> Anchor {
    if candidates.first().is_none_or(|first| first.test.is_inverted) {
        return Anchor { plane: EVERYWHERE, index: 0 };
    }
    let first = candidates.remove(0);
    Anchor { plane: first.test.plane, index: first.index }
}

fn compile_rigid_marks(segment: &Segment, offsets: &[isize]) -> Box<[RigidMark]> {
    let mut marks = Vec::new();
    for (cell, &offset) in segment.iter().zip(offsets) {
        for &layer in &cell.rigid_layers {
            marks.push(RigidMark { layer, offset });
        }
    }
    marks.into_boxed_slice()
}
