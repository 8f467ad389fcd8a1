//! A user's puzzle reaches each fast store by its facts, and gets the table's answer there.

use mice_core::{Facts, Moves, Options, Puzzle, Strategy, census, from_fn, solve};

use crate::support::{assert_names, by, forcing, named};

const BITS: u32 = 17;

/// Switches, of which a move flips one or, going one way, only turns one on.
#[derive(Clone)]
struct Switches {
    one_way: bool,
    declare: fn(Facts<Self>) -> Facts<Self>,
}

impl Puzzle for Switches {
    type State = u64;
    type Move = u32;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, state: &u64) -> bool {
        GOALS.contains(state)
    }

    fn moves(&self, state: &u64, moves: &mut impl Moves<Self>) {
        (0..BITS).rev().for_each(|bit| {
            moves.add_if(!self.one_way || state >> bit & 1 == 0, bit, state ^ 1 << bit)
        });
    }

    fn facts(&self) -> Facts<Self> {
        (self.declare)(Facts::new())
    }
}

const GOALS: [u64; 3] = [0x0_7FFE, 0x0_FDFD, 0x1_FFFF];

fn packed(facts: Facts<Switches>) -> Facts<Switches> {
    facts.packed(|_, &state| state, |_, key| key)
}

fn ranked(facts: Facts<Switches>) -> Facts<Switches> {
    facts.ranked(1 << BITS, |_, &state| state, |_, rank| rank)
}

fn in_blocks(facts: Facts<Switches>) -> Facts<Switches> {
    let within = |bit: u32, offset: u32| Some(if bit < 9 { offset ^ 1 << bit } else { offset });
    let across = |bit: u32, block: u64| Some(if bit < 9 { block } else { block ^ 1 << (bit - 9) });
    ranked(facts).reversible().goals(GOALS).moves_in_blocks(1 << 9, BITS, within, across)
}

#[test]
fn facts_choose_the_store_and_not_the_answer() {
    type Declare = fn(Facts<Switches>) -> Facts<Switches>;
    let cases: [(bool, Declare, [&str; 2]); 8] = [
        (true, |facts| packed(facts).advances(1, |_, _| 1), ["levels", "levels"]),
        (
            true,
            |facts| {
                facts
                    .packed(|_, &state| u128::from(state) << 60, |_, key| (key >> 60) as u64)
                    .advances(2, |_, bit| 1 + bit % 2)
            },
            ["levels", "levels"],
        ),
        (true, |facts| facts.advances(40, |_, bit| 2 * bit + 1), ["table", "table"]),
        (true, ranked, ["ranks", "table"]),
        (false, |facts| packed(facts).reversible(), ["levels", "table"]),
        (false, |facts| facts.reversible(), ["table", "table"]),
        (false, |facts| ranked(facts).reversible(), ["ranks", "ranks"]),
        (false, in_blocks, ["blocks", "blocks"]),
    ];
    let answers = |puzzle: &Switches, threads, most| {
        let options = by(Strategy::Bfs).threads(threads).max_depth(most);
        let counted = census(puzzle, &options).unwrap();
        let report = solve(puzzle, &options).unwrap();
        let moves = report.solution.map(|solution| solution.moves().collect::<Vec<_>>());
        (
            (counted.layers, counted.stop, moves, report.stop),
            [counted.stats.store, report.stats.store],
        )
    };
    for most in [13, 14, BITS.into()] {
        let expected = answers(&Switches { one_way: true, declare: |facts| facts }, 1, most).0;
        for ((one_way, declare, stores), threads) in
            cases.into_iter().zip([1, 3].into_iter().cycle().skip(most as usize))
        {
            assert_eq!(
                answers(&Switches { one_way, declare }, threads, most),
                (expected.clone(), stores)
            );
        }
    }
}

#[test]
fn a_census_forgets_what_it_no_longer_needs() {
    let memory = |declare| {
        census(&Switches { one_way: true, declare }, &Options::new()).unwrap().stats.memory
    };
    assert!(memory(|facts| facts.advances(1, |_, _| 1)) < memory(|facts| facts));
    let wide = census(&named("mice:70,2"), &Options::new().max_memory(3 << 20)).unwrap();
    assert_eq!((wide.state_count, wide.stats.store), (64_963, "table"));
}

#[test]
fn a_fact_that_is_plainly_false_is_an_error() {
    let counted = |declare| census(&Switches { one_way: true, declare }, &Options::new());
    assert_names(counted(|facts| facts.ranked(1000, |_, &state| state, |_, rank| rank)), &["rank"]);
    assert_names(counted(|facts| packed(facts).advances(2, |_, _| 3)), &["advanced"]);
}

#[test]
fn a_rank_out_of_range_just_past_the_goal_is_an_error() {
    let steps = |&place: &u64| {
        let onward = if place == 3 { 1 << 40 } else { place + 1 };
        [("back", place.saturating_sub(1)), ("on", onward)]
    };
    let line = from_fn(0, steps, |&place| place == 3)
        .with_facts(|facts| facts.reversible().ranked(4, |_, &place| place, |_, rank| rank));
    assert_names(solve(&line, &by(Strategy::Bfs)), &["rank"]);
}

#[test]
fn a_small_puzzle_can_be_forced_through_each_store() {
    for (name, store) in [
        ("mice", "levels"),
        ("leaning-mice", "levels"),
        ("coins", "ranks"),
        ("coins", "blocks"),
        ("coins", "table"),
    ] {
        let puzzle = named(name);
        let options = forcing(store, by(Strategy::Bfs));
        assert_eq!(
            [
                solve(&puzzle, &options).unwrap().stats.store,
                census(&puzzle, &options).unwrap().stats.store
            ],
            [store; 2]
        );
    }
}
