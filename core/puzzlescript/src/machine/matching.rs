//! Applies one rule.
//!
//! All matches are found first. Each is then replaced, if it still holds, in the language's order:
//! row by row for a rule that is read across, and otherwise column by column.
//!
//! Ellipses cut a pattern into *segments*, and one cell of each is its *anchor*. A match is stored
//! as the board's cell under each anchor. So a match of `[ Player | ... | Crate ]` is two numbers.
//! A rule with several patterns, such as `[ Switch ] [ Door ]`, is applied to every combination:
//! two switches and three doors make six. A match is *broken* if an earlier replacement has made it
//! fail.

use super::code::{Body, RuleCode, SegmentCode};
use super::program::Program;
use super::replacement::replace;
use super::scan::{matches_somewhere, past_ellipsis, put_in_order, scan};
use super::world::World;
use crate::model::limits;

/// What it costs to keep a match with an ellipsis, in steps. It bounds their memory.
const STEPS_PER_STORED_MATCH: usize = 16;

/// What came of trying a rule.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Applied {
    NoMatch,
    Unchanged,
    Changed,
}

impl Applied {
    fn matched(has_changed: bool) -> Self {
        if has_changed { Self::Changed } else { Self::Unchanged }
    }
}

/// The matches of one pattern within [`Matcher::found`], and the one whose turn it is.
struct Cursor {
    start: usize,
    end: usize,
    current: usize,
}

/// The lists that applying a rule needs, kept from one rule to the next.
#[derive(Default)]
pub(super) struct Matcher {
    /// The matches of each pattern in turn. A match is an anchor for each segment.
    found: Vec<u32>,
    /// The anchors of the first segment of a pattern with an ellipsis.
    first_anchors: Vec<u32>,
    cursors: Vec<Cursor>,
    /// The work since the last key, in *steps* of about one try of a rule in one place. Past the
    /// limit, nothing matches any more.
    pub steps: usize,
}

impl Matcher {
    pub fn is_exhausted(&self) -> bool {
        self.steps > limits::STEPS
    }

    #[inline]
    pub fn apply(&mut self, program: &Program, world: &mut World, rule: &RuleCode) -> Applied {
        self.found.clear();
        match &rule.body {
            Body::Independent { guards, segment } => {
                self.apply_independent(program, world, guards, segment)
            }
            Body::Single(segment) => self.apply_single(program, world, rule, segment),
            Body::General(patterns) => self.apply_general(program, world, rule, patterns),
        }
    }

    /// No match can break another, so all are replaced together, in any order. The `guards` are the
    /// other patterns of the rule, which write nothing.
    #[inline(always)]
    fn apply_independent(
        &mut self,
        program: &Program,
        world: &mut World,
        guards: &[SegmentCode],
        segment: &SegmentCode,
    ) -> Applied {
        if !guards.iter().all(|guard| matches_somewhere(program, world, guard)) {
            return Applied::NoMatch;
        }
        self.steps += scan(program, world, segment, &mut self.found);
        if self.found.is_empty() || self.is_exhausted() {
            return Applied::NoMatch;
        }
        self.steps += self.found.len();
        let mut has_changed = false;
        for write in &segment.writes {
            has_changed |= world.write_all(program, write, &self.found);
        }
        Applied::matched(has_changed)
    }

    /// For a rule of one pattern without an ellipsis.
    #[inline(always)]
    fn apply_single(
        &mut self,
        program: &Program,
        world: &mut World,
        rule: &RuleCode,
        segment: &SegmentCode,
    ) -> Applied {
        self.steps += scan(program, world, segment, &mut self.found);
        if self.found.is_empty() || self.is_exhausted() {
            return Applied::NoMatch;
        }
        put_in_order(program, rule, &mut self.found);
        self.steps += self.found.len();
        let mut has_changed = false;
        for &anchor in &self.found {
            // Until something has changed, every match that was found still holds.
            if !has_changed || world.matches_at(program, segment, anchor as usize) {
                has_changed |= replace(program, world, rule, segment, anchor as usize);
            }
        }
        Applied::matched(has_changed)
    }

    /// Tries every combination of a match for each pattern. The first pattern's changes fastest.
    #[inline(never)]
    fn apply_general(
        &mut self,
        program: &Program,
        world: &mut World,
        rule: &RuleCode,
        patterns: &[Box<[SegmentCode]>],
    ) -> Applied {
        self.cursors.clear();
        for pattern in patterns {
            let start = self.found.len();
            self.find(program, world, rule, pattern);
            if self.found.len() == start {
                return Applied::NoMatch;
            }
            self.cursors.push(Cursor { start, end: self.found.len(), current: start });
        }
        // A rule that writes nothing only has to match.
        let mut segments = patterns.iter().flatten();
        if segments.all(|segment| segment.writes.is_empty() && segment.rigid_marks.is_empty()) {
            return Applied::Unchanged;
        }

        let mut has_changed = false;
        while !self.is_exhausted() {
            self.steps += 1;
            let broken =
                if has_changed { self.last_broken(program, world, patterns) } else { None };
            if broken.is_none() {
                has_changed |= self.replace_current(program, world, rule, patterns);
            }
            // Nothing can change for as long as a broken match is part of the combination.
            if !self.advance(patterns, broken.unwrap_or(0)) {
                break;
            }
        }
        Applied::matched(has_changed)
    }

    /// Replaces the current match of each pattern, and says whether that changed anything.
    #[inline(always)]
    fn replace_current(
        &self,
        program: &Program,
        world: &mut World,
        rule: &RuleCode,
        patterns: &[Box<[SegmentCode]>],
    ) -> bool {
        let mut has_changed = false;
        for (pattern, cursor) in patterns.iter().zip(&self.cursors) {
            for (segment, &anchor) in pattern.iter().zip(&self.found[cursor.current..]) {
                has_changed |= replace(program, world, rule, segment, anchor as usize);
            }
        }
        has_changed
    }

    /// The last pattern whose current match no longer holds. `None` if they all do.
    #[inline(always)]
    fn last_broken(
        &self,
        program: &Program,
        world: &World,
        patterns: &[Box<[SegmentCode]>],
    ) -> Option<usize> {
        patterns.iter().zip(&self.cursors).rposition(|(pattern, cursor)| {
            let mut placed = pattern.iter().zip(&self.found[cursor.current..]);
            !placed.all(|(segment, &anchor)| world.matches_at(program, segment, anchor as usize))
        })
    }

    /// Goes to the next combination in which the pattern `first`, or a later one, has another
    /// match. False if there is none. The cursors turn like the wheels of an odometer.
    #[inline(always)]
    fn advance(&mut self, patterns: &[Box<[SegmentCode]>], first: usize) -> bool {
        for (index, (pattern, cursor)) in patterns.iter().zip(&mut self.cursors).enumerate() {
            cursor.current += pattern.len();
            if index >= first && cursor.current < cursor.end {
                return true;
            }
            cursor.current = cursor.start;
        }
        false
    }

    /// Adds the matches of a pattern to `found`.
    fn find(&mut self, program: &Program, world: &World, rule: &RuleCode, pattern: &[SegmentCode]) {
        let start = self.found.len();
        if let [segment] = pattern {
            self.steps += scan(program, world, segment, &mut self.found);
            put_in_order(program, rule, &mut self.found[start..]);
            return;
        }

        // There are one or two ellipses. Each further segment is looked for beyond the last.
        self.first_anchors.clear();
        self.steps += scan(program, world, &pattern[0], &mut self.first_anchors);
        put_in_order(program, rule, &mut self.first_anchors);
        for &first in &self.first_anchors {
            if self.is_exhausted() {
                return;
            }
            let before = self.found.len();
            for second in past_ellipsis(program, world, rule, &pattern[..2], first) {
                if pattern.len() == 2 {
                    self.found.extend([first, second]);
                    continue;
                }
                for third in past_ellipsis(program, world, rule, &pattern[1..], second) {
                    self.found.extend([first, second, third]);
                }
            }
            self.steps += program.grid.width.max(program.grid.height);
            self.steps += (self.found.len() - before) * STEPS_PER_STORED_MATCH;
        }
    }
}
