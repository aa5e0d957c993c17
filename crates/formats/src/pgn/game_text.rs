use std::{ops::Range, sync::Arc};

use cellchess_rules::{Action, Game, Move, Position};

use super::result::{UNFINISHED, read_forfeit, read_result};
use super::scoresheet::{Element, Scoresheet, Walk};
use super::tags::Tags;
use super::token::{NULL_MOVES, Token};
use crate::fault::Fault;
use crate::fen::read_fen;

const CASTLING_OR_FORFEIT: &str =
    "If this last 0-0 is a double forfeit and not castling, add the tag [Result \"0-0\"]";

/// One game as it is written, before the rules have seen its moves.
#[derive(Debug, Default)]
pub struct GameText {
    /// Its first line.
    pub line: u64,
    /// Where it lies in the transcoded file, unless it shares a line with another game.
    pub bytes: Option<Range<u64>>,
    /// The `%` lines above it, each with its line end. They are outside `bytes`, and are not written with it.
    pub escapes_before: String,
    /// The same for those that end the file, if it is the last game.
    pub escapes_after: String,
    /// The bytes of its tokens.
    pub(super) size: usize,
    pub(super) tags: Tags,
    pub(super) fen_line: Option<u64>,
    /// Each token with its line.
    pub(super) movetext: Vec<(u64, Token)>,
    /// All but its tags, as it stands in the file. It is cut off once it is over the limit.
    pub(super) source: String,
    pub(super) is_cut: bool,
    pub(super) result: Option<&'static str>,
    /// The place in the movetext of a last `0-0` that could also be the result.
    pub(super) doubtful_castling: Option<usize>,
    /// What is wrong with its form, whatever the rules.
    pub(super) fault: Option<Fault>,
}

impl GameText {
    /// Whether its moves end in a win, a draw or a forfeit.
    pub fn is_finished(&self) -> bool {
        self.result.is_some_and(|result| result != UNFINISHED)
    }

    /// Its tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The moves of its main line, legal or not.
    pub fn plies(&self) -> usize {
        let mut nesting = 0;
        let in_main_line = |(_, token): &&(u64, Token)| {
            nesting += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
            nesting == 0 && matches!(token, Token::Move(_))
        };
        self.movetext.iter().filter(in_main_line).count()
    }

    /// Whether nothing of it could be read.
    pub fn is_empty(&self) -> bool {
        self.tags.iter().len() == 0 && self.source.trim().is_empty()
    }

    /// Whether some of its text is lost, being over a limit or in a file that could not be read.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// The result that ends its moves, or else that of its tag.
    pub fn best_known_result(&self) -> &'static str {
        let tag = self.tags.get("Result").unwrap_or_default();
        let tagged = read_result(tag).or(read_forfeit(tag));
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
        let (start, warnings) = match self.tags.known("FEN").zip(self.fen_line) {
            Some((fen, line)) => {
                read_fen(&game, fen, line).map_err(|cause| Fault::new(line, cause))?
            }
            None => (Position::start(&game), Vec::new()),
        };

        let mut walk = Walk::new(&start);
        let mut sheet = Scoresheet::new(self.tags.clone(), start);
        (sheet.result, sheet.warnings) = (self.best_known_result(), warnings);
        let loss = self.tags.known("Rules").and(game.warning());
        (sheet.warnings).extend(loss.map(|warning| Fault::new(self.line, warning)));
        for (index, &(line, ref token)) in self.movetext.iter().enumerate() {
            let mut element = element(token, &walk);
            if self.doubtful_castling == Some(index) {
                element = element.map_err(|cause| format!("{cause}. {CASTLING_OR_FORFEIT}"));
                let warning = format!("the game has no result. {CASTLING_OR_FORFEIT}");
                sheet.warnings.push(Fault::new(line, warning));
            }
            let element = element.map_err(|cause| Fault::new(line, cause))?;
            walk.step(&element);
            sheet.push(element);
        }
        Ok(sheet)
    }
}

/// A pass, with which a variation shows a threat and an opening course skips a reply.
fn null_move(walk: &Walk) -> Result<Move, String> {
    let position = walk.position();
    let (side, number) = (position.side_to_move(), position.move_number());
    if position.in_check() {
        return Err(format!(
            "at {side}'s move {number}, a null move is illegal in check"
        ));
    }
    match position.outcome().filter(|_| !walk.is_in_variation()) {
        Some(outcome) => Err(format!(
            "at {side}'s move {number}, the game is over: {outcome}"
        )),
        None => Ok(Move::of(Action::Pass)),
    }
}

fn element(token: &Token, walk: &Walk) -> Result<Element, String> {
    let position = walk.position();
    Ok(match token {
        Token::Move(text) if NULL_MOVES.contains(&text.as_str()) => Element::Move(null_move(walk)?),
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
        Token::Escape(text) => Element::Escape(text.clone()),
        Token::Tag(..) | Token::Result(_) => unreachable!("the reader keeps these apart"),
    })
}
