//! What ore and buildings are worth. The fabric knows only their yellow squares, so the host adds
//! this to its scores.

use std::cmp::Reverse;

use super::TaperedWeights;
use crate::{Action, Building, Colour, Kind, Move, Piece, Position, Site, Square};

/// Centipawns for one ore: about what it fetches when saved for a house.
const ORE: i32 = 18;
/// What a yellow square costs a side for each of its pieces that could else land there, for each of
/// its pawns that can never pass, and for lying beside its king.
const DENIED: i32 = 10;
const PAWN_STOPPED: i32 = 22;
const KING_CRAMPED: i32 = 20;
/// What it gains a side whose officer already stands there, since taking that kills the taker.
const SHELTERED: i32 = 14;

impl TaperedWeights {
    /// What the ore and buildings of `position` are worth to the mover, in centipawns.
    pub fn town(&self, position: &Position) -> i16 {
        let Some(town) = position.town() else {
            return 0;
        };
        let prospect = |(site, structure): (Site, crate::Structure)| {
            self.prospect(position, structure.building, site, structure.owner)
        };
        let of_side = |colour| {
            let own = town.structures().filter(|(_, it)| it.owner == colour);
            ORE * i32::from(town.ore(colour)) + own.map(prospect).sum::<i32>()
                - hindrance(position, colour)
        };
        let mover = position.side_to_move();
        // Half of the mover's next ore counts already, so that odd and even plies compare.
        (of_side(mover) - of_side(!mover) + ORE / 2) as i16
    }

    /// The mover's turns that win or lose pieces in a way that the fabric cannot see: the best two
    /// uses of spawners, setting a mine off, and destroying a building.
    pub fn surprises(&self, position: &Position) -> Vec<Move> {
        let Some(town) = position.town() else {
            return Vec::new();
        };
        let mover = position.side_to_move();
        let mut uses = position.uses(mover);
        uses.sort_by_cached_key(|&action| Reverse(self.gain(position, action, mover)));
        let demolitions = town.structures().map(|(site, _)| Action::Destroy { site });
        let demolitions = demolitions.filter(|&it| position.allows(town, mover, it).is_ok());
        let actions = uses.into_iter().take(2).chain(demolitions).map(Move::of);
        let is_mined = |mv: &Move| town.at(mv.to().into()).is_some();
        actions
            .chain(position.legal_moves().into_iter().filter(is_mined))
            .collect()
    }

    /// A share of what a building that has yet to work would gain if it worked now.
    fn prospect(&self, position: &Position, building: Building, site: Site, owner: Colour) -> i32 {
        let gate = site.gate();
        match building {
            Building::Crossbow | Building::Trap | Building::Catapult => 0,
            Building::Mine => self.blast(position, site, owner).max(0) / 2,
            Building::House if position.yellow() & gate.bit() != 0 => 0,
            Building::House => {
                let eighths = if position.piece_at(gate).is_some() {
                    5
                } else {
                    7
                };
                self.own_worth(owner, Kind::KNIGHT, gate) * eighths / 8
            }
            Building::Teleporter | Building::Converter | Building::Degrader => {
                let uses = position.uses(owner).into_iter();
                let uses = uses.filter(|action| action.uses() == Some(building));
                let mut gains = Vec::from_iter(uses.map(|it| self.gain(position, it, owner)));
                gains.extend([ORE * i32::from(building.cost()) / 2; 2]);
                gains.sort_by_key(|&gain| Reverse(gain));
                // The enemy has a turn in which to move a degrader's best target away.
                let best = gains[usize::from(building == Building::Degrader)];
                (gains[0] + 3 * best) * 7 / 32
            }
        }
    }

    /// What `owner` gains in material and placement by using a spawner.
    fn gain(&self, position: &Position, action: Action, owner: Colour) -> i32 {
        let kind_on = |square| {
            position
                .piece_at(square)
                .map_or(Kind::PAWN, |piece| piece.kind)
        };
        let change = |colour, square, new| {
            self.own_worth(colour, new, square) - self.own_worth(colour, kind_on(square), square)
        };
        match action {
            Action::Teleport { first, second }
                if position.yellow() & (first.bit() | second.bit()) == 0 =>
            {
                change(owner, first, kind_on(second)) + change(owner, second, kind_on(first))
            }
            Action::Convert { square, kind } => change(owner, square, kind),
            Action::Degrade { square } => {
                let lower = Kind::new(kind_on(square).number() - 1);
                lower.map_or(0, |lower| -change(!owner, square, lower))
            }
            _ => 0,
        }
    }

    /// What `owner` gains if the mine takes all that is around it now, and a pawn that sets it off.
    fn blast(&self, position: &Position, mine: Site, owner: Colour) -> i32 {
        let pieces = Square::each(mine.within(1)).filter_map(|square| position.piece_at(square));
        let gain = |piece: Piece| {
            i32::from(self.material(piece.kind)) * if piece.colour == owner { -1 } else { 1 }
        };
        pieces.map(gain).sum::<i32>() - i32::from(self.material(Kind::PAWN))
    }

    fn own_worth(&self, colour: Colour, kind: Kind, square: Square) -> i32 {
        i32::from(self.worth(Piece { colour, kind }, square)) * i32::from(colour.forward())
    }
}

/// How much the yellow squares, whoever made them, are in the way of `colour`.
fn hindrance(position: &Position, colour: Colour) -> i32 {
    let yellow = position.yellow();
    let count = |squares: u64| (squares & yellow).count_ones() as i32;
    let of_piece = |(kind, from): (Kind, Square)| {
        let reach = position.targets(Piece { colour, kind }, from);
        match kind {
            Kind::PAWN => {
                let ahead = from
                    .ray(0, colour.forward(), u64::MAX)
                    .map(Square::bit)
                    .sum();
                PAWN_STOPPED * count(ahead).min(1) + DENIED * count(reach)
            }
            Kind::KING => KING_CRAMPED * count(reach),
            _ => DENIED * count(reach) - SHELTERED * count(from.bit()),
        }
    };
    let pieces = Square::each(position.occupied_by(colour));
    let pieces = pieces.filter_map(|square| Some((position.piece_at(square)?.kind, square)));
    pieces.map(of_piece).sum()
}
