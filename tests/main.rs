//! End-to-end tests: each module runs the `cellchess` binary as a user would.

mod bench;
mod binary;
mod frame;
mod uci;
