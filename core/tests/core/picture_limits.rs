//! Pictures keep to their limits and budgets, and are written safely.

use std::time::Duration;

use mice_core::{
    Cancel, Format, Options, Outcome, Reader, Reason, Strategy, analyze, draw_levels, from_fn,
    solve,
};
use roxmltree::Document;

use crate::pictures::{film, graph, solution, text_of};
use crate::support::{assert_names, by, named, reader};

#[test]
fn the_attributes_of_a_large_maze_stay_short() {
    let corridor = |pair: &str| format!("{}\n.{}\n", ".".repeat(201), pair.repeat(100));
    let corridors = corridor("#.") + &corridor(".#");
    let text = format!("S{}\n{}E", ".".repeat(3000), corridors.repeat(50));
    let maze = reader(&[("start", "0,3000")]).maze(text.as_bytes()).unwrap();

    let svg = text_of(&solve(&maze, &by(Strategy::Bfs)).unwrap().draw(Format::Svg).unwrap());
    let document = Document::parse(&svg).unwrap();
    let attributes = document.descendants().flat_map(|node| node.attributes());
    let lengths: Vec<_> = attributes.map(|attribute| attribute.value().len()).collect();
    assert!(lengths.iter().sum::<usize>() > 200_000);
    assert!(lengths.iter().all(|&length| length < 50_000));
}

#[test]
fn what_is_too_large_is_refused_with_its_size() {
    assert_names(graph(&named("klotski"), Format::Svg), &["25,955 states", "limit"]);
    assert_names(film(&named("hanoi:40")), &["limit"]);
}

#[test]
fn every_kind_of_picture_keeps_to_its_budget() {
    let cancel = Cancel::new();
    cancel.cancel();
    let budgets = [
        (Options::new().timeout(Duration::ZERO), Reason::Timeout),
        (Options::new().max_memory(200), Reason::MaxMemory),
        (Options::new().cancel_with(&cancel), Reason::Cancelled),
    ];
    let mice = named("mice");
    let analysis = analyze(&mice, &Options::new()).unwrap().complete().unwrap();
    let maze = Reader::new().maze(b"S.#\n..E").unwrap();
    let reports = [maze, named("rush")].map(|puzzle| solve(&puzzle, &Options::new()).unwrap());

    for (options, reason) in budgets {
        let mut outcomes = vec![
            analysis.draw_within(Format::Svg, &options),
            analysis.draw_within(Format::Dot, &options),
            draw_levels(&mice, &[">>_><<<"], Format::Html, &options),
        ];
        for format in [Format::Svg, Format::Png, Format::Html] {
            outcomes.extend(reports.iter().map(|report| report.draw_within(format, &options)));
        }
        for (index, outcome) in outcomes.into_iter().enumerate() {
            let Ok(Outcome::Stopped { stop, .. }) = outcome else {
                panic!("picture {index} was not stopped by {reason}");
            };
            assert_eq!(stop.reason, reason, "picture {index}");
        }
    }
}

#[test]
fn a_page_gives_up_its_graph_before_its_solution() {
    let moves = |&count: &u32| [("add one", (count + 1) % 5000), ("double", count * 2 % 5000)];
    let counter = from_fn(1, moves, |&count| count == 10);
    let report = solve(&counter, &Options::new()).unwrap();
    let page = |options| report.draw_within(Format::Html, &options).unwrap().complete().unwrap();
    assert_eq!(page(Options::new()).warning(), None);
    assert!(page(Options::new().max_memory(500_000)).warning().unwrap().contains("max-memory"));
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_written_to_and_stays_a_pipe() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("mice.svg");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let picture = solution(&named("mice"), Format::Svg).unwrap();
    let reading = std::thread::spawn({
        let pipe = pipe.clone();
        || std::fs::read(pipe).unwrap()
    });
    picture.save(&pipe).unwrap();
    assert!(!pipe.is_file());
    assert_eq!(reading.join().unwrap(), picture.as_bytes());
}
