//! End-to-end tests: each module runs the `cellchess` binary as a user would.

mod bench;
mod binary;
mod frame;
mod positions;
mod shared_data;
mod uci;
