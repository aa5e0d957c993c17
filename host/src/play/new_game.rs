//! The choices for a new game, which are remembered from one run to the next.

use std::sync::Arc;

use cellchess::device::DeviceChoice;
use cellchess::engine::{Elo, Strength};
use cellchess::uci::todays_seed;
use cellchess_rules::{Colour, Game};
use serde::{Deserialize, Serialize};

use super::{GameSession, Players, TimeControl, level};
use crate::store;

const FILE: &str = "new-game.json";

/// Each is the value of the option of `play`, or one of the words below.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewGame {
    pub game: String,
    pub colour: String,
    pub opponent: String,
    pub clock: String,
    pub device: String,
}

impl Default for NewGame {
    fn default() -> Self {
        Self {
            game: "chess".into(),
            colour: "white".into(),
            opponent: Self::SUGGESTED.into(),
            clock: Self::NO_CLOCK.into(),
            device: DeviceChoice::Auto.to_string(),
        }
    }
}

impl NewGame {
    /// The game on the board, which came from a rule file.
    pub const SAME_RULES: &str = "same";
    pub const RANDOM_COLOUR: &str = "random";
    pub const BOTH_COLOURS: &str = "both";
    /// Whatever suits the person's rating at the time.
    pub const SUGGESTED: &str = "suggested";
    pub const NO_CLOCK: &str = "none";

    pub fn remembered() -> anyhow::Result<Self> {
        store::read(FILE)
    }

    pub fn remember(&self) -> anyhow::Result<()> {
        store::update(FILE, |kept| *kept = self.clone()).map(drop)
    }

    /// Those that would start another game like this one.
    pub fn like(session: &GameSession) -> Self {
        Self {
            game: name_of(session.position().game()).into(),
            colour: match session.players() {
                Players::One(side) => side.to_string().to_lowercase(),
                Players::Two => Self::BOTH_COLOURS.into(),
            },
            opponent: match session.settings.strength {
                Strength::Rated(elo) => elo.to_string(),
                Strength::Level(level) => level.to_string(),
                Strength::Full => "full".into(),
            },
            clock: (session.clocks.control()).map_or(Self::NO_CLOCK.into(), |it| it.to_string()),
            device: session.settings.device.to_string(),
        }
    }

    /// The next of the `current` game's kind, or today's of another.
    pub(super) fn game(&self, current: &Game) -> Arc<Game> {
        let other = (self.game != name_of(current)).then(|| Game::named(&self.game, todays_seed()));
        other.flatten().unwrap_or_else(|| current.another()).into()
    }

    pub(super) fn players(&self) -> Players {
        match self.colour.as_str() {
            Self::BOTH_COLOURS => Players::Two,
            Self::RANDOM_COLOUR => Players::One(Colour::ALL[fastrand::usize(..2)]),
            "black" => Players::One(Colour::Black),
            _ => Players::One(Colour::White),
        }
    }

    /// None for the suggested one.
    pub fn strength(&self) -> Option<Strength> {
        let rated = self.opponent.parse::<Elo>().map(Strength::Rated);
        rated.or_else(|_| level(&self.opponent)).ok()
    }

    pub fn control(&self) -> Option<TimeControl> {
        self.clock.parse().ok()
    }

    pub(super) fn device(&self) -> DeviceChoice {
        self.device.parse().unwrap_or(DeviceChoice::Auto)
    }
}

/// What `--game` calls it, whatever its seed.
fn name_of(game: &Game) -> &'static str {
    let kind = |game: &Game| Vec::from_iter(game.tags().into_iter().filter(|tag| tag.0 != "Seed"));
    let is_it = |other: Game| kind(&other) == kind(game);
    let name = Game::names().find(|name| Game::named(name, 0).is_some_and(is_it));
    name.unwrap_or(NewGame::SAME_RULES)
}
