//! One turn: the key, the rules, the movements and the late rules.
//!
//! The key only gives the player a movement. The early rules may pass that on, as from a player to
//! a crate. Then all that can move does so, and the late rules see the result.
//!
//! If a movement that a `rigid` rule has set is blocked, that rule's group is *banned*, and the
//! turn is played again from its start without the group.

use std::ops::Range;

use super::bits::ones;
use super::code::Block;
use super::matching::{Applied, Matcher};
use super::movement::{self, RigidGroups};
use super::program::{Program, WinCode};
use super::world::World;
use crate::model::{Commands, Content, Key, Quantifier, limits};

/// What a turn came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct TurnEnd {
    pub commands: Commands,
    pub has_changed: bool,
}

pub(super) struct Interpreter {
    pub world: World,
    pub matcher: Matcher,
    /// By rule, whether it has ever changed something or given a command.
    pub is_used: Vec<bool>,
    commands: Commands,
    banned: RigidGroups,
    /// The cells of the player when the key was pressed.
    player_cells: Vec<u32>,
    /// Room for [`movement::resolve`] to work in.
    movers: Vec<u32>,
}

impl Interpreter {
    pub fn new(program: &Program) -> Self {
        Self {
            world: World::new(program),
            matcher: Matcher::default(),
            is_used: vec![false; program.code.rules.len()],
            commands: Commands::default(),
            banned: 0,
            player_cells: Vec::new(),
            movers: Vec::new(),
        }
    }

    /// Plays a turn, which has no key if it follows `again` or opens the level. `None` if it is
    /// cancelled, and so changes nothing.
    #[inline]
    pub fn turn(&mut self, program: &Program, key: Option<Key>) -> Option<TurnEnd> {
        self.banned = 0;
        loop {
            self.commands = Commands::default();
            self.player_cells.clear();
            if let Some(key) = key {
                self.push_player(program, key);
            }
            self.run_phase(program, &program.early);
            let blocked = movement::resolve(program, &mut self.world, &mut self.movers);
            // Each replay bans one more group at least, so this ends.
            if blocked & !self.banned == 0 {
                break;
            }
            self.banned |= blocked;
            self.world.roll_back(program);
        }
        if !self.commands.cancel {
            self.run_phase(program, &program.late);
        }

        if self.commands.cancel || (program.require_player_movement && self.player_stayed(program))
        {
            self.world.roll_back(program);
            return None;
        }
        Some(TurnEnd { commands: self.commands, has_changed: self.world.commit(program) })
    }

    /// Gives every object of the player the key's movement.
    #[inline(always)]
    fn push_player(&mut self, program: &Program, key: Key) {
        for bit in ones(self.world.summary_of(&program.player)) {
            for word in program.planes.geometry.words_of(bit) {
                for place in ones(self.world.selected(program, &program.player, word)) {
                    self.push_player_in(program, word * 64 + place, key);
                }
            }
        }
    }

    #[inline(always)]
    fn push_player_in(&mut self, program: &Program, cell: usize, key: Key) {
        self.player_cells.push(cell as u32);
        for &(layer, plane) in &program.player.planes {
            if self.world.has_cell(program, plane, cell) {
                let slot = program.packing.numbering.slot(layer, cell);
                let kind = self.world.slots[slot].content.kind();
                self.world.write(program, slot, Content::new(kind, key.movement()));
            }
        }
    }

    /// Whether there was a player, and each of its cells still has some part of one.
    fn player_stayed(&self, program: &Program) -> bool {
        let has_player = |&cell: &u32| {
            let mut planes = program.player.planes.iter();
            planes.any(|&(_, plane)| self.world.has_cell(program, plane, cell as usize))
        };
        !self.player_cells.is_empty() && self.player_cells.iter().all(has_player)
    }

    /// Runs the early rules, or the late ones. As in the official engine, a loop goes back to its
    /// start if anything in the phase has changed since a loop last did.
    #[inline(always)]
    fn run_phase(&mut self, program: &Program, blocks: &[Block]) {
        let mut has_changed = false;
        let mut returns = 0;
        for block in blocks {
            loop {
                has_changed |= self.run_groups(program, block.rules.clone());
                if !(block.is_loop && has_changed) {
                    break;
                }
                has_changed = false;
                returns += 1;
                if returns > limits::LOOP_RETURNS {
                    return;
                }
            }
        }
    }

    /// Runs each group of a stretch of rules, and says whether any changed something.
    fn run_groups(&mut self, program: &Program, mut rules: Range<usize>) -> bool {
        let mut has_changed = false;
        // To look at a rule's triggers counts as an eighth of a step.
        self.matcher.steps += rules.len() / 8;
        while let Some(first) = self.next_triggered(program, rules.clone()) {
            let rule = &program.code.rules[first];
            let is_banned = rule.rigid_number != 0 && self.banned >> rule.rigid_number & 1 != 0;
            if !is_banned {
                has_changed |= self.run_group(program, rule.group.clone(), first);
            }
            rules.start = rule.group.end;
        }
        has_changed
    }

    /// The first of these rules that may match. A rule's *triggers* are two bitboards that it needs
    /// a cell of, so it is skipped while either is empty.
    #[inline(always)]
    fn next_triggered(&self, program: &Program, rules: Range<usize>) -> Option<usize> {
        let summaries = &self.world.summaries[..];
        let is_triggered = |&[first, second]: &[u32; 2]| {
            summaries[first as usize] != 0 && summaries[second as usize] != 0
        };
        let skipped = program.code.triggers[rules.clone()].iter().position(is_triggered)?;
        Some(rules.start + skipped)
    }

    /// Applies the rules of a group in turn, until none changes anything. Its rules before `first`
    /// are known not to match.
    #[inline(always)]
    fn run_group(&mut self, program: &Program, group: Range<usize>, first: usize) -> bool {
        let mut has_changed = false;
        // The rules that have yet to see the board as it is now.
        let mut due = first..group.end;
        for _ in 0..limits::GROUP_PASSES {
            let mut last_change = None;
            while let Some(rule) = self.next_triggered(program, due.clone()) {
                if self.apply(program, rule) {
                    last_change = Some(rule);
                    due.end = group.end;
                }
                due.start = rule + 1;
            }
            let Some(last_change) = last_change else { break };
            has_changed = true;
            // The rules after that one have seen the board as it is now.
            due = group.start..last_change + 1;
        }
        has_changed
    }

    /// Applies a rule and gathers its commands. Says whether it changed anything.
    #[inline(always)]
    fn apply(&mut self, program: &Program, index: usize) -> bool {
        let rule = &program.code.rules[index];
        let applied = self.matcher.apply(program, &mut self.world, rule);
        if applied == Applied::NoMatch {
            return false;
        }
        if !rule.commands.is_empty() {
            self.commands.gather(rule.commands);
            self.is_used[index] = true;
        }
        self.is_used[index] |= applied == Applied::Changed;
        applied == Applied::Changed
    }

    #[inline]
    pub fn meets_win_conditions(&self, program: &Program) -> bool {
        let conditions = &program.win_conditions;
        !conditions.is_empty() && conditions.iter().all(|condition| self.meets(program, condition))
    }

    #[inline(always)]
    fn meets(&self, program: &Program, condition: &WinCode) -> bool {
        // `all` fails at a subject that is not on its place. The others look for one that is.
        let flip = if condition.quantifier == Quantifier::All { u64::MAX } else { 0 };
        for bit in ones(self.world.summary_of(&condition.subject)) {
            for word in program.planes.geometry.words_of(bit) {
                let subjects = self.world.selected(program, &condition.subject, word);
                let places = self.world.selected(program, &condition.place, word);
                if subjects & (places ^ flip) != 0 {
                    return condition.quantifier == Quantifier::Some;
                }
            }
        }
        condition.quantifier != Quantifier::Some
    }
}
