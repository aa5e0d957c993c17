//! The positions of a file, whichever format it has.

use std::{io::BufRead, sync::Arc};

use cellchess_rules::Game;

use super::{Fault, Lines, Record, pgn};

/// Each line of EPD or FEN gives its position, and each game of PGN its last one.
pub struct Records<R> {
    game: Arc<Game>,
    format: Format<R>,
    /// Met while the format was still unknown.
    first_fault: Option<Fault>,
}

enum Format<R> {
    Epd(Lines<R>),
    Pgn(Box<pgn::Reader<R>>),
}

impl<R: BufRead> Records<R> {
    /// The first line that is no remark tells the format. Where it cannot, `named_pgn` does.
    pub fn new(input: R, game: Arc<Game>, named_pgn: bool) -> Self {
        let mut lines = Lines::new(input);
        let (mut is_pgn, mut first_fault) = (named_pgn, None);
        match lines.find(|line| !line.as_ref().is_ok_and(|line| is_remark(&line.text))) {
            Some(Ok(line)) => {
                is_pgn = looks_like_pgn(&line.text).unwrap_or(named_pgn);
                lines.unread(line);
            }
            Some(Err(fault)) => first_fault = Some(fault),
            None => {}
        }
        let format = if is_pgn {
            Format::Pgn(Box::new(pgn::Reader::new(lines)))
        } else {
            Format::Epd(lines)
        };
        Self {
            game,
            format,
            first_fault,
        }
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(fault) = self.first_fault.take() {
            return Some(Err(fault));
        }
        Some(match &mut self.format {
            Format::Epd(lines) => lines
                .find(|line| !line.as_ref().is_ok_and(|line| is_remark(&line.text)))?
                .and_then(|line| {
                    Record::parse(&self.game, &line.text, line.number)
                        .map_err(|cause| Fault::new(line.number, cause))
                }),
            Format::Pgn(reader) => {
                let text = reader.next()?;
                let line = text.line;
                text.replay(&self.game)
                    .map(|game| last_position(&game, line))
            }
        })
    }
}

fn last_position(game: &pgn::Scoresheet, line: u64) -> Record {
    let mut record = Record::new(game.history().position().clone(), line);
    record.earlier = game.history().earlier().to_vec();
    record.id = game.tags.players();
    record
}

fn is_remark(text: &str) -> bool {
    let text = text.trim();
    text.is_empty() || text.starts_with(['#', ';', '%']) || text.starts_with("//")
}

fn looks_like_pgn(text: &str) -> Option<bool> {
    let word = text.split_whitespace().next()?;
    let numbered = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if word.starts_with(['[', '{']) || numbered.starts_with('.') {
        Some(true)
    } else {
        (word.matches('/').count() > 2).then_some(false)
    }
}
