//! The mice against a plain model, on each side of every word boundary.

use mice_core::{AnyPuzzle, Options, Reason, Status, Strategy, solve};
use proptest::prelude::{Just, Strategy as _, prop, proptest};

use crate::reference;
use crate::support::{
    SEARCHES, agrees_with_reference, assert_names, boards, by, canonical, length, named, reader,
    seeded,
};

fn moves(row: &str, jump: usize, over_other: bool) -> Vec<String> {
    let row = row.as_bytes();
    let mut found = Vec::new();
    for (mouse, way) in [(b'<', -1), (b'>', 1)] {
        for distance in 1..=jump as isize + 1 {
            for from in (0..row.len()).filter(|&from| row[from] == mouse) {
                let at = |steps: isize| row.get(from.wrapping_add_signed(way * steps)).copied();
                let may_jump = |piece| piece != Some(b'_') && !(over_other && piece == Some(mouse));
                if at(distance) == Some(b'_') && (1..distance).map(at).all(may_jump) {
                    let mut next = row.to_vec();
                    next.swap(from, from.wrapping_add_signed(way * distance));
                    found.push(String::from_utf8(next).unwrap());
                }
            }
        }
    }
    found
}

/// The goal is one of the reachable rows, or with `pick` past them, the sorted one.
fn check(start: &str, jump: usize, over_other: bool, pick: usize, strategies: &[Strategy]) {
    let order = reference::visit(start.to_owned(), |row| moves(row, jump, over_other));
    let sorted =
        "<_>".chars().flat_map(|piece| start.chars().filter(move |&slot| slot == piece)).collect();
    let goal: String =
        order.get(pick % (2 * order.len())).map_or(sorted, |visit| visit.state.clone());
    let name = format!("mice:jump={jump},over={}", if over_other { "other" } else { "any" });
    let puzzle = reader(&[("start", start), ("goal", &goal)]).parse(&name).unwrap();
    agrees_with_reference(&puzzle, strategies, &order, |row| *row == goal, String::clone);
}

/// Lengths on each side of those at which a row changes its storage.
const BOUNDARIES: &[usize] = &[31, 32, 33, 57, 58, 59, 63, 64, 65, 127, 128, 129, 255, 256, 257];

/// The row read from right to left, with every mouse turned round.
fn mirrored(row: &str) -> String {
    let turned = |slot| match slot {
        '<' => '>',
        '>' => '<',
        gap => gap,
    };
    row.chars().rev().map(turned).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn short_rows(row in "[<>_<>]{1,10}", jump in 0..4_usize, over_other: bool, pick: usize) {
        check(&row, jump, over_other, pick, &SEARCHES);
    }

    #[test]
    fn rows_across_word_boundaries(
        middle in "[<>]{4,8}__?".prop_flat_map(|row| Just(row.into_bytes()).prop_shuffle()),
        slots in prop::sample::select(BOUNDARIES),
        place in 0..3_usize,
        jump in 1..3_usize,
        over_other: bool,
        pick: usize,
    ) {
        // Mice that have arrived pad the row, so the live ones lie at either end or across bit 64.
        let spare = slots - middle.len();
        let before = [0, spare.min(60), spare][place];
        let middle = String::from_utf8(middle).unwrap();
        let row = "<".repeat(before) + &middle + &">".repeat(spare - before);
        check(&row, jump, over_other, pick, &SEARCHES[..3]);
    }

    #[test]
    fn rows_that_are_their_own_mirror(
        half in "[<>]{0,2}>{1,2}_?",
        middle in "_?",
        arrived in prop::sample::select(&[0, 0, 11, 12, 24, 25, 27, 28_usize][..]),
        jump in 1..3_usize,
        over_other: bool,
        pick: usize,
    ) {
        let half = "<".repeat(arrived) + &half;
        check(&format!("{half}{middle}{}", mirrored(&half)), jump, over_other, pick, &[]);
    }

    #[test]
    fn march_solves_or_is_stuck(row in "[<>]{0,6}_[<>]{0,6}") {
        let puzzle = named(&row);
        let shortest = length(&puzzle, &by(Strategy::Bfs));
        let report = solve(&puzzle, &by(Strategy::March)).unwrap();
        match &report.solution {
            Some(solution) => {
                assert!(boards(&puzzle, &report).is_some());
                assert!(!solution.is_optimal() || Some(solution.length()) == shortest);
            }
            None => assert_eq!(report.stop.unwrap().reason, Reason::Stuck),
        }
    }

    #[test]
    fn a_one_gap_row_of_200_slots_is_decided_in_few_states(
        left in "(>{1,3}<){25,40}",
        right in "(><{1,3}){25,40}",
    ) {
        let puzzle = named(&format!("{left}_{right}"));
        let report = solve(&puzzle, &Options::new().max_states(100_000)).unwrap();
        assert_ne!(report.status, Status::Stopped);
    }
}

#[test]
fn wide_levels_agree_with_the_reference() {
    check(">>>>>>>>>>>_<<<<<<<<<<<", 1, false, 40_000, &SEARCHES[..2]);
    check(">>>>>____<<<<<", 1, false, 0_usize.wrapping_sub(2) / 3, &SEARCHES[..2]);
    for (rights, lefts) in [(36, 3), (70, 2)] {
        check(
            &format!("{}_{}", ">".repeat(rights), "<".repeat(lefts)),
            1,
            false,
            50_000,
            &SEARCHES[..2],
        );
    }
}

#[test]
fn the_construction_is_the_canonical_solution() {
    for rights in 0..7 {
        for lefts in 0..7 {
            for over in ["any", "other"] {
                let puzzle = named(&format!("mice:{rights},{lefts},over={over}"));
                let searched = solve(&puzzle, &by(Strategy::Bfs)).unwrap();
                assert_eq!(canonical(&puzzle), boards(&puzzle, &searched));
                if rights.min(lefts) >= 1 {
                    let marched = length(&puzzle, &by(Strategy::March));
                    assert_eq!(marched, Some(rights * lefts + rights + lefts));
                }
            }
        }
    }
}

#[test]
fn a_row_of_20_001_slots_is_searched() {
    let row = format!("{}>>_<<{}", "<".repeat(9_998), ">".repeat(9_998));
    assert_eq!(canonical(&named(&row)).unwrap().len(), 9);
    assert_eq!(length(&named("mice:10000"), &Options::new()), Some(100_020_000));
}

#[test]
fn every_notation_is_the_same_row() {
    for row in [
        "[>,>,>,_,<,<,<]",
        "['>', '>', '>', '_', '<', '<', '<']",
        "[:> :> :> :_ :< :< :<]",
        "[R; R; R; E; L; L; L]",
        "ttt-fff",
        "\u{feff}rrr.lll\r\n",
        "MICE:3",
    ] {
        assert_eq!(named(row), named("mice"), "{row}");
    }
    assert_ne!(named("mice:jump=2"), named("mice"));
}

#[test]
fn bad_rows_and_arguments_are_named() {
    let cases: [(&str, &[&str]); 8] = [
        (">>?_<<", &["line 1, column 3", "`?`"]),
        ("mice:3,gasp=2", &["gasp", "gaps"]),
        ("mice:99999999999", &["limit"]),
        ("mice:60000", &["limit", "100,001"]),
        ("mice:1,2,3", &["too many"]),
        ("mice:-1", &["whole number"]),
        ("mcie", &["did you mean `mice`"]),
        ("", &["empty"]),
    ];
    for (text, words) in cases {
        assert_names(text.parse::<AnyPuzzle>(), words);
    }
    assert_names(reader(&[("goal", "<<<_>")]).parse(">>_<<"), &["goal", "start"]);
}

#[test]
fn closest_looks_past_what_pruning_skips() {
    let report = solve(&named(">><>><_<<><<"), &Options::new().closest(true)).unwrap();
    let order = reference::visit(">><>><_<<><<".to_owned(), |row| moves(row, 1, false));
    let distance = |row: &String| {
        row.bytes().zip("<<<<<<_>>>>>".bytes()).filter(|(slot, wanted)| slot != wanted).count()
    };
    let least = order.iter().map(|visit| distance(&visit.state)).min().unwrap();
    let found: Vec<_> =
        report.closest.unwrap().path.states().map(|state| state.to_string()).collect();
    assert_eq!(
        (report.status, Some(found)),
        (Status::Unsolvable, reference::canonical(&order, |row| distance(row) == least))
    );
}
