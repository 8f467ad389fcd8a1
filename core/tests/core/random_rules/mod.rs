//! Random rule files, with every key, against a plain interpreter.
//!
//! | file | job |
//! | --- | --- |
//! | `game` | a rule file as plain data, and as text |
//! | `dealer`, `dealt_rules`, `dealt_goals` | make one up |
//! | `matching`, `motion`, `goals`, `interpreter` | say what it means, as the manual does |
//! | `case` | compares the solver with that |

mod case;
mod dealer;
mod dealt_goals;
mod dealt_rules;
mod game;
mod goals;
mod interpreter;
mod matching;
mod motion;

use fastrand::Rng;

use self::case::check;
use self::dealer::{Dealer, Kind};

/// Shows the file if a check fails.
struct Witness(String);

impl Drop for Witness {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in this file:\n{}", self.0);
        }
    }
}

fn check_games(format: u8, kind: Kind, count: u64) {
    let mut large_enough = 0;
    for seed in 0..count {
        let mut dealer = Dealer { random: Rng::with_seed(seed), format, kind };
        let game = dealer.game();
        let _witness = Witness(game.file());
        large_enough += u64::from(check(&game, &mut dealer.random));
    }
    assert!(large_enough > count / 5, "only {large_enough} games of {count} had several states");
}

#[test]
fn format_2_agrees_with_the_interpreter() {
    check_games(2, Kind::Any, 300);
}

#[test]
fn rigid_pieces_agree_with_the_interpreter() {
    check_games(2, Kind::Rigid, 200);
    check_games(3, Kind::Rigid, 200);
}

#[test]
fn format_3_agrees_with_the_interpreter() {
    check_games(3, Kind::Any, 500);
}

#[test]
fn format_1_agrees_with_the_interpreter() {
    check_games(1, Kind::Plain, 200);
}

#[test]
fn slides_agree_with_the_interpreter() {
    check_games(2, Kind::Slides, 30);
    check_games(3, Kind::Slides, 90);
}

#[test]
fn what_is_inferred_of_plain_rules_is_sound() {
    check_games(3, Kind::Plain, 300);
}

#[test]
fn estimates_are_sound_under_every_key() {
    check_games(3, Kind::Tokens, 300);
}
