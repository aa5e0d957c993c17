//! Cuts the tokens into games. A fault spoils its own game, and no other.

use std::io::Read;

use super::game_text::GameText;
use super::lexer::{BAD_TAG, Lexeme, Lexer, MAX_GAME};
use super::result::{read_forfeit, read_result};
use super::token::Token;
use crate::fault::Fault;
use crate::lines::Lines;
use crate::text::Transcoded;

/// The deepest that variations may lie within each other.
const MAX_NESTING: usize = 100;
const MAX_TAGS: usize = 1000;

/// The games of a PGN file, as they are written.
pub struct Reader<R> {
    lexer: Lexer<Transcoded<R>>,
}

impl<R: Read> Reader<R> {
    /// The games on `lines`.
    pub fn new(lines: Lines<Transcoded<R>>) -> Self {
        Self {
            lexer: Lexer::new(lines),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = GameText;

    fn next(&mut self) -> Option<GameText> {
        let mut draft = Draft::default();
        while let Some(lexeme) = self.lexer.next() {
            if draft.ends_before(&lexeme) {
                if lexeme.opens_line.is_none() {
                    draft.game.bytes = None;
                }
                self.lexer.unread(lexeme);
                return draft.finish();
            }
            draft.add(lexeme);
        }
        let (escapes, is_cut) = self.lexer.last_escapes();
        draft.game.escapes_after = escapes;
        draft.game.is_cut |= is_cut;
        draft.finish()
    }
}

/// A game that is being read.
#[derive(Default)]
struct Draft {
    game: GameText,
    /// Whether its tags are over.
    has_movetext: bool,
    nesting: usize,
    /// The line of the outermost variation that is open.
    variation_line: u64,
    /// The last word of the main line so far, if it could be a forfeit.
    forfeit: Option<Forfeit>,
}

/// A word such as `0-0`, which is the result only if it ends the game and the tag agrees.
struct Forfeit {
    result: &'static str,
    /// Its place in the movetext.
    index: usize,
    follows_move_number: bool,
}

impl Draft {
    fn ends_before(&self, next: &Lexeme) -> bool {
        match &next.token {
            Ok(Token::Tag(name, _)) => {
                // A game may have tags alone, and a double-spaced file has blank lines among them.
                let has = |name| self.game.tags.get(name).is_some();
                let starts_over = || has(name) || (name == "Event" && has("Result"));
                self.has_movetext || (next.follows_blank_line && starts_over())
            }
            Err(cause) if cause == BAD_TAG && next.follows_blank_line => self.has_movetext,
            Ok(Token::Comment(_) | Token::Result(_) | Token::Glyph(_)) => false,
            _ => self.game.result.is_some(),
        }
    }

    fn add(&mut self, lexeme: Lexeme) {
        let Lexeme { token, line, .. } = lexeme;
        if self.game.line == 0 {
            self.game.line = line;
            self.game.bytes = lexeme.opens_line.map(|start| start..start);
            self.game.escapes_before = lexeme.escapes;
        } else {
            for escape in lexeme.escapes.lines() {
                if self.game.source.len() <= MAX_GAME {
                    self.game.source.extend(["\n", escape]);
                }
                if let Err(cause) = self.accept(Token::Escape(escape.into()), line) {
                    self.game.fault.get_or_insert(Fault::new(line, cause));
                }
            }
        }
        if let Some(bytes) = &mut self.game.bytes {
            bytes.end = lexeme.line_end;
        }
        if !matches!(token, Ok(Token::Tag(..))) && self.game.source.len() <= MAX_GAME {
            self.game.source += &lexeme.source;
        }
        self.game.is_cut |= lexeme.is_cut || self.game.source.len() > MAX_GAME;
        if self.nesting == 0 && matches!(token, Ok(Token::Move(_) | Token::Glyph(_) | Token::Open))
        {
            let mut words = lexeme
                .source
                .rsplit(|it: char| it.is_whitespace() || ".…".contains(it));
            self.forfeit = words.next().and_then(read_forfeit).map(|result| Forfeit {
                result,
                index: self.game.movetext.len(),
                follows_move_number: words.any(|word| word.parse::<u32>().is_ok()),
            });
        }
        self.has_movetext |= match &token {
            Ok(Token::Tag(..) | Token::Comment(_)) => false,
            Ok(_) => true,
            Err(cause) => cause != BAD_TAG,
        };
        if let Err(cause) = token.and_then(|token| self.accept(token, line)) {
            self.game.fault.get_or_insert(Fault::new(line, cause));
        }
    }

    fn accept(&mut self, token: Token, line: u64) -> Result<(), String> {
        self.game.size += 1 + match &token {
            Token::Tag(name, value) => name.len() + value.len(),
            Token::Move(text) | Token::Comment(text) | Token::Escape(text) => text.len(),
            _ => 0,
        };
        match token {
            // Some programs end a variation with a result.
            Token::Result(_) if self.nesting > 0 => return Ok(()),
            Token::Result(result) => {
                self.game.result.get_or_insert(result);
                return Ok(());
            }
            Token::Open => {
                if self.nesting == 0 {
                    self.variation_line = line;
                }
                self.nesting += 1;
            }
            Token::Close => {
                self.nesting = self
                    .nesting
                    .checked_sub(1)
                    .ok_or("a ) closes no variation")?;
            }
            _ => {}
        }
        if self.nesting > MAX_NESTING {
            return Err(format!(
                "variations are nested deeper than the limit of {MAX_NESTING}"
            ));
        }
        if self.game.size > MAX_GAME {
            self.game.is_cut = true;
            return Err(format!(
                "the game is longer than the limit of {MAX_GAME} bytes"
            ));
        }
        match token {
            Token::Tag(..) if self.game.tags.iter().len() == MAX_TAGS => {
                self.game.is_cut = true;
                return Err(format!(
                    "the game has more tags than the limit of {MAX_TAGS}"
                ));
            }
            Token::Tag(name, value) => {
                if name.eq_ignore_ascii_case("FEN") {
                    self.game.fen_line = Some(line);
                }
                self.game.tags.set(&name, value);
            }
            _ => self.game.movetext.push((line, token)),
        }
        Ok(())
    }

    /// Decides whether a last word such as `0-0` is the result.
    fn settle_forfeit(&mut self) {
        let game = &mut self.game;
        let is_open = game.result.is_none() && game.fault.is_none();
        let Some(forfeit) = self.forfeit.take().filter(|_| is_open) else {
            return;
        };
        let tagged = game.tags.get("Result").unwrap_or_default();
        let same = |result: &str| result.replace(':', "-") == forfeit.result.replace(':', "-");
        if read_forfeit(tagged).is_some_and(same) {
            game.movetext.remove(forfeit.index);
            game.result = Some(forfeit.result);
        } else if same("0-0") && !forfeit.follows_move_number {
            let is_decided = read_result(tagged).or(read_forfeit(tagged)).is_some();
            game.doubtful_castling = (!is_decided).then_some(forfeit.index);
        }
    }

    fn finish(mut self) -> Option<GameText> {
        self.settle_forfeit();
        if self.nesting > 0 {
            let unclosed = "the variation that starts here has no closing )";
            self.game
                .fault
                .get_or_insert(Fault::new(self.variation_line, unclosed));
        }
        let is_game = self.has_movetext || self.game.tags.iter().len() > 0;
        (is_game || self.game.fault.is_some()).then_some(self.game)
    }
}
