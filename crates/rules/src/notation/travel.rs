//! The moves that fit a text other than castling, or else the rule against it.

use super::pattern::Travel;
use crate::{Move, Piece, Position, Square, game::between};

impl Position {
    /// A text that names no piece means a pawn of chess or, in a game that has none, any piece.
    pub(super) fn moves_of_any_kind(&self, travel: Travel) -> Result<Vec<Move>, String> {
        let (game, to) = (self.game(), travel.to);
        if game.holes() & to.bit() != 0 {
            return Err(format!("{to} is a hole"));
        } else if game.squares() & to.bit() == 0 {
            return Err(format!("{to} is off the board"));
        } else if travel.kind.is_some() || travel.origin().is_some() {
            return self.travelling_moves(travel);
        }
        let of_kind = |kind| {
            self.travelling_moves(Travel {
                kind: Some(kind),
                ..travel
            })
        };
        if let Some(pawn) = game.kinds().find(|&kind| game.piece(kind).goes_unnamed()) {
            return of_kind(pawn);
        }
        let moves = Vec::from_iter(game.kinds().flat_map(of_kind).flatten());
        if moves.is_empty() {
            return Err(format!(
                "no piece of {}'s can move to {to}",
                self.side_to_move()
            ));
        }
        Ok(moves)
    }

    /// Narrows the mover's pieces down rule by rule, so that the rule that leaves none is the reason.
    fn travelling_moves(&self, travel: Travel) -> Result<Vec<Move>, String> {
        let (piece, named) = self.named_pieces(travel)?;
        let to = travel.to;
        if self.occupied_by(piece.colour) & to.bit() != 0 {
            return Err(format!("{} is {}'s own", self.describe(to), piece.colour));
        }
        let (able, unable): (Vec<_>, Vec<_>) = named
            .into_iter()
            .partition(|&from| self.targets(piece, from) & to.bit() != 0);
        let Some(&first) = able.first() else {
            return Err(self.why_unreachable(piece, &unable, to));
        };
        let checkers = |from| self.checkers_after(piece.kind, from, to);
        let safe: Vec<_> = able
            .into_iter()
            .filter(|&from| checkers(from) == 0)
            .collect();
        if let (true, Some(checker)) = (safe.is_empty(), Square::each(checkers(first)).next()) {
            let stays = self.checkers(piece.colour) & checker.bit() != 0;
            let verb = if stays { "leaves" } else { "puts" };
            return Err(format!(
                "it {verb} the king in check from {}",
                self.describe(checker)
            ));
        }

        let promotes = self.game().piece(piece.kind).promotes();
        let promotes = if to.rank() == self.game().far_rank(piece.colour) {
            promotes
        } else {
            &[]
        };
        let choices = match travel.promotion {
            None if promotes.is_empty() => {
                return Ok(safe.into_iter().map(|from| Move::new(from, to)).collect());
            }
            None => promotes,
            Some(_) if promotes.is_empty() => return Err("that move does not promote".into()),
            Some(ref kind) if promotes.contains(kind) => std::slice::from_ref(kind),
            Some(kind) => {
                return Err(format!(
                    "no piece promotes to a {}",
                    self.game().piece(kind).name()
                ));
            }
        };
        let promotions = |from| {
            choices
                .iter()
                .map(move |&kind| Move::promoting(from, to, kind))
        };
        Ok(safe.into_iter().flat_map(promotions).collect())
    }

    /// The mover's pieces that the text could be speaking of.
    fn named_pieces(&self, travel: Travel) -> Result<(Piece, Vec<Square>), String> {
        let colour = self.side_to_move();
        let mut kind = travel.kind;
        if let Some(from) = travel.origin() {
            let piece = self
                .piece_at(from)
                .ok_or_else(|| format!("there is no piece on {from}"))?;
            if piece.colour != colour {
                return Err(format!(
                    "{} is {}'s, and it is {colour}'s move",
                    self.describe(from),
                    !colour
                ));
            }
            kind = kind.or(Some(piece.kind));
        }
        let kind = kind.expect("the text names a kind or a square");
        let rules = self.game().piece(kind);
        // A pawn that is given no file stays on its own.
        let file = travel
            .file
            .or(rules.goes_unnamed().then_some(travel.to.file()));
        let named: Vec<_> = Square::each(self.pieces(colour, kind))
            .filter(|from| file.is_none_or(|file| from.file() == file))
            .filter(|from| travel.rank.is_none_or(|rank| from.rank() == rank))
            .collect();
        if !named.is_empty() {
            return Ok((Piece { colour, kind }, named));
        }
        let place = match (file, travel.rank) {
            (Some(file), Some(rank)) => format!(" on {}", Square::new(file, rank)),
            (Some(file), None) => format!(" on the {}-file", Square::new(file, 0).file_letter()),
            (None, Some(rank)) => format!(" on rank {}", rank + 1),
            (None, None) => String::new(),
        };
        Err(format!("{colour} has no {}{place}", rules.name()))
    }

    fn why_unreachable(&self, piece: Piece, named: &[Square], to: Square) -> String {
        let (game, occupied) = (self.game(), self.occupied());
        let rules = game.piece(piece.kind);
        for &from in named {
            let double_step = game.double_steps(piece.kind)
                && from.rank() == piece.colour.rank(1)
                && to == Square::new(from.file(), piece.colour.rank(3));
            let moves = double_step || game.quiet_targets(piece, from, 0) & to.bit() != 0;
            let takes = game.attacks(piece, from, 0) & to.bit() != 0;
            let blocker = Square::each(between(from, to) & occupied).next();
            let mover = self.describe(from);
            match (blocker, occupied & to.bit() != 0) {
                _ if !moves && !takes => {}
                (Some(blocker), _) => return format!("{} is in the way", self.describe(blocker)),
                (None, true) => return format!("{mover} is blocked: it does not capture that way"),
                (None, false) => return format!("{mover} has nothing to capture on {to}"),
            }
        }
        match named {
            &[only] => format!("{} cannot move to {to}", self.describe(only)),
            _ => format!("no {} of {}'s can move to {to}", rules.name(), piece.colour),
        }
    }

    pub(super) fn describe(&self, square: Square) -> String {
        let name = self
            .piece_at(square)
            .map_or("piece", |p| self.game().piece(p.kind).name());
        format!("the {name} on {square}")
    }
}
