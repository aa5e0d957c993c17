//! Lines to tokens.

use std::{collections::VecDeque, io::BufRead};

use super::result::{read_forfeit, read_result};
use super::token::{Token, read_tag, read_word};
use crate::fault::Fault;
use crate::lines::{Line, Lines};

/// The most text that one game may have, in bytes.
pub const MAX_GAME: usize = 4 << 20;

/// A token, or what is wrong in its place.
pub struct Lexeme {
    pub token: Result<Token, String>,
    /// Its text, after all that was passed over to reach it.
    pub source: String,
    /// The `%` lines before it, which `source` lacks.
    pub escapes: String,
    pub line: u64,
    /// The offset of its line in the file, if nothing stands before it there.
    pub opens_line: Option<u64>,
    /// The offset of the end of its last line.
    pub line_end: u64,
    pub follows_blank_line: bool,
    /// Whether `source` lacks text that was over a limit or could not be read.
    pub is_cut: bool,
}

pub struct Lexer<R> {
    lines: Lines<R>,
    line: Line,
    /// How much of the line has been read.
    column: usize,
    /// What has been read since the last lexeme, up to the column `copied`.
    source: String,
    copied: usize,
    escapes: String,
    is_cut: bool,
    ready: VecDeque<Lexeme>,
}

impl<R: BufRead> Lexer<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Self {
            lines,
            line: Line::default(),
            column: 0,
            source: String::new(),
            copied: 0,
            escapes: String::new(),
            is_cut: false,
            ready: VecDeque::new(),
        }
    }

    /// Makes `lexeme` the next one again.
    pub fn unread(&mut self, lexeme: Lexeme) {
        self.ready.push_front(lexeme);
    }

    /// The `%` lines after the last lexeme, and whether some were over the limit.
    pub fn last_escapes(&mut self) -> (String, bool) {
        let is_cut = self.escapes.len() > MAX_GAME;
        (std::mem::take(&mut self.escapes), is_cut)
    }

    fn keep_escape(&mut self) {
        if self.escapes.len() <= MAX_GAME {
            self.escapes.extend([&self.line.text[self.column..], "\n"]);
        }
        self.is_cut |= self.escapes.len() > MAX_GAME;
        self.copied = self.line.text.len();
    }

    fn rest(&self) -> &str {
        &self.line.text[self.column..]
    }

    /// Brings the source up to the column, and adds `ending`.
    fn copy_source(&mut self, ending: &str) {
        if self.source.len() <= MAX_GAME {
            self.source
                .extend([&self.line.text[self.copied..self.column], ending]);
        } else {
            self.is_cut = true;
        }
        self.copied = self.column;
    }

    fn advance_line(&mut self) -> Option<Result<(), Fault>> {
        self.column = self.line.text.len();
        self.copy_source("\n");
        (self.line.text, self.column, self.copied) = (String::new(), 0, 0);
        let line = self.lines.next()?;
        self.is_cut |= line.is_err();
        Some(line.map(|line| self.line = line))
    }

    /// Reads the tokens that start at the column.
    fn read(&mut self) -> Vec<Result<Token, String>> {
        let rest = self.rest();
        let (token, length) = match rest.as_bytes()[0] {
            b'{' => return vec![self.read_comment()],
            b';' => (Ok(Token::Comment(rest[1..].trim().into())), rest.len()),
            b'(' if rest.starts_with(DRAW_OFFER) => {
                (Ok(Token::Comment(DRAW_OFFER.into())), DRAW_OFFER.len())
            }
            b'(' => (Ok(Token::Open), 1),
            b')' => (Ok(Token::Close), 1),
            b'}' => (Err("a } closes no comment".into()), 1),
            b'[' => match read_tag(&rest[1..]) {
                Some((tag, after)) => (Ok(tag), rest.len() - after.len()),
                None => (Err(BAD_TAG.into()), rest.len()),
            },
            _ => {
                let ends_word = |&(index, letter): &(usize, char)| {
                    index > 0 && (letter.is_whitespace() || "{}()[;$*".contains(letter))
                };
                let length = rest
                    .char_indices()
                    .find(ends_word)
                    .map_or(rest.len(), |end| end.0);
                let tokens = read_word(&rest[..length]);
                self.column += length;
                return tokens.into_iter().map(Ok).collect();
            }
        };
        self.column += length;
        vec![token]
    }

    fn read_comment(&mut self) -> Result<Token, String> {
        const UNCLOSED: &str = "the comment that starts here has no closing }";
        self.column += 1;
        let mut comment = String::new();
        loop {
            let rest = self.rest();
            let end = rest.find('}');
            if comment.len() <= MAX_GAME {
                comment.extend([rest[..end.unwrap_or(rest.len())].trim(), "\n"]);
            }
            if let Some(end) = end {
                self.column += end + 1;
                return Ok(Token::Comment(comment.trim().into()));
            }
            let last_word = rest.split_whitespace().next_back();
            let game_may_end =
                last_word.is_none_or(|word| read_result(word).or(read_forfeit(word)).is_some());
            self.advance_line()
                .ok_or(UNCLOSED)?
                .map_err(|fault| fault.cause)?;
            // Otherwise one lost brace would swallow the games that follow.
            if game_may_end && self.rest().trim_start().starts_with("[Event \"") {
                return Err(UNCLOSED.into());
            }
        }
    }
}

/// As players mark one on a scoresheet.
const DRAW_OFFER: &str = "(=)";
pub const BAD_TAG: &str = "a tag must have the form [Name \"value\"]";

impl<R: BufRead> Iterator for Lexer<R> {
    type Item = Lexeme;

    fn next(&mut self) -> Option<Lexeme> {
        let mut follows_blank_line = false;
        while self.ready.is_empty() {
            let opens_line = (self.column == 0).then_some(self.line.bytes.start);
            self.column = self.line.text.len() - self.rest().trim_start().len();
            let is_escaped = opens_line.is_some() && self.rest().starts_with('%');
            if is_escaped {
                self.keep_escape();
            }
            let (line, tokens) = if self.rest().is_empty() || is_escaped {
                follows_blank_line |= opens_line.is_some();
                match self.advance_line()? {
                    Ok(()) => continue,
                    Err(fault) => (fault.line, vec![Err(fault.cause)]),
                }
            } else {
                (self.line.number, self.read())
            };
            let line_end = self.line.bytes.end;
            self.copy_source("");
            self.ready.extend(tokens.into_iter().map(|token| Lexeme {
                token,
                source: std::mem::take(&mut self.source),
                escapes: std::mem::take(&mut self.escapes),
                line,
                opens_line,
                line_end,
                follows_blank_line,
                is_cut: std::mem::take(&mut self.is_cut),
            }));
        }
        self.ready.pop_front()
    }
}
