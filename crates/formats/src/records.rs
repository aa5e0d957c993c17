//! The positions of a file, whichever format it has.

use std::{io::Read, sync::Arc};

use cellchess_rules::Game;

use crate::epd::Record;
use crate::fault::Fault;
use crate::lines::Lines;
use crate::lines::is_remark;
use crate::pgn;
use crate::text::Transcoded;

/// Each line of EPD or FEN gives its position, and each game of PGN its last one.
pub struct Records<R> {
    game: Arc<Game>,
    /// Gone once they have turned out to be PGN.
    lines: Option<Lines<Transcoded<R>>>,
    games: Option<pgn::Reader<R>>,
    named_pgn: bool,
    has_seen_fen: bool,
}

impl<R: Read> Records<R> {
    /// The first line that looks like one of the formats decides. Before it, `named_pgn` does.
    pub fn new(input: R, game: Arc<Game>, named_pgn: bool) -> Self {
        let lines = Some(Lines::new(input));
        Self {
            game,
            lines,
            games: None,
            named_pgn,
            has_seen_fen: false,
        }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(lines) = &mut self.lines {
            let line =
                match lines.find(|line| !line.as_ref().is_ok_and(|it| is_remark(&it.text)))? {
                    Ok(line) => line,
                    Err(fault) => return Some(Err(fault)),
                };
            let is_pgn = looks_like_pgn(&line.text);
            self.has_seen_fen |= is_pgn == Some(false);
            if self.has_seen_fen || !is_pgn.unwrap_or(self.named_pgn) {
                let record = Record::parse(&self.game, &line.text, line.number);
                return Some(record.map_err(|cause| Fault::new(line.number, cause)));
            }
            lines.unread(Ok(line));
            self.games = self.lines.take().map(pgn::Reader::new);
        }
        let text = self.games.as_mut()?.next()?;
        let line = text.line;
        Some(
            text.replay(&self.game)
                .map(|game| last_position(&game, line)),
        )
    }
}

fn last_position(game: &pgn::Scoresheet, line: u64) -> Record {
    let mut record = Record::new(game.history().position().clone(), line);
    record.earlier = game.history().earlier().to_vec();
    record.id = game.tags.players();
    record.warnings = game.warnings.clone();
    record
}

pub(crate) fn looks_like_pgn(text: &str) -> Option<bool> {
    let word = text.split_whitespace().next()?;
    let numbered = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if word.starts_with(['[', '{']) || numbered.starts_with('.') {
        Some(true)
    } else {
        (word.matches('/').count() > 2).then_some(false)
    }
}
