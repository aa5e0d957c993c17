//! Principal variations, as linked lists in a ring of moves.

use cellchess_protocol::job::layout::variation::{LAP_BITS, MAX_MOVES, SLOT_BITS};

/// The start of a line, if it has a move: a slot of the ring, and above that a lap.
pub(super) type Line = Option<u16>;

#[derive(Clone, Copy, Default)]
struct Link {
    serial: u16,
    code: u16,
    rest: Line,
}

pub(super) struct Variations {
    ring: [Link; 1 << SLOT_BITS],
    serial: u16,
}

impl Default for Variations {
    fn default() -> Self {
        Self {
            ring: [Link::default(); 1 << SLOT_BITS],
            serial: 0,
        }
    }
}

impl Variations {
    /// The line of the move `code`, and then `rest`.
    pub fn join(&mut self, code: u16, rest: Line) -> Line {
        let serial = self.serial;
        self.ring[slot(serial)] = Link { serial, code, rest };
        self.serial = (serial + 1) % (1 << (SLOT_BITS + LAP_BITS));
        Some(serial)
    }

    /// Its moves, up to the first that has been written over.
    pub fn moves(&self, line: Line) -> impl Iterator<Item = u16> {
        let link = |line: Line| {
            line.map(|it| self.ring[slot(it)])
                .filter(|it| Some(it.serial) == line)
        };
        let links = std::iter::successors(link(line), move |it| link(it.rest));
        links.map(|it| it.code).take(MAX_MOVES)
    }
}

fn slot(serial: u16) -> usize {
    usize::from(serial) % (1 << SLOT_BITS)
}
