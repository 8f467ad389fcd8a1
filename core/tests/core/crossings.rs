//! The river crossings, against their rules written out plainly.

use mice_core::{LevelRequest, Options, Strategy, generate};

use crate::reference;
use crate::support::{agrees_with_reference, assert_marks, assert_names, length, named};

const STRATEGIES: [Strategy; 3] = [Strategy::Auto, Strategy::Bfs, Strategy::Astar];

/// A state as the solver prints it, from the people on each bank.
fn written(left: &str, right: &str, boat_is_left: bool) -> String {
    let bank = |people: &str, has_boat| {
        if has_boat {
            format!("{people} boat").trim().to_owned()
        } else if people.is_empty() {
            "_".to_owned()
        } else {
            people.to_owned()
        }
    };
    format!("{}/{}", bank(left, boat_is_left), bank(right, !boat_is_left))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Banks<People> {
    left: People,
    boat_is_left: bool,
}

/// A set of people. Even bits are agents, and the bit after each is that agent's actor.
type Company = u32;

fn members(company: Company) -> Vec<u32> {
    (0..Company::BITS).filter(|person| company >> person & 1 == 1).collect()
}

/// No actor is with another's agent, unless its own is there too.
fn is_safe(company: Company) -> bool {
    let people = members(company);
    let has_agent = people.iter().any(|person| person % 2 == 0);
    let agent_of = |person: u32| person - person % 2;
    !has_agent || people.iter().all(|&person| people.contains(&agent_of(person)))
}

fn names(company: Company) -> String {
    let name = |person: u32| format!("{}_{}", ["A", "a"][person as usize % 2], person / 2 + 1);
    Vec::from_iter(members(company).into_iter().map(name)).join(" ")
}

fn check_actors_and_agents(pairs: u32, seats: u32) {
    let everyone: Company = (1 << (2 * pairs)) - 1;
    let mut loads: Vec<_> = (1..=everyone).filter(|load| load.count_ones() <= seats).collect();
    loads.retain(|&load| is_safe(load));
    loads.sort_by_key(|&load| (load.count_ones(), members(load)));

    let order = reference::visit(Banks { left: everyone, boat_is_left: true }, |banks| {
        let at_the_boat = if banks.boat_is_left { banks.left } else { everyone ^ banks.left };
        let mut found = Vec::new();
        for &load in &loads {
            let left = banks.left ^ load;
            if load & at_the_boat == load && is_safe(left) && is_safe(everyone ^ left) {
                found.push(Banks { left, boat_is_left: !banks.boat_is_left });
            }
        }
        found
    });
    let print = |banks: &Banks<Company>| {
        written(&names(banks.left), &names(everyone ^ banks.left), banks.boat_is_left)
    };
    let goal = Banks { left: 0, boat_is_left: false };
    let puzzle = named(&format!("river:{pairs},boat={seats}"));
    agrees_with_reference(&puzzle, &STRATEGIES, &order, |&banks| banks == goal, print);
}

#[test]
fn actors_and_agents_agree_with_plain_sets() {
    for pairs in 1..=5 {
        for seats in 1..=4 {
            check_actors_and_agents(pairs, seats);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Party {
    missionaries: usize,
    cannibals: usize,
}

impl Party {
    fn is_safe(self) -> bool {
        self.missionaries == 0 || self.missionaries >= self.cannibals
    }

    /// `None` if it has too few.
    fn without(self, others: Self) -> Option<Self> {
        Some(Self {
            missionaries: self.missionaries.checked_sub(others.missionaries)?,
            cannibals: self.cannibals.checked_sub(others.cannibals)?,
        })
    }

    fn letters(self) -> String {
        "M".repeat(self.missionaries) + &"C".repeat(self.cannibals)
    }
}

/// Those who may share a boat, in move order.
fn safe_loads(seats: usize) -> Vec<Party> {
    let mut loads = Vec::new();
    for size in 1..=seats {
        loads.extend(
            (0..=size).map(|cannibals| Party { missionaries: size - cannibals, cannibals }),
        );
    }
    loads.retain(|load| load.is_safe());
    loads
}

fn check_missionaries(each: usize, seats: usize) {
    let everyone = Party { missionaries: each, cannibals: each };
    let opposite = |bank: Party| everyone.without(bank).unwrap();
    let order = reference::visit(Banks { left: everyone, boat_is_left: true }, |banks| {
        let at_the_boat = if banks.boat_is_left { banks.left } else { opposite(banks.left) };
        let mut found = Vec::new();
        for load in safe_loads(seats) {
            let Some(staying) = at_the_boat.without(load) else { continue };
            if staying.is_safe() && opposite(staying).is_safe() {
                let left = if banks.boat_is_left { staying } else { opposite(staying) };
                found.push(Banks { left, boat_is_left: !banks.boat_is_left });
            }
        }
        found
    });
    let print = |banks: &Banks<Party>| {
        written(&banks.left.letters(), &opposite(banks.left).letters(), banks.boat_is_left)
    };
    let goal = Banks { left: opposite(everyone), boat_is_left: false };
    let puzzle = named(&format!("missionaries:{each},boat={seats}"));
    agrees_with_reference(&puzzle, &STRATEGIES, &order, |&banks| banks == goal, print);
}

#[test]
fn missionaries_agree_with_plain_counts() {
    for each in 1..=6 {
        for seats in 1..=5 {
            check_missionaries(each, seats);
        }
    }
}

#[test]
fn passengers_are_read_as_lists_and_words_and_refused_with_the_rule() {
    assert_marks(
        &named("river:2"),
        &[
            (
                r#"moves = [["A_2","a_2"], ["A_2"], ["A_1","A_2"], ["A_1"], ["A_1","a_1"]]"#,
                "Solved",
            ),
            ("['A_2', 'a_2']\n['A_2']\n['A_1', 'A_2']\n['A_1']\n['A_1', 'a_1']", "Solved"),
            ("1. A2 and a2 cross\n2. A2 returns\n3. A1, A2\n4. A1\n5. a1 A1", "Solved"),
            ("A_2+a_2 A_2 A_1+A_2 A_1 A_1+a_1", "Solved"),
            (r#"[["A_1", "a_2"]]"#, "a_2 would be with A_1 without A_2 in the boat"),
            ("A_1", "a_1 would be with A_2 without A_1 on the left bank"),
            ("a_1\na_2", "the boat is at the right bank, and a_2 is not"),
            ("a_1 a_2 A_1", "holds only 2"),
            ("a_1 a_1", "named twice"),
            ("a_3", "no `a_3`"),
            (r#"[["a_1"], []]"#, "cannot cross empty"),
            ("A_1+b_2", "error"),
        ],
    );
    assert_marks(
        &named("missionaries"),
        &[
            ("MC M CC C MM MC MM C CC C CC", "Solved"),
            ("2C 1C 2C 1C 2M 1M1C 2M 1C 2C 1C 2C", "Solved"),
            ("1. one missionary and 1 cannibal\n2. M", "Unfinished after 2"),
            ("[[1, 1], [1, 0]]", "Unfinished after 2"),
            ("MM", "3 cannibals would outnumber 1 missionary on the left bank"),
            ("CC\nM", "the boat is at the right bank, which has CC"),
            ("MMC", "holds only 2"),
        ],
    );
    assert_marks(
        &named("missionaries"),
        &[
            ("(3, 3, 1)\n(3, 1, 0)\n(3, 2, 1)", "Unfinished after 2"),
            ("A missionary and a cannibal cross\nThe missionary returns", "Unfinished after 2"),
        ],
    );
    assert_marks(&named("river:2"), &[("[[A₂, a₂], [$A_{2}$]]", "Unfinished after 2")]);
    assert_marks(&named("missionaries:3,boat=3"), &[("MCC", "outnumber 1 missionary in the boat")]);
}

#[test]
fn bad_banks_and_sizes_are_refused_with_the_cause() {
    let river = |start| named("river:2").with_ends(Some(start), None);
    assert_names(river("A_1 a_1 A_2 a_2/"), &["`boat`"]);
    assert_names(river("A_1 a_1 boat/A_2"), &["a_2 is on neither bank"]);
    assert_names(river("A_1 a_1 boat/A_2 a_2 a_1"), &["column 22", "twice"]);
    assert_names(named("missionaries").with_ends(Some("MMC boat/C"), None), &["not 3 of each"]);
    assert_names("river:60,boat=5".parse::<mice_core::AnyPuzzle>(), &["100,000"]);
}

#[test]
fn levels_are_safe_banks() {
    let request = LevelRequest::new(5).levels(100);
    let made = generate(&named("missionaries"), request, &Options::new()).unwrap();
    let levels: Vec<_> = made.starts.iter().map(ToString::to_string).collect();
    assert_eq!(levels, ["MMCC boat/MC"]);
    let level = named("missionaries").with_ends(Some(&levels[0]), None).unwrap();
    assert_eq!(length(&level, &Options::new()), Some(5));
}
