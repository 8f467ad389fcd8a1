//! The symmetries that a Rust puzzle declares change no answer, and false ones are found.

use mice_core::{Facts, Moves, Options, Puzzle, Strategy, census, check_facts, solve};

use crate::support::{assert_names, by};

const LAMPS: usize = 12;
const ALL_LAMPS: u64 = (1 << LAMPS) - 1;
/// Every other lamp is lit.
const GOALS: [u64; 2] = [0x555, 0xAAA];

fn rotated(lit: u64, places: usize) -> u64 {
    (lit << LAMPS | lit) >> places & ALL_LAMPS
}

/// Lamps in a ring, with a bit for each. A move lights one, until half are lit.
#[derive(Clone)]
struct Ring {
    start: u64,
    declare: fn(Facts<Self>) -> Facts<Self>,
}

impl Puzzle for Ring {
    type State = u64;
    type Move = u32;

    fn start(&self) -> u64 {
        self.start
    }

    fn is_goal(&self, lit: &u64) -> bool {
        GOALS.contains(lit)
    }

    fn moves(&self, &lit: &u64, moves: &mut impl Moves<Self>) {
        let has_room = (lit.count_ones() as usize) < LAMPS / 2;
        for lamp in 0..LAMPS as u32 {
            let is_dark = lit >> lamp & 1 == 0;
            moves.add_if(is_dark && has_room, lamp, lit | 1 << lamp);
        }
    }

    fn facts(&self) -> Facts<Self> {
        (self.declare)(Facts::new().packed(|_, &lit| lit, |_, key| key).advances(1, |_, _| 1))
    }
}

#[test]
fn a_rust_puzzle_declares_its_symmetries() {
    let turns = |facts: Facts<Ring>| {
        facts.symmetric(|_, lit: u64| {
            std::array::from_fn::<_, { LAMPS - 1 }, _>(|turn| rotated(lit, turn + 1))
        })
    };
    let answers = |puzzle: &Ring| {
        let folder = tempfile::tempdir().unwrap();
        let solution =
            solve(puzzle, &by(Strategy::Bfs).spill(folder.path())).unwrap().solution.unwrap();
        (census(puzzle, &Options::new()).unwrap().layers, Vec::from_iter(solution.moves()))
    };
    let with_identity = |facts: Facts<Ring>| {
        facts.symmetric(|_, lit: u64| std::array::from_fn::<_, LAMPS, _>(|turn| rotated(lit, turn)))
    };
    for start in [0, 2] {
        let expected = answers(&Ring { start, declare: |facts| facts });
        assert_eq!(answers(&Ring { start, declare: turns }), expected);
        assert_eq!(answers(&Ring { start, declare: with_identity }), expected);
    }
    check_facts(&Ring { start: 0, declare: turns }).unwrap();
    let negative = |facts: Facts<Ring>| facts.symmetric(|_, lit: u64| [lit ^ ALL_LAMPS]);
    assert_names(check_facts(&Ring { start: 0, declare: negative }), &["symmetric"]);
    let too_wide = |facts: Facts<Ring>| facts.symmetric(|_, lit: u128| [lit]);
    assert_names(
        check_facts(&Ring { start: 0, declare: too_wide }),
        &["symmetric", "another type"],
    );
}
