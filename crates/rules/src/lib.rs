//! Games, positions, moves, notation and evaluation weights for cellchess. No hardware, no I/O.
//!
//! ```
//! use std::sync::Arc;
//! use cellchess_rules::{Game, History, Position};
//!
//! let mut game = History::new(Position::start(&Arc::new(Game::chess())));
//! assert_eq!(game.position().legal_moves().len(), 20);
//! for text in ["f3", "e7e5", "g4", "Qh4#"] {
//!     game.play(game.position().parse_move(text)?);
//! }
//! assert_eq!(game.outcome().unwrap().to_string(), "0-1 (checkmate)");
//! # Ok::<(), cellchess_rules::MoveError>(())
//! ```

mod dice;
mod evaluation;
mod explain;
mod gambit;
mod game;
mod history;
mod moves;
pub mod naive;
mod notation;
mod outcome;
mod piece;
mod position;
mod printable;
mod rule_file;
mod score;
mod square;
mod town;

pub use evaluation::TaperedWeights;
pub use evaluation::{Parameter, Situation, Weights};
pub use explain::Mark;
pub use game::{BetzaError, Game, MoveMask, PieceRules, Win};
pub use history::History;
pub use moves::Move;
pub use notation::MoveError;
pub use outcome::Outcome;
pub use piece::{Colour, Kind, Piece};
pub use position::{FenError, Position, Wing};
pub use printable::printable;
pub use rule_file::RuleFileError;
pub use score::Score;
pub use square::Square;
pub use town::{Action, Building, Site, Structure, Town};
