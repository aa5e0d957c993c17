//! Finding the next move, making it and taking it back.

mod double_step;
mod generator;
mod marks;
mod move_filter;
mod move_picker;
mod mover;
mod planner;
mod sandwich;
mod special_moves;

pub(super) use generator::Generator;
pub(super) use marks::Marks;
pub(super) use move_filter::MoveFilter;
pub(super) use move_picker::MovePicker;
pub(super) use mover::Mover;
pub(super) use special_moves::SpecialMoves;
