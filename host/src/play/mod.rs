//! A game between a person and the machine, and its plain form. The full screen is in `screen`.

mod clocks;
mod diagram;
mod game_session;
mod opponent;
pub mod plain;
mod request;
mod settings;
mod storage;

pub use diagram::structure_label;
pub use game_session::GameSession;
pub use opponent::Opponent;
pub use request::Request;
pub use settings::{Settings, Strength, turn_limit};
pub use storage::{how_to_resume, unfinished_game};
