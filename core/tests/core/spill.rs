//! Layers on disk give the answers of layers in memory, however often the search is stopped.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mice_core::{Facts, Moves, Options, Puzzle, Reason, Status, Strategy, census, solve};
use proptest::prelude::{any, proptest};
use tempfile::tempdir;

use crate::reference;
use crate::support::{boards, by, named, seeded};

pub fn spilling(folder: &Path) -> Options {
    by(Strategy::Bfs).spill(folder)
}

pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder.join("mice-spill")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).unwrap().next().is_none()
}

/// Numbers that a move multiplies, so that it may lead back to any earlier layer.
#[derive(Clone, Debug)]
struct Products {
    modulus: u64,
    goal: u64,
}

impl Products {
    fn next(&self, number: u64) -> Vec<u64> {
        [2 * number, 3 * number + 1, number * number].map(|next| next % self.modulus).into()
    }
}

impl Puzzle for Products {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        1
    }

    fn is_goal(&self, &number: &u64) -> bool {
        number == self.goal
    }

    fn moves(&self, &number: &u64, moves: &mut impl Moves<Self>) {
        self.next(number).into_iter().for_each(|next| moves.add(next, next));
    }

    fn facts(&self) -> Facts<Self> {
        // The shift makes a key straddle two words.
        Facts::new().packed(|_, &number| u128::from(number) << 60, |_, key| (key >> 60) as u64)
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn the_least_memory_gives_the_reference_answer(modulus in 2..40_000_u64, goal in any::<u64>()) {
        let puzzle = Products { modulus, goal: goal % modulus };
        let folder = tempdir().unwrap();
        let order = reference::visit(1, |&number| puzzle.next(number));
        let options = spilling(folder.path()).max_memory(1 << 20);
        let counted = census(&puzzle, &options).unwrap();
        assert_eq!((counted.layers, counted.stats.store), (reference::layers(&order), "disk"));
        let solution = solve(&puzzle, &options).unwrap().solution;
        let path = solution.map(|solution| solution.states().collect());
        assert_eq!(path, reference::canonical(&order, |number| puzzle.is_goal(number)));
        assert!(is_empty(folder.path()));
    }
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_as_one_in_memory() {
    for name in
        ["mice:5,4,gaps=2,jump=2", "mice:6", "hanoi:6,pegs=4", "triangle-solitaire", "RRLRRL_LLRLL"]
    {
        let puzzle = named(name);
        let folder = tempdir().unwrap();
        let whole = census(&puzzle, &Options::new()).unwrap();
        let growing = (1..=7).map(|part| {
            spilling(folder.path())
                .threads(part % 3 + 1)
                .max_states(whole.state_count * part as u64 / 7)
        });
        let counts: Vec<_> =
            growing.clone().map(|options| census(&puzzle, &options).unwrap()).collect();
        assert!(counts.iter().all(|counted| whole.layers.starts_with(&counted.layers)), "{name}");
        assert_eq!(
            (counts[5].status, counts[6].status, &counts[6].layers),
            (Status::Stopped, Status::Complete, &whole.layers)
        );
        assert!(is_empty(folder.path()));

        let report = growing
            .map(|options| solve(&puzzle, &options).unwrap())
            .find(|report| report.stop.is_none());
        assert_eq!(
            boards(&puzzle, &report.unwrap()),
            boards(&puzzle, &solve(&puzzle, &by(Strategy::Bfs)).unwrap())
        );
        assert!(is_empty(folder.path()));
    }
}

#[test]
fn the_greatest_depth_holds_on_disk() {
    for (name, depths) in [("mice:4", [0, 9, 23, 24, 30]), ("coins:3", [0, 1, 9, 10, 30])] {
        for depth in depths {
            let answers = |options: Options| {
                let puzzle = named(name);
                let options = options.max_depth(depth);
                let counted = census(&puzzle, &options).unwrap();
                (counted.layers, counted.stop)
            };
            let verdict = |options: Options| {
                solve(&named(name), &options.max_depth(depth)).unwrap().to_string()
            };
            assert_eq!(
                answers(spilling(tempdir().unwrap().path())),
                answers(Options::new()),
                "{name} {depth}"
            );
            assert_eq!(
                verdict(spilling(tempdir().unwrap().path())),
                verdict(by(Strategy::Bfs)),
                "{name} {depth}"
            );
        }
    }
}

#[test]
fn a_stop_for_memory_names_the_way_out() {
    let puzzle = named("hanoi:9,pegs=5");
    let folder = tempdir().unwrap();
    let small = Options::new().max_memory(100 << 10);
    assert!(census(&puzzle, &small).unwrap().to_string().contains("--spill"));
    assert!(solve(&puzzle, &small).unwrap().to_string().contains("--spill"));
    assert!(
        !solve(&puzzle, &small.clone().strategy(Strategy::Dfs))
            .unwrap()
            .to_string()
            .contains("--spill")
    );
    let wide = census(&named("mice:70"), &small.spill(folder.path())).unwrap();
    assert!(
        wide.to_string().contains("cannot be kept on disk") && is_empty(folder.path()),
        "{wide}"
    );
}

#[test]
fn auto_goes_to_disk_once_memory_has_run_out() {
    let puzzle = Products { modulus: 60_013, goal: 60_013 };
    let folder = tempdir().unwrap();
    let store = |options: Options| {
        let report = solve(&puzzle, &options.spill(folder.path())).unwrap();
        assert_eq!(report.status, Status::Unsolvable);
        report.stats.store
    };
    assert_eq!(
        [store(Options::new()), store(Options::new().max_memory(1 << 20))],
        ["table", "disk"]
    );
}

#[test]
fn the_disk_budget_stops_a_search_that_then_resumes() {
    let puzzle = named("hanoi:7,pegs=4");
    let folder = tempdir().unwrap();
    let whole = census(&puzzle, &Options::new()).unwrap().layers;
    for bytes in [1, 100, 1000, 4000] {
        let counted = census(&puzzle, &spilling(folder.path()).max_disk(bytes)).unwrap();
        assert_eq!(counted.stop.unwrap().reason, Reason::MaxDisk);
        assert!(whole.starts_with(&counted.layers));
        assert!(files(folder.path()).values().map(Vec::len).sum::<usize>() as u64 <= bytes);
    }
    assert_eq!(census(&puzzle, &spilling(folder.path())).unwrap().layers, whole);
}
