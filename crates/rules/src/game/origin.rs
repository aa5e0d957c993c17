//! Where a game came from, and the PGN tags that bring it back.

use super::Game;
use crate::{RuleFileError, printable::quoted};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    Chess,
    Chess960(u64),
    Gambit(u64),
    Simplified(u64),
    RuleFile,
}

impl Game {
    /// The game to play next: that of the next seed if a seed made this one, and else this one.
    pub fn another(&self) -> Self {
        match self.origin {
            Origin::Chess960(seed) => Self::chess960(seed.wrapping_add(1)),
            Origin::Gambit(seed) => Self::gambit(seed.wrapping_add(1)),
            Origin::Simplified(seed) => Self::simplified(seed.wrapping_add(1)),
            Origin::Chess | Origin::RuleFile => self.clone(),
        }
    }

    /// The PGN tags that name this game, apart from `FEN`. The values are not yet escaped.
    ///
    /// A rule file goes into the tag `Rules` whole, so that a saved game opens without it.
    pub fn tags(&self) -> Vec<(&'static str, String)> {
        let seeded =
            |name: &str, seed: u64| vec![("Variant", name.into()), ("Seed", seed.to_string())];
        match self.origin {
            Origin::Chess => Vec::new(),
            Origin::Chess960(_) => vec![("Variant", "Chess960".into())],
            Origin::Gambit(seed) => seeded("gambit", seed),
            Origin::Simplified(seed) => seeded("simplified", seed),
            Origin::RuleFile => vec![
                ("Variant", self.name().into()),
                ("Rules", self.rules_on_one_line()),
            ],
        }
    }

    /// The game that a PGN's tags name, or `None` if they name none that is known here.
    /// `tag` gives the value of a tag by its name.
    pub fn from_tags<'a>(
        tag: impl Fn(&str) -> Option<&'a str>,
    ) -> Result<Option<Self>, RuleFileError> {
        if let Some(rules) = tag("Rules").filter(|rules| rules.starts_with('{')) {
            return Self::from_rules_on_one_line(rules).map(Some);
        }
        let seed = || {
            let text = tag("Seed").unwrap_or_default();
            let cause = format!("the Seed tag is {}, not a number", quoted(text));
            (text.trim().parse()).map_err(|_| RuleFileError::new(None, cause))
        };
        let variant = tag("Variant").unwrap_or_default().to_lowercase();
        Ok(match variant.replace([' ', '-'], "").as_str() {
            "chess" | "standard" | "normal" => Some(Self::chess()),
            "chess960" | "fischerandom" | "fischerrandom" | "960" => {
                Some(Self::chess960(Self::USUAL_START))
            }
            "gambit" => Some(Self::gambit(seed()?)),
            "simplified" => Some(Self::simplified(seed()?)),
            _ => None,
        })
    }
}
