use super::situation::Situation;
use super::standard::STANDARD;
use super::tapered::TaperedWeights;
use crate::{Colour, Kind, Piece, Position, Square};

const KINDS: usize = 6;
/// Placement is the same on the left and right halves of the board.
const HALF_BOARD: usize = 32;
const RANKS: usize = 8;
const SITUATIONS: usize = Situation::ALL.len();

const PLACEMENT: usize = KINDS;
const PIECE_BONUS: usize = PLACEMENT + KINDS * HALF_BOARD;
const PASSED_PAWN: usize = PIECE_BONUS + KINDS * SITUATIONS;
const LINKED_PAWN: usize = PASSED_PAWN + RANKS;
const RANGE: usize = LINKED_PAWN + RANKS;
const SIEGE: usize = RANGE + RANKS;
pub(super) const PARAMETERS: usize = SIEGE + 1;

/// How far each kind of piece moves a position from the endgame towards the middlegame.
const PHASE_OF_KIND: [u32; KINDS] = [0, 1, 1, 2, 4, 0];

/// A value in centipawns for the middlegame and for the endgame, for every term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    values: [[i16; 2]; PARAMETERS],
}

/// One of the weights, and whether it counts for White (1) or for Black (-1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Its place in [`Weights::values`].
    pub index: usize,
    /// 1 or -1.
    pub sign: i16,
}

impl Weights {
    /// The phase of the starting position. Bare kings and pawns are phase 0.
    pub const MIDDLEGAME: u32 = 24;

    /// The weights tuned for chess.
    pub fn standard() -> Self {
        Self { values: STANDARD }
    }

    /// Middlegame and endgame values mixed for the material left in `position`.
    pub fn at(&self, position: &Position) -> TaperedWeights {
        let phase = Self::phase(position) as i32;
        let whole = Self::MIDDLEGAME as i32;
        TaperedWeights::new(self.values.map(|[middlegame, endgame]| {
            let mixed = i32::from(middlegame) * phase + i32::from(endgame) * (whole - phase);
            f64::from(mixed) / f64::from(whole)
        }))
    }

    /// How far `position` is from the endgame.
    pub fn phase(position: &Position) -> u32 {
        let phase: u32 = Square::all()
            .filter_map(|square| position.piece_at(square))
            .map(|piece| PHASE_OF_KIND[piece.kind.slot()])
            .sum();
        phase.min(Self::MIDDLEGAME)
    }

    /// By the index of a [`Parameter`].
    pub fn values(&self) -> &[[i16; 2]] {
        &self.values
    }

    /// The same, to be tuned.
    pub fn values_mut(&mut self) -> &mut [[i16; 2]] {
        &mut self.values
    }
}

impl Parameter {
    /// What the piece is worth anywhere.
    pub fn material(piece: Piece) -> Self {
        Self::of(piece.colour, piece.kind.slot())
    }

    /// Its entry in the piece-square table.
    pub fn placement(piece: Piece, square: Square) -> Self {
        let file = square.file().min(7 - square.file());
        let place = own_rank(piece.colour, square.rank()) * 4 + usize::from(file);
        Self::of(
            piece.colour,
            PLACEMENT + piece.kind.slot() * HALF_BOARD + place,
        )
    }

    /// The bonus of a piece, or of an empty square.
    pub fn bonus(piece: Option<Piece>, rank: u8, situation: Situation) -> Self {
        let Some(Piece { colour, kind }) = piece else {
            let range = |colour| Self::of(colour, RANGE + own_rank(colour, rank));
            return match situation {
                Situation::Defended => range(Colour::White),
                Situation::Hanging => range(Colour::Black),
                Situation::Open => Self::of(Colour::White, SIEGE),
                Situation::Besieged => Self::of(Colour::Black, SIEGE),
            };
        };
        let index = match situation {
            Situation::Open if kind == Kind::PAWN => PASSED_PAWN + own_rank(colour, rank),
            Situation::Defended if kind == Kind::PAWN => LINKED_PAWN + own_rank(colour, rank),
            _ => PIECE_BONUS + kind.slot() * SITUATIONS + situation as usize,
        };
        Self::of(colour, index)
    }

    /// The tables in the order that they are stored: name, length, and values to a row.
    pub fn tables() -> Vec<(String, usize, usize)> {
        let placements = ["pawn", "knight", "bishop", "rook", "queen", "king"].map(|name| {
            (
                format!("Placement of a {name}: files a to d, first rank first"),
                HALF_BOARD,
                4,
            )
        });
        let table = |name: &str, length, row| (name.to_owned(), length, row);
        let mut tables = vec![table("Material, pawn to king", KINDS, KINDS)];
        tables.extend(placements);
        tables.extend([
            table(
                "Defended, hanging, open, besieged: a row for each kind",
                KINDS * SITUATIONS,
                SITUATIONS,
            ),
            table("Passed pawn, by rank", RANKS, RANKS),
            table("Linked pawn, by rank", RANKS, RANKS),
            table(
                "Range: an empty square that one side alone attacks, by rank",
                RANKS,
                RANKS,
            ),
            table("An attack on an empty square beside the enemy king", 1, 1),
        ]);
        tables
    }

    fn of(colour: Colour, index: usize) -> Self {
        let sign = if colour == Colour::White { 1 } else { -1 };
        Self { index, sign }
    }
}

fn own_rank(colour: Colour, rank: u8) -> usize {
    usize::from(colour.rank(rank))
}
