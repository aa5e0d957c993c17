//! The person's rating, by Glicko, from their games against rated opponents.

use std::f64::consts::LN_10;
use std::fmt;

use cellchess::engine::Elo;
use serde::{Deserialize, Serialize};

use crate::store;
use crate::wording::counted;

const FILE: &str = "rating.json";
const FIRST_RATING: f64 = 1200.0;
/// How far off a rating may be at first, and at least, so that it follows a player who improves.
const FIRST_DEVIATION: f64 = 350.0;
const LEAST_DEVIATION: f64 = 80.0;
const Q: f64 = LN_10 / 400.0;

/// The games are what is stored, oldest first, and the rating follows from them.
#[derive(Default, Serialize, Deserialize)]
pub struct Rating {
    games: Vec<RatedGame>,
}

#[derive(Serialize, Deserialize)]
struct RatedGame {
    date: String,
    opponent: u16,
    points: f64,
}

impl Rating {
    pub fn read() -> anyhow::Result<Self> {
        store::read(FILE)
    }

    /// Adds a game in which the person made so many `points`.
    pub fn record(opponent: Elo, points: f64) -> anyhow::Result<Self> {
        let game = RatedGame {
            date: chrono::Local::now().format("%Y-%m-%d").to_string(),
            opponent: opponent.get(),
            points,
        };
        store::update(FILE, |rating: &mut Self| rating.games.push(game))
    }

    fn value(&self) -> f64 {
        let (mut rating, mut variance) = (FIRST_RATING, FIRST_DEVIATION.powi(2));
        for game in &self.games {
            let expected = 1.0 / (1.0 + (Q * (f64::from(game.opponent) - rating)).exp());
            variance = 1.0 / (1.0 / variance + Q * Q * expected * (1.0 - expected));
            variance = variance.max(LEAST_DEVIATION.powi(2));
            rating += Q * variance * (game.points.clamp(0.0, 1.0) - expected);
        }
        rating
    }

    /// The nearest hundred, for an even game.
    pub fn suggestion(&self) -> Elo {
        Elo::new(((self.value() / 100.0).round() * 100.0) as u16)
    }
}

/// Such as `Your rating is 1375, after 1 game`.
impl fmt::Display for Rating {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.games.len() as u64 {
            0 => write!(out, "You have no rating yet"),
            games => write!(
                out,
                "Your rating is {:.0}, after {}",
                self.value(),
                counted(games, "game")
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_strength_of_a_player_who_takes_the_suggested_opponents() {
        let mut random = fastrand::Rng::with_seed(1);
        for strength in [700.0, 1500.0, 2200.0] {
            let mut rating = Rating::default();
            for _ in 0..60 {
                let opponent = rating.suggestion().get();
                let chance = 1.0 / (1.0 + 10f64.powf((f64::from(opponent) - strength) / 400.0));
                rating.games.push(RatedGame {
                    date: String::new(),
                    opponent,
                    points: f64::from(random.f64() < chance),
                });
            }
            assert!((rating.value() - strength).abs() < 150.0, "{rating}");
        }
    }
}
