//! The search core.

#[doc(hidden)]
pub mod policy;
