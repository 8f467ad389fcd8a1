//! The spellings of text mazes that people really save, each against a plain search.

use mice_core::Reader;

use crate::labyrinths::Ends::{self, Flags, Marks, Openings};
use crate::labyrinths::{Labyrinth, Point, labyrinths, neighbours, way_through};
use crate::support::{assert_names, reader};

const ANY_ENDS: &[Ends] = &[Openings, Marks, Flags];

#[track_caller]
fn assert_way(reader: &Reader, text: &str, moves: u64) {
    let stripped: String = text.lines().map(|line| format!("{}\r\n", line.trim_end())).collect();
    for text in [text, &stripped] {
        assert_eq!(way_through(reader, text), Ok(Some(moves)), "\n{text}");
    }
}

/// The room that an end lies in or leads into.
fn room(maze: &Labyrinth, (row, column): Point) -> Point {
    (row.min(maze.size().0 - 2) / 2, column / 2)
}

fn distance_in_rooms(maze: &Labyrinth) -> u64 {
    maze.distance() / 2 - u64::from(maze.ends == Openings)
}

#[test]
fn other_walls_floors_and_widths() {
    for maze in labyrinths(ANY_ENDS) {
        for (wall, floor) in [("X", " "), ("x", "."), ("#", "-"), ("██", "  "), ("##", "  ")] {
            assert_way(&maze.reader(), &maze.text(wall, floor, ""), maze.distance());
        }
    }
}

#[test]
fn of_any_two_characters_the_outline_is_wall() {
    let pairs =
        [("#", "O"), ("1", " "), ("0", " "), ("@", "."), ("W", "~"), ("+", "-"), ("🟥", "⬜")];
    for maze in labyrinths(ANY_ENDS) {
        for (wall, floor) in pairs {
            assert_way(&maze.reader(), &maze.text(wall, floor, ""), maze.distance());
        }
        for between in [" ", ","] {
            assert_way(&maze.reader(), &maze.text("W", "o", between), maze.distance());
        }
    }
}

#[test]
fn the_floor_of_an_open_field_is_no_outline() {
    assert_way(&Reader::new(), "ooooo\noS#Eo\nooooo", 4);
    assert_way(&Reader::new(), "0 0 0 0 0\n0 S 0 E 0\n0 0 0 0 0", 2);
    assert_names(Reader::new().bytes(b"ooooo\noSooo\noo@oo\noo@oo\noooEo\nooooo"), &["--wall"]);
}

#[test]
fn openings_are_not_taken_for_the_ends_where_strange_marks_stand() {
    let maze = "X O X X\nX * O X\nX O # X\nX O X X";
    assert_names(reader(&[("wall", "X")]).bytes(maze.as_bytes()), &["`*`", "line 2", "--start"]);
    assert_way(&reader(&[("wall", "X"), ("start", "1,1"), ("goal", "2,2")]), maze, 2);
}

#[test]
fn a_trail_of_stars_is_floor() {
    for maze in labyrinths(ANY_ENDS) {
        assert_way(&maze.reader(), &maze.text("#", " ", "").replace("  ", " *"), maze.distance());
    }
}

#[test]
fn ghosts_and_capsules_stand_on_floor() {
    assert_way(&Reader::new(), "%%%%%%%\n%PG o.%\n%%%%%%%", 4);
}

#[test]
fn an_indent_is_no_corridor() {
    let maze = "    #####\n        #\n    ### #\n    #   #\n    # ###\n        #\n    #####";
    assert_way(&Reader::new(), maze, 10);
    for maze in labyrinths(ANY_ENDS) {
        let text: String =
            maze.text("#", " ", "").lines().map(|line| format!("   {line}\n")).collect();
        assert_way(&maze.reader_at(|(row, column)| (row, column + 3)), &text, maze.distance());
    }
}

#[test]
fn the_labels_of_a_data_frame_are_no_cells() {
    for maze in labyrinths(ANY_ENDS) {
        let names: String = (0..maze.size().1).map(|column| format!(",{column}")).collect();
        let rows: String = maze
            .text("1", "0", ",")
            .lines()
            .enumerate()
            .map(|(index, row)| format!("{index},{row}\n"))
            .collect();
        for reader in [maze.reader(), maze.reader().with("wall", "1").unwrap()] {
            assert_way(&reader, &format!("{names}\n{rows}"), maze.distance());
        }
    }
}

#[test]
fn a_nested_list_on_one_line() {
    for maze in labyrinths(&[Openings, Flags]) {
        let list = format!("[[{}]]", maze.text("1", "0", ", ").trim_end().replace('\n', "], ["));
        for text in [list.replace(' ', ""), format!("maze = {list}"), list] {
            assert_way(&maze.reader(), &text, maze.distance());
        }
    }
}

#[test]
fn underscores_and_pipes() {
    for (maze, width) in labyrinths(&[Openings, Flags]).zip([1, 2, 3].into_iter().cycle()) {
        let stroke = |(row, column): Point| match (row, column % 2) {
            (0, 0) => " ".into(),
            (_, 0) => if maze.is_wall((row - 1, column)) { "|" } else { " " }.into(),
            _ => if maze.is_wall((row, column)) { "_" } else { " " }.repeat(width),
        };
        let text = maze.drawn(stroke, "").lines().step_by(2).collect::<Vec<_>>().join("\n");
        assert_way(&maze.reader_at(|end| room(&maze, end)), &text, distance_in_rooms(&maze));
    }
}

#[test]
fn box_drawing() {
    // The index of a stroke has a bit for each arm: north, west, south and east.
    let weights = [" ╵╴┘╷│┐┤╶└─┴┌├┬┼", " ╹╸┛╻┃┓┫╺┗━┻┏┣┳╋", " ║═╝║║╗╣═╚═╩╔╠╦╬"];
    for (index, maze) in labyrinths(ANY_ENDS).enumerate() {
        let strokes = weights[index % 3].chars().map(String::from).collect::<Vec<_>>();
        let width = 1 + index % 4;
        let stroke = |(row, column): Point| {
            let around = neighbours((row, column), 1);
            let arms: usize =
                (0..4).filter(|&arm| maze.is_wall(around[arm])).map(|arm| 1 << arm).sum();
            let width = if column % 2 == 1 { width } else { 1 };
            if maze.is_wall((row, column)) {
                strokes[arms].repeat(width)
            } else {
                format!("{:^width$}", maze.mark((row, column)).unwrap_or(""))
            }
        };
        assert_way(
            &maze.reader_at(|end| room(&maze, end)),
            &maze.drawn(stroke, ""),
            distance_in_rooms(&maze),
        );
    }
}

#[test]
fn with_only_a_start_the_opening_is_the_goal() {
    assert_way(&Reader::new(), "#####\n#S  #\n### #", 3);
    assert_names(Reader::new().bytes(b"# ###\n#S  #\n### #"), &["no goal", "--goal"]);
}

#[test]
fn header_lines_give_the_ends() {
    for maze in labyrinths(&[Flags]) {
        let (height, width) = maze.size();
        let (a, b) = maze.start;
        let (c, d) = maze.goal;
        for header in [
            format!("{height} {width}\n{a} {b}\n{c} {d}\n"),
            format!("size {height} {width}\nstart {a} {b}\nend {c} {d}\n"),
            format!("Start: x={b}, y={a}\nGoal: x={d}, y={c}\n\n"),
        ] {
            for picture in
                [maze.text("#", " ", ""), maze.text("1", "0", " "), maze.text("1", "0", "")]
            {
                assert_way(&Reader::new(), &format!("{header}{picture}"), maze.distance());
            }
        }
    }
    assert_names(
        Reader::new().bytes(b"start 0 0\nend 1 2\n####\n#  #\n####"),
        &["line 1", "--start"],
    );
}

#[test]
fn a_title_may_hold_walls_and_bytes_that_do_not_decode() {
    for maze in labyrinths(ANY_ENDS) {
        for title in [&b"# Maze number 9\n"[..], b"Maze #12\n", b"Labyrinthe num\xe9ro 2\n"] {
            let file = [title, maze.text("#", " ", "").as_bytes()].concat();
            assert_eq!(way_through(&maze.reader(), file), Ok(Some(maze.distance())));
        }
    }
}

#[test]
fn other_encodings_are_told_to_be_saved_as_utf8() {
    let unmarked_utf16: Vec<_> = "#S E#\n#####".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let rules =
        b"start = 'a\xe9'\ngoal = '\xe8a'\nmoves = [{ name = 'm', from = 'a\xe9', to = '\xe8a' }]";
    for file in [
        &b"\xdb\xdb\xdb\xdb\n\xdbSE\xdb\n\xdb\xdb\xdb\xdb"[..],
        b"#S\xa0E#\n#####",
        &unmarked_utf16,
        rules,
    ] {
        assert_names(Reader::new().bytes(file), &["line ", "save it as UTF-8"]);
    }
}

#[test]
fn where_one_could_be_floor_the_flag_is_asked_for() {
    for maze in labyrinths(ANY_ENDS) {
        let text = maze.text("0", "1", " ");
        assert_names(maze.reader().bytes(text.as_bytes()), &["--wall 0"]);
        assert_way(&maze.reader().with("wall", "0").unwrap(), &text, maze.distance());
    }
}

#[test]
fn a_wall_that_matches_nothing_is_a_slip_unless_the_field_is_open() {
    let reader = reader(&[("wall", "X")]);
    assert_names(reader.bytes(b"#####\n#S#E#\n#####"), &["--wall `X`", "`#`"]);
    assert_way(&reader, "S..\n...\n..E", 4);
}

#[test]
fn the_reading_names_the_form_the_wall_and_the_ends() {
    let cases = [
        ("X XX\nX  X\nXX X", "blocks: wall X, start 0,1 (opening), goal 2,2 (opening)"),
        ("start 1 1\n11111\n100E1\n111E1", "digits: wall 1, start 1,1 (header), 2 goals (mark)"),
        ("+--+--+\n|S     \n+--+--+", "drawn walls: wall -|, start 0,0 (mark), goal 0,1 (opening)"),
    ];
    for (text, reading) in cases {
        let puzzle = Reader::new().bytes(text.as_bytes()).unwrap();
        assert_eq!(puzzle.reading().unwrap().to_string(), format!("Read as {reading}."));
    }
    let reading = reader(&[("goal", "0,2")]).bytes(b"#S E#\n#####").unwrap().reading().unwrap();
    assert_eq!(
        (reading.start_from, reading.goal_from, reading.goals),
        ("mark", "given", vec!["0,2".into()])
    );
}
