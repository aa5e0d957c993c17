//! The array's clients. Each turns one request into several passes.

mod arbiter;
mod cheapest;
mod drawish;
mod exchanger;
mod follow_up;
mod lister;
mod listers;
mod maker;
mod opener;
mod promotions;
mod signals;
#[cfg(test)]
mod tests;
mod verdict;

pub(super) use arbiter::Arbiter;
pub(super) use exchanger::Exchanger;
pub(super) use listers::Listers;
pub(super) use maker::Maker;
pub(super) use signals::{ExchangeRequest, Found, ListRequest, Listing, Made, MakeRequest, Making};
