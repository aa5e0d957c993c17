//! The eight buildings. Saved games replay under these costs and ranges, so they may not change.

use super::Site;
use crate::{Colour, Square};

/// What ore can buy: four attackers, which turn squares yellow, and four spawners, which work once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Building {
    /// Covers a line from its slot.
    Crossbow,
    /// A spike trap: covers the squares that touch its slot.
    Trap,
    /// Covers the nearest centre square.
    Catapult,
    /// Lies on a square, and goes off once, taking the pieces around it.
    Mine,
    /// Yields a knight.
    House,
    /// Swaps two of its owner's pieces.
    Teleporter,
    /// Turns one of its owner's pieces into another kind.
    Converter,
    /// Lowers an enemy piece by one step.
    Degrader,
}

impl Building {
    /// Every building: the attackers, then the spawners.
    pub const ALL: [Self; 8] = [
        Self::Crossbow,
        Self::Trap,
        Self::Catapult,
        Self::Mine,
        Self::House,
        Self::Teleporter,
        Self::Converter,
        Self::Degrader,
    ];
    pub(crate) const HOUSE_TURNS: u8 = 3;
    const CROSSBOW_RANGE: usize = 4;
    /// How far a converter or degrader reaches, in king's steps from its slot.
    pub(crate) const SPAWNER_RANGE: u8 = 3;

    const fn facts(self) -> (&'static str, char, u8) {
        match self {
            Self::Crossbow => ("crossbow", 'x', 5),
            Self::Trap => ("trap", 's', 4),
            Self::Catapult => ("catapult", 'c', 2),
            Self::Mine => ("mine", 'm', 4),
            Self::House => ("house", 'h', 13),
            Self::Teleporter => ("teleporter", 't', 2),
            Self::Converter => ("converter", 'v', 9),
            Self::Degrader => ("degrader", 'd', 6),
        }
    }

    /// Its name in moves and FENs.
    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    /// A lower-case letter to draw it by.
    pub const fn letter(self) -> char {
        self.facts().1
    }

    /// Its price in ore.
    pub const fn cost(self) -> u8 {
        self.facts().2
    }

    /// What it does, as the rest of a sentence that begins with its name.
    pub fn describe(self) -> String {
        let (line, range) = (Self::CROSSBOW_RANGE, Self::SPAWNER_RANGE);
        match self {
            Self::Crossbow => format!("covers {line} squares in a line from its slot"),
            Self::Trap => "covers the squares that touch its slot".into(),
            Self::Catapult => "covers the nearest of the four centre squares".into(),
            Self::Mine => "goes off once, taking the piece that lands on it and all around".into(),
            Self::House => format!("lets a knight in after {} more turns", Self::HOUSE_TURNS),
            Self::Teleporter => "swaps two of your pieces".into(),
            Self::Converter => format!(
                "turns your piece within {range} squares into another: at most one step up, and no queen"
            ),
            Self::Degrader => format!("lowers an enemy piece within {range} squares by one step"),
        }
    }

    pub(crate) fn is_spawner(self) -> bool {
        self >= Self::House
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let named = |building: &Self| building.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(named)
    }

    /// The squares on which it can act from `site`: those that it covers, a mine's blast, a
    /// spawner's range, or the square by which a house lets its knight in.
    pub fn reach(self, site: Site) -> u64 {
        match self {
            Self::Mine => site.within(1),
            Self::House => site.gate().bit(),
            Self::Converter | Self::Degrader => site.within(Self::SPAWNER_RANGE),
            _ => self.covers(site),
        }
    }

    /// The squares that it turns yellow from `site`.
    pub(crate) fn covers(self, site: Site) -> u64 {
        let gate = site.gate();
        match self {
            Self::Crossbow => {
                let (files, ranks) = site.inward();
                let line = gate
                    .ray(files, ranks, u64::MAX)
                    .take(Self::CROSSBOW_RANGE - 1);
                line.fold(gate.bit(), |all, square| all | square.bit())
            }
            Self::Trap => site.within(1),
            Self::Catapult => Square::new(gate.file().clamp(3, 4), gate.rank().clamp(3, 4)).bit(),
            Self::Mine => gate.bit(),
            _ => 0,
        }
    }

    /// Whether `owner` may ever have it on `site`, and if not, the rule.
    pub(crate) fn suits(self, site: Site, owner: Colour) -> Result<(), &'static str> {
        let (on_board, rank) = (site.square().is_some(), site.rank_for(owner));
        match self {
            Self::Mine if !on_board || rank > 3 => Err("a mine lies on a square of your own half"),
            Self::Mine => Ok(()),
            _ if on_board => Err("it stands in a slot: l1 to l8, r1 to r8, a0 to h0 or a9 to h9"),
            _ if self.is_spawner() && rank > 3 => Err("a spawner stands beside your own half"),
            _ if rank > 7 => Err("nothing is built behind the enemy's first rank"),
            _ => Ok(()),
        }
    }
}
