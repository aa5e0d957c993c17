//! A game as PGN.
//!
//! It is laid out as the standard's export format, but is not strictly that: the text is UTF-8, and
//! the glyphs `$1` to `$6` are written as `!`, `?` and so on, for people to read.

use std::fmt;

use cellchess_rules::Colour;

use super::game_text::GameText;
use super::lexer::MAX_GAME;
use super::result::{UNFINISHED, read_result, termination_marker};
use super::scoresheet::{Element, Scoresheet, Walk};
use super::tags::Tags;
use super::token::MERITS;

const WIDTH: usize = 79;
/// The tags that every game has, in their order, each with its way to say "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The game, ending in a line end.
impl fmt::Display for Scoresheet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write_tags(out, &self.tags, self.result)?;
        write_wrapped(out, self.words())
    }
}

/// A game that may be bad, in a form that cannot spoil the games after it in another reader.
///
/// If only the rules refuse it, its moves stay as they were. Any other text becomes one comment.
impl fmt::Display for GameText {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let result = self.best_known_result();
        write_tags(out, &self.tags, result)?;
        // Without tags it may be no game at all, but a title.
        if self.fault.is_some() || self.tags.iter().len() == 0 || self.source.len() > MAX_GAME {
            let (escapes, rest): (Vec<_>, Vec<_>) =
                self.source.lines().partition(|line| line.starts_with('%'));
            escapes.iter().try_for_each(|it| writeln!(out, "{it}"))?;
            let mut words = comment_words(&rest.join(" ").replace('{', "("));
            words.push(termination_marker(result).into());
            return write_wrapped(out, words);
        }
        let ending = self.result.is_none().then_some(termination_marker(result));
        for line in self.source.trim().lines().chain(ending) {
            // Some readers end a game at a blank line.
            match line.replace(char::is_control, " ").trim_end() {
                "" => {}
                line => writeln!(out, "{line}")?,
            }
        }
        Ok(())
    }
}

fn write_tags(out: &mut fmt::Formatter, tags: &Tags, result: &str) -> fmt::Result {
    let roster = ROSTER.map(|(name, unknown)| (name, tags.get(name).unwrap_or(unknown)));
    // A result that is not known here, such as "1-0 ff", is kept as it is.
    let is_unusual = |tagged: &&str| result == UNFINISHED && read_result(tagged).is_none();
    let result = tags.known("Result").filter(is_unusual).unwrap_or(result);
    let first = Vec::from_iter(roster.into_iter().chain([("Result", result)]));
    let is_other = |tag: &(&str, _)| !first.iter().any(|it| it.0.eq_ignore_ascii_case(tag.0));
    for (name, value) in first.iter().copied().chain(tags.iter().filter(is_other)) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"");
        writeln!(out, "[{name} \"{}\"]", value.replace(char::is_control, " "))?;
    }
    writeln!(out)
}

fn write_wrapped(out: &mut fmt::Formatter, words: Vec<String>) -> fmt::Result {
    let mut column = 0;
    for word in words {
        if word.ends_with('\n') {
            let line_end = if column == 0 { "" } else { "\n" };
            write!(out, "{line_end}{word}")?;
            column = 0;
            continue;
        }
        let length = word.chars().count();
        // At the start of a line, other readers take % for an escape and [ for a tag.
        let may_open_line = !word.starts_with(['%', '[']);
        if column > 0 && column + 1 + length > WIDTH && may_open_line {
            writeln!(out)?;
            column = 0;
        }
        let space = if column == 0 { "" } else { " " };
        write!(out, "{space}{word}")?;
        column += space.len() + length;
    }
    writeln!(out)
}

impl Scoresheet {
    /// The movetext, in the pieces between which a line may break. One that has a line end stands alone.
    fn words(&self) -> Vec<String> {
        let mut words = Vec::<String>::new();
        let mut walk = Walk::new(self.history().start());
        let mut follows_move = false;
        let mut needs_number = true;
        for element in self.passages().flatten() {
            let position = walk.position();
            let number = match position.side_to_move() {
                Colour::White => format!("{}. ", position.move_number()),
                Colour::Black if needs_number => format!("{}... ", position.move_number()),
                Colour::Black => String::new(),
            };
            match (element, words.last_mut()) {
                (Element::Move(mv), _) => words.push(number + &position.san(*mv)),
                (&Element::Glyph(glyph @ 1..=6), Some(mv)) if follows_move => {
                    mv.push_str(MERITS[usize::from(glyph) - 1]);
                }
                (Element::Glyph(glyph), _) => words.push(format!("${glyph}")),
                (Element::Comment(text), _) => words.extend(comment_words(text)),
                (Element::Escape(text), _) => words.push(format!("{text}\n")),
                (Element::Open, _) => words.push("(".into()),
                (Element::Close, _) => words.push(")".into()),
            }
            follows_move = matches!(element, Element::Move(_));
            if !matches!(element, Element::Glyph(_)) {
                needs_number = !follows_move;
            }
            walk.step(element);
        }
        words.push(termination_marker(self.result).into());
        words
    }
}

fn comment_words(text: &str) -> Vec<String> {
    // A comment that followed a semicolon may hold a closing brace.
    let text = text.replace(char::is_control, " ").replace('}', ")");
    let mut words = vec![String::from("{")];
    for word in text.split_whitespace() {
        match words.last_mut() {
            // Programs look for a command such as [%clk 0:01:00] within one line.
            Some(last) if last.len() < WIDTH && last.contains("[%") && !last.contains(']') => {
                last.extend([" ", word])
            }
            _ => words.push(word.into()),
        }
    }
    words.push("}".into());
    if words.len() > 2 {
        let first = words.remove(1);
        words[0].extend([" ", &first]);
    }
    words
}
