//! Words that stand round the steps of an answer.

/// The text after `word`, if it begins with that in any case.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (front, rest) = text.split_at_checked(word.len())?;
    front.eq_ignore_ascii_case(word).then_some(rest)
}

/// The runs of letters.
pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether one of `known` is a word of the text, in any case.
pub(crate) fn has_word(text: &str, known: &[&str]) -> bool {
    words(text).any(|word| known.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

/// The text without the dash or arrow that joins it to a number or a move beside it.
pub(super) fn without_link(text: &str) -> &str {
    const LINKS: [&str; 6] = ["-", "–", "—", "->", "=>", "→"];
    let text = text.trim();
    if let Some((first, rest)) = text.split_once(' ')
        && LINKS.contains(&first)
    {
        return rest.trim_start();
    }
    match text.rsplit_once(' ') {
        Some((rest, last)) if LINKS.contains(&last) => rest.trim_end(),
        _ => text,
    }
}
