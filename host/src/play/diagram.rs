//! The board as plain text.

use cellchess_rules::{Colour, Position, Square};

/// `position` with the pieces of `viewer` at the bottom.
pub fn diagram(position: &Position, viewer: Colour) -> String {
    let mut files = Vec::from_iter(0..8);
    let mut ranks = files.clone();
    match viewer {
        Colour::White => ranks.reverse(),
        Colour::Black => files.reverse(),
    }
    let mut text = String::new();
    for &rank in &ranks {
        text += &format!("  {} ", rank + 1);
        for &file in &files {
            let piece = position.piece_at(Square::new(file, rank));
            text.extend([
                ' ',
                piece.map_or('.', |piece| position.game().letter(piece)),
            ]);
        }
        text.push('\n');
    }
    text += "    ";
    text.extend(files.iter().flat_map(|file| [' ', char::from(b'a' + file)]));
    text
}
