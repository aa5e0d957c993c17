use crate::{Action, Kind, Move, Piece, Position, Square, Wing};

impl Position {
    /// A legal move in UCI's form, such as `e2e4` or `e7e8q`. Castling is `e1g1` in chess, and
    /// king-takes-rook in Chess960. The null move is `0000`.
    pub fn uci(&self, mv: Move) -> String {
        if self.is_null_move(mv) {
            return "0000".into();
        } else if let Some(action) = mv.action() {
            return action.write(self.game());
        }
        let mut to = mv.to();
        if mv.is_castling() && !self.game().is_chess960() {
            let colour = self.side_to_move();
            let (landing, _) = Wing::of(mv.from(), to).landings(colour);
            // A king that slides could also get there without castling.
            if self.targets(
                Piece {
                    colour,
                    kind: Kind::KING,
                },
                mv.from(),
            ) & landing.bit()
                == 0
            {
                to = landing;
            }
        }
        let mut text = format!("{}{to}", mv.from());
        text.extend(mv.promotion().map(|kind| self.game().piece(kind).letter()));
        text
    }

    /// Legal moves in a row from here, each in UCI's form.
    pub fn uci_line(&self, moves: &[Move]) -> Vec<String> {
        let mut position = self.clone();
        let write = |&mv| {
            let text = position.uci(mv);
            position = position.after(mv);
            text
        };
        moves.iter().map(write).collect()
    }

    /// A legal move in standard algebraic notation, such as `Nbd7`, `exd8=Q+` or `O-O`. The null
    /// move is `--`.
    pub fn san(&self, mv: Move) -> String {
        if self.is_null_move(mv) {
            return "--".into();
        } else if let Some(action) = mv.action() {
            return action.write(self.game());
        }
        let mut text = match Wing::of(mv.from(), mv.to()) {
            Wing::King if mv.is_castling() => "O-O".into(),
            Wing::Queen if mv.is_castling() => "O-O-O".into(),
            _ => self.piece_move_text(mv),
        };
        let next = self.after(mv);
        if next.in_check() {
            text.push(if next.legal_moves().is_empty() {
                '#'
            } else {
                '+'
            });
        }
        text
    }

    /// With buildings a pass is a turn like any other.
    fn is_null_move(&self, mv: Move) -> bool {
        mv.action() == Some(Action::Pass) && self.town().is_none()
    }

    fn piece_move_text(&self, mv: Move) -> String {
        let (from, to) = (mv.from(), mv.to());
        let piece = self.piece_at(from).expect("a legal move starts on a piece");
        let capital = |kind| self.game().piece(kind).letter().to_ascii_uppercase();
        let mut text = String::new();
        if self.game().piece(piece.kind).goes_unnamed() {
            text.extend(self.is_capture(mv).then_some(from.file_letter()));
        } else {
            text.push(capital(piece.kind));
            let rivals = Square::each(self.pieces(piece.colour, piece.kind) ^ from.bit())
                .filter(|&rival| self.targets(piece, rival) & to.bit() != 0)
                .filter(|&rival| self.checkers_after(piece.kind, rival, to) == 0);
            let any = |test: &dyn Fn(Square) -> bool| rivals.clone().any(test);
            let shares_file = any(&|rival| rival.file() == from.file());
            let shares_rank = any(&|rival| rival.rank() == from.rank());
            if shares_rank || (!shares_file && any(&|_| true)) {
                text.push(from.file_letter());
            }
            text.extend(shares_file.then_some(from.rank_digit()));
        }
        text.extend(self.is_capture(mv).then_some('x'));
        text.extend([to.file_letter(), to.rank_digit()]);
        if let Some(kind) = mv.promotion() {
            text.extend(['=', capital(kind)]);
        }
        text
    }
}
