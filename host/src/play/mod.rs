//! A game between a person and the machine, and its plain form. The full screen is in `screen`.

mod diagram;
mod opponent;
pub mod plain;
mod request;
mod sitting;
mod storage;

pub use diagram::structure_label;
pub use opponent::Opponent;
pub use request::Request;
pub use sitting::Sitting;
pub use storage::{how_to_resume, unfinished_game};
