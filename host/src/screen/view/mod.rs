//! Draws the screen.
//!
//! ```text
//!  title
//!  ┌───────────┐  players and clocks
//!  │   board   │  moves
//!  └───────────┘  the machine's analysis
//!  message, or what is being typed
//!  keys
//! ```

mod board;
mod chip;
mod footer;
mod grid;
mod layout;
mod menu;
mod pages;
mod panel;
mod pieces;

use cellchess_rules::printable;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::hit_areas::HitAreas;
use super::state::{Page, Screen};
use grid::Grid;
use layout::{GAP, PANEL, too_small};

/// The rows of the title, the message and the keys.
const TRIM: u16 = 4;
const LEAST_BODY: u16 = 12;

pub fn draw(screen: &mut Screen, frame: &mut Frame) {
    screen.hit_areas = HitAreas::default();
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
    screen.hit_areas.sites = board::draw(screen, &grid, board, frame.buffer_mut());
    panel::draw(screen, panel, frame);
    screen.hit_areas.buttons = footer::draw(screen, message, keys, frame);
    if let Some(menu) = &screen.menu {
        screen.hit_areas.entries = menu::draw(menu, panel, frame);
    }
}
