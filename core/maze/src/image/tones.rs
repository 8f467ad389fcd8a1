//! Finds the two tones of an image, and sorts each pixel into one of them or a further colour.
//!
//! The first *tone* is the commonest colour in a sample of the pixels. The second is the best of
//! the others, by how common it is and how far from the first. Edges blur the two, so any *blend*
//! of them counts as the nearer one. A colour that is far from every blend is a *further colour*,
//! such as a spot that marks the start.

use super::class::{Class, Tone};
use super::colour::{
    BLACK, Colour, WHITE, chroma, contrast, distance_to_blend, hue, is_dark, is_grey, is_opaque,
    luma, over, progress,
};
use super::raster::{Raster, Rgba};

/// The tones are judged from about this many pixels.
const SAMPLE: usize = 30_000;
/// A contrast up to this is noise, and no second tone. Lossy compression adds more.
const NOISE: f32 = 12.0;
const LOSSY_NOISE: f32 = 32.0;
/// A colour that is farther than this from every blend of the tones is a further colour.
const BLEND_TOLERANCE: f32 = 56.0;
const LOSSY_BLEND_TOLERANCE: f32 = 80.0;
/// Tones whose luma differs by this much are told apart by that alone.
const CLEAR_LUMA_DIFFERENCE: f32 = 64.0;
/// A colour with less contrast to white than this is white.
const OFF_WHITE: f32 = 16.0;
/// A smaller share of the pixels may be only a caption.
const CAPTION_SHARE: f32 = 0.1;

/// Pixels from all over the image. The stride is a prime, so it shares no factor with the width, or
/// with the pitch of a maze.
fn sample(raster: &Raster) -> Vec<Rgba> {
    const PRIME: usize = 2_147_483_647;
    let len = raster.width * raster.height;
    if len <= SAMPLE {
        return (0..len).map(|index| raster.pixel(index)).collect();
    }
    (0..SAMPLE).map(|index| raster.pixel(index * PRIME % len)).collect()
}

/// A group of like colours.
struct Bin {
    mean: Colour,
    /// Its share of the pixels, from 0 to 1.
    share: f32,
}

/// Groups colours by the upper four bits of each channel.
fn histogram(colours: &[Colour]) -> Vec<Bin> {
    let mut sums = vec![BLACK; 1 << 12];
    let mut counts = vec![0.0; 1 << 12];
    for colour in colours {
        let [red, green, blue] = colour.map(|channel| usize::from(channel as u8 >> 4));
        let index = red << 8 | green << 4 | blue;
        sums[index] = std::array::from_fn(|channel| sums[index][channel] + colour[channel]);
        counts[index] += 1.0;
    }
    let mut bins = Vec::new();
    for (sum, count) in sums.into_iter().zip(counts) {
        if count > 0.0 {
            let mean = sum.map(|channel| channel / count);
            bins.push(Bin { mean, share: count / colours.len() as f32 });
        }
    }
    bins
}

/// The colour of the bin with the greatest weight.
fn heaviest<'a>(
    bins: impl Iterator<Item = &'a Bin>,
    weight: impl Fn(&Bin) -> f32,
) -> Option<Colour> {
    bins.max_by(|a, b| weight(a).total_cmp(&weight(b))).map(|bin| bin.mean)
}

/// The tone that goes with the commonest one, if any stands out from it by more than `noise`.
fn second_tone(bins: &[Bin], first: Colour, noise: f32) -> Option<Colour> {
    // A colour is *across* if it is dark and the first tone light, or the reverse. If there is more
    // of those than a caption would have, the second tone is one of them.
    let is_across = |bin: &Bin| is_dark(bin.mean) != is_dark(first);
    let share_across: f32 = bins.iter().filter(|bin| is_across(bin)).map(|bin| bin.share).sum();
    let is_candidate = |bin: &&Bin| {
        contrast(bin.mean, first) > noise && (share_across < CAPTION_SHARE || is_across(bin))
    };

    // In an open field the spots can outnumber the walls, but they are never grey.
    let weight = |bin: &Bin| {
        let bonus = if is_grey(bin.mean) { 2.0 } else { 1.0 };
        bin.share * contrast(bin.mean, first).sqrt() * bonus
    };
    heaviest(bins.iter().filter(is_candidate), weight)
}

/// The first colour in the whole image that stands out from `first` by more than `noise`.
fn any_other_tone(
    raster: &Raster,
    background: Colour,
    first: Colour,
    noise: f32,
) -> Option<Colour> {
    let pixels = (0..raster.width * raster.height).map(|index| raster.pixel(index));
    pixels.map(|pixel| over(background, pixel)).find(|&colour| contrast(colour, first) > noise)
}

/// Whether the image is white lines on nothing, which would vanish on a white page.
fn is_white_on_clear(pixels: &[Rgba]) -> bool {
    let opaque: Vec<_> =
        pixels.iter().filter(|&&pixel| is_opaque(pixel)).map(|&pixel| over(WHITE, pixel)).collect();
    let white = opaque.iter().filter(|&&colour| contrast(colour, WHITE) < OFF_WHITE).count();
    let has_dark = opaque.iter().any(|&colour| is_grey(colour) && is_dark(colour));
    let is_nearly_all_white = 10 * white > 9 * opaque.len();
    let is_a_fifth_clear = 5 * opaque.len() < 4 * pixels.len();
    !has_dark && is_nearly_all_white && is_a_fifth_clear
}

/// The two main colours of an image.
pub(super) struct Tones {
    light: Colour,
    dark: Colour,
    /// What shows through transparent pixels.
    background: Colour,
    is_lossy: bool,
    /// The tone of the walls, where transparency or a lack of any second tone settles it.
    pub wall: Option<Tone>,
}

impl Tones {
    pub fn of(raster: &Raster) -> Self {
        let pixels = sample(raster);
        let background = if is_white_on_clear(&pixels) { BLACK } else { WHITE };
        let colours: Vec<_> = pixels.iter().map(|&pixel| over(background, pixel)).collect();
        let bins = histogram(&colours);
        let first = heaviest(bins.iter(), |bin| bin.share).unwrap_or(WHITE);
        let noise = if raster.is_lossy { LOSSY_NOISE } else { NOISE };
        // The sample can miss the few walls of a large field.
        let second = second_tone(&bins, first, noise)
            .or_else(|| any_other_tone(raster, background, first, noise));

        let (light, dark) = match second {
            Some(second) if luma(second) < luma(first) => (first, second),
            Some(second) => (second, first),
            None if is_dark(first) => (WHITE, first),
            None => (first, BLACK),
        };
        let clear = pixels.iter().filter(|&&pixel| !is_opaque(pixel)).count();
        // With over a twentieth of the pixels transparent, those are the floor.
        let has_clear_floor = 20 * clear > pixels.len();
        let against_background = if background == BLACK { Tone::Light } else { Tone::Dark };
        let wall = (has_clear_floor || second.is_none()).then_some(against_background);
        Self { light, dark, background, is_lossy: raster.is_lossy, wall }
    }

    /// Whether a colour is far from every blend of the two tones.
    fn is_further_colour(&self, colour: Colour) -> bool {
        if self.is_lossy {
            // JPEG blurs chroma more than brightness, so beside an edge the two blend by different
            // fractions.
            let [colour, light, dark] = [colour, self.light, self.dark].map(chroma);
            let fraction = progress(colour, light, dark).clamp(0.0, 1.0);
            return distance_to_blend(colour, light, dark, fraction) > LOSSY_BLEND_TOLERANCE;
        }
        let fraction = progress(colour, self.light, self.dark);
        distance_to_blend(colour, self.light, self.dark, fraction) > BLEND_TOLERANCE
    }

    pub fn classify(&self, pixel: Rgba) -> Class {
        let colour = over(self.background, pixel);
        let light = luma(self.light);
        let dark = luma(self.dark);
        let is_nearer_dark = if light - dark >= CLEAR_LUMA_DIFFERENCE {
            luma(colour) < light.midpoint(dark)
        } else {
            // Brightness alone does not tell these tones apart.
            progress(colour, self.light, self.dark) > 0.5
        };
        let tone = if is_nearer_dark { Tone::Dark } else { Tone::Light };
        if self.is_further_colour(colour) {
            Class::coloured(tone, hue(colour))
        } else {
            Class::plain(tone)
        }
    }
}
