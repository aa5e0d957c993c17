//! Looks inside one search core while it runs on rust-hdl's simulator.
//!
//! Every value here is read from a signal of the design, by its path.

mod layout;
mod lone_core;
mod steps;
mod sums;
mod tap;
#[cfg(test)]
mod tests;
mod trace;
mod window;

pub use layout::{gtkwave_layout, square_names};
pub use steps::{Activity, Quest, Step};
pub use sums::{Level, Sum};
pub use trace::trace;
pub use window::{Sight, Window};
