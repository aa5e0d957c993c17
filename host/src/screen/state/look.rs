//! Colours.
//!
//! Text keeps the terminal's own colours, and a square sets both of its own, so the screen reads on
//! light and dark terminals alike. All are from the 256 that nearly every terminal has.

use cellchess_rules::Mark;
use ratatui::style::{Color, Style};

/// What the terminal can show.
#[derive(Clone, Copy)]
pub struct Look {
    pub colour: bool,
    /// Whether chess pieces are letters, for fonts that lack their figures.
    pub letters: bool,
}

pub const WHITE: Color = Color::Indexed(231);
pub const BLACK: Color = Color::Indexed(16);

/// What a square's colour says. Where several apply, the first of these wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Selected,
    Check,
    /// What a building would reach.
    Preview,
    Capture,
    Yellow,
    Target,
    Hint,
    Premove,
    LastMove,
    Plain,
}

impl Look {
    pub fn square(self, tint: Tint, is_dark: bool) -> Style {
        let shades = match tint {
            Tint::Selected => [34, 34],
            Tint::Target => [114, 71],
            Tint::Check => [196, 196],
            Tint::Capture => [174, 131],
            Tint::Yellow => [220, 178],
            Tint::Preview => [215, 208],
            Tint::Premove => [116, 73],
            Tint::Hint => [140, 97],
            Tint::LastMove => [110, 68],
            Tint::Plain => [144, 101],
        };
        // A black dot would look like a pawn.
        let ink = if tint == Tint::Target {
            Color::Indexed(22)
        } else {
            BLACK
        };
        self.ink(ink, Color::Indexed(shades[usize::from(is_dark)]))
    }

    /// What fills a square, so that the dark ones show without colour.
    pub fn shade(self, is_dark: bool) -> char {
        if is_dark && !self.colour { '░' } else { ' ' }
    }

    /// Red for White's gain and blue for Black's, deeper with each size of piece.
    pub fn heat(self, centipawns: i32) -> Style {
        const STEPS: [i32; 4] = [1, 60, 200, 700];
        let depth = STEPS
            .iter()
            .filter(|&&step| centipawns.abs() >= step)
            .count();
        let shades = if centipawns > 0 {
            [253, 224, 217, 210, 203]
        } else {
            [253, 189, 153, 111, 69]
        };
        self.ink(BLACK, Color::Indexed(shades[depth]))
    }

    /// A cell of a piece's diagram: green where it moves, red where it captures, yellow for both.
    pub fn mark(self, mark: Mark) -> Style {
        let paper = match mark {
            Mark::Move => 114,
            Mark::Capture => 174,
            Mark::Both => 220,
            Mark::Piece(_) => return self.ink(BLACK, WHITE).bold(),
            _ => return Style::new().dim(),
        };
        self.ink(BLACK, Color::Indexed(paper))
    }

    pub fn slot(self, is_dark: bool) -> Style {
        self.ink(BLACK, Color::Indexed(if is_dark { 243 } else { 245 }))
    }

    /// These colours, if the terminal shows any.
    pub fn ink(self, ink: Color, paper: Color) -> Style {
        if self.colour {
            Style::new().fg(ink).bg(paper)
        } else {
            Style::new()
        }
    }
}
