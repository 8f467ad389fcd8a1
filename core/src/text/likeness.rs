//! Whether a word could be a mistyped piece of notation.

/// Whether more than half of the characters, blanks aside, pass `test`.
pub(crate) fn is_mostly(text: &str, test: impl Fn(char) -> bool) -> bool {
    let letters = || text.chars().filter(|letter| !letter.is_whitespace());
    2 * letters().filter(|&letter| test(letter)).count() > letters().count()
}

/// Whether `word` is `known` in any case, or one slip of the keys from it.
pub(crate) fn is_near(word: &str, known: &str) -> bool {
    let slips = usize::from(known.len() > 2);
    word.len() <= known.len() + 4 && strsim::osa_distance(&word.to_lowercase(), &known.to_lowercase()) <= slips
}
