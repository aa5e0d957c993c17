//! The results of games, and the many ways in which people spell them.

/// The result of a game that has not ended.
pub const UNFINISHED: &str = "*";

/// Tournament files mark forfeits with these. The standard has them only as values of the tag.
const FORFEITS: [&str; 8] = ["0-0", "0:0", "-/-", "-:-", "+/-", "+:-", "-/+", "-:+"];

/// One of the standard's four results.
pub fn read_result(word: &str) -> Option<&'static str> {
    match with_plain_dashes(word).replace(':', "-").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" => Some("1/2-1/2"),
        "*" => Some(UNFINISHED),
        _ => None,
    }
}

/// A forfeit. Among moves the same word may be castling or a glyph, so only the tag can tell.
pub fn read_forfeit(word: &str) -> Option<&'static str> {
    let word = with_plain_dashes(word);
    FORFEITS.into_iter().find(|&forfeit| forfeit == word)
}

/// What ends the moves of a game with this result, in a form that every reader knows.
pub fn termination_marker(result: &str) -> &'static str {
    read_result(result).unwrap_or(UNFINISHED)
}

fn with_plain_dashes(word: &str) -> String {
    word.trim().replace(['–', '—', '‑'], "-")
}
