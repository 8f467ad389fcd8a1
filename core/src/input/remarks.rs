//! What people write round the steps of an answer: numbers, names, rules and comments.

fn strip_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    line.split_at_checked(word.len()).filter(|(front, _)| front.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

/// The line without a number such as `3.`, `[3]`, `Step 3:` or a bullet in front of it.
pub(super) fn unnumbered(line: &str) -> Option<&str> {
    const LABELS: [&str; 9] = ["- ", "* ", "• ", "start:", "start ", "goal:", "moves:", "solution:", "answer:"];
    if let Some(rest) = LABELS.into_iter().find_map(|label| strip_word(line, label)) {
        return Some(rest.trim_start());
    }
    let rest = ["step", "move", "#", "(", "["].into_iter().find_map(|word| strip_word(line, word));
    let rest = rest.unwrap_or(line).trim_start();
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let body = after.strip_prefix(['.', ')', ']', ':', ',', ';', ' ', '\t']).or(after.is_empty().then_some(after))?;
    // Piles of coins begin with a number in brackets too.
    let is_pile = line.starts_with('[') && (!after.starts_with(']') || body.trim_start().starts_with('['));
    (after.len() < rest.len() && !is_pile).then(|| body.trim_start())
}

/// The line without a number that could be no part of a name: `3. `, `3) ` or `3: `.
pub(super) fn plainly_unnumbered(line: &str) -> Option<&str> {
    let (number, body) = line.trim().split_once([' ', '\t'])?;
    is_ordinal(number).then(|| body.trim_start())
}

pub(super) fn is_ordinal(word: &str) -> bool {
    word.strip_suffix(['.', ')', ':']).is_some_and(|digits| digits.parse::<u32>().is_ok())
}

/// The text without the dash or arrow that joins it to a number or a move beside it.
pub(super) fn unlinked(text: &str) -> &str {
    let text = text.trim();
    let is_link = |word: &str| ["-", "–", "—", "->", "=>", "→"].contains(&word);
    let front = text.split_once(' ').filter(|(link, _)| is_link(link)).map(|(_, rest)| rest);
    let back = || text.rsplit_once(' ').filter(|(_, link)| is_link(link)).map(|(rest, _)| rest);
    front.or_else(back).map_or(text, str::trim)
}

/// What comes before a comment at the end of the line.
pub(super) fn uncommented(line: &str) -> Option<&str> {
    [" # ", "\t# ", " // "].into_iter().filter_map(|sign| line.find(sign)).min().map(|end| line[..end].trim_end())
}

/// A comment, a code fence, a list's bracket, or a rule drawn with a character that boards do not use.
pub(super) fn is_decoration(line: &str, is_symbol: impl Fn(&str) -> bool) -> bool {
    let is_rule = |stroke: char| line.len() >= 3 && line.chars().all(|it| it == stroke) && !is_symbol(&line[..1]);
    ["# ", "//", "```"].iter().any(|sign| line.starts_with(sign))
        || matches!(line, "[" | "]")
        || "=-*~_.".chars().any(is_rule)
}

fn is_date(word: &str) -> bool {
    ['-', '/', '.'].into_iter().any(|separator| {
        let lens: Vec<_> = word.split(separator).map(|part| part.parse::<u16>().map_or(0, |_| part.len())).collect();
        matches!(lens[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4])
    })
}

fn is_name(word: &str) -> bool {
    let rest = word.strip_prefix(char::is_uppercase);
    rest.is_some_and(|rest| rest.chars().all(char::is_lowercase)) && word.len() > 1 && word.contains(is_vowel)
}

fn is_vowel(letter: char) -> bool {
    "aeiouy".contains(letter.to_ascii_lowercase())
}

/// Names, dates, and labels such as `Q1` or `CS 101`, however short.
pub(super) fn reads_as_credit(line: &str) -> bool {
    let is_label = |part: &str| {
        let letters = part.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let stem = letters.trim_end_matches([' ', '.', '#']);
        letters.len() < part.len() && (1..=4).contains(&stem.len()) && stem.chars().all(char::is_alphabetic)
    };
    let is_credit = |part: &str| is_label(part) || part.split_whitespace().all(|word| is_name(word) || is_date(word));
    line.trim_end_matches(':').split(',').map(str::trim).all(is_credit)
}

/// Whether a line that could not be read is words, such as a title, and not a mistyped row or move.
pub(crate) fn reads_as_title(line: &str) -> bool {
    let is_word = |word: &str| {
        let mut letters: Vec<_> = word.to_lowercase().chars().collect();
        let has_vowel = letters.iter().any(|&letter| "aeiouy".contains(letter) || !letter.is_ascii());
        letters.sort_unstable();
        letters.dedup();
        // A row in letters has these, and one more if it is mistyped.
        let foreign = letters.iter().filter(|&&letter| !"rtlfe".contains(letter)).count();
        has_vowel
            && letters.len() >= 3
            && (foreign >= 2 || word.eq_ignore_ascii_case("level") || word.eq_ignore_ascii_case("title"))
    };
    !line.contains(['<', '>']) && line.split(|letter: char| !letter.is_alphabetic()).any(is_word)
}
