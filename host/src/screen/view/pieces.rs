//! A piece on its square: a picture, a figure or a letter, as room and game allow.

use cellchess_rules::{Colour, Game, Piece};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::grid::middle;
use crate::screen::look::{BLACK, Look, WHITE};

/// Pawn, knight, bishop, rook, queen and king. Solid figures for both sides, told apart by colour.
const FIGURES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];

/// The same six, two pixels to a character.
const SMALL_PICTURES: &[&str] = &[
    "....... ...##.. ...#... .#.#.#. #..#..# ...#...",
    "...#... .#####. ..#.#.. .#####. .#.#.#. ..###..",
    "..###.. ...###. ..###.. ..###.. .#####. .#.#.#.",
    "...#... ..###.. ...#... ..###.. ..###.. .#####.",
    "..###.. .#####. .##.##. .#####. .#####. .#####.",
];
const LARGE_PICTURES: &[&str] = &[
    "....... ..#.#.. ...#... ....... #..#..# ...#...",
    "....... .#####. ..##... .#.#.#. #..#..# ..###..",
    "...#... ##.###. .###.#. .#####. ##.#.## ...#...",
    "..###.. ######. .#####. ..###.. .#####. ##.#.##",
    "...#... ...###. ..###.. ..###.. .#####. #######",
    "..###.. ..####. ...#... ..###.. ..###.. .#####.",
    ".#####. .#####. .#####. .#####. .#####. .#####.",
];
const PICTURE_WIDTH: u16 = 7;

pub fn draw(piece: Piece, game: &Game, look: Look, area: Rect, buffer: &mut Buffer) {
    let index = usize::from(piece.kind.number()) - 1;
    let ink = [WHITE, BLACK][piece.colour.index()];
    let fits = |pictures: &&[&str]| pictures.len() < usize::from(2 * area.height);
    if !look.colour || look.letters || !(game.is_chess() || game.has_buildings()) {
        draw_token(
            &game.letter(piece).to_string(),
            piece.colour,
            look,
            area,
            buffer,
        );
    } else if let Some(pictures) = [LARGE_PICTURES, SMALL_PICTURES].into_iter().find(fits) {
        draw_picture(pictures, index, ink, area, buffer);
    } else {
        buffer[middle(area)].set_char(FIGURES[index]).set_fg(ink);
    }
}

/// One or two letters on a tile of their owner's colour.
pub fn draw_token(text: &str, owner: Colour, look: Look, area: Rect, buffer: &mut Buffer) {
    let (ink, tile) = [(BLACK, WHITE), (WHITE, BLACK)][owner.index()];
    let (x, y) = middle(area);
    if look.colour && area.width >= 7 && area.height >= 3 {
        for x in x - 2..=x + 2 {
            buffer[(x, y - 1)].set_char('▄').set_fg(tile);
            buffer[(x, y)].set_char(' ').set_bg(tile);
            buffer[(x, y + 1)].set_char('▀').set_fg(tile);
        }
    }
    buffer.set_string(
        x - 1,
        y,
        format!(" {text:<2}"),
        Style::new().bold().patch(look.ink(ink, tile)),
    );
}

fn draw_picture(pictures: &[&str], index: usize, ink: Color, area: Rect, buffer: &mut Buffer) {
    let left = area.x + (area.width - PICTURE_WIDTH) / 2;
    let top = (usize::from(2 * area.height) - pictures.len()).div_ceil(2);
    let is_inked = |column: u16, pixel_row: u16| {
        let row = usize::from(pixel_row)
            .checked_sub(top)
            .and_then(|row| pictures.get(row));
        let place = index * usize::from(PICTURE_WIDTH + 1) + usize::from(column);
        row.is_some_and(|row| row.as_bytes()[place] == b'#')
    };
    for row in 0..area.height {
        for column in 0..PICTURE_WIDTH {
            let cell = &mut buffer[(left + column, area.y + row)];
            match (is_inked(column, 2 * row), is_inked(column, 2 * row + 1)) {
                // A background leaves no gap between rows, as a full block does in some fonts.
                (true, true) => cell.set_char(' ').set_bg(ink),
                (true, false) => cell.set_char('▀').set_fg(ink),
                (false, true) => cell.set_char('▄').set_fg(ink),
                (false, false) => cell,
            };
        }
    }
}
