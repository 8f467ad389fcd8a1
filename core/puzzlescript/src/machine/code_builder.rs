//! Compiles the rules of one level into [`Code`], whose file defines the terms with an example.
//!
//! Each run of cells in a rule is compiled by [`SegmentBuilder`]. This file joins those into the
//! quickest [`Body`] that the rule allows, picks the two bitboards that trigger the rule, and cuts
//! the list of rules into blocks at its loops.

use std::ops::Range;

use super::code::{Block, Body, Code, RuleCode, SegmentCode, SelectorCode};
use super::planes::{EVERYWHERE, PlaneId, Planes};
use super::segment_builder::{RequiredPlane, SegmentBuilder, Wanted};
use crate::analysis::{Reach, independent_pattern};
use crate::model::{Board, Game, Phase, Rule, Selector};

pub(super) struct CodeBuilder<'a> {
    reach: &'a Reach,
    segments: SegmentBuilder<'a>,
    rules: Vec<RuleCode>,
    /// For each rule, the two rarest planes that it needs a cell of.
    triggers: Vec<[PlaneId; 2]>,
}

impl<'a> CodeBuilder<'a> {
    pub fn new(game: &'a Game, reach: &'a Reach, board: &Board) -> Self {
        let segments = SegmentBuilder::new(game, reach, board);
        Self { reach, segments, rules: Vec::new(), triggers: Vec::new() }
    }

    pub fn finish(self) -> (Code, Planes) {
        let SegmentBuilder { plane_builder, effects, .. } = self.segments;
        (Code { rules: self.rules, triggers: self.triggers, effects }, plane_builder.planes)
    }

    pub fn add_selector(&mut self, selector: &Selector) -> SelectorCode {
        let mut planes = Vec::new();
        for test in &selector.tests {
            planes.push((test.layer, self.segments.plane_builder.plane_for(test).plane));
        }
        SelectorCode { planes, needs_all: selector.needs_all }
    }

    /// Compiles the rules of a phase, and cuts them into blocks where a loop begins or ends.
    pub fn add_phase(&mut self, phase: &Phase) -> Vec<Block> {
        // The first rule of each group, and then the end of the last.
        let mut starts = vec![self.rules.len()];
        for group in &phase.groups {
            let start = self.rules.len();
            let end = start + group.rules.len();
            for rule in &group.rules {
                self.add_rule(rule, start..end, group.rigid_number);
            }
            starts.push(end);
        }

        let mut blocks = Vec::new();
        let mut next = starts[0];
        for groups in &phase.loops {
            blocks.push(Block { rules: next..starts[groups.start], is_loop: false });
            blocks.push(Block { rules: starts[groups.start]..starts[groups.end], is_loop: true });
            next = starts[groups.end];
        }
        blocks.push(Block { rules: next..self.rules.len(), is_loop: false });
        blocks.retain(|block| block.is_loop || !block.rules.is_empty());
        blocks
    }

    fn add_rule(&mut self, rule: &Rule, group: Range<usize>, rigid_number: u8) {
        let mut required = Vec::new();
        let body = self.body(rule, &mut required);
        self.triggers.push(two_rarest(required));
        self.rules.push(RuleCode {
            line: rule.line,
            direction: rule.direction,
            body,
            commands: rule.commands,
            group,
            rigid_number,
        });
    }

    /// Compiles the patterns of a rule, and adds the planes that they need to `required`. A rule is
    /// *independent* if no match can affect another, so that all can be replaced at once.
    fn body(&mut self, rule: &Rule, required: &mut Vec<RequiredPlane>) -> Body {
        let independent = independent_pattern(rule, self.reach);
        let mut patterns: Vec<Vec<SegmentCode>> = Vec::new();
        for (index, pattern) in rule.patterns.iter().enumerate() {
            // A command is given by any match, and not only by one that changes something.
            let skips_idle = independent == Some(index) && rule.commands.is_empty();
            let wanted = if skips_idle { Wanted::Changes } else { Wanted::Matches };
            let segments = pattern
                .iter()
                .map(|segment| self.segments.compile(segment, rule.direction, wanted, required));
            patterns.push(segments.collect());
        }

        if let Some(index) = independent {
            // An independent rule has no ellipsis, so each of its patterns is one segment.
            let mut pattern = patterns.remove(index);
            let segment = pattern.remove(0);
            Body::Independent { guards: patterns.into_iter().flatten().collect(), segment }
        } else if patterns.len() == 1 && patterns[0].len() == 1 {
            let mut pattern = patterns.remove(0);
            Body::Single(pattern.remove(0))
        } else {
            Body::General(patterns.into_iter().map(Vec::into_boxed_slice).collect())
        }
    }
}

/// A rule's triggers. [`EVERYWHERE`], which is never empty, stands in for a missing one.
fn two_rarest(mut required: Vec<RequiredPlane>) -> [PlaneId; 2] {
    required.sort_unstable();
    required.dedup();
    let plane_at = |rank: usize| required.get(rank).map_or(EVERYWHERE, |one| one.plane);
    [plane_at(0), plane_at(1)]
}
