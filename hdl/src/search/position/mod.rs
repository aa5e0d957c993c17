//! The position that a core is at, and the rules that it is played by.

mod castling;
mod hand;
mod key;
mod referee;
mod rules;
mod turn;

pub(super) use castling::Castling;
pub(super) use hand::{Hand, Put};
pub(super) use key::Keys;
pub(super) use referee::{Findings, Referee};
pub(super) use rules::{RuleBook, Rules};
pub(super) use turn::TurnKeeper;
