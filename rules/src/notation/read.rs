use super::{
    pattern::{Pattern, Travel},
    quoted,
};
use crate::{
    Action, Kind, Move, Piece, Position, Square, Town, Wing, game::between, position::Hindrance,
};

/// Why a move's text was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is in no known notation.
    #[error("{} is not a move: write one like e4, Nf3, O-O or e2e4", quoted(.0))]
    Unreadable(String),
    /// The rules forbid the move.
    #[error("{} is illegal: {reason}", quoted(.text))]
    Illegal {
        /// The move as it was written.
        text: String,
        /// The rule that it breaks.
        reason: String,
    },
    /// The text fits more than one legal move.
    #[error("{} is ambiguous: write {}", quoted(.text), .choices.join(" or "))]
    Ambiguous {
        /// The move as it was written.
        text: String,
        /// The moves that it fits, in SAN.
        choices: Vec<String>,
    },
}

impl Position {
    /// The legal move that `text` names, in SAN, long algebraic or UCI notation. In a game with
    /// buildings it may also be an [`Action`].
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.trim();
        let illegal = |reason| MoveError::Illegal {
            text: text.into(),
            reason,
        };
        if let Some(outcome) = self.goal_reached() {
            return Err(illegal(format!("the game is over: {outcome}")));
        }
        if let Some((town, action)) = self.town().zip(Action::read(self.game(), text)) {
            return self.checked_action(town, action).map_err(illegal);
        }
        let found = self.find_move(text);
        // People type `bc4` for `Bc4` and `B4` for `b4`, but the letter's own meaning comes first.
        let other_case = match (&found, text.split_at_checked(1)) {
            (Err(MoveError::Illegal { .. } | MoveError::Unreadable(_)), Some(("b", rest))) => {
                format!("B{rest}")
            }
            (Err(MoveError::Illegal { .. }), Some(("B", rest)))
                if rest.starts_with(char::is_numeric) =>
            {
                format!("b{rest}")
            }
            _ => return found,
        };
        // Coordinates name the piece by its square, so `b1c3` is never a bishop on the first rank.
        if text.starts_with('b') && text[1..].starts_with(char::is_numeric) {
            return found;
        }
        self.find_move(&other_case).or(found)
    }

    fn checked_action(&self, town: &Town, action: Action) -> Result<Move, String> {
        if let Some(outcome) = self.outcome() {
            return Err(format!("the game is over: {outcome}"));
        }
        let (mover, ore) = (self.side_to_move(), town.ore(self.side_to_move()));
        match action {
            Action::Build { building, .. } if building.cost() > ore => {
                let (name, cost) = (building.name(), building.cost());
                Err(format!("a {name} costs {cost} ore, and {mover} has {ore}"))
            }
            _ => Ok(self
                .allows(town, mover, action)
                .map(|()| Move::of(action))?),
        }
    }

    fn find_move(&self, text: &str) -> Result<Move, MoveError> {
        let pattern = Pattern::parse(self.game(), text);
        let moves = match pattern.ok_or_else(|| MoveError::Unreadable(text.into()))? {
            Pattern::Castling(wing) => self.castling_moves(wing),
            Pattern::Travel(travel) => match self.castling_by_squares(travel) {
                Some(wing) => self.castling_moves(wing),
                None => self.moves_of_any_kind(travel),
            },
        };
        match moves.map_err(|reason| MoveError::Illegal {
            text: text.into(),
            reason,
        })?[..]
        {
            [only] => Ok(only),
            ref several => Err(MoveError::Ambiguous {
                text: text.into(),
                choices: several.iter().map(|&mv| self.san(mv)).collect(),
            }),
        }
    }

    /// The wing meant by `e1g1`, or by the king taking its own rook.
    fn castling_by_squares(&self, travel: Travel) -> Option<Wing> {
        if !self.game().has_special_moves() {
            return None;
        }
        let colour = self.side_to_move();
        let (king, to) = (self.king(colour), travel.to);
        let plain = self.targets(
            Piece {
                colour,
                kind: Kind::KING,
            },
            king,
        ) & to.bit()
            != 0;
        let by_king = travel.origin() == Some(king) && travel.kind.is_none_or(|k| k == Kind::KING);
        if !by_king || plain || travel.promotion.is_some() || king.rank() != colour.rank(0) {
            return None;
        }
        let wing = Wing::of(king, to);
        let two_steps = king.file() == 4 && to == wing.landings(colour).0;
        (two_steps || self.castling_rook(colour, wing) == Some(to)).then_some(wing)
    }

    fn castling_moves(&self, wing: Wing) -> Result<Vec<Move>, String> {
        let mover = self.side_to_move();
        self.castle(wing)
            .map(|mv| vec![mv])
            .map_err(|hindrance| match hindrance {
                Hindrance::NoRight => format!("{mover} has no right to castle on that side"),
                Hindrance::Occupied(square) => format!("{} is in the way", self.describe(square)),
                Hindrance::Attacked(_) if self.in_check() => "a king in check cannot castle".into(),
                Hindrance::Attacked(square) => format!("the king's path is attacked on {square}"),
            })
    }

    /// A text that names no piece means a pawn of chess or, in a game that has none, any piece.
    fn moves_of_any_kind(&self, travel: Travel) -> Result<Vec<Move>, String> {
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

    fn describe(&self, square: Square) -> String {
        let name = self
            .piece_at(square)
            .map_or("piece", |p| self.game().piece(p.kind).name());
        format!("the {name} on {square}")
    }
}
