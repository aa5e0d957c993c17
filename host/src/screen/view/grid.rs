//! Where each square and slot is drawn.

use cellchess_rules::{Colour, Site};
use ratatui::{buffer::Buffer, layout::Rect, style::Style};

/// The columns and rows of a square, largest first. A character is about twice as tall as wide.
const SQUARES: [(u16, u16); 6] = [(13, 6), (11, 5), (9, 4), (7, 3), (5, 2), (3, 1)];
/// The columns of the ranks' numbers.
const LABEL: u16 = 3;
const SLOT: (u16, u16) = (3, 1);

pub struct Grid {
    pub square: (u16, u16),
    /// Squares a side.
    pub count: u16,
    /// The room for the slots on each side.
    ring: (u16, u16),
    viewer: Colour,
}

impl Grid {
    /// The largest that fits in so many columns and rows.
    pub fn fitting(room: (u16, u16), size: u8, has_slots: bool, viewer: Colour) -> Option<Self> {
        let ring = if has_slots { SLOT } else { (0, 0) };
        let count = size.into();
        let mut grids = SQUARES.into_iter().map(|square| Self {
            square,
            count,
            ring,
            viewer,
        });
        grids.find(|grid| grid.size().0 <= room.0 && grid.size().1 <= room.1)
    }

    /// Its columns and rows, with the labels.
    pub fn size(&self) -> (u16, u16) {
        let width = LABEL + self.count * self.square.0 + 2 * self.ring.0;
        (width, self.count * self.square.1 + 2 * self.ring.1 + 1)
    }

    /// Every square and slot, for a grid drawn in `area`.
    pub fn sites(&self, area: Rect) -> Vec<(Rect, Site)> {
        let (count, margin) = (self.count as i8, i8::from(self.ring.0 > 0));
        let span = || -margin..count + margin;
        let sites = span().flat_map(|rank| span().filter_map(move |file| Site::new(file, rank)));
        let place = |site: Site| {
            let (column, row) = match self.viewer {
                Colour::White => (site.file(), count - 1 - site.rank()),
                Colour::Black => (count - 1 - site.file(), site.rank()),
            };
            let (x, width) = self.stretch(column, self.square.0, self.ring.0);
            let (y, height) = self.stretch(row, self.square.1, self.ring.1);
            Rect::new(area.x + LABEL + x, area.y + y, width, height)
        };
        sites.map(|site| (place(site), site)).collect()
    }

    /// Names the files and ranks.
    pub fn draw_labels(&self, area: Rect, buffer: &mut Buffer) {
        for (place, site) in self
            .sites(area)
            .into_iter()
            .filter(|it| it.1.square().is_some())
        {
            let ((x, y), name) = (middle(place), site.to_string());
            buffer.set_string(x, area.y + self.size().1 - 1, &name[..1], Style::new());
            buffer.set_string(area.x + 1, y, &name[1..], Style::new());
        }
    }

    /// The start and the length of a column or row, of which -1 is the first slot.
    fn stretch(&self, index: i8, square: u16, slot: u16) -> (u16, u16) {
        match u16::try_from(index) {
            Err(_) => (0, slot),
            Ok(index) if index == self.count => (slot + index * square, slot),
            Ok(index) => (slot + index * square, square),
        }
    }
}

/// The character in the middle of `area`, or just below it.
pub fn middle(area: Rect) -> (u16, u16) {
    (area.x + area.width / 2, area.y + area.height / 2)
}
