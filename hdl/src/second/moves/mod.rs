//! The array's clients, which turn one request into several passes, and the lists that they fill.

mod arbiter;
mod lister;
mod lists;
mod maker;
mod promotions;

pub(super) use arbiter::Arbiter;
pub(super) use lister::Lister;
pub(super) use lists::Lists;
pub(super) use maker::Maker;
