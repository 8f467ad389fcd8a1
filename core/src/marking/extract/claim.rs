//! Sentences that say there is no solution, or that take an answer back.
//!
//! A sentence is such a *claim* if it has no word of doubt, and its *gist* is a known phrase. The
//! gist is what is left without fillers and reasons: that of "So there is no valid solution,
//! because the parity is odd" is "no solution".

/// What is left of a claim without its fillers.
const PHRASES: [&str; 20] = [
    "none",
    "unsolvable",
    "insoluble",
    "impossible",
    "infeasible",
    "unreachable",
    "no solution",
    "no solutions",
    "not solution",
    "solution not",
    "no path",
    "no route",
    "no way",
    "not solvable",
    "not possible",
    "not feasible",
    "not reachable",
    "cannot solved",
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
/// What someone says of their own answer in giving it up.
const RETRACTIONS: [&str; 16] = [
    "give up",
    "is wrong",
    "was wrong",
    "that's wrong",
    "is incorrect",
    "not correct",
    "not right",
    "not sure",
    "not work",
    "doesn't work",
    "that fails",
    "this fails",
    "am stuck",
    "i'm stuck",
    "i cannot",
    "i can't",
];

pub(super) fn takes_back(line: &str) -> bool {
    let line = line.to_lowercase().replace('’', "'");
    RETRACTIONS.iter().any(|phrase| line.contains(phrase))
}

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

/// Whether the last sentence of a line says that there is no solution, and at most why.
pub(crate) fn claims_none(line: &str) -> bool {
    let line = line.to_lowercase().replace('’', "'").replace("can not", "cannot");
    let mut sentences = line.rsplit(['.', '!']);
    let Some(sentence) = sentences.find(|sentence| sentence.contains(char::is_alphanumeric)) else {
        return false;
    };
    if sentence.contains('?') || words(sentence).any(|word| DOUBTS.contains(&word)) {
        return false;
    }
    // A reason may also follow in brackets or after a colon.
    for part in sentence.split(['(', ':']) {
        let gist: Vec<_> = part.split([',', ';']).flat_map(gist).collect();
        if !gist.is_empty() {
            return PHRASES.contains(&gist.join(" ").as_str());
        }
    }
    false
}
