//! Draws a model's states, and animates a series of them.
//!
//! A state gives tokens, which have a kind and a place but no identity. A film needs sprites, which
//! last from frame to frame. So each frame's tokens are matched with the sprites of the one before.

use mice_draw::page::Token;
use mice_draw::{Animation, Figure, Film, Illustrator, Patch, Sprite, SpriteSheet};
use mice_search::model::State;

use super::labels::state_at;
use super::model::Model;
use super::picture::Picture;

pub(super) struct Illustration<'a, M>(pub &'a M);

/// A token that is in sight, and the index of its sprite.
struct Shown {
    token: Token,
    sprite: usize,
}

/// Takes out the first of those shown that passes the test, and gives it.
fn take(shown: &mut Vec<Shown>, test: impl Fn(Token) -> bool) -> Option<Shown> {
    let index = shown.iter().position(|one| test(one.token))?;
    Some(shown.remove(index))
}

impl<M: Model> Illustration<'_, M> {
    /// In the order in which they are painted.
    fn tokens(&self, position: &State) -> Vec<Token> {
        let state = state_at(self.0, position).unwrap_or_default();
        let values = state.into_iter().enumerate().rev();
        values.flat_map(|(var, value)| self.0.picture().tokens(var, value)).collect()
    }

    /// Gives each token of a frame a sprite: one that is there already, or else one of its kind
    /// that has left its place, or else a new one.
    fn assign_sprites(
        &self,
        mut before: Vec<Shown>,
        frame: usize,
        tokens: Vec<Token>,
        sprites: &mut Vec<Sprite>,
    ) -> Vec<Shown> {
        let mut now = Vec::new();
        let mut arrivals = Vec::new();
        for token in tokens {
            match take(&mut before, |earlier| earlier == token) {
                Some(resting) => now.push(resting),
                None => arrivals.push(token),
            }
        }
        for token in arrivals {
            if let Some(departed) = take(&mut before, |earlier| earlier.kind == token.kind) {
                let way = self.0.picture().way(departed.token.at, token.at);
                sprites[departed.sprite].legs.push((frame - 1, way));
                now.push(Shown { token, sprite: departed.sprite });
            } else {
                now.push(Shown { token, sprite: sprites.len() });
                let figure = self.0.picture().figure(token.kind);
                sprites.push(Sprite { figure, start: token.at, shown: vec![], legs: vec![] });
            }
        }
        now
    }
}

impl<M: Model> Illustrator for Illustration<'_, M> {
    fn film(&self, animation: &Animation<'_>) -> Film {
        let mut sprites = Vec::new();
        let mut shown = Vec::new();
        for (frame, state) in animation.states.iter().enumerate() {
            shown = self.assign_sprites(shown, frame, self.tokens(state), &mut sprites);
            for one in &shown {
                sprites[one.sprite].shown.push(frame);
            }
        }
        Film { backdrop: self.stage(), sprites }
    }

    fn stage(&self) -> Figure {
        self.0.picture().stage()
    }

    fn pose(&self, state: &State, sheet: &SpriteSheet) {
        for Token { kind, at } in self.tokens(state) {
            // A sheet keeps its figures by a character, so the kind's number serves as one.
            let symbol = char::from_u32(kind.into()).expect("a kind is below the surrogates");
            sheet.add_piece(symbol, at, || self.0.picture().figure(kind));
        }
    }

    /// A terminal shows the state's own line.
    fn patches(&self, _: &State) -> Vec<Vec<Patch>> {
        Vec::new()
    }
}
