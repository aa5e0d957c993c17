//! Endings of chess that look won by material, and seldom are. A core scores them as draws at its
//! horizon and prunes nothing in them, so a search still finds the exceptions.
//!
//! | The stronger side has | Against | If |
//! |---|---|---|
//! | a minor piece, or two knights | a minor piece, or at most two pawns | |
//! | rook's pawns, and perhaps a bishop that misses their corner | a lone king | that king is by the corner |
//! | one pawn | a lone king | that king is not behind it, and its own is on no key square |
//!
//! A side's *material* is the sum of the weights below, in which each of these has one value.

pub const MATERIAL_BITS: usize = 15;
/// The low bits count the pawns.
pub const PAWN_BITS: usize = 6;
pub const PAWN: u16 = 1;
pub const KNIGHT: u16 = 2 << PAWN_BITS;
pub const BISHOP: u16 = 3 << PAWN_BITS;
/// A rook or a queen.
pub const MAJOR: u16 = 5 << PAWN_BITS;
