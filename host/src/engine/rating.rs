//! A rating, and the player that has it. `make calibrate` checks the table by matches.

use std::{fmt, str::FromStr};

/// How a player of some rating thinks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Profile {
    /// It starts no further depth once it has made so many nodes.
    pub nodes: f64,
    /// The moves that it weighs against each other.
    pub candidates: f64,
    /// The chance that it overlooks a move that is hard to see.
    pub oversight: f64,
    /// How far it misjudges a move, in centipawns either way.
    pub blur: f64,
}

const fn profile(nodes: f64, candidates: f64, oversight: f64, blur: f64) -> Profile {
    Profile {
        nodes,
        candidates,
        oversight,
        blur,
    }
}

const PROFILES: [(u16, Profile); 8] = [
    (600, profile(250.0, 64.0, 0.68, 106.0)),
    (1000, profile(270.0, 60.0, 0.41, 76.0)),
    (1350, profile(410.0, 32.0, 0.2, 52.0)),
    (1700, profile(1_400.0, 10.0, 0.06, 36.0)),
    (2000, profile(7_300.0, 2.8, 0.012, 15.4)),
    (2300, profile(16_000.0, 1.0, 0.0, 0.0)),
    (2600, profile(250_000.0, 1.0, 0.0, 0.0)),
    (Elo::MOST, profile(8_000_000.0, 1.0, 0.0, 0.0)),
];

/// A rating to play at, on the scale of Stockfish's `UCI_Elo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elo(u16);

impl Elo {
    /// A beginner's.
    pub const LEAST: u16 = PROFILES[0].0;
    /// From here on it does not hold back.
    pub const MOST: u16 = 3000;

    /// The nearest rating that can be played.
    pub fn new(rating: u16) -> Self {
        Self(rating.clamp(Self::LEAST, Self::MOST))
    }

    /// The number.
    pub fn get(self) -> u16 {
        self.0
    }

    /// None at full strength.
    pub(super) fn profile(self) -> Option<Profile> {
        let above = PROFILES.iter().position(|row| row.0 > self.0)?;
        let ((from, low), (to, high)) = (PROFILES[above - 1], PROFILES[above]);
        let share = f64::from(self.0 - from) / f64::from(to - from);
        let between = |low: f64, high: f64| low + (high - low) * share;
        let by_ratio = |low: f64, high: f64| between(low.ln(), high.ln()).exp();
        Some(Profile {
            nodes: by_ratio(low.nodes, high.nodes),
            candidates: by_ratio(low.candidates, high.candidates),
            oversight: between(low.oversight, high.oversight),
            blur: between(low.blur, high.blur),
        })
    }
}

impl FromStr for Elo {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rating = text
            .trim()
            .parse()
            .ok()
            .filter(|it| (Self::LEAST..4000).contains(it));
        rating.map(Self::new).ok_or_else(|| {
            format!(
                "a rating is a number from {} to {}, which is full strength",
                Self::LEAST,
                Self::MOST
            )
        })
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}
