//! A move that is given while the machine thinks, and played as soon as it has replied.

use crate::play::Request;
use crate::screen::state::Screen;
use crate::screen::state::premove::{Premove, Waiting};
use crate::screen::state::selection::Selection;
use cellchess_rules::{MoveError, Site};

impl Screen<'_> {
    pub fn type_premove(&mut self, typed: &str) {
        match Request::parse(typed, self.position()) {
            Err(error @ MoveError::Unreadable(_)) => self.message = error.to_string(),
            _ => self.set_premove(Premove::Typed(typed.trim().into()), typed.trim()),
        }
    }

    /// The second place may hold a piece of the person's own, which the reply may take.
    pub fn point_premove(&mut self, site: Site) {
        let piece = site
            .square()
            .and_then(|square| self.position().piece_at(square));
        let is_own = piece.is_some_and(|it| it.colour != self.position().side_to_move());
        let from = self.selection.picked.first().copied();
        self.deselect();
        match from {
            Some(from) if from != site => {
                self.set_premove(Premove::Pointed([from, site]), &format!("{from}{site}"))
            }
            None if is_own => self.selection.picked = vec![site],
            None if self.premove.is_none() => self.explain_wait(),
            _ => self.cancel(),
        }
    }

    fn set_premove(&mut self, premove: Premove, text: &str) {
        (self.premove, self.message) = (Some(premove), format!("Premove: {text}. Esc cancels."));
    }

    /// Lets go of the piece, and of any premove.
    pub fn cancel(&mut self) {
        self.deselect();
        self.premove = None;
        self.message.clear();
    }

    pub fn take_premove(&mut self) -> Waiting {
        Waiting {
            premove: self.premove.take(),
            picked: self.selection.picked.first().copied(),
            held_over: self.held_over,
        }
    }

    /// Plays the premove if it is legal now. A pawn that it promotes becomes the dearest piece.
    pub fn follow_premove(&mut self, waiting: Waiting) {
        let (position, reply) = (self.position().clone(), self.message.clone());
        let mv = match waiting.premove {
            _ if !self.is_persons_turn() => return,
            Some(Premove::Typed(text)) => match Request::parse(&text, &position) {
                Ok(Request::Move(mv)) => Some(mv),
                _ => None,
            },
            Some(Premove::Pointed([from, to])) => Selection::starting_at(&position, from)
                .pick(to)
                .complete()
                .first()
                .copied(),
            None => {
                let selection = waiting
                    .picked
                    .map(|site| Selection::starting_at(&position, site));
                if let Some(selection) = selection.filter(|it| !it.is_empty()) {
                    (self.selection, self.held_over) = (selection, waiting.held_over);
                }
                return;
            }
        };
        match mv {
            Some(mv) => {
                self.play(mv);
                self.message = format!("{reply} {}", self.message);
            }
            None => self.message += " Your premove is not legal now.",
        }
    }
}
