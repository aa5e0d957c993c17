//! Tells a file of games from any other, before it is written to.

use cellchess_platform::FileKind;
use cellchess_rules::{Game, Position};

use super::game_text::GameText;
use super::reader::Reader;
use super::token::Token;
use crate::lines::Lines;
use crate::lines::is_remark;

/// PGN. A title or a bad game does not make it anything else, and quoting a game does not make prose PGN.
pub const FILE_KIND: FileKind = FileKind {
    name: "PGN",
    recognises: |head| {
        let start = Position::start(&Game::chess().into());
        let (mut games, mut other) = (0, 0);
        for text in Reader::new(Lines::new(head)) {
            match is_game(&text, &start) {
                true => games += text.size,
                false => other += text.size,
            }
        }
        // The reader finds nothing at all in JSON, which looks like a comment.
        games > other || Lines::new(head).all(|line| line.is_ok_and(|it| is_remark(&it.text)))
    },
};

fn is_game(text: &GameText, start: &Position) -> bool {
    let usual = [
        "Event", "Site", "White", "Black", "Result", "FEN", "Variant",
    ];
    let first_move = text.movetext.iter().find_map(|(_, token)| match token {
        Token::Move(mv) => Some(mv),
        _ => None,
    });
    let is_whole = text.result.is_some() && (first_move.is_none() || text.source.contains("1."));
    usual.iter().any(|name| text.tags.get(name).is_some())
        || first_move.is_some_and(|mv| start.parse_move(mv).is_ok())
        || is_whole && text.fault.is_none()
}
