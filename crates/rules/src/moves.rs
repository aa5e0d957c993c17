use std::fmt;

use crate::{Action, Kind, Square};

/// A move. Castling is held as the king taking its own rook, which also serves Chess960.
///
/// Its text depends on the position: see [`Position::san`](crate::Position::san) and
/// [`Position::uci`](crate::Position::uci).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    from: Square,
    to: Square,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Form {
    Plain,
    Castling,
    Promotion(Kind),
    Action(Action),
}

impl Move {
    /// A plain move or capture, a double step, or a capture en passant.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        let form = Form::Plain;
        Self { from, to, form }
    }

    /// A move after which the piece becomes a `kind`.
    #[inline]
    pub const fn promoting(from: Square, to: Square, kind: Kind) -> Self {
        let form = Form::Promotion(kind);
        Self { from, to, form }
    }

    /// Castling, by the squares on which king and rook start.
    #[inline]
    pub const fn castling(king: Square, rook: Square) -> Self {
        Self {
            form: Form::Castling,
            ..Self::new(king, rook)
        }
    }

    /// A turn spent on a building. Its [`from`](Self::from) and [`to`](Self::to) are the squares
    /// that it works on or is nearest to; those of a pass mean nothing.
    pub fn of(action: Action) -> Self {
        let (from, to) = match action {
            Action::Build { site, .. } | Action::Destroy { site } => (site.gate(), site.gate()),
            Action::Convert { square, .. } | Action::Degrade { square } => (square, square),
            Action::Teleport { first, second } => (first, second),
            Action::Pass => (Square::new(0, 0), Square::new(0, 0)),
        };
        let form = Form::Action(action);
        Self { from, to, form }
    }

    /// The square that the piece leaves.
    #[inline]
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square that it lands on or, in castling, the rook's square.
    #[inline]
    pub const fn to(self) -> Square {
        self.to
    }

    /// What the piece becomes.
    #[inline]
    pub const fn promotion(self) -> Option<Kind> {
        match self.form {
            Form::Promotion(kind) => Some(kind),
            _ => None,
        }
    }

    /// Whether this is castling.
    #[inline]
    pub const fn is_castling(self) -> bool {
        matches!(self.form, Form::Castling)
    }

    /// What it does, if it is a turn spent on a building.
    #[inline]
    pub const fn action(self) -> Option<Action> {
        match self.form {
            Form::Action(action) => Some(action),
            _ => None,
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { from, to, form } = self;
        match form {
            Form::Plain => write!(f, "{from}{to}"),
            Form::Castling => write!(f, "{from}{to}(castling)"),
            Form::Promotion(kind) => write!(f, "{from}{to}={}", kind.number()),
            Form::Action(action) => action.fmt(f),
        }
    }
}
