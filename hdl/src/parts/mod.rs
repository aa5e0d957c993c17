//! Small parts that know nothing of chess, and that rust-hdl lacks.

mod fixed;
mod gather;
mod row;
mod stack;

pub(crate) use fixed::{Fixed, Zero};
pub(crate) use gather::Gather;
pub(crate) use row::Row;
pub(crate) use stack::{PLY_BITS, Ply, Stack, StackPointer};
