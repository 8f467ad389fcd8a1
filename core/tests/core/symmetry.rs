//! Rule files with symmetries, of which the stores keep one state for each orbit, give the same
//! answers as a plain search of all states.

use std::iter::successors;

use mice_core::{Options, census};
use proptest::prelude::{Strategy, any, prop, proptest};

use crate::plain_rules::{
    Picture, Rule, cells, compile, count_of, pictures_in, print, reachable, rules, turned,
};
use crate::support::{agrees_with_reference, named, seeded};

/// Any of these symmetries, applied this many times, changes nothing.
const PERIOD: usize = 4;

/// A turn or a mirror of the board, which may also swap `a` and `b`.
#[derive(Clone, Copy, Debug)]
struct Symmetry {
    mirrors: bool,
    turns: usize,
    swaps: bool,
}

/// All that move some cell.
fn symmetries() -> impl Strategy<Value = Symmetry> {
    (1..8_usize, any::<bool>()).prop_map(|(number, swaps)| Symmetry {
        mirrors: number >= 4,
        turns: number % 4,
        swaps,
    })
}

impl Symmetry {
    fn image(self, picture: &Picture) -> Picture {
        let mut image = picture.clone();
        if self.mirrors {
            image.iter_mut().for_each(|row| row.reverse());
        }
        for letter in image.iter_mut().flatten() {
            match *letter {
                'a' if self.swaps => *letter = 'b',
                'b' if self.swaps => *letter = 'a',
                _ => {}
            }
        }
        turned(&image, self.turns)
    }

    /// The picture, its image, the image of that, and so on.
    fn orbit(self, picture: Picture) -> impl Iterator<Item = Picture> {
        successors(Some(picture), move |picture| Some(self.image(picture))).take(PERIOD)
    }

    /// The picture with up to four of its later cells changed, to bring it nearer to its own image.
    fn made_symmetric(self, mut picture: Picture) -> Picture {
        for _ in 0..4 {
            let image = self.image(&picture);
            if image.len() != picture.len() {
                break;
            }
            let differs =
                |&(row, column): &(usize, usize)| image[row][column] != picture[row][column];
            if let Some((row, column)) = cells(&picture).into_iter().rfind(differs) {
                picture[row][column] = image[row][column];
            }
        }
        picture
    }

    /// The rules and all their images, each in one direction.
    fn with_images(self, rules: &[Rule]) -> Vec<Rule> {
        let mut rewrites = Vec::new();
        for rule in rules {
            for &turn in &rule.turns {
                let froms = self.orbit(turned(&rule.from, turn));
                rewrites.extend(froms.zip(self.orbit(turned(&rule.to, turn))));
            }
        }
        rewrites.sort();
        rewrites.dedup();
        rewrites.into_iter().map(|(from, to)| Rule { from, to, turns: vec![0] }).collect()
    }
}

/// Tries a goal that the symmetry keeps, one that it may not, and a count.
fn check_goals(start: &Picture, rules: &[Rule], symmetry: Symmetry, pick: usize) {
    let order = reachable(start, rules);
    let check = |goal: String, is_goal: &dyn Fn(&Picture) -> bool| {
        agrees_with_reference(&compile(start, &goal, rules), &[], &order, is_goal, print);
    };

    let goal = &order[pick % order.len()].state;
    let images = symmetry.orbit(goal.clone());
    let images: Vec<_> = images.filter(|board| board.len() == goal.len()).collect();
    let listed = format!("{:?}", Vec::from_iter(images.iter().map(print)));
    check(listed, &|board| images.contains(board));
    check(format!("'{}'", print(goal)), &|board| board == goal);
    let count = count_of('a', goal);
    check(format!("{{count={{a={count}}}}}"), &|board| count_of('a', board) == count);
}

/// Each is `from` and `to`, and shifts the one `_`.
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

fn gap_rules() -> impl Strategy<Value = Rule> {
    (prop::sample::select(&GAP_RULES[..]), 0..4_usize).prop_map(|((from, to), turn)| Rule {
        from: vec![from.chars().collect()],
        to: vec![to.chars().collect()],
        turns: vec![0, turn],
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn symmetric_rules_agree_with_the_plain_matcher(
        start in pictures_in("aab__#", &[(1, 6), (2, 2), (2, 3)]),
        rules in prop::collection::vec(rules(), 1..3),
        symmetry in symmetries(),
        pick: usize,
    ) {
        let start = symmetry.made_symmetric(start);
        check_goals(&start, &symmetry.with_images(&rules), symmetry, pick);
    }

    #[test]
    fn rules_that_shift_one_gap_agree_with_the_plain_matcher(
        start in pictures_in("aaab#", &[(1, 7), (3, 3)]),
        rules in prop::collection::vec(gap_rules(), 1..4),
        symmetry in symmetries(),
        pick: usize,
    ) {
        let mut start = symmetry.made_symmetric(start);
        let row = start.len() / 2;
        let column = start[0].len() / 2;
        start[row][column] = '_';
        check_goals(&start, &symmetry.with_images(&rules), symmetry, pick);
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
