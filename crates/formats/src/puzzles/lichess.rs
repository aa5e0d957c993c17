//! The CSV of Lichess's puzzle database, as it is published or as a spreadsheet saves it.

use std::{io::BufRead, sync::Arc};

use cellchess_rules::{Game, History};

use super::Puzzle;
use crate::fen::read_fen;
use crate::lines::{Line, Lines};
use crate::records::looks_like_pgn;

/// Spreadsheets in some countries save semicolons.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// In the order that a file without a header has them.
const NAMES: [&str; 4] = ["PuzzleId", "FEN", "Moves", "Rating"];

/// A quote that is still open after so many lines is taken for a stray one.
const MOST_LINES_IN_ROW: usize = 100;

#[derive(Clone, Copy)]
pub(super) struct Columns {
    delimiter: u8,
    places: [Option<usize>; NAMES.len()],
}

impl Columns {
    pub fn of_header(text: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let header = row(text, delimiter);
            let is_named =
                |cell: &str, name| cell.replace([' ', '_'], "").eq_ignore_ascii_case(name);
            let places = NAMES.map(|name| header.iter().position(|it| is_named(it, name)));
            places[1].and(places[2]).map(|_| Self { delimiter, places })
        })
    }

    pub fn of_row(text: &str) -> Option<Self> {
        let has_fen = |&it: &u8| row(text, it).get(1).and_then(looks_like_pgn) == Some(false);
        Some(Self {
            delimiter: DELIMITERS.into_iter().find(has_fen)?,
            places: std::array::from_fn(Some),
        })
    }

    /// The first of the moves is the opponent's.
    pub fn puzzle(&self, game: &Arc<Game>, text: &str, line: u64) -> Result<Puzzle, String> {
        let row = row(text, self.delimiter);
        let fields = self
            .places
            .map(|place| row.get(place?).filter(|it| !it.is_empty()));
        let [id, Some(fen), Some(moves), rating] = fields else {
            return Err("a row needs FEN and Moves".into());
        };
        let mut history = History::new(read_fen(game, fen, line)?.0);
        for text in moves.split_whitespace() {
            let mv = history.position().parse_move(text);
            history.play(mv.map_err(|error| format!("in Moves, {error}"))?);
        }
        let solution = history.moves().get(1..).filter(|it| !it.is_empty());
        let solution = solution
            .ok_or("Moves needs the opponent's move, and then the solution")?
            .to_vec();
        while history.moves().len() > 1 {
            history.undo();
        }
        let name = id.map(|id| rating.map_or(id.into(), |it| format!("{id}, rated {it}")));
        Puzzle::new(history, name).solved_by(solution)
    }
}

/// Whether it is a row of empty cells, or the line that tells Excel the delimiter.
pub(super) fn is_filler(text: &str) -> bool {
    let cells = text.trim().trim_start_matches("sep=");
    cells.bytes().all(|it| DELIMITERS.contains(&it))
}

/// Whether any cell or word of it could be the board of a FEN.
pub(super) fn has_fen(text: &str) -> bool {
    let is_board = |word: &str| word.matches('/').count() > 4 && !word.contains([':', '.']);
    text.split([',', ';', '\t', ' ']).any(is_board)
}

/// Adds to `row` the lines that a quoted cell goes on over, and gives those.
///
/// A quote that is never closed ends before the next puzzle, and so spoils no other.
pub(super) fn read_rest_of_row(row: &mut Line, lines: &mut Lines<impl BufRead>) -> Vec<Line> {
    let has_odd_quotes = |text: &str| text.matches('"').count() % 2 == 1;
    let opens_cell = |text: &str| {
        let mut cells = text.split(DELIMITERS.map(char::from));
        cells.any(|cell| cell.trim_start().starts_with('"'))
    };
    let mut added = Vec::new();
    let mut is_open = has_odd_quotes(&row.text) && opens_cell(&row.text);
    while is_open && added.len() < MOST_LINES_IN_ROW {
        match lines.next() {
            Some(Ok(line))
                if !has_fen(&line.text) || has_odd_quotes(&line.text) && !has_fen(&row.text) =>
            {
                is_open = !has_odd_quotes(&line.text);
                row.text.extend([" ", &line.text]);
                added.push(line);
            }
            next => {
                next.into_iter().for_each(|it| lines.unread(it));
                break;
            }
        }
    }
    added
}

fn row(text: &str, delimiter: u8) -> csv::StringRecord {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .delimiter(delimiter)
        .trim(csv::Trim::All);
    let row = reader.from_reader(text.as_bytes()).into_records().next();
    row.and_then(Result::ok).unwrap_or_default()
}
