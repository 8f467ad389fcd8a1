//! A maze reads the same in every text form, however it was saved.

use std::f64::consts::SQRT_2;

use mice_core::{AnyPuzzle, Options, Reader, Strategy, solve};
use proptest::prelude::{Strategy as _, any, prop, proptest};

use crate::labyrinths::Point;
use crate::reference;
use crate::support::{SEARCHES, agrees_with_reference, boards, by, canonical, reader, seeded};

/// North, west, south and east, and then the diagonals, each as a change of row and column.
const COMPASS: [(isize, isize); 8] =
    [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (1, -1), (1, 1), (-1, 1)];

/// Rows of `#` and blanks within a wall, with `S` and `E` in opposite corners.
pub fn mazes() -> impl proptest::strategy::Strategy<Value = Vec<String>> {
    let inner_rows = |width| {
        let row = prop::collection::vec(prop::bool::weighted(0.25), width);
        prop::collection::vec(row, 2..9)
    };
    (2..9_usize).prop_flat_map(inner_rows).prop_map(|walls| walled_in(&walls))
}

fn walled_in(walls: &[Vec<bool>]) -> Vec<String> {
    let width = walls[0].len();
    let mut cells: Vec<_> =
        walls.concat().iter().map(|&wall| if wall { '#' } else { ' ' }).collect();
    cells[0] = 'S';
    cells[walls.len() * width - 1] = 'E';

    let border = "#".repeat(width + 2);
    let mut rows = vec![border.clone()];
    rows.extend(cells.chunks(width).map(|row| format!("#{}#", String::from_iter(row))));
    rows.push(border);
    rows
}

/// The cells that one step in these directions reaches without cutting a corner, with its cost.
fn steps(rows: &[String], (row, column): Point, compass: &[(isize, isize)]) -> Vec<(Point, f64)> {
    let at = |down, right| (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
    let is_floor = |(row, column): Point| rows[row].as_bytes()[column] != b'#';
    let mut steps = Vec::new();
    for &(down, right) in compass {
        if [at(down, right), at(down, 0), at(0, right)].into_iter().all(is_floor) {
            let is_diagonal = down != 0 && right != 0;
            steps.push((at(down, right), if is_diagonal { SQRT_2 } else { 1.0 }));
        }
    }
    steps
}

fn goal(rows: &[String]) -> (usize, usize) {
    (rows.len() - 2, rows[0].len() - 2)
}

/// The maze with other text for a wall and for floor, and `between` its cells.
fn rewritten(rows: &[String], wall: &str, floor: &str, between: &str) -> String {
    let cell = |letter| match letter {
        '#' => wall.to_owned(),
        ' ' => floor.to_owned(),
        mark => mark.to_string(),
    };
    rows.iter().map(|row| row.chars().map(cell).collect::<Vec<_>>().join(between) + "\n").collect()
}

/// The maze with thin walls of `-` and `|`. Each cell is a room, closed all round if it is a wall.
fn drawn(rows: &[String], post: char, width: usize) -> String {
    let is_wall = |row: usize, column: usize| {
        rows.get(row).and_then(|row| row.as_bytes().get(column)).is_none_or(|&cell| cell == b'#')
    };
    let mut text = String::new();
    for row in 0..=rows.len() {
        for column in 0..rows[0].len() {
            let is_closed = is_wall(row, column) || is_wall(row.wrapping_sub(1), column);
            text.push(post);
            text += &if is_closed { "-" } else { " " }.repeat(width);
        }
        text += &format!("{post}\n");

        let Some(cells) = rows.get(row) else { break };
        for (column, cell) in cells.replace('#', " ").chars().enumerate() {
            let is_closed = is_wall(row, column) || is_wall(row, column.wrapping_sub(1));
            text.push(if is_closed { '|' } else { ' ' });
            text += &format!("{cell:^width$}");
        }
        text += "|\n";
    }
    text
}

/// A text as editors, chats and other systems save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let resaved = [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        format!("\n \n{}\n\n", text.replace('\n', "  \n")),
        format!("```text\n{text}```"),
        format!("Maze 1 of my garden\n\n{}", text.trim_end()),
        text.replace('\n', "\n\n").to_lowercase(),
    ];
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    resaved.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

pub fn maze(text: &str) -> Result<AnyPuzzle, mice_core::Error> {
    Reader::new().bytes(text.as_bytes())
}

fn assert_strategies_agree(rows: &[String]) {
    let text = rows.join("\n");
    let order = reference::visit((1, 1), |&cell| {
        steps(rows, cell, &COMPASS[..4]).into_iter().map(|(next, _)| next).collect()
    });
    let is_goal = |&cell: &Point| cell == goal(rows);
    let print = |(row, column): &Point| format!("{row},{column}");
    agrees_with_reference(&maze(&text).unwrap(), &SEARCHES, &order, is_goal, print);

    let with_diagonals = reader(&[("neighbours", "8")]).maze(text.as_bytes()).unwrap();
    let costs = reference::cheapest((1, 1), order.len(), |&cell| steps(rows, cell, &COMPASS));
    let least = costs.get(&goal(rows));
    for strategy in [Strategy::Auto, Strategy::Idastar] {
        let report = solve(&with_diagonals, &by(strategy)).unwrap();
        assert_eq!(boards(&with_diagonals, &report).is_some(), least.is_some());
        if let Some((solution, least)) = report.solution.zip(least) {
            assert!((solution.cost().as_f64() - least).abs() < 1e-9);
        }
    }
}

/// A maze in every text form, each with the reader that it needs.
fn forms(rows: &[String]) -> Vec<(String, Reader)> {
    let mut forms = Vec::new();
    for (wall, floor, between) in [
        ("#", " ", ""),
        ("█", ".", ""),
        ("*", " ", " "),
        ("#", "", ","),
        ("1", "0", ""),
        ("1", "0", " "),
        ("1", "0", ", "),
        ("1", "0", "\t"),
        ("1.0", "0.0", ";"),
    ] {
        forms.push((rewritten(rows, wall, floor, between), Reader::new()));
    }
    for (post, width) in [('+', 2), ('o', 3), ('+', 1)] {
        forms.push((drawn(rows, post, width), Reader::new()));
    }
    for (wall, floor, between) in [("@", "~", ""), ("-1", "7", " ")] {
        forms.push((rewritten(rows, wall, floor, between), reader(&[("wall", wall)])));
    }

    let header = format!("type octile\nheight {}\nwidth {}\nmap\n", rows.len(), rows[0].len());
    let map = header + &rewritten(rows, "T", ".", "").replace('E', "G");
    let goal = format!("{:?}", goal(rows));
    forms.push((map, reader(&[("neighbours", "4"), ("start", "1,1"), ("goal", &goal)])));
    forms
}

fn assert_forms_agree(rows: &[String]) {
    let expected = canonical(&maze(&rows.join("\n")).unwrap());
    let size = (rows.len() as u32, rows[0].len() as u32);
    for (text, reader) in forms(rows) {
        for bytes in as_saved(&text) {
            let shown = String::from_utf8_lossy(&bytes);
            let puzzle = reader.bytes(&bytes).unwrap_or_else(|error| panic!("{error} in\n{shown}"));
            assert_eq!(puzzle.maze_size(), Some(size), "{shown}");
            assert_eq!(canonical(&puzzle), expected, "{shown}");
        }
    }
}

/// Places in a file, each with a byte to write there. Most bytes mean something in some form.
fn damage() -> impl proptest::strategy::Strategy<Value = Vec<(usize, u8)>> {
    let likely = prop::sample::select(&b"#+-|o \n01,\tSE[]"[..]);
    let byte = proptest::prop_oneof![4 => likely, 1 => any::<u8>()];
    prop::collection::vec((any::<usize>(), byte), 1..6)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_strategy_agrees_with_the_reference(rows in mazes()) {
        assert_strategies_agree(&rows);
    }

    #[test]
    fn every_form_reads_back_the_same(rows in mazes()) {
        assert_forms_agree(&rows);
    }

    #[test]
    fn no_damage_causes_a_panic(rows in mazes(), edits in damage()) {
        for text in [rows.join("\n"), drawn(&rows, '+', 2), rewritten(&rows, "1", "0", ",")] {
            let mut bytes = text.clone().into_bytes();
            for &(place, byte) in &edits {
                bytes[place % text.len()] = byte;
            }
            let Ok(puzzle) = Reader::new().bytes(&bytes) else { continue };
            let report = solve(&puzzle, &Options::new()).unwrap();
            if boards(&puzzle, &report).is_some() {
                assert!(report.solution.unwrap().maze_text().is_ok());
            }
        }
    }
}
