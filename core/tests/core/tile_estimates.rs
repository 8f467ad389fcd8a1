//! Sliding tiles: the parity invariant, and pattern databases that grow with the work.

use std::ops::ControlFlow;
use std::time::Duration;

use mice_core::{Batch, Cancel, Options, Reason, Status, Strategy, solve, trace};

use crate::estimates::{HARD, SLIDE, cost, fifteen, tiles};
use crate::support::{boards, by};

#[test]
fn the_wrong_parity_is_answered_at_once_and_in_words() {
    let report = solve(&fifteen("1234/5678/9ABC/DFE_"), &Options::new()).unwrap();
    assert_eq!((report.status, report.stats.states), (Status::Unsolvable, 0));
    assert!(report.why.unwrap().contains("parity"));
}

#[test]
fn an_unsolvable_board_ends_without_an_invariant() {
    // Tiles on a ring keep their order, and two swaps keep the parity.
    let ring = tiles("21435/6###7/8###9/ABCD_", "12345/6###7/8###9/ABCD_", SLIDE);
    for strategy in [Strategy::Auto, Strategy::Astar, Strategy::Idastar] {
        assert_eq!(solve(&ring, &by(strategy)).unwrap().status, Status::Unsolvable, "{strategy}");
    }
}

#[test]
fn a_deep_board_gets_the_canonical_path_on_any_number_of_threads() {
    let puzzle = tiles("_9876/54321", "12345/6789_", SLIDE);
    let expected = boards(&puzzle, &solve(&puzzle, &by(Strategy::Bidirectional)).unwrap());
    assert!(expected.as_ref().is_some_and(|path| path.len() > 40));
    let deep = fifteen("C513/_A78/E29F/6DB4");
    let alone = solve(&deep, &Options::new().threads(1)).unwrap();
    for threads in [1, 2, 5] {
        assert_eq!(
            boards(&puzzle, &solve(&puzzle, &Options::new().threads(threads)).unwrap()),
            expected
        );
        assert_eq!(
            boards(&deep, &solve(&deep, &Options::new().threads(threads)).unwrap()),
            boards(&deep, &alone)
        );
    }
    assert_eq!(alone.stats.strategy, Strategy::Idastar);
    assert_eq!(cost(&alone), cost(&solve(&deep, &by(Strategy::Astar)).unwrap()));
}

#[test]
fn an_easy_board_waits_for_no_large_table() {
    let stats = solve(&fifteen("2348/1_7C/56AF/9DBE"), &Options::new()).unwrap().stats;
    assert!(stats.derived_memory < 1 << 16, "{stats:?}");
}

#[test]
fn tables_grow_with_the_work() {
    let stats = solve(&fifteen(HARD), &Options::new().max_states(1_000_000)).unwrap().stats;
    assert!(stats.derived_memory > 1 << 20, "{stats:?}");
}

#[test]
fn a_batch_keeps_its_tables() {
    let puzzle = fifteen("C513/_A78/E29F/6DB4");
    let mut batch = Batch::new(&Options::new().threads(1));
    let mut sizes = Vec::new();
    let _ = batch.solve(&vec![puzzle; 12], |report| {
        sizes.push(report.unwrap().stats.derived_memory);
        ControlFlow::Continue(())
    });
    assert!(sizes.is_sorted() && sizes[0] > 0, "{sizes:?}");
}

#[test]
fn budgets_hold_while_tables_are_built() {
    let large = || tiles("_ONML/KJIHG/FEDCB/A9876/54321", "12345/6789A/BCDEF/GHIJK/LMNO_", SLIDE);
    let report =
        solve(&large(), &Options::new().max_memory(1 << 20).timeout(Duration::from_millis(300)))
            .unwrap();
    let stop = report.stop.unwrap();
    assert!(stop.reason == Reason::Timeout && stop.no_solution_within > Some(70), "{stop}");
    assert!(report.stats.memory <= 1 << 20 && report.stats.derived_memory > 0);

    let stopped = solve(&fifteen(HARD), &Options::new().max_states(20_000)).unwrap();
    assert_eq!((stopped.stop.unwrap().reason, stopped.stats.states), (Reason::MaxStates, 20_000));

    let cancel = Cancel::new();
    let options = Options::new().cancel_with(&cancel).on_progress(move |stats| {
        if stats.bound.is_some() {
            cancel.cancel();
        }
    });
    assert_eq!(solve(&large(), &options).unwrap().stop.unwrap().reason, Reason::Cancelled);
}

#[test]
fn a_trace_uses_the_estimates_and_says_so() {
    let mut steps = trace(&fifteen("2348/1_7C/56AF/9DBE"), &by(Strategy::Astar)).unwrap();
    assert!(steps.by_ref().count() < 100);
    assert!(steps.finish().unwrap().stats.derived.unwrap().starts_with("pattern tables"));
}
