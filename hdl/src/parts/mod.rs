//! Small parts that know nothing of chess, and that rust-hdl lacks.

mod block_ram;
mod delay;
mod fifo;
mod fixed;
mod gather;
mod late_mux;
mod lowest;
mod product;
mod row;
mod sign_extension;
mod stack;
mod stream;
mod table_write;
#[cfg(test)]
mod tests;
mod walker;
mod wiper;

pub(crate) use block_ram::BlockRam;
pub(crate) use delay::Delay;
pub(crate) use fifo::{FIFO_DEPTH, Fifo};
pub(crate) use fixed::{Fixed, Zero};
pub(crate) use gather::Gather;
pub(crate) use late_mux::LateMux;
pub(crate) use lowest::Lowest;
pub(crate) use product::Product;
pub(crate) use row::Row;
pub(crate) use sign_extension::SignExtension;
pub(crate) use stack::{PLY_BITS, Ply, Stack, StackPointer};
pub(crate) use stream::{Sink, Source};
pub(crate) use table_write::{TableWord, TableWrite};
pub(crate) use walker::{Walker, WideWalker};
pub(crate) use wiper::Wiper;
