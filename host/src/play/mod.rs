//! A game against the machine or between two people, and its plain form. The full screen is in `screen`.

mod captures;
mod clocks;
mod diagram;
mod game_session;
pub mod library;
mod new_game;
pub mod opponent;
mod players;
mod rated_game;
mod request;
mod settings;
mod storage;

pub use captures::{lead, lost_pieces};
pub use clocks::TimeControl;
pub use diagram::{diagram, reach_in_words, reach_of, structure_label};
pub use game_session::{DrawOffer, GameSession};
pub use new_game::NewGame;
pub use players::Players;
pub use request::Request;
pub use settings::{Settings, level, turn_limit};
pub use storage::{how_to_resume, unfinished_game};
