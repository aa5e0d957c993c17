//! The armies of chess with buildings. Saved games name them by seed, so nothing here may change.

use super::{Definition, Game, Origin, Placement, Win, chess};
use crate::{Colour, Kind, Piece, Square, dice::Dice};

/// White's first three ranks, the first last. Black's face them, file for file.
///
/// `K` is the king, `P` a pawn, `m` a knight or bishop, `o` one of those or a rook, and `h` a rook
/// or queen.
const LAYOUTS: [(&str, [&str; 3]); 12] = [
    ("line", ["........", "PPPPPPPP", "ommhKmmo"]),
    ("keep", ["........", ".PPPPPP.", ".omhKmo."]),
    ("wedge", ["...PP...", ".PPmmPP.", "..ohKo.."]),
    ("wings", ["PP....PP", "moPPPPom", "...hK..."]),
    ("corner", ["........", "PPP.PPPP", "oKo.mhm."]),
    ("phalanx", ["..PPPP..", "..PmmP..", "..oKho.."]),
    ("skirmish", ["........", "..PPPP..", "..mhKo.."]),
    ("chequers", [".P.P.P.P", "P.P.P.P.", ".o.hKm.m"]),
    ("towers", ["P......P", "oP.PPP.o", "m..hK..m"]),
    ("crescent", ["P......P", "mPPPPPPm", "..oKho.."]),
    ("echelon", ["PPP.....", "mmoPPPP.", "....hKo."]),
    ("militia", [".PP..PP.", "PPPPPPPP", "..mhKm.."]),
];

impl Game {
    /// Chess with buildings, won by taking the king. The seed picks the layout and fills it.
    pub fn simplified(seed: u64) -> Self {
        let (name, ranks) = LAYOUTS[(seed % LAYOUTS.len() as u64) as usize];
        let mut dice = Dice::new(seed);
        let mut start = Placement::empty(8);
        for (rank, places) in (0..).zip(ranks.into_iter().rev()) {
            for (file, place) in (0..).zip(places.chars()) {
                let kind = match place {
                    'K' => Kind::KING,
                    'P' => Kind::PAWN,
                    'm' => dice.pick(&[Kind::KNIGHT, Kind::BISHOP]),
                    'o' => dice.pick(&[Kind::KNIGHT, Kind::BISHOP, Kind::ROOK, Kind::ROOK]),
                    'h' => dice.pick(&[Kind::ROOK, Kind::QUEEN, Kind::QUEEN]),
                    _ => continue,
                };
                for colour in Colour::ALL {
                    start.put(Piece { colour, kind }, Square::new(file, colour.rank(rank)));
                }
            }
        }
        let definition = Definition {
            name: format!("Simplified {seed}: {name}"),
            start,
            win: Win::Crown,
            sandwich: false,
            special_moves: Default::default(),
            buildings: true,
            pieces: chess::pieces(),
        };
        Self::new(definition, Origin::Simplified(seed))
    }
}
