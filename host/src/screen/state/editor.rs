//! The position that is being set up.

use std::sync::Arc;

use cellchess_rules::{Colour, FenError, Game, Piece, Position, Square};
use ratatui::crossterm::event::KeyCode;

#[derive(Clone, Debug, PartialEq)]
pub struct Editor {
    /// What it began from. A town stays as it was there.
    pub base: Position,
    pub cells: [Option<Piece>; 64],
    pub mover: Colour,
    pub cursor: Square,
    /// Why the position was refused.
    pub error: Option<String>,
}

impl Editor {
    pub fn new(position: &Position) -> Self {
        Self {
            base: position.clone(),
            cells: std::array::from_fn(|index| position.piece_at(Square::from_index(index as u8))),
            mover: position.side_to_move(),
            cursor: Square::new(position.game().size() / 2, 0),
            error: None,
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        self.base.game()
    }

    pub fn on_key(&mut self, key: KeyCode, viewer: Colour) {
        let (game, sign) = (self.game().clone(), viewer.forward());
        let mut pieces = game
            .kinds()
            .flat_map(|kind| Colour::ALL.map(|colour| Piece { colour, kind }));
        let cell = &mut self.cells[self.cursor.index()];
        self.error = None;
        match key {
            KeyCode::Left => self.move_cursor(-sign, 0),
            KeyCode::Right => self.move_cursor(sign, 0),
            KeyCode::Up => self.move_cursor(0, sign),
            KeyCode::Down => self.move_cursor(0, -sign),
            KeyCode::Tab => self.mover = !self.mover,
            KeyCode::Char(' ') | KeyCode::Delete | KeyCode::Backspace => *cell = None,
            KeyCode::Char('0') => self.cells = [None; 64],
            KeyCode::Char('1') => *self = Self::new(&Position::start(&game)),
            KeyCode::Char(letter) if game.holes() & self.cursor.bit() == 0 => {
                *cell = pieces.find(|&piece| game.letter(piece) == letter).or(*cell);
            }
            _ => {}
        }
    }

    fn move_cursor(&mut self, files: i8, ranks: i8) {
        let is_on_board = |square: &Square| square.file().max(square.rank()) < self.game().size();
        self.cursor = self
            .cursor
            .offset(files, ranks)
            .filter(is_on_board)
            .unwrap_or(self.cursor);
    }

    /// A king and a rook that stand at home may castle.
    pub fn position(&self) -> Result<Position, FenError> {
        let (game, old) = (self.game(), self.base.fen());
        let rank = |rank| {
            let cells = Vec::from_iter(
                (0..game.size()).map(|file| self.cells[Square::new(file, rank).index()]),
            );
            let run = |run: &[Option<Piece>]| {
                run[0].map_or(run.len().to_string(), |it| game.letter(it).into())
            };
            String::from_iter(cells.chunk_by(|a, b| a.or(*b).is_none()).map(run))
        };
        let placement = Vec::from_iter((0..game.size()).rev().map(rank)).join("/");
        let rights = old
            .split(' ')
            .nth(2)
            .filter(|_| game.has_buildings())
            .unwrap_or("KQkq");
        Position::from_fen(
            game,
            &format!(
                "{placement} {} {rights} - 0 1",
                ['w', 'b'][self.mover.index()]
            ),
        )
    }
}
