//! The `position` command.

use std::sync::Arc;

use cellchess_rules::{Game, History, Position};

use super::output::Output;

/// The game that the words after `position` describe. `output` hears what a FEN had to lose.
pub(super) fn read(game: &Arc<Game>, words: &[&str], output: &Output) -> Result<History, String> {
    let moves_at = words.iter().position(|&word| word == "moves");
    let (start, moves) = words.split_at(moves_at.unwrap_or(words.len()));
    let mut history = History::new(match start {
        ["startpos"] => Position::start(game),
        ["fen", fields @ ..] => {
            let read = Position::from_fen_with_notices(game, &fields.join(" "));
            let (position, notices) = read.map_err(|cause| cause.to_string())?;
            notices.iter().for_each(|notice| output.notice(notice));
            position
        }
        _ => return Err("expected `position startpos` or `position fen FEN`".into()),
    });
    for (ply, text) in moves.iter().enumerate().skip(1) {
        let mv = history.position().parse_move(text);
        history.play(mv.map_err(|cause| format!("illegal move {text} at ply {ply}: {cause}"))?);
    }
    Ok(history)
}
