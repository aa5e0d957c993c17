//! A piece on its square: a picture, a figure, or a sign and a letter, as room and game allow.

use std::sync::LazyLock;

use cellchess_rules::{Colour, Game, Kind, Piece, PieceRules};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::grid::middle;
use crate::screen::state::look::{BLACK, Look, WHITE};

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

/// For pieces that chess does not have: a sign, a colour and pictures for each kind.
const SIGNS: [char; 6] = ['▲', '■', '◆', '▼', '╋', '◉'];
const ACCENTS: [u8; 6] = [34, 33, 166, 129, 160, 30];
const SMALL_SHAPES: &[&str] = &[
    "...#... .#####. ...#... ####### ..###.. ..###..",
    "..###.. .#####. .#####. .#####. ####### .#####.",
    ".#####. .#####. ####### .#####. ####### ##.#.##",
    ".#####. .#####. .#####. ..###.. ..###.. .#####.",
    "####### .#####. ...#... ...#... ..###.. ..###..",
];
const LARGE_SHAPES: &[&str] = &[
    "...#... ....... ...#... ....... ..###.. ..###..",
    "...#... .#####. ..###.. ####### ..###.. .#...#.",
    "..###.. .#####. .#####. ####### ####### #..#..#",
    "..###.. .#####. ####### .#####. ####### #.###.#",
    ".#####. .#####. .#####. ..###.. ####### #.###.#",
    ".#####. .#####. ..###.. ..###.. ..###.. .#...#.",
    "####### .#####. ...#... ...#... ..###.. ..###..",
];

/// Which of the figures a piece has: that of the chess piece with its letter and its movement.
fn figure(game: &Game, kind: Kind) -> Option<usize> {
    static CHESS: LazyLock<Game> = LazyLock::new(Game::chess);
    let traits = |piece: &PieceRules| (piece.letter(), piece.moves(), piece.captures());
    CHESS
        .kinds()
        .position(|usual| traits(CHESS.piece(usual)) == traits(game.piece(kind)))
}

/// Whether a chess player would know every piece of `game`.
pub fn are_familiar(game: &Game) -> bool {
    game.kinds().all(|kind| figure(game, kind).is_some())
}

/// A piece in one character, for among text.
pub fn sign(piece: Piece, game: &Game, look: Look) -> char {
    match figure(game, piece.kind) {
        _ if look.letters => game.letter(piece),
        Some(_) if !look.colour => game.letter(piece),
        Some(index) => FIGURES[index],
        None if game.piece(piece.kind).royal() => FIGURES[5],
        None => SIGNS[usize::from(piece.kind.number()) - 1],
    }
}

pub fn draw(piece: Piece, game: &Game, look: Look, area: Rect, buffer: &mut Buffer) {
    let (letter, sign, figure) = (
        game.letter(piece),
        sign(piece, game, look),
        figure(game, piece.kind),
    );
    let (ink, kind) = (
        [WHITE, BLACK][piece.colour.index()],
        usize::from(piece.kind.number()) - 1,
    );
    let (sizes, index) = match figure.or(game.piece(piece.kind).royal().then_some(5)) {
        Some(index) => ([LARGE_PICTURES, SMALL_PICTURES], index),
        None => ([LARGE_SHAPES, SMALL_SHAPES], kind),
    };
    let fits = |pictures: &&[&str]| look.colour && pictures.len() < usize::from(2 * area.height);
    let (x, y) = middle(area);
    match sizes.into_iter().find(fits) {
        _ if sign == letter => draw_token(&letter.to_string(), piece.colour, look, area, buffer),
        Some(pictures) => {
            draw_picture(pictures, index, ink, area, buffer);
            if figure.is_none() {
                buffer[(x, y)]
                    .set_char(letter)
                    .set_style(look.ink(Color::Indexed(ACCENTS[kind]), ink).bold());
            }
        }
        None if figure.is_some() => {
            buffer[(x, y)].set_char(sign).set_fg(ink);
        }
        None => {
            draw_token(&letter.to_string(), piece.colour, look, area, buffer);
            let tile = buffer[(x - 1, y)].set_char(sign);
            if look.colour {
                tile.set_fg(Color::Indexed(ACCENTS[kind]));
            }
        }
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
