//! Pictures are well formed, show what they should, and keep a user's text as text.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::png::PngDecoder;
use mice_core::{
    AnyPuzzle, Error, Format, Options, Picture, Puzzle, Reader, Strategy, analyze, solve,
};
use roxmltree::Document;

use crate::support::{assert_names, by, named, reader};

/// Flying is the shortest way, and walking twice the cheapest.
const TOLLS: &str = r#"
format = 2
start = "o__"
goal = "__o"
moves = [
  { name = "fly", from = "o?_", to = "_?o", cost = 7 },
  { name = "walk", from = "o_", to = "_o", cost = 2 },
]"#;

pub fn text_of(picture: &Picture) -> String {
    String::from_utf8(picture.as_bytes().into()).unwrap()
}

pub fn solution(puzzle: &AnyPuzzle, format: Format) -> Result<Picture, Error> {
    solve(puzzle, &Options::new())?.draw(format)
}

pub fn film(puzzle: &AnyPuzzle) -> Result<String, Error> {
    Ok(text_of(&solution(puzzle, Format::Svg)?))
}

pub fn graph(puzzle: &AnyPuzzle, format: Format) -> Result<String, Error> {
    let analysis = analyze(puzzle, &Options::new())?.complete().unwrap();
    Ok(text_of(&analysis.draw(format)?))
}

fn count_with(document: &Document<'_>, attribute: &str, value: &str) -> usize {
    document.descendants().filter(|node| node.attribute(attribute) == Some(value)).count()
}

#[test]
fn every_animation_is_one_that_a_browser_plays() {
    let moving_pieces = [
        ("mice", 6),
        ("mice:0,0", 0),
        (">><<_", 4),
        ("coins", 4),
        ("hanoi:5", 5),
        ("eight-puzzle", 0),
        ("sokoban", 4),
    ];
    for (name, pieces) in moving_pieces {
        let svg = film(&named(name)).unwrap();
        let document = Document::parse(&svg).unwrap();
        assert_eq!(count_with(&document, "attributeName", "transform"), pieces);
        for node in document.descendants() {
            let Some(times) = node.attribute("keyTimes") else { continue };
            let times: Vec<f64> = times.split(';').map(|time| time.parse().unwrap()).collect();
            assert!(times[0] == 0.0 && times.is_sorted() && times[times.len() - 1] <= 1.0);
            assert_eq!(times.len(), node.attribute("values").unwrap().split(';').count());
        }
    }
}

#[test]
fn a_png_moves_a_rigid_piece_as_one_shape() {
    const RED: [u8; 4] = [255, 95, 95, 255];
    const BOARD_WIDTH: u32 = 138;
    const CELL_WIDTH: u32 = 40;
    let puzzle = reader(&[("start", "AA_/AA_"), ("goal", "?AA/?AA")]).parse("blocks").unwrap();
    let picture = solution(&puzzle, Format::Png).unwrap();
    let decoder = PngDecoder::new(Cursor::new(picture.as_bytes())).unwrap();
    let frames = decoder.apng().unwrap().into_frames().collect_frames().unwrap();
    assert!(frames.len() > 2);

    let red_columns = |frame: &image::Frame| -> Vec<u32> {
        (0..BOARD_WIDTH).filter(|&column| frame.buffer().get_pixel(column, 35).0 == RED).collect()
    };
    let first = red_columns(&frames[0]);
    assert!(first.len() > 60);
    assert!(first.windows(2).all(|pair| pair[1] == pair[0] + 1));
    let moved: Vec<_> = first.iter().map(|column| column + CELL_WIDTH).collect();
    assert_eq!(red_columns(&frames[frames.len() - 1]), moved);
}

#[test]
fn a_png_draws_a_label_or_refuses_it() {
    let png = |piece: char| {
        let moves = format!("[{{ name = 'go', from = '{piece}_', to = '_{piece}' }}]");
        let rules = format!("start = '{piece}_'\ngoal = '_{piece}'\nmoves = {moves}");
        solution(&Reader::new().rules(rules).unwrap(), Format::Png)
    };
    for latin in ['é', 'Ł'] {
        let picture = png(latin).unwrap();
        let pixels = image::load_from_memory(picture.as_bytes()).unwrap().to_luma8();
        assert!(pixels.iter().any(|&tone| tone < 60), "{latin} left no ink");
    }
    assert_names(png('車'), &["車", ".svg"]);
}

#[test]
fn a_terminal_shows_a_rigid_piece_as_one_patch_with_one_label() {
    let puzzle = reader(&[("start", "AAB_"), ("goal", "???B")]).parse("blocks").unwrap();
    let row = puzzle.patches(&puzzle.start()).concat();
    let text: String = row.iter().map(|patch| patch.text.as_str()).collect();
    assert_eq!(text, " A     B    ");
    assert_eq!(row[0].background, row[1].background);
    assert_ne!(row[1].background, row[2].background);
}

#[test]
fn the_graph_marks_doomed_states_and_fatal_moves() {
    let svg = graph(&named("mice"), Format::Svg).unwrap();
    let document = Document::parse(&svg).unwrap();
    // Each is in the legend once more.
    assert_eq!(count_with(&document, "stroke-dasharray", "3 3"), 42 + 1);
    assert_eq!(count_with(&document, "stroke-dasharray", "6 3"), 22 + 1);

    let dot = graph(&named("mice"), Format::Dot).unwrap();
    assert_eq!(dot.matches(" -> ").count(), 88);
    assert_eq!(dot.matches("arrowhead=tee").count(), 22);
}

#[test]
fn a_graph_with_costs_shows_them_and_marks_the_cheapest_way() {
    let puzzle = Reader::new().rules(TOLLS).unwrap();
    let dot = graph(&puzzle, Format::Dot).unwrap();
    let edges: Vec<_> = dot.lines().filter(|line| line.contains(" -> ")).collect();
    assert_eq!(edges.len(), 3);
    for edge in edges {
        let is_walk = edge.contains("walk");
        assert_eq!(edge.contains("penwidth=3"), is_walk, "{edge}");
        assert!(edge.contains(if is_walk { "cost 2" } else { "cost 7" }), "{edge}");
    }

    let svg = graph(&puzzle, Format::Svg).unwrap();
    let document = Document::parse(&svg).unwrap();
    assert_eq!(count_with(&document, "stroke-width", "3"), 2 + 1);
    assert_eq!(svg.matches(">2</text>").count(), 2);
    assert!(svg.contains(">7</text>") && svg.contains("cheapest") && !svg.contains("shortest"));
}

#[test]
fn a_graph_with_diagonals_shows_their_true_cost() {
    let maze = reader(&[("neighbours", "8")]).maze(b"S.\n.E").unwrap();
    let dot = graph(&maze, Format::Dot).unwrap();
    let marked: Vec<_> =
        dot.lines().filter(|line| line.contains(" -> ") && line.contains("penwidth=3")).collect();
    assert!(matches!(marked[..], [only] if only.contains(r#""SE\ncost 1.414""#)), "{dot}");
}

#[test]
fn a_users_text_stays_text() {
    let rules = r#"name = "</title><script>\u001b"
start = "<&\"_"
goal = "<&_\""
moves = [{ name = "\"]; a -> b <b>\\", from = "\"_", to = "_\"" }]"#;
    let puzzle = Reader::new().rules(rules).unwrap();
    for svg in [film(&puzzle).unwrap(), graph(&puzzle, Format::Svg).unwrap()] {
        let document = Document::parse(&svg).unwrap();
        assert!(!document.descendants().any(|node| node.has_tag_name("script")));
        let mut texts = document.descendants().filter_map(|node| node.text());
        assert!(texts.any(|text| text.contains("<script>")));
    }
    let dot = graph(&puzzle, Format::Dot).unwrap();
    assert!(dot.contains(r#"label="\"]; a -> b <b>\\ right 0,2""#));
}

#[test]
fn queue_and_stack_shade_a_maze_differently() {
    let floor = ".".repeat(19);
    let open = format!("S{floor}\n{}E{floor}", format!(".{floor}\n").repeat(18));
    let maze = Reader::new().maze(open.as_bytes()).unwrap();
    let cells_shaded = |strategy| {
        let report = solve(&maze, &by(strategy).keep_explored(true)).unwrap();
        Document::parse(&text_of(&report.draw(Format::Svg).unwrap())).unwrap();

        let picture = report.draw(Format::Png).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(picture.as_bytes())).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels.iter().filter(|&&tone| tone != 0).count() * 400 / pixels.len()
    };
    assert_eq!(cells_shaded(Strategy::Bfs), 210);
    assert_eq!(cells_shaded(Strategy::Dfs), 39);
}
