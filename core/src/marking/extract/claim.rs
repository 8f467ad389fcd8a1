//! Sentences that say there is no solution.
//!
//! A sentence is such a *claim* if it has no word of doubt, and its *gist* is a known phrase. The
//! gist is what is left without fillers and reasons: that of "So there is no valid solution,
//! because the parity is odd" is "no solution".

/// Gists that can only be about a whole puzzle.
const PHRASES: [&str; 11] = [
    "unsolvable",
    "insoluble",
    "no solution",
    "no solutions",
    "not solution",
    "solution not",
    "not solvable",
    "cannot solved",
    "no sequence of moves",
    "no sequence of moves can",
    "no sequence of moves reaches",
];
/// Gists that could also be about one move, or about doing better.
const GENERAL_PHRASES: [&str; 12] = [
    "none",
    "impossible",
    "infeasible",
    "unreachable",
    "no path",
    "no route",
    "no way",
    "not possible",
    "not feasible",
    "not reachable",
    "cannot reached",
    "cannot done",
];
/// Words that may stand round a phrase without changing what it says. None of them doubts or
/// denies, and none speaks of the writer, who could be giving up.
const FILLERS: &str = "a an answer any are be board conclusion configuration does exist exists \
    final from given goal has hence initial is it it's its level maze position puzzle reach so \
    solve start state that the there there's therefore this thus to valid";
/// After these comes a reason.
const REASON_WORDS: [&str; 4] = ["because", "since", "as", "due"];
/// With one of these, even in its reason, a sentence hedges or gives up.
const DOUBTS: [&str; 20] = [
    "actually", "but", "far", "guess", "however", "i", "i'm", "if", "likely", "may", "maybe", "me",
    "might", "my", "or", "perhaps", "probably", "think", "unless", "wait",
];
/// These lead from a reason to its conclusion.
const CONCLUSION_LINKS: [&str; 5] = [" so ", " therefore", " hence ", " thus ", " which means "];
/// With one of these, a conclusion may be someone else's, or hold only in a supposed case.
const SUPPOSITIONS: [&str; 11] = [
    "assume",
    "could",
    "fewer",
    "otherwise",
    "say",
    "says",
    "shorter",
    "suppose",
    "were",
    "without",
    "would",
];
/// How the sentences begin with which a chat signs off.
const COURTESIES: [&str; 6] = [
    "do you want",
    "feel free",
    "hope this helps",
    "i hope this helps",
    "let me know",
    "would you like",
];

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| letter.is_whitespace() || "_-".contains(letter));
    let bare =
        words.map(|word| word.trim_matches(|letter: char| "*#`\"'()[].,:;$".contains(letter)));
    bare.filter(|word| !word.is_empty())
}

/// The words of a clause that carry its meaning, up to any reason.
fn gist(clause: &str) -> Vec<&str> {
    let mut gist = Vec::new();
    for word in words(clause).take_while(|word| !REASON_WORDS.contains(word)) {
        match word {
            "can't" => gist.push("cannot"),
            _ if word.ends_with("n't") => gist.push("not"),
            _ if FILLERS.split(' ').any(|filler| filler == word) => {}
            _ => gist.push(word),
        }
    }
    gist
}

/// A question is not parted from its answer, as in `Is there a shorter one? Impossible.`
fn sentences(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split(['.', '!']).filter(|sentence| sentence.contains(char::is_alphanumeric))
}

fn normalised(sentence: &str) -> String {
    sentence.trim().to_lowercase().replace('’', "'").replace("can not", "cannot")
}

/// Whether the last sentence of a line, courtesies aside, is a claim.
pub(crate) fn claims_none(line: &str) -> bool {
    sentences(line).rfind(|sentence| !is_courtesy(sentence)).is_some_and(is_claim)
}

/// The same, if that claim is more than the conclusion of a reason.
pub(super) fn claims_none_outright(line: &str) -> bool {
    sentences(line).rfind(|sentence| !is_courtesy(sentence)).is_some_and(is_outright_claim)
}

/// Whether any sentence of a line is a claim that can only be about the whole puzzle.
pub(super) fn holds_claim(line: &str) -> bool {
    sentences(line).any(|sentence| is_claim(sentence) && !is_general(&normalised(sentence)))
}

/// Whether a line only signs off, as `Would you like another one?` does.
pub(super) fn signs_off(line: &str) -> bool {
    sentences(line).next().is_some() && sentences(line).all(is_courtesy)
}

fn is_courtesy(sentence: &str) -> bool {
    let sentence = normalised(sentence);
    let goes_on = sentence.trim_end_matches('?').contains(['?', ':']);
    !goes_on && COURTESIES.iter().any(|opening| sentence.starts_with(opening))
}

/// Whether a sentence says that there is no solution, and at most why.
fn is_claim(sentence: &str) -> bool {
    is_outright_claim(sentence) || concludes_none(&normalised(sentence))
}

/// Whether a sentence says so before it gives any reason.
pub(super) fn is_outright_claim(sentence: &str) -> bool {
    let sentence = normalised(sentence.trim_end_matches('!'));
    !has_doubt(&sentence) && has_gist_of_claim(&sentence)
}

fn has_doubt(sentence: &str) -> bool {
    sentence.contains('?') || words(sentence).any(|word| DOUBTS.contains(&word))
}

fn has_gist_of_claim(clause: &str) -> bool {
    let gist = main_gist(clause);
    PHRASES.contains(&&*gist) || GENERAL_PHRASES.contains(&&*gist)
}

/// Whether a claim could be about one move, as `it is impossible` could.
fn is_general(claim: &str) -> bool {
    let names_the_puzzle = words(claim).any(|word| ["goal", "puzzle"].contains(&word));
    !names_the_puzzle && GENERAL_PHRASES.contains(&&*main_gist(claim))
}

/// Whether a reason leads to the claim, as in `The parity is odd, so the puzzle is unsolvable`.
fn concludes_none(sentence: &str) -> bool {
    if has_doubt(sentence) || words(sentence).any(|word| SUPPOSITIONS.contains(&word)) {
        return false;
    }
    // The sentence is cut at its last link.
    let cuts = CONCLUSION_LINKS.iter().filter_map(|link| sentence.rsplit_once(link));
    let conclusion = cuts.map(|(_, conclusion)| conclusion).min_by_key(|text| text.len());
    conclusion.is_some_and(|claim| has_gist_of_claim(claim) && !is_general(claim))
}

/// The gist of a sentence, without a reason that follows in brackets or after a colon.
fn main_gist(sentence: &str) -> String {
    for part in sentence.split(['(', ':']) {
        let gist: Vec<_> = part.split([',', ';']).flat_map(gist).collect();
        if !gist.is_empty() {
            return gist.join(" ");
        }
    }
    String::new()
}
