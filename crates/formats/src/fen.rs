//! A FEN in a file.

use std::sync::Arc;

use cellchess_rules::{FenError, Game, Position};

use crate::fault::Fault;

/// The position, and a warning for each part of the FEN that had to be dropped.
pub fn read_fen(game: &Arc<Game>, fen: &str, line: u64) -> Result<(Position, Vec<Fault>), String> {
    match Position::from_fen_with_notices(game, fen) {
        Ok((position, notices)) => {
            let warnings = notices.iter().map(|notice| Fault::new(line, notice));
            Ok((position, warnings.collect()))
        }
        Err(error @ FenError::NeedsChess960(_)) => Err(format!("{error}: add --game chess960")),
        Err(error) => Err(error.to_string()),
    }
}
