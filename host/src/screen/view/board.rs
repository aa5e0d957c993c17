//! The board, its slots and its marks. Every mark has a shape as well as a colour.

use cellchess_rules::{Action, Colour, Move, Piece, Site, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::grid::{Grid, middle};
use super::pieces;
use crate::play::structure_label;
use crate::screen::state::Screen;
use crate::screen::state::look::Tint;
use crate::screen::state::premove::Premove;
use crate::screen::state::selection::routes;

pub const HOLE: char = '╳';

/// Draws it in `area`, and tells where each site is.
pub fn draw(screen: &Screen, grid: &Grid, area: Rect, buffer: &mut Buffer) -> Vec<(Rect, Site)> {
    let history = screen.history();
    let shown = |position, mv: Option<&Move>| {
        mv.map_or(Vec::new(), |&mv| routes(position, mv).swap_remove(0))
    };
    let before = history.earlier().last().unwrap_or(history.position());
    let hint = screen
        .hint
        .or_else(|| screen.review.as_ref()?.better_move());
    let painter = Painter {
        screen,
        last_move: shown(before, history.moves().last()),
        hint: shown(history.position(), hint.as_ref()),
        preview: screen.preview(),
    };
    let sites = grid.sites(area);
    for &(place, site) in &sites {
        painter.draw_site(site, place, buffer);
    }
    grid.draw_labels(area, buffer);
    sites
}

struct Painter<'a> {
    screen: &'a Screen<'a>,
    last_move: Vec<Site>,
    hint: Vec<Site>,
    preview: u64,
}

impl Painter<'_> {
    fn draw_site(&self, site: Site, area: Rect, buffer: &mut Buffer) {
        let (screen, tint) = (self.screen, self.tint(site));
        let (look, position) = (screen.look, screen.position());
        let (fill, style) = self.ground(site, tint);
        for point in area.positions() {
            buffer[point].set_char(fill).set_style(style);
        }

        let structure = position.town().and_then(|town| town.at(site));
        let is_target = screen.selection.towards(site).is_some();
        let (x, y) = middle(area);
        let is_empty = match (self.piece(site), structure) {
            (Some(piece), _) => {
                pieces::draw(piece, position.game(), look, area, buffer);
                false
            }
            (None, Some(structure)) => {
                pieces::draw_token(
                    &structure_label(structure),
                    structure.owner,
                    look,
                    area,
                    buffer,
                );
                false
            }
            (None, None) => true,
        };
        if is_empty && (is_target || site.square().is_none()) {
            buffer.set_string(
                x - 1,
                y,
                if is_target { " ● " } else { " · " },
                Style::new(),
            );
        }

        if let Some([left, right]) = self.brackets(site, tint, is_empty) {
            buffer[(area.left(), y)]
                .set_char(left)
                .set_style(style.bold());
            buffer[(area.right() - 1, y)]
                .set_char(right)
                .set_style(style.bold());
        }
        if screen.cursor == Some(site) && area.height > 2 {
            let (right, bottom) = (area.right() - 1, area.bottom() - 1);
            let corners = [
                (area.x, area.y),
                (right, area.y),
                (area.x, bottom),
                (right, bottom),
            ];
            for (corner, shape) in corners.into_iter().zip(['┏', '┓', '┗', '┛']) {
                buffer[corner].set_char(shape);
            }
        }
    }

    fn brackets(&self, site: Site, tint: Tint, is_empty: bool) -> Option<[char; 2]> {
        let (screen, is_plain) = (self.screen, !self.screen.look.colour);
        Some(match tint {
            _ if screen.cursor == Some(site) => ['[', ']'],
            Tint::Capture => ['>', '<'],
            _ if !is_empty && screen.selection.towards(site).is_some() => ['+', '+'],
            Tint::Check => ['!', '!'],
            Tint::Preview => [':', ':'],
            Tint::Selected | Tint::Premove if is_plain => ['{', '}'],
            _ if self.hint.contains(&site) && (is_plain || tint != Tint::Hint) => ['?', '?'],
            _ if self.last_move.contains(&site) && is_plain => ['(', ')'],
            _ => return None,
        })
    }

    /// The character and style that fill a site.
    fn ground(&self, site: Site, tint: Tint) -> (char, Style) {
        let (look, position) = (self.screen.look, self.screen.position());
        let is_dark = (site.file() + site.rank()) % 2 == 0;
        let style = look.square(tint, is_dark);
        match site.square() {
            None if tint == Tint::Plain => (' ', look.slot(is_dark)),
            None => (' ', style),
            Some(square) if position.game().holes() & square.bit() != 0 => {
                (HOLE, Style::new().dim())
            }
            // It shows through any other tint.
            Some(square) if self.is_yellow(square) && (tint != Tint::Yellow || !look.colour) => {
                ('~', style)
            }
            Some(_) => (look.shade(is_dark), style),
        }
    }

    fn tint(&self, site: Site) -> Tint {
        let (position, selection) = (self.screen.position(), &self.screen.selection);
        let takes = |mv: Move| match mv.action() {
            None => position.is_capture(mv),
            Some(action) => matches!(action, Action::Destroy { .. } | Action::Degrade { .. }),
        };
        let is_in = |squares: u64| {
            site.square()
                .is_some_and(|square| squares & square.bit() != 0)
        };
        let is_attacked_royal =
            |side| is_in(position.royals(side)) && position.royal_is_attacked(side);
        if selection.picked.contains(&site) {
            Tint::Selected
        } else if matches!(self.screen.premove, Some(Premove::Pointed(sites)) if sites.contains(&site))
        {
            Tint::Premove
        } else if Colour::ALL.into_iter().any(is_attacked_royal) {
            Tint::Check
        } else if is_in(self.preview) {
            Tint::Preview
        } else if selection.towards(site).is_some_and(takes) {
            Tint::Capture
        } else if site.square().is_some_and(|square| self.is_yellow(square)) {
            Tint::Yellow
        } else if selection.towards(site).is_some() {
            Tint::Target
        } else if self.hint.contains(&site) {
            Tint::Hint
        } else if self.last_move.contains(&site) {
            Tint::LastMove
        } else {
            Tint::Plain
        }
    }

    fn is_yellow(&self, square: Square) -> bool {
        self.screen.position().yellow() & square.bit() != 0
    }

    /// A piece that is being dragged is drawn where the mouse holds it.
    fn piece(&self, site: Site) -> Option<Piece> {
        let held = self.screen.held_over.filter(|over| over.square().is_some());
        let source = match held.zip(self.screen.selection.picked.first()) {
            Some((over, &from)) if site == over => from,
            Some((_, &from)) if site == from => return None,
            _ => site,
        };
        self.screen.position().piece_at(source.square()?)
    }
}
