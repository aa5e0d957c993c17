//! Draws the screen.
//!
//! ```text
//!  title
//!  ┌───────────┐  players and clocks
//!  │   board   │  moves
//!  └───────────┘  the machine's thought
//!  message, or what is being typed
//!  keys
//! ```

mod board;
mod chip;
mod footer;
mod grid;
mod look;
mod menu;
mod pages;
mod panel;
mod pieces;

use cellchess_rules::Site;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::keys::Command;
use super::state::{Page, Screen};
use crate::cli::terminal::printable;
use grid::Grid;
pub use look::Look;

/// The least and the most columns of the panel beside the board.
const PANEL: (u16, u16) = (28, 46);
const GAP: u16 = 2;
/// The rows of the title, the message and the keys.
const TRIM: u16 = 4;
const LEAST_BODY: u16 = 12;

/// Where the things that can be clicked were drawn.
#[derive(Default)]
pub struct Places {
    pub sites: Vec<(Rect, Site)>,
    pub entries: Vec<Rect>,
    pub buttons: Vec<(Rect, Command)>,
}

impl Places {
    pub fn site_at(&self, point: Position) -> Option<Site> {
        self.sites
            .iter()
            .find(|it| it.0.contains(point))
            .map(|it| it.1)
    }
}

pub fn draw(screen: &mut Screen, frame: &mut Frame) {
    screen.places = Places::default();
    match screen.page {
        Page::Board => draw_game(screen, frame),
        Page::Chip => chip::draw(screen, frame),
        Page::Help(top) => screen.page = Page::Help(pages::help(frame, top)),
        Page::Rules(top) => screen.page = Page::Rules(pages::rules(screen, frame, top)),
    }
}

fn draw_game(screen: &mut Screen, frame: &mut Frame) {
    let whole = frame.area();
    let room = (
        whole.width.saturating_sub(GAP + PANEL.0),
        whole.height.saturating_sub(TRIM),
    );
    let game = screen.position().game();
    let grid = Grid::fitting(room, game.size(), game.has_buildings(), screen.viewer);
    let Some(grid) = grid.filter(|_| room.1 >= LEAST_BODY) else {
        return too_small(frame);
    };
    let (board_width, board_height) = grid.size();
    let width = whole.width.min(board_width + GAP + PANEL.1);
    let body_height = board_height.max(room.1.min(19));
    // Rows to spare go above and below the body.
    let air = u16::from(room.1 >= body_height + 2);
    let area = whole.centered(
        Constraint::Length(width),
        Constraint::Length(body_height + TRIM + 2 * air),
    );

    let rows = [1, air, body_height, air, 2, 1].map(Constraint::Length);
    let [title, _, body, _, message, keys] = Layout::vertical(rows).areas(area);
    let columns = [Constraint::Length(board_width), Constraint::Fill(1)];
    let [board, panel] = Layout::horizontal(columns).spacing(GAP).areas(body);

    let name = printable(screen.position().game().name());
    frame.render_widget(
        Line::from(vec![" cellchess".bold(), format!("  {name}").into()]),
        title,
    );
    screen.places.sites = board::draw(screen, &grid, board, frame.buffer_mut());
    panel::draw(screen, panel, frame);
    screen.places.buttons = footer::draw(screen, message, keys, frame);
    if let Some(menu) = &screen.menu {
        screen.places.entries = menu::draw(menu, panel, frame);
    }
}

fn too_small(frame: &mut Frame) {
    let text = Paragraph::new("This window is too small: 80x24 is enough. Q quits.");
    frame.render_widget(text.wrap(Wrap { trim: true }), frame.area());
}
