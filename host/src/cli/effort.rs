//! The options that say how long a search goes on.

use std::time::Duration;

use cellchess::engine::{Engine, Limits, MAX_DEPTH};

use crate::coach::Method;

#[derive(clap::Args)]
pub struct Effort {
    /// Search N plies deep
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,

    /// Search at most N nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// Search for MS milliseconds a position
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    movetime: Option<u32>,

    /// Search until the time projected for a board is MS milliseconds; on the twin this repeats exactly
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    board_ms: Option<u32>,
}

impl Effort {
    /// The depth, if that is the only limit.
    pub fn depth_alone(&self) -> Option<u8> {
        (self.depth).filter(|_| self.nodes.is_none() && self.movetime.or(self.board_ms).is_none())
    }

    pub fn is_given(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.movetime.or(self.board_ms).is_some()
    }

    /// For each position of a game.
    pub fn for_review(&self, engine: &Engine) -> Method {
        match self.is_given() {
            true => Method::within(self.limits(0)),
            false => Method::usual(engine),
        }
    }

    /// The limits that were given, or else `usual_ms` a position.
    pub fn limits(&self, usual_ms: u32) -> Limits {
        let mut limits = Limits::default();
        if let Some(plies) = self.depth {
            limits = limits.depth(plies);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(ms) = self.board_ms {
            limits = limits.board_time(Duration::from_millis(ms.into()));
        }
        match self.movetime.or((!self.is_given()).then_some(usual_ms)) {
            Some(ms) => limits.movetime(Duration::from_millis(ms.into())),
            None => limits,
        }
    }
}
