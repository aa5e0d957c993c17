use cellchess_rules::{History, Move, Position};

use super::result::UNFINISHED;
use super::tags::Tags;
use crate::fault::Fault;

/// One item of the movetext. The list is flat, so no depth of variations needs recursion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Element {
    /// A legal move, or a pass as the null move.
    Move(Move),
    /// A numeric annotation glyph: 2 is `?`.
    Glyph(u16),
    /// The text between braces.
    Comment(String),
    /// A line that starts with `%`, which is some program's own.
    Escape(String),
    /// Starts an alternative to the last move.
    Open,
    /// Ends the alternative.
    Close,
}

/// A game whose moves are all legal, with its tags, comments and variations.
#[derive(Clone, Debug)]
pub struct Scoresheet {
    /// Its tags. `result` takes the place of the one of that name.
    pub tags: Tags,
    /// One of the standard's four results, or a forfeit such as `0-0`.
    pub result: &'static str,
    /// What was dropped or assumed in reading it.
    pub warnings: Vec<Fault>,
    elements: Vec<Element>,
    /// The main line, and where each of its moves is among the elements.
    history: History,
    move_indices: Vec<usize>,
    nesting: usize,
}

impl Scoresheet {
    /// A game with no moves yet. It gets the tags that name its rules and its start.
    pub fn new(mut tags: Tags, start: Position) -> Self {
        tags.describe_start(&start);
        Self {
            tags,
            result: UNFINISHED,
            warnings: Vec::new(),
            elements: Vec::new(),
            history: History::new(start),
            move_indices: Vec::new(),
            nesting: 0,
        }
    }

    /// The main line.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// What comes before the first move, and then each move of the main line with its notes.
    pub fn passages(&self) -> impl Iterator<Item = &[Element]> {
        let cuts = self.move_indices.iter().copied();
        let starts = std::iter::once(0).chain(cuts.clone());
        let ends = cuts.chain([self.elements.len()]);
        starts
            .zip(ends)
            .map(|(start, end)| &self.elements[start..end])
    }

    /// Adds an element. A move must be legal where it stands.
    pub fn push(&mut self, element: Element) {
        match element {
            Element::Move(mv) if self.nesting == 0 => {
                self.history.play(mv);
                self.move_indices.push(self.elements.len());
            }
            Element::Open => self.nesting += 1,
            Element::Close => self.nesting -= 1,
            _ => {}
        }
        self.elements.push(element);
    }

    /// Takes back the last move of the main line, and its notes with it.
    pub fn undo(&mut self) {
        if let Some(index) = self.move_indices.pop() {
            self.elements.truncate(index);
            self.history.undo();
        }
    }
}

/// Follows the elements, and knows the position at each.
pub(super) struct Walk {
    line: Branch,
    outer: Vec<Branch>,
}

struct Branch {
    position: Position,
    before_last_move: Option<Position>,
}

impl Branch {
    fn new(start: &Position) -> Self {
        Self {
            position: start.clone(),
            before_last_move: None,
        }
    }

    fn go_to(&mut self, next: Position) {
        self.before_last_move = Some(std::mem::replace(&mut self.position, next));
    }
}

impl Walk {
    pub fn new(start: &Position) -> Self {
        Self {
            line: Branch::new(start),
            outer: Vec::new(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.line.position
    }

    pub fn has_moved(&self) -> bool {
        self.line.before_last_move.is_some()
    }

    pub fn is_in_variation(&self) -> bool {
        !self.outer.is_empty()
    }

    pub fn step(&mut self, element: &Element) {
        let line = &mut self.line;
        match element {
            Element::Move(mv) => line.go_to(line.position.after(*mv)),
            Element::Open => {
                let inner = Branch::new(line.before_last_move.as_ref().unwrap_or(&line.position));
                self.outer.push(std::mem::replace(line, inner));
            }
            Element::Close => *line = self.outer.pop().expect("brackets are balanced"),
            Element::Glyph(_) | Element::Comment(_) | Element::Escape(_) => {}
        }
    }
}
