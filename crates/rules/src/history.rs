use crate::{Colour, Kind, Move, Outcome, Position, Square, Win};

const DARK_SQUARES: u64 = 0xaa55_aa55_aa55_aa55;

/// A game so far: its positions and the moves between them.
#[derive(Clone, Debug)]
pub struct History {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl History {
    /// A game that begins at `start`.
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
        }
    }

    /// The first position.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The position before each move, oldest first.
    pub fn earlier(&self) -> &[Position] {
        &self.positions[..self.moves.len()]
    }

    /// The moves, oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a legal move. A draw does not stop it: recorded games often go on past an unclaimed one.
    pub fn play(&mut self, mv: Move) {
        self.positions.push(self.position().after(mv));
        self.moves.push(mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// How the game has ended, if it has. A draw that a player could claim counts as claimed.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if let Some(outcome) = position.outcome() {
            Some(outcome)
        } else if position.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if position.halfmove_clock() >= 100 {
            Some(Outcome::FiftyMoves)
        } else {
            (self.occurrences() >= 3).then_some(Outcome::Repetition)
        }
    }

    /// How often the present position has stood on the board, this time included.
    fn occurrences(&self) -> usize {
        let now = self.position();
        let reversible = self
            .positions
            .iter()
            .rev()
            .take(usize::from(now.halfmove_clock()) + 1);
        reversible
            .filter(|earlier| earlier.key() == now.key())
            .count()
    }
}

impl Position {
    /// The keys of the positions that have stood twice, in a game that came here by way of
    /// `earlier`. To reach one again is a draw.
    pub fn repeated_keys(&self, earlier: &[Self]) -> Vec<u64> {
        let reversible = earlier.iter().rev().take(self.halfmove_clock().into());
        let mut keys = Vec::from_iter(reversible.chain([self]).map(Self::key));
        keys.sort_unstable();
        let twice = keys.chunk_by(u64::eq).filter(|run| run.len() > 1);
        twice.map(|run| run[0]).collect()
    }

    /// Whether `colour` has the pieces to win when the other side runs out of time. A lone king
    /// cannot mate.
    pub fn could_win(&self, colour: Colour) -> bool {
        self.game().win() != Win::Checkmate || self.occupied_by(colour) != self.royals(colour)
    }

    /// Whether the pieces left can never mate: bare kings, with one knight or with bishops that all
    /// stand on one colour. Where pieces move in other ways, only bare kings count. Without check,
    /// so do two bare royals of which neither can force a win.
    pub fn has_insufficient_material(&self) -> bool {
        let all = |kind| self.pieces(Colour::White, kind) | self.pieces(Colour::Black, kind);
        let men = self.occupied() ^ all(Kind::KING);
        let lone_knight = men == all(Kind::KNIGHT) && men.is_power_of_two();
        let like_bishops = men == all(Kind::BISHOP) && [0, men].contains(&(men & DARK_SQUARES));
        (men == 0 && self.game().win() == Win::Checkmate)
            || (self.game().is_chess() && (lone_knight || like_bishops))
            || (men == 0 && self.is_drawn_duel())
    }

    fn is_drawn_duel(&self) -> bool {
        let (game, mover) = (self.game(), self.side_to_move());
        let royals = [mover, !mover].map(|side| self.royals(side));
        let square = |royal: u64| Square::from_index(royal.trailing_zeros() as u8);
        game.win() == Win::Crown
            && !game.has_buildings()
            && royals.iter().all(|it| it.is_power_of_two())
            && game.is_drawn_duel(mover, royals.map(square))
    }
}
