//! The ULX3S with an ECP5-85F.

use super::Board;

/// The ULX3S 85F, of any revision.
pub const ULX3S_85F: Board = Board {
    name: "ulx3s-85f",
    clock_hz: 50_000_000,
    cores: 5,
};
