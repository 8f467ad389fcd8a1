//! Mazes as PNG.

use mice_core::{Options, Reader};
use png::{BitDepth, ColorType};
use proptest::proptest;

use crate::maze_forms::mazes;
use crate::support::{assert_names, canonical, length, reader, seeded};

/// Floor is white, or where there is alpha, transparent black.
fn image(rows: &[String], colour: ColorType, depth: BitDepth) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[20, 0, 60, 0, 0, 0][..]);
        encoder.set_trns(&[255, 0][..]);
    }
    let sample = |is_floor: bool, channel: usize, bit: usize| match colour {
        ColorType::Indexed => is_floor && bit == depth as usize - 1,
        ColorType::GrayscaleAlpha | ColorType::Rgba => !is_floor && channel == colour.samples() - 1,
        _ => is_floor,
    };
    let mut data = Vec::new();
    for row in rows {
        let bits: Vec<_> = row
            .bytes()
            .flat_map(|cell| {
                (0..colour.samples() * depth as usize)
                    .map(move |bit| sample(cell != b'#', bit / depth as usize, bit % depth as usize))
            })
            .collect();
        data.extend(
            bits.chunks(8)
                .map(|byte| byte.iter().zip((0..8).rev()).map(|(&bit, place)| u8::from(bit) << place).sum::<u8>()),
        );
    }
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    bytes
}

fn rows(picture: &str) -> Vec<String> {
    picture.split('/').map(String::from).collect()
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn every_colour_type_and_depth(rows in mazes()) {
        use {BitDepth::*, ColorType::*};
        let text = Reader::new().maze(rows.join("\n").as_bytes()).unwrap();
        let ends = reader(&[("start", "1,1"), ("goal", &format!("{},{}", rows.len() - 2, rows[0].len() - 2))]);
        let kinds: [(_, &[_]); 5] =
            [(Grayscale, &[One, Two, Four, Eight, Sixteen]), (Indexed, &[One, Two, Four, Eight]), (Rgb, &[Eight, Sixteen]), (Rgba, &[Eight, Sixteen]), (GrayscaleAlpha, &[Eight, Sixteen])];
        for (colour, &depth) in kinds.iter().flat_map(|(colour, depths)| depths.iter().map(|depth| (*colour, depth))) {
            assert_eq!(ends.bytes(&image(&rows, colour, depth)).unwrap(), text, "{colour:?} {depth:?}");
        }
    }
}

#[test]
fn a_margin_is_no_way_round_and_a_wide_opening_is_one() {
    let picture = rows("          / ##  #### / ##  #### / ##    ## / ####  ## / ####  ## /          ");
    let path = canonical(&Reader::new().bytes(&image(&picture, ColorType::Rgb, BitDepth::Eight)).unwrap()).unwrap();
    assert_eq!((path[0].as_str(), path[path.len() - 1].as_str(), path.len()), ("1,3", "5,5", 7));
    let blocked = image(&rows("     / # # / ### / # # /     "), ColorType::Rgb, BitDepth::Eight);
    assert_eq!(length(&Reader::new().bytes(&blocked).unwrap(), &Options::new()), None);
}

#[test]
fn a_cut_off_or_damaged_image_is_an_error() {
    let whole = image(&rows("# #/# #"), ColorType::Grayscale, BitDepth::One);
    (4..whole.len()).for_each(|len| assert_names(Reader::new().bytes(&whole[..len]), &["PNG", "cut off"]));
    assert_names(Reader::new().bytes(b"\xFF\xD8\xFF\xE0"), &["JPEG"]);
}

#[test]
fn an_image_past_the_limit_is_refused_from_its_header() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 40_000, 40_000).write_header().unwrap());
    assert_names(Reader::new().bytes(&header), &["limit", "40,000"]);
}
