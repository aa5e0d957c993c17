//! The pieces of PGN, and the many ways in which people spell them.

use super::result::read_result;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Tag(String, String),
    /// Anything else, which had better be a move.
    Move(String),
    /// A numeric annotation glyph: `$2` is `?`.
    Glyph(u16),
    Comment(String),
    /// A line that starts with `%`, which is some program's own.
    Escape(String),
    Open,
    Close,
    Result(&'static str),
}

/// Glyphs 1 to 6, which follow a move with no space.
pub const MERITS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The null move, as programs write it and as word processors correct it.
pub const NULL_MOVES: [&str; 7] = ["--", "Z0", "0000", "@@@@", "null", "–", "—"];

/// The signs of chess books, with their glyphs.
#[rustfmt::skip]
const SIGNS: [(&str, u16); 19] = [
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("N", 146),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17),
    ("+-", 18), ("+−", 18), ("-+", 19), ("−+", 19),
];

/// Reads a tag from just after its `[`, and gives what follows it.
pub fn read_tag(text: &str) -> Option<(Token, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (name, quoted) = text.split_once(QUOTES)?;
    let name = name.trim();
    let is_name = |letter: char| letter.is_ascii_alphanumeric() || "_+#=:-".contains(letter);
    if name.is_empty() || !name.chars().all(is_name) {
        return None;
    }
    // Between plain quotes, the curly ones of word processors are only text.
    let is_plain =
        text[..text.len() - quoted.len()].ends_with('"') && quoted.trim_end().ends_with("\"]");
    let closers = if is_plain { &QUOTES[..1] } else { &QUOTES[..] };
    let closes = |rest: &str| rest.trim_start().starts_with(']');
    let mut value = String::new();
    let mut letters = quoted.chars();
    loop {
        let letter = letters.next()?;
        let rest = letters.as_str();
        // Many programs escape nothing, so a value may hold bare quotes or end in a backslash.
        let ends_line = || {
            rest.strip_prefix('"')
                .is_some_and(|rest| rest.trim() == "]")
        };
        if letter == '\\' && rest.starts_with(['"', '\\']) && !ends_line() {
            value.extend(letters.next());
        } else if closers.contains(&letter) && closes(rest) {
            return Some((Token::Tag(name.into(), value), &rest.trim_start()[1..]));
        } else {
            value.push(letter);
        }
    }
}

/// The tokens of a word such as `12...Nf6?!`. Move numbers give none.
pub fn read_word(word: &str) -> Vec<Token> {
    if let Some(result) = read_result(word) {
        return vec![Token::Result(result)];
    }
    const DOTS: [char; 2] = ['.', '…'];
    let after_digits = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_bare_number = after_digits.is_empty() && !NULL_MOVES.contains(&word);
    let numbered = is_bare_number || after_digits.starts_with(DOTS);
    let word = if numbered {
        after_digits.trim_start_matches(DOTS)
    } else {
        word
    };
    if let Some(glyph) = read_glyph(word) {
        return vec![Token::Glyph(glyph)];
    }
    let sign = SIGNS
        .iter()
        .find(|(sign, _)| sign.len() > 1 && word.ends_with(sign));
    let word = &word[..word.len() - sign.map_or(0, |(sign, _)| sign.len())];
    let (mv, merit) = word.split_at(word.trim_end_matches(['!', '?']).len());
    let is_only_a_mark = matches!(mv, "" | "+" | "++" | "#" | "e.p." | "ep");
    let mv = (!is_only_a_mark).then(|| Token::Move(mv.into()));
    let glyphs = read_glyph(merit).into_iter().chain(sign.map(|sign| sign.1));
    mv.into_iter().chain(glyphs.map(Token::Glyph)).collect()
}

fn read_glyph(word: &str) -> Option<u16> {
    if let Some(number) = word.strip_prefix('$') {
        return number.parse().ok();
    }
    let mut glyphs = MERITS.into_iter().zip(1..).chain(SIGNS);
    glyphs
        .find(|&(sign, _)| sign == word)
        .map(|(_, glyph)| glyph)
}
