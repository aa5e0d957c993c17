//! Takes each search through its job, a step for each answer.
//!
//! ```text
//! answers ─► mailboxes ─────────────┐
//!    └─────► scheduler ─► states ─► steps ─► requests
//!                           ▲         │
//!                           └─────────┘
//! ```

mod scheduler;
mod steps;
mod top;

pub(super) use top::Control;
