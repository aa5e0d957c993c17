//! Small parts that know nothing of chess, and that rust-hdl lacks.

mod block_ram;
mod delay;
mod fifo;
mod fixed;
mod gather;
mod lowest;
mod of_size;
mod product;
mod row;
mod scaled_ram;
mod sign_extension;
mod stream;
mod table_write;
#[cfg(test)]
mod tests;
mod unit;
mod walker;

pub(crate) use block_ram::BlockRam;
pub(crate) use delay::Delay;
pub(crate) use fifo::{FIFO_DEPTH, Fifo};
pub(crate) use fixed::{Fixed, Setting, Zero};
pub(crate) use gather::Gather;
pub(crate) use lowest::Lowest;
pub(crate) use of_size::{OfSize, of_size, some};
pub(crate) use product::Product;
pub(crate) use row::Row;
pub(crate) use scaled_ram::ScaledRam;
pub(crate) use sign_extension::SignExtension;
pub(crate) use stream::{Sink, Source};
pub(crate) use table_write::{TableWord, TableWrite};
pub(crate) use unit::{Inputs, Unit, inputs};
pub(crate) use walker::{Walker, WideWalker};
