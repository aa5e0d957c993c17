use std::{ops::Range, sync::Arc};

use cellchess_rules::{Game, Position};

use super::scoresheet::Walk;
use super::token::{Token, read_result};
use super::{Element, Scoresheet, Tags, UNFINISHED};
use crate::{Fault, epd::read_fen};

/// One game as it is written, before the rules have seen its moves.
#[derive(Debug, Default)]
pub struct GameText {
    /// Its first line.
    pub line: u64,
    /// Where it lies in the file, unless it shares a line with another game.
    pub bytes: Option<Range<u64>>,
    pub(super) tags: Tags,
    pub(super) fen_line: Option<u64>,
    /// Each token with its line.
    pub(super) movetext: Vec<(u64, Token)>,
    /// All but its tags, as it stands in the file. It is cut off once it is over the limit.
    pub(super) source: String,
    pub(super) result: Option<&'static str>,
    /// What is wrong with its form, whatever the rules.
    pub(super) fault: Option<Fault>,
}

impl GameText {
    /// Whether its moves end in a win or a draw.
    pub fn is_finished(&self) -> bool {
        self.result.is_some_and(|result| result != UNFINISHED)
    }

    /// Whether nothing of it could be read.
    pub fn is_empty(&self) -> bool {
        self.tags.iter().len() == 0 && self.source.trim().is_empty()
    }

    /// The result that ends its moves, or else that of its tag.
    pub(super) fn best_known_result(&self) -> &'static str {
        let tagged = self.tags.get("Result").and_then(read_result);
        let ending = self.result.filter(|&result| result != UNFINISHED);
        ending.or(tagged).unwrap_or(UNFINISHED)
    }

    /// Checks every move, in variations too. `game` is for tags that name none.
    pub fn replay(&self, game: &Arc<Game>) -> Result<Scoresheet, Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let game = self
            .tags
            .game(game)
            .map_err(|cause| Fault::new(self.line, cause))?;
        let start = match self.tags.known("FEN").zip(self.fen_line) {
            Some((fen, line)) => read_fen(&game, fen).map_err(|cause| Fault::new(line, cause))?,
            None => Position::start(&game),
        };

        let mut walk = Walk::new(&start);
        let mut sheet = Scoresheet::new(self.tags.clone(), start);
        sheet.result = self.best_known_result();
        for &(line, ref token) in &self.movetext {
            let element = element(token, &walk).map_err(|cause| Fault::new(line, cause))?;
            walk.step(&element);
            sheet.push(element);
        }
        Ok(sheet)
    }
}

fn element(token: &Token, walk: &Walk) -> Result<Element, String> {
    let position = walk.position();
    Ok(match token {
        // With buildings a pass is a move like any other.
        Token::Move(text)
            if matches!(text.as_str(), "--" | "Z0" | "@@@@") && position.town().is_none() =>
        {
            if position.in_check() || !walk.is_in_variation() {
                return Err("a null move may stand only in a variation, and not in check".into());
            }
            Element::NullMove
        }
        Token::Move(text) => Element::Move(position.parse_move(text).map_err(|error| {
            format!(
                "at {}'s move {}, {error}",
                position.side_to_move(),
                position.move_number()
            )
        })?),
        Token::Open if !walk.has_moved() => return Err("a variation follows no move".into()),
        Token::Open => Element::Open,
        Token::Close => Element::Close,
        Token::Glyph(glyph) => Element::Glyph(*glyph),
        Token::Comment(text) => Element::Comment(text.clone()),
        Token::Tag(..) | Token::Result(_) => unreachable!("the reader keeps these apart"),
    })
}
