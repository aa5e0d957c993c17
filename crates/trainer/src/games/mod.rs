//! Where labelled positions come from, and the match that tests the result.

mod met;
pub mod player;
pub mod self_play;
mod starts;
pub mod taught;
pub mod teacher;
pub mod trial;
