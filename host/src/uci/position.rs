//! The `position` command.

use std::sync::Arc;

use cellchess_rules::{Game, History, Position};

/// Sets `history` from the words after `position`.
///
/// A bad start changes nothing. A bad move leaves the position before it.
pub(super) fn set(history: &mut History, game: &Arc<Game>, words: &[&str]) -> Result<(), String> {
    let moves_at = words.iter().position(|&word| word == "moves");
    let (start, moves) = words.split_at(moves_at.unwrap_or(words.len()));
    *history = History::new(match start {
        ["startpos"] => Position::start(game),
        ["fen", fields @ ..] => Position::from_fen(game, &fields.join(" "))
            .map_err(|cause| format!("{cause}; the position is unchanged"))?,
        _ => return Err("expected `position startpos` or `position fen FEN`".into()),
    });
    for (ply, text) in moves.iter().enumerate().skip(1) {
        let mv = history.position().parse_move(text).map_err(|cause| {
            format!("illegal move {text} at ply {ply}: {cause}; the position is the one before it")
        })?;
        history.play(mv);
    }
    Ok(())
}
