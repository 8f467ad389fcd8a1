//! Every level that exists is found, and just once.

use std::collections::{BTreeSet, HashSet};

use mice_core::{LevelRequest, Options};

use super::reference::{
    Image, finds_all, half_turned, levels_of, mirrored, mirrored_aslant, shuffles, upside_down,
};
use super::{PEGS, SLIDERS, STORE, TILES, make, rules};
use crate::support::{forcing, named, reader};

/// The store with these pieces, of which those on its goals are written as such.
fn in_the_store(pieces: &str) -> String {
    let cell = |(piece, floor)| match (piece, floor) {
        ('_', '.') => '.',
        ('$', '.') => '*',
        ('@', '.') => '+',
        _ => piece,
    };
    pieces.chars().zip("#####/#_._#/#.__#/#___#/#___#/#####".chars()).map(cell).collect()
}

#[test]
fn a_search_from_the_goals_finds_every_level() {
    finds_all(&named("mice:2,3,gaps=2"), &shuffles(">>__<<<", ""), &[0, 1, 7, 12, 40], &[]);
    finds_all(&rules(TILES), &shuffles("123/45_", "/"), &[0, 9, 21, 22], &[]);
    let pieces = shuffles("#####/#___#/#$$_#/#_@_#/#___#/#####", "#/");
    let stores = pieces.iter().map(|pieces| in_the_store(pieces)).collect();
    finds_all(&rules(STORE), &stores, &[0, 1, 2, 3, 4, 9], &[]);
}

#[test]
fn levels_of_a_maze_with_diagonals_go_by_true_costs() {
    let maze = reader(&[("neighbours", "8")]).maze(b"S...\n..#.\n...E").unwrap();
    let cells = (0..3).flat_map(|row| (0..4).map(move |column| format!("{row},{column}")));
    let floor = cells.filter(|cell| cell != "1,2").collect();
    finds_all(&maze, &floor, &[1, 2, 3, 4], &[]);
}

#[test]
fn sampling_ends_by_trying_every_start() {
    finds_all(
        &rules(SLIDERS),
        &shuffles("R__#/____/_#__/G___", "#/"),
        &[1, 4, 30],
        &[mirrored_aslant],
    );
    finds_all(
        &rules(PEGS),
        &shuffles("oo_o/_oo_/__o_", "/"),
        &[5],
        &[half_turned, upside_down, mirrored],
    );
}

#[test]
fn the_solver_finds_the_same_levels_as_the_maps() {
    let cases: [(_, _, _, &[Image]); 3] = [
        ("walks", TILES, 15, &[]),
        ("walks", STORE, 3, &[]),
        ("solves", SLIDERS, 4, &[mirrored_aslant]),
    ];
    for (way, text, cost, symmetries) in cases {
        let forced = forcing(way, Options::new());
        let puzzle = rules(text);
        let levels = |request, options: &Options| {
            BTreeSet::from_iter(levels_of(&puzzle, &make(&puzzle, request, options), symmetries))
        };
        for unique in [false, true] {
            let request = LevelRequest::new(cost).unique(unique);
            let some = levels(request.levels(3), &forced);
            let all = levels(request.levels(100_000), &Options::new());
            assert_eq!(some.len(), all.len().min(3), "{way}");
            assert!(some.is_subset(&all), "{way} {some:?}");
        }
    }
}

#[test]
fn starts_that_a_symmetry_joins_are_one_level() {
    let two_colours = r##"
        format = 3
        start = "rg/gr/__"
        edge = "#"
        classes = { c = "rg", e = "_#" }
        goal = { rows = ["cc", "__"] }
        moves = [
          { name = "stack", from = ["ce", "c_"], to = ["_e", "cc"] },
          { name = "drop", from = ["ce", "#_"], to = ["_e", "#c"] },
        ]"##;
    let sort = named("sort").with_ends(Some("ab/ba/__"), None).unwrap();
    // The mirror of the eight puzzle would renumber its tiles, so its two hardest boards differ.
    let cases = [
        (named("mice:3,3"), 1, 2),
        (named("leaning-mice"), 1, 2),
        (named("hanoi:4,pegs=5"), 1, 1),
        (rules(two_colours), 2, 1),
        (sort, 0, 1),
        (named("eight-puzzle"), 31, 2),
    ];
    for (puzzle, cost, count) in cases {
        let levels = make(&puzzle, LevelRequest::new(cost).levels(100), &Options::new());
        assert_eq!(levels.len(), count, "{puzzle}: {levels:?}");
    }

    let levels = make(&named("klotski"), LevelRequest::new(3).levels(2000), &Options::new());
    let levels = HashSet::<String>::from_iter(levels);
    for level in &levels {
        let image = mirrored(level).replace("][", "[]");
        assert!(image == *level || !levels.contains(&image), "{level}");
    }
}

#[test]
fn no_level_shows_what_never_forbids() {
    let puzzle = rules(
        r#"
        format = 3
        start = "ab__"
        goal = "???b"
        classes = { p = "ab" }
        never = ["ab"]
        moves = [{ name = "step", from = "p_", to = "_p", directions = "all" }]"#,
    );
    let mut levels = make(&puzzle, LevelRequest::rising(0..=5).levels(100), &Options::new());
    levels.sort();
    assert_eq!(levels, ["_a_b", "a__b", "a_b_"]);
}
