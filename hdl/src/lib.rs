//! The cellchess fabric in rust-hdl.
