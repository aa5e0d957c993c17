//! Cuts a file of puzzles into its records, without the cost of checking their moves.

use std::io::Read;

use super::lichess::{Columns, has_fen, is_filler, read_rest_of_row};
use crate::fault::Fault;
use crate::lines::is_remark;
use crate::lines::{Line, Lines};
use crate::pgn::{GameText, Reader};
use crate::records::looks_like_pgn;
use crate::text::Transcoded;

/// How far down the header of a CSV is looked for.
const MOST_TITLE_LINES: usize = 20;

/// One record, as it is written.
pub(super) enum Entry {
    Epd(Line),
    Row(Line, Columns),
    Game(Box<GameText>),
}

enum Format {
    Unread,
    /// No line so far looks like any format.
    Unknown,
    Epd,
    Csv(Columns),
}

pub(super) struct Entries<R> {
    format: Format,
    /// Gone once they have turned out to be PGN.
    lines: Option<Lines<Transcoded<R>>>,
    games: Option<Reader<R>>,
}

impl<R: Read> Entries<R> {
    pub fn new(input: R) -> Self {
        Self {
            format: Format::Unread,
            lines: Some(Lines::new(input)),
            games: None,
        }
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(lines) = &mut self.lines else {
            return Some(Ok(Entry::Game(self.games.as_mut()?.next()?.into())));
        };
        if let Format::Unread = self.format {
            self.format = header_below_title(lines).map_or(Format::Unknown, Format::Csv);
        }
        loop {
            let mut line = match lines.next()? {
                Ok(line) if is_remark(&line.text) || is_filler(&line.text) => continue,
                Ok(line) => line,
                Err(fault) => return Some(Err(fault)),
            };
            if let Format::Unknown = self.format {
                if let Some(columns) = Columns::of_header(&line.text) {
                    self.format = Format::Csv(columns);
                    continue;
                }
                match (looks_like_pgn(&line.text), Columns::of_row(&line.text)) {
                    (Some(true), _) => {
                        lines.unread(Ok(line));
                        self.games = self.lines.take().map(Reader::new);
                        return self.next();
                    }
                    (_, Some(columns)) => self.format = Format::Csv(columns),
                    (Some(false), None) => self.format = Format::Epd,
                    (None, None) => {}
                }
            }
            return Some(Ok(match self.format {
                Format::Csv(columns) => {
                    read_rest_of_row(&mut line, lines);
                    Entry::Row(line, columns)
                }
                _ => Entry::Epd(line),
            }));
        }
    }
}

/// Reads past the header of a CSV, if one comes before any position. Otherwise it reads nothing.
fn header_below_title<R: Read>(lines: &mut Lines<Transcoded<R>>) -> Option<Columns> {
    let mut title = Vec::new();
    while title.len() <= MOST_TITLE_LINES
        && let Some(line) = lines.next()
    {
        title.push(line.clone());
        let Some(mut row) = line.ok().filter(|it| !has_fen(&it.text)) else {
            break;
        };
        title.extend(read_rest_of_row(&mut row, lines).into_iter().map(Ok));
        if let Some(columns) = Columns::of_header(&row.text).filter(|_| !is_remark(&row.text)) {
            return Some(columns);
        }
    }
    title.into_iter().rev().for_each(|line| lines.unread(line));
    None
}
