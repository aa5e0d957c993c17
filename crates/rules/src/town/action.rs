use super::{Building, Site};
use crate::{Game, Kind, Square};

/// A turn of chess with buildings that moves no piece in the usual way. See [`Move::of`](crate::Move::of).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Action {
    /// `crossbow@l4`
    Build {
        /// What is bought.
        building: Building,
        /// Where it will stand.
        site: Site,
    },
    /// `teleport@b1-c3`: uses the teleporter.
    Teleport {
        /// The lower of the two squares.
        first: Square,
        /// The higher.
        second: Square,
    },
    /// `convert@b1=B`: uses the converter.
    Convert {
        /// The mover's piece.
        square: Square,
        /// What it becomes.
        kind: Kind,
    },
    /// `degrade@d5`: uses the degrader.
    Degrade {
        /// The enemy's piece.
        square: Square,
    },
    /// `destroy@l4`
    Destroy {
        /// The enemy's building.
        site: Site,
    },
    /// `pass`: what the turn timer plays.
    Pass,
}

impl Action {
    /// The spawner that this action uses up.
    pub fn uses(self) -> Option<Building> {
        match self {
            Self::Teleport { .. } => Some(Building::Teleporter),
            Self::Convert { .. } => Some(Building::Converter),
            Self::Degrade { .. } => Some(Building::Degrader),
            _ => None,
        }
    }

    pub(crate) fn write(self, game: &Game) -> String {
        match self {
            Self::Build { building, site } => format!("{}@{site}", building.name()),
            Self::Teleport { first, second } => format!("teleport@{first}-{second}"),
            Self::Convert { square, kind } => {
                let letter = game.piece(kind).letter().to_ascii_uppercase();
                format!("convert@{square}={letter}")
            }
            Self::Degrade { square } => format!("degrade@{square}"),
            Self::Destroy { site } => format!("destroy@{site}"),
            Self::Pass => "pass".into(),
        }
    }

    /// Reads what [`write`](Self::write) wrote, in either case, and with spaces for the signs.
    pub(crate) fn read(game: &Game, text: &str) -> Option<Self> {
        let text = text.trim_end_matches(['!', '?']).to_ascii_lowercase();
        let words = text.split(['@', '-', '=', ' ']);
        Some(
            match Vec::from_iter(words.filter(|word| !word.is_empty()))[..] {
                ["pass"] => Self::Pass,
                [] if text == "--" => Self::Pass,
                ["teleport", a, b] => {
                    let (a, b) = (Square::from_name(a)?, Square::from_name(b)?);
                    let (first, second) = (a.min(b), a.max(b));
                    Self::Teleport { first, second }
                }
                ["convert", square, letter] => Self::Convert {
                    square: Square::from_name(square)?,
                    kind: game.kind_of_letter(letter.parse().ok()?)?,
                },
                ["degrade", square] => Self::Degrade {
                    square: Square::from_name(square)?,
                },
                ["destroy", site] => Self::Destroy {
                    site: Site::from_name(site)?,
                },
                [building, site] => Self::Build {
                    building: Building::from_name(building)?,
                    site: Site::from_name(site)?,
                },
                _ => return None,
            },
        )
    }
}
