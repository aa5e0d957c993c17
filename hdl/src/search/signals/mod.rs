//! The bundles of wires that pass between the blocks of a core.

pub(crate) mod moves;
pub(crate) mod node;
