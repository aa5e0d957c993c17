//! End-to-end tests: each module runs the `cellchess` binary as a user would.

#[cfg(unix)]
#[macro_use]
mod link;

mod annotate;
mod bench;
mod binary;
#[cfg(unix)]
mod boards;
mod book;
mod endings;
mod frame;
mod games;
#[cfg(target_os = "linux")]
mod kept_games;
mod network;
mod opponents;
mod overwriting;
mod play;
mod positions;
mod puzzles;
mod reading;
mod released;
mod review;
mod rtl;
mod saving;
#[cfg(unix)]
mod screen;
mod shared_data;
mod syzygy;
mod trace;
mod uci;
