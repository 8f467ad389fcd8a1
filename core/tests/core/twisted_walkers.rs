//! Macro moves, dead squares and frozen pieces, where further rules twist a game of pushing.

use fastrand::Rng;
use mice_core::{AnyPuzzle, Options, Reader, Strategy, solve};

use crate::random_estimates::agrees_with_a_blind_search;
use crate::support::by;

const PUSH: &str = "{name='push',from='@$_',to='_@$',directions='all'}";
const FILL: &str = "{name='fill',from='@$O',to='_@_',directions='all'}";
const SMASH: &str = "{name='smash',from='@%',to='_@',directions='all'}";
const COVER: &str = "{cover={'.'='$'}}";
const NO_HOLES: &str = "{count={O=0}}";

/// What is added to walks and pushes.
struct Twist {
    pieces: &'static str,
    moves: &'static [&'static str],
    keys: &'static str,
    goal: &'static str,
}

const TWISTS: [Twist; 10] = [
    Twist { pieces: "@$$OO", moves: &[FILL], keys: "", goal: NO_HOLES },
    Twist { pieces: "@$$O", moves: &[FILL], keys: "", goal: "{count={'$'=1}}" },
    Twist { pieces: "@$%%.", moves: &[SMASH], keys: "", goal: COVER },
    Twist { pieces: "@$%.", moves: &[SMASH], keys: "", goal: "{cover={'.'='@'}}" },
    Twist { pieces: "@@$.", moves: &[], keys: "", goal: COVER },
    Twist {
        pieces: "@&$.",
        moves: &[
            "{name='roam',from='&_',to='_&',directions='all'}",
            "{name='pull',from='$&_',to='_$&',directions='all'}",
        ],
        keys: "",
        goal: COVER,
    },
    Twist { pieces: "@$%.", moves: &[], keys: "after=[{from='%/_',to='_/%'}]", goal: COVER },
    Twist { pieces: "@$$O", moves: &[], keys: "after=[{from='$O',to='__'}]", goal: NO_HOLES },
    Twist { pieces: "@$%.", moves: &[], keys: "never='@%'", goal: COVER },
    Twist {
        pieces: "@$.",
        moves: &["{name='dash',from='@_',to='_@',directions='all',repeat='end'}"],
        keys: "",
        goal: COVER,
    },
];

impl Twist {
    fn puzzle(&self, start: &str, walk: &str) -> AnyPuzzle {
        let Self { moves, keys, goal, .. } = self;
        let walk = format!("{{name='walk',from='@_',to='_@',{walk}}}");
        let moves = [&[&walk[..], PUSH], *moves].concat().join(",");
        let floor = "floor={'.'='_.','*'='$.','+'='@.'}";
        let file =
            format!("format=3\nstart='{start}'\n{floor}\ngoal={goal}\n{keys}\nmoves=[{moves}]");
        Reader::new().rules(file).unwrap()
    }
}

#[test]
fn random_twisted_levels_keep_their_answers() {
    let random = &mut Rng::with_seed(15);
    for twist in &TWISTS {
        for walk in [
            "directions='all'",
            "directions='all',cost=0",
            "directions=['up','left','down'],cost=0",
            "directions='all',cost=2",
        ] {
            for _ in 0..4 {
                let mut cells = Vec::from_iter(format!("{:_<12}", twist.pieces).chars());
                random.shuffle(&mut cells);
                let rows = Vec::from_iter(cells.chunks(4).map(String::from_iter));
                let puzzle = twist.puzzle(&rows.join("/"), walk);
                agrees_with_a_blind_search(&puzzle, walk.contains("cost"));
            }
        }
    }
}

#[test]
fn a_further_rule_does_not_send_a_level_back_to_a_blind_search() {
    let levels =
        [(0, "______/_$_$__/__#_O_/_@_O__/______"), (2, "______/_$%$__/__#_._/_@%.__/______")];
    for (twist, start) in levels {
        let puzzle = TWISTS[twist].puzzle(start, "directions='all',cost=0");
        let guided = solve(&puzzle, &Options::new()).unwrap();
        let blind = solve(&puzzle, &by(Strategy::Ucs)).unwrap();
        assert_eq!(guided.solution.unwrap().cost(), blind.solution.unwrap().cost());
        assert!(guided.stats.states * 20 < blind.stats.states, "{start}");
    }
}
