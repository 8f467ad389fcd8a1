//! A picture of a search, step by step.

use foldhash::HashMap;
use mice_draw::{TreeNode, search_tree};
use mice_search::model::{Error, Options, Outcome, Puzzle, Reason, Result};
use mice_search::solver::SearchStep;

use super::picture::{Format, Picture, within};
use super::report::solve_observed;
use super::trace::require_search;
use crate::puzzles::AnyPuzzle;

const MAX_STEPS_DRAWN: usize = 300;

/// Draws the first 300 steps of the search that [`trace`](super::trace()) would make, as a tree.
/// Each state has its g, h and f, and its number in the order of expansion.
pub fn draw_trace<P: Puzzle>(
    puzzle: &P,
    format: Format,
    options: &Options,
) -> Result<Outcome<Picture>> {
    if format != Format::Svg {
        return Err(Error::unsupported("a trace is drawn as .svg"));
    }
    require_search(options.strategy)?;
    let puzzle = AnyPuzzle::new(puzzle);
    within(options, |budget| {
        let mut nodes = Vec::new();
        // The last step that took each state.
        let mut steps_by_state = HashMap::default();
        let mut is_cut_short = false;
        let mut observer = |seen: SearchStep<'_>| {
            if nodes.len() == MAX_STEPS_DRAWN {
                is_cut_short = true;
                return Err(Reason::Cancelled.into());
            }
            let parent = seen.parent.and_then(|parent| steps_by_state.get(&parent).copied());
            steps_by_state.insert(seen.state, nodes.len());
            nodes.push(node_of(&seen, parent, &puzzle));
            Ok(())
        };
        let search_options = budget.options_left();
        let report =
            solve_observed::<AnyPuzzle>(puzzle.clone(), &search_options, Some(&mut observer))?;
        budget.check()?;

        let strategy = report.stats.strategy;
        let mut picture = Picture::new(search_tree(&format!("{puzzle}; {strategy}"), &nodes));
        if is_cut_short {
            picture.warning = Some(format!("only the first {MAX_STEPS_DRAWN} steps are drawn"));
        }
        Ok(picture)
    })
}

fn node_of(seen: &SearchStep<'_>, parent: Option<usize>, puzzle: &AnyPuzzle) -> TreeNode {
    let [g, h, f] = [seen.g, seen.h, seen.f].map(|figure| (figure * 100.0).round() / 100.0);
    TreeNode {
        parent,
        depth: seen.depth,
        lines: puzzle.rows(&seen.states.state(seen.state)),
        figures: format!("g={g} h={h} f={f}"),
        is_goal: seen.states.is_goal(seen.state),
    }
}
