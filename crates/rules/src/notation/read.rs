//! From a move's text to the one legal move that it names.

use super::MoveError;
use super::pattern::{Pattern, Travel};
use crate::{Action, Kind, Move, Piece, Position, Town, Wing, position::Hindrance};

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
        if !self.game().has_castling() {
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
                Hindrance::Hole(square) => format!("the hole on {square} is in the way"),
                Hindrance::Occupied(square) => format!("{} is in the way", self.describe(square)),
                Hindrance::Attacked(_) if self.in_check() => "a king in check cannot castle".into(),
                Hindrance::Attacked(square) => format!("the king's path is attacked on {square}"),
            })
    }
}
