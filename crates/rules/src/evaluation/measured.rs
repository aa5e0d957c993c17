//! Weights for games that nobody has tuned, from the pieces' values and the way to win.

use super::{Situation, TaperedWeights, Weights};
use crate::game::chess;
use crate::{Colour, Game, Kind, Piece, Position, Square, Win};

/// Values are scaled down until no army is worth more, so that the tree's sum is never a mate's.
const RICHEST_ARMY: i32 = 12_000;
/// By the ranks left to go: what nearing the far rank is worth where that wins, or promotes.
const RACE: [i32; 8] = [400, 150, 70, 36, 18, 8, 2, 0];
const PROMOTION: [i32; 8] = [0, 70, 40, 22, 12, 6, 0, 0];
/// For each diagonal by which a lone king nears the corner where it can be mated.
const CORNERING: i32 = 40;

impl Position {
    /// The weights with which the fabric evaluates this position and those that follow from it.
    pub fn blend(&self) -> TaperedWeights {
        let game = self.game();
        let tuned = game.is_chess()
            || (game.definition().pieces == chess::pieces() && game.squares() == u64::MAX);
        if tuned && !self.is_king_hunt() {
            Weights::standard().at(self)
        } else {
            Measure::new(self).blend()
        }
    }

    /// A lone king, and no pawn to promote. Tuned tables do not bring the other king near it.
    fn is_king_hunt(&self) -> bool {
        let is_lone = |colour| self.occupied_by(colour) == self.royals(colour);
        let has_pawn = |colour| self.pieces(colour, Kind::PAWN) != 0;
        Colour::ALL.into_iter().any(is_lone) && !Colour::ALL.into_iter().any(has_pawn)
    }
}

fn sign(colour: Colour) -> i16 {
    colour.forward().into()
}

struct Measure<'a> {
    position: &'a Position,
    game: &'a Game,
    /// Each side's material now, royal pieces apart.
    armies: [i32; 2],
    /// The most that either side's army could come to be worth, and at least [`RICHEST_ARMY`].
    ceiling: i32,
}

impl<'a> Measure<'a> {
    fn new(position: &'a Position) -> Self {
        let game = position.game();
        let total = |colour, value: &dyn Fn(Kind) -> i32| -> i32 {
            let of_kind = |kind| position.pieces(colour, kind).count_ones() as i32 * value(kind);
            game.kinds().map(of_kind).sum()
        };
        let promoted = |kind| {
            let best = game.piece(kind).promotes().iter().copied().chain([kind]);
            best.map(|kind| i32::from(game.piece(kind).value()))
                .max()
                .unwrap_or(0)
        };
        let ceilings = Colour::ALL.map(|colour| total(colour, &promoted));
        Self {
            position,
            game,
            armies: Colour::ALL
                .map(|colour| total(colour, &|kind| game.piece(kind).value().into())),
            ceiling: ceilings.into_iter().fold(RICHEST_ARMY, i32::max),
        }
    }

    fn blend(&self) -> TaperedWeights {
        let material =
            |kind| (i32::from(self.game.piece(kind).value()) * RICHEST_ARMY / self.ceiling) as i16;
        TaperedWeights::tabulate(
            material,
            |piece, square| {
                let exists = self.game.squares() & square.bit() != 0;
                let placement = if exists {
                    self.placement(piece, square)
                } else {
                    0
                };
                sign(piece.colour) * (material(piece.kind) + placement as i16)
            },
            |piece, rank, situation| match piece {
                Some(piece) => sign(piece.colour) * self.bonus(piece, rank, situation),
                None => match situation {
                    Situation::Defended => 2,
                    Situation::Hanging => -2,
                    Situation::Open => 10,
                    Situation::Besieged => -10,
                },
            },
        )
    }

    fn placement(&self, Piece { colour, kind }: Piece, square: Square) -> i32 {
        let (rules, edge) = (self.game.piece(kind), i32::from(self.game.size()) - 1);
        let to_go = usize::from(square.rank().abs_diff(self.game.far_rank(colour)));
        let advance = edge - to_go as i32;
        // In half squares, from `edge` at the very centre to `-edge` in a corner.
        let off_centre = |line: u8| (2 * i32::from(line) - edge).abs();
        let centre = edge - off_centre(square.file()) - off_centre(square.rank());
        let advances = rules.moves().each().any(|way| way.forward > 0);
        let own = if self.game.win() == Win::FarRank {
            i32::from(advances) * RACE[to_go] + centre
        } else if rules.royal() && self.armies[(!colour).index()] > 1000 {
            -14 * advance - centre
        } else if rules.royal() || self.is_winning(!colour) {
            6 * centre
        } else if !rules.promotes().is_empty() {
            PROMOTION[to_go] + centre
        } else if rules.pawn() {
            // It is of less use with each piece that it leaves behind.
            centre
                - if to_go == 0 {
                    i32::from(rules.value()) / 2
                } else {
                    0
                }
        } else {
            3 * centre + 2 * advance.min(edge / 2)
        };
        own + if rules.pawn() {
            0
        } else {
            self.hunt(colour, square) - self.cornering(colour, square)
        }
    }

    /// Bishop and knight mate only in a corner of the bishop's colour. This is how near to one a
    /// lone king is.
    fn cornering(&self, colour: Colour, square: Square) -> i32 {
        let position = self.position;
        let [bishop, knight] =
            [Kind::BISHOP, Kind::KNIGHT].map(|kind| position.pieces(!colour, kind));
        let applies = self.game.is_chess()
            && position.occupied_by(colour).count_ones() == 1
            && position.occupied_by(!colour).count_ones() == 3
            && knight != 0;
        let Some(bishop) = Square::each(bishop).next().filter(|_| applies) else {
            return 0;
        };
        let is_dark = (bishop.file() + bishop.rank()).is_multiple_of(2);
        let file = if is_dark {
            square.file()
        } else {
            7 - square.file()
        };
        CORNERING * i32::from((file + square.rank()).abs_diff(7))
    }

    /// A side that is well ahead closes in on what it must take, where that stands now.
    fn hunt(&self, colour: Colour, square: Square) -> i32 {
        let quarry = match self.game.win() {
            _ if !self.is_winning(colour) => 0,
            Win::Checkmate | Win::Crown => self.position.royals(!colour),
            Win::CaptureAll => self.position.occupied_by(!colour),
            Win::FarRank => 0,
        };
        let distance =
            |to: Square| to.file().abs_diff(square.file()) + to.rank().abs_diff(square.rank());
        let nearest = Square::each(quarry).map(distance).min();
        nearest.map_or(0, |nearest| 6 * (8 - i32::from(nearest.max(2))))
    }

    fn is_winning(&self, colour: Colour) -> bool {
        self.armies[colour.index()] > 2 * self.armies[(!colour).index()]
    }

    fn bonus(&self, piece: Piece, rank: u8, situation: Situation) -> i16 {
        let rules = self.game.piece(piece.kind);
        let to_go = usize::from(rank.abs_diff(self.game.far_rank(piece.colour)));
        let runs = self.game.win() == Win::FarRank || !rules.promotes().is_empty();
        match situation {
            Situation::Defended => 6,
            Situation::Hanging | Situation::Besieged => -14,
            Situation::Open if rules.pawn() && runs => PROMOTION[to_go] as i16 / 2,
            Situation::Open if rules.royal() || rules.pawn() => 0,
            Situation::Open => 10,
        }
    }
}
