//! What a player may type.

use cellchess_rules::{Move, MoveError, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Move(Move),
    Undo,
    Hint,
    Moves,
    Board,
    Flip,
    Fen,
    Rules,
    Resign,
    New,
    Help,
    Quit,
}

impl Request {
    /// Each word, with what it asks for.
    pub const WORDS: [(&str, Self, &str); 11] = [
        ("undo", Self::Undo, "take back your last move and the reply"),
        ("hint", Self::Hint, "ask what the machine would play"),
        ("moves", Self::Moves, "list your legal moves"),
        ("board", Self::Board, "show the board again"),
        ("flip", Self::Flip, "turn the board round"),
        ("fen", Self::Fen, "show the position as FEN"),
        ("rules", Self::Rules, "explain this game"),
        ("resign", Self::Resign, "give the game up"),
        ("new", Self::New, "start a new game"),
        ("help", Self::Help, "show this list"),
        ("quit", Self::Quit, "leave the game unfinished"),
    ];

    pub fn parse(text: &str, position: &Position) -> Result<Self, MoveError> {
        Self::word(text).map_or_else(
            || position.parse_move(without_number(text)).map(Self::Move),
            Ok,
        )
    }

    /// The request, if it is not a move.
    pub fn word(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "?" => Some(Self::Help),
            "q" | "exit" => Some(Self::Quit),
            "takeback" => Some(Self::Undo),
            word => Self::WORDS.iter().find(|it| it.0 == word).map(|it| it.1),
        }
    }
}

/// A move as it is copied from a score, such as `12... Nf6`.
fn without_number(text: &str) -> &str {
    let rest = text
        .trim()
        .trim_start_matches(|letter: char| letter.is_ascii_digit());
    match rest.trim_start_matches('.') {
        mv if mv != rest && !mv.is_empty() => mv,
        _ => text,
    }
}
