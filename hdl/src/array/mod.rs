//! The 8x8 cell array, and the move generator around it.

#[doc(hidden)]
pub mod geometry;
