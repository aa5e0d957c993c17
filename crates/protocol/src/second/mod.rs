//! What the second core and its host agree on, where that differs from the first.

pub mod layout;
pub mod network;
mod policy;

pub use policy::Policy;
