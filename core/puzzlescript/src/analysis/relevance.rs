//! Which layers and rules can affect winning. The rest only decorate.
//!
//! This is a backward slice. The layers of the player and of the win conditions are relevant. So is
//! a rule that changes a relevant layer or steers the turn, and so is every layer that such a rule
//! reads. Layers move independently, so nothing else can change what the relevant ones hold.
//!
//! So if shadows have a layer that nothing reads, and the game has no `again`,
//! `late [ Player ] -> [ Player Shadow ]` only decorates, and a search leaves out both the rule and
//! the layer.

use crate::model::{Game, Rule, Rules};

pub(crate) struct Relevance {
    layers: Vec<bool>,
}

impl Relevance {
    pub fn of(game: &Game, rules: &Rules) -> Self {
        // `again` plays another turn only if the last one changed something, in whatever layer.
        let has_again = rules.iter().any(|rule| rule.commands.again);
        let mut relevance = Self { layers: vec![has_again; game.layers.len()] };

        // A loop that never settles ends its phase, and a blocked rigid rule plays the turn again.
        // So whatever those rules write matters.
        let steering = rules.iter().filter(|rule| rule.is_rigid).chain(rules.in_loops());
        for layer in steering.flat_map(written_layers) {
            relevance.layers[layer] = true;
        }

        let conditions = game.win_conditions.iter();
        let selectors = conditions.flat_map(|condition| [&condition.subject, &condition.place]);
        for test in selectors.chain([&game.player]).flat_map(|selector| &selector.tests) {
            relevance.layers[test.layer] = true;
        }
        while relevance.spread(rules) {}
        relevance
    }

    /// Adds the layers that relevant rules read, and says whether any was new.
    fn spread(&mut self, rules: &Rules) -> bool {
        let mut has_grown = false;
        for rule in rules.iter() {
            if !self.needs_rule(rule) {
                continue;
            }
            for test in rule.tests() {
                has_grown |= !self.layers[test.layer];
                self.layers[test.layer] = true;
            }
        }
        has_grown
    }

    pub fn needs_layer(&self, layer: usize) -> bool {
        self.layers[layer]
    }

    pub fn needs_rule(&self, rule: &Rule) -> bool {
        rule.commands.affect_play() || written_layers(rule).any(|layer| self.layers[layer])
    }

    /// Takes from a rule all that only decorates. False if nothing is left.
    pub fn slice(&self, rule: &mut Rule) -> bool {
        rule.commands.checkpoint = false;
        rule.commands.output = false;
        for cell in rule.cells_mut() {
            cell.effects.retain(|effect| self.layers[effect.layer]);
        }
        self.needs_rule(rule)
    }
}

fn written_layers(rule: &Rule) -> impl Iterator<Item = usize> {
    let changed = rule.effects().map(|effect| effect.layer);
    let marked = rule.cells().flat_map(|cell| &cell.rigid_layers);
    changed.chain(marked.chain(&rule.random_layers).copied())
}
