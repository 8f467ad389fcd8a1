//! One state an orbit gives the answers of all states.

use mice_core::{Facts, Moves, Options, Puzzle, Strategy, census, check_facts, solve};
use proptest::prelude::{Strategy as _, any, prop, proptest};

use crate::reference;
use crate::rules::{Picture, Rule, compile, moves, pictures, print, rules, turned};
use crate::support::{agrees_with_reference, assert_names, by, named, seeded};

/// One of the eight turns and mirrors, with or without swapping `a` and `b`.
fn image(picture: &Picture, way: usize, swaps: bool) -> Picture {
    let relabelled = |letter: &char| match (*letter, swaps) {
        ('a', true) => 'b',
        ('b', true) => 'a',
        (other, _) => other,
    };
    let row = |row: &Vec<char>| {
        if way < 4 {
            row.iter().map(relabelled).collect()
        } else {
            row.iter().rev().map(relabelled).collect()
        }
    };
    turned(&picture.iter().map(row).collect(), way % 4)
}

/// The picture with its later cells overwritten, so that the map keeps it, where that can be done.
fn made_symmetric(mut picture: Picture, way: usize, swaps: bool) -> Picture {
    for _ in 0..4 {
        let other = image(&picture, way, swaps);
        if let Some((row, column)) = (0..picture.len())
            .flat_map(|row| (0..picture[0].len()).map(move |column| (row, column)))
            .rfind(|&(row, column)| {
                other.len() == picture.len() && other[row][column] != picture[row][column]
            })
        {
            picture[row][column] = other[row][column];
        }
    }
    picture
}

fn with_images(rules: &[Rule], way: usize, swaps: bool) -> Vec<Rule> {
    let turned_rules = rules.iter().flat_map(|(from, to, turns)| {
        turns.iter().map(|&turn| (turned(from, turn), turned(to, turn)))
    });
    let orbit = |rule| {
        std::iter::successors(Some(rule), |(from, to)| {
            Some((image(from, way, swaps), image(to, way, swaps)))
        })
    };
    let mut all: Vec<_> = turned_rules.flat_map(|rule| orbit(rule).take(4)).collect();
    all.sort();
    all.dedup();
    all.into_iter().map(|(from, to)| (from, to, vec![0])).collect()
}

/// Tries a goal that the map keeps, one that it may not, and a count.
fn agrees(start: &Picture, rules: &[Rule], (way, swaps): (usize, bool), pick: usize) {
    let order = reference::visit(start.clone(), |board| {
        moves(board, rules).into_iter().map(|(_, next)| next).collect()
    });
    let goal = &order[pick % order.len()].state;
    let orbit =
        std::iter::successors(Some(goal.clone()), |board| Some(image(board, way, swaps))).take(4);
    let orbit: Vec<_> = orbit.filter(|board| board.len() == goal.len()).collect();
    let listed = format!("{:?}", Vec::from_iter(orbit.iter().map(print)));
    agrees_with_reference(
        &compile(start, &listed, rules),
        &[],
        &order,
        |board| orbit.contains(board),
        print,
    );
    agrees_with_reference(
        &compile(start, &format!("'{}'", print(goal)), rules),
        &[],
        &order,
        |board| board == goal,
        print,
    );
    let count = |board: &Picture| board.concat().iter().filter(|&&symbol| symbol == 'a').count();
    let counted = compile(start, &format!("{{count={{a={}}}}}", count(goal)), rules);
    agrees_with_reference(&counted, &[], &order, |board| count(board) == count(goal), print);
}

const GAP_RULES: [(&str, &str); 8] = [
    ("a_", "_a"),
    ("x_", "_x"),
    ("ax_", "_xa"),
    ("ab_", "_aa"),
    ("a_", "_b"),
    ("x?_", "_?x"),
    ("xx_", "_xx"),
    ("a_", "c_"),
];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn symmetric_rules_agree_with_the_plain_matcher(
        start in prop::sample::select(&[(1, 6), (2, 2), (2, 3)][..]).prop_flat_map(|shape| pictures("aab__#", shape)),
        rules in prop::collection::vec(rules(), 1..3), way in 1..8_usize, swaps: bool, pick: usize,
    ) {
        agrees(&made_symmetric(start, way, swaps), &with_images(&rules, way, swaps), (way, swaps), pick);
    }

    #[test]
    fn rules_that_shift_one_gap_agree_with_the_plain_matcher(
        start in prop::sample::select(&[(1, 7), (3, 3)][..]).prop_flat_map(|shape| pictures("aaab#", shape)),
        rules in prop::collection::vec((prop::sample::select(&GAP_RULES[..]), 0..4_usize), 1..4),
        way in 1..8_usize, swaps in any::<bool>(), pick: usize,
    ) {
        let mut start = made_symmetric(start, way, swaps);
        let row = start.len() / 2;
        let column = start[0].len() / 2;
        start[row][column] = '_';
        let rule = |&((from, to), turn): &((&str, &str), usize)| (vec![from.chars().collect()], vec![to.chars().collect()], vec![0, turn]);
        agrees(&start, &with_images(&Vec::from_iter(rules.iter().map(rule)), way, swaps), (way, swaps), pick);
    }
}

#[test]
fn a_symmetric_start_saves_memory() {
    let memory = |name: &str, start: &str| {
        let counted = census(
            &named(name).with_ends(Some(start), None).unwrap(),
            &Options::new().threads(1).max_depth(9),
        )
        .unwrap();
        counted.stats.memory as f64 / counted.state_count as f64
    };
    let solitaire = |middle: &str| {
        memory("english-solitaire", &format!("##ooo##/##ooo##/{middle}/##ooo##/##ooo##"))
    };
    assert!(3.0 * solitaire("ooooooo/ooo_ooo/ooooooo") < solitaire("o_ooooo/ooooooo/ooooooo"));
}

/// Lamps in a ring, of which a move lights one, until half are lit.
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
        [0x555, 0xAAA].contains(lit)
    }

    fn moves(&self, &lit: &u64, moves: &mut impl Moves<Self>) {
        (0..12).for_each(|lamp| {
            moves.add_if(lit >> lamp & 1 == 0 && lit.count_ones() < 6, lamp, lit | 1 << lamp)
        });
    }

    fn facts(&self) -> Facts<Self> {
        (self.declare)(Facts::new().packed(|_, &lit| lit, |_, key| key).advances(1, |_, _| 1))
    }
}

#[test]
fn a_rust_puzzle_declares_its_symmetries() {
    let turns = |facts: Facts<Ring>| {
        facts.symmetric(|_, lit: u64| {
            std::array::from_fn::<_, 11, _>(|turn| (lit << 12 | lit) >> (turn + 1) & 0xFFF)
        })
    };
    let answers = |puzzle: &Ring| {
        let folder = tempfile::tempdir().unwrap();
        let solution =
            solve(puzzle, &by(Strategy::Bfs).spill(folder.path())).unwrap().solution.unwrap();
        (census(puzzle, &Options::new()).unwrap().layers, Vec::from_iter(solution.moves()))
    };
    let with_identity = |facts: Facts<Ring>| {
        facts.symmetric(|_, lit: u64| {
            std::array::from_fn::<_, 12, _>(|turn| (lit << 12 | lit) >> turn & 0xFFF)
        })
    };
    for start in [0, 2] {
        let expected = answers(&Ring { start, declare: |facts| facts });
        assert_eq!(answers(&Ring { start, declare: turns }), expected);
        assert_eq!(answers(&Ring { start, declare: with_identity }), expected);
    }
    check_facts(&Ring { start: 0, declare: turns }).unwrap();
    let negative = |facts: Facts<Ring>| facts.symmetric(|_, lit: u64| [lit ^ 0xFFF]);
    assert_names(check_facts(&Ring { start: 0, declare: negative }), &["symmetric"]);
    let too_wide = |facts: Facts<Ring>| facts.symmetric(|_, lit: u128| [lit]);
    assert_names(
        check_facts(&Ring { start: 0, declare: too_wide }),
        &["symmetric", "another type"],
    );
}
