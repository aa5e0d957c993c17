//! A chess machine for FPGAs.
//!
//! Open a [`Device`](device::Device) and give it to an [`Engine`](engine::Engine), or let
//! [`uci::serve`] do both for a chess GUI. Games, positions and moves come from `cellchess-rules`.

pub mod device;
pub mod engine;
pub mod uci;
