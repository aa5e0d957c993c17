//! Other programs, which end when we do.

pub use which::which;
