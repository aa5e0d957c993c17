//! A position in the host's tree, with the way that led to it.

use std::iter::successors;
use std::rc::Rc;

use cellchess_protocol::job::Job;
use cellchess_rules::{Move, Position};

use crate::engine::FIFTY_MOVES;

pub(super) struct Node {
    pub position: Position,
    /// Plies from the root. The game's earlier positions count as 0 too.
    pub ply: u16,
    before: Option<Rc<Node>>,
    /// How many of the positions before it could be repeated.
    span: u16,
    /// Whether to come here again is a draw. In the search once is enough, since what is best once
    /// is best twice. A position from before the root must have stood twice.
    draws_again: bool,
}

impl Node {
    /// The root, which followed the game's `earlier` positions, oldest first.
    pub fn root(position: &Position, earlier: &[Position]) -> Rc<Self> {
        let span = position.halfmove_clock().min(FIFTY_MOVES);
        let recent = &earlier[earlier.len().saturating_sub(span.into())..];
        let repeated = position.repeated_keys(earlier);
        let link = |before, position: &Position| {
            let draws_again = repeated.contains(&position.key());
            Some(Self::new(position.clone(), 0, before, span, draws_again))
        };
        Self::new(
            position.clone(),
            0,
            recent.iter().fold(None, link),
            span,
            true,
        )
    }

    pub fn after(self: &Rc<Self>, mv: Move) -> Rc<Self> {
        let position = self.position.after(mv);
        let span = position.halfmove_clock().min(self.span + 1);
        Self::new(position, self.ply + 1, Some(self.clone()), span, true)
    }

    /// Whether the rules make it a draw.
    pub fn is_drawn(&self) -> bool {
        let position = &self.position;
        self.would_repeat(position)
            || (position.halfmove_clock() >= FIFTY_MOVES && position.outcome().is_none())
            || position.has_insufficient_material()
    }

    /// `job`, which searches this node, with the earlier positions that would be a draw.
    pub fn with_past(&self, job: Job) -> Job {
        let recent = Vec::from_iter(self.repeatable().map(|it| &it.position));
        job.after_only(recent.into_iter().rev(), |it| self.would_repeat(it))
    }

    fn new(
        position: Position,
        ply: u16,
        before: Option<Rc<Self>>,
        span: u16,
        draws_again: bool,
    ) -> Rc<Self> {
        Rc::new(Self {
            position,
            ply,
            before,
            span,
            draws_again,
        })
    }

    /// Whether `position`, if it came next, would be a draw by repetition.
    pub fn would_repeat(&self, position: &Position) -> bool {
        let key = position.key();
        (self.repeatable()).any(|earlier| earlier.draws_again && earlier.position.key() == key)
    }

    fn repeatable(&self) -> impl Iterator<Item = &Self> {
        self.line().skip(1).take(self.span.into())
    }

    /// This node, and those before it.
    fn line(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |node| node.before.as_deref())
    }
}
