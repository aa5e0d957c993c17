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

mod analysis;
mod board;
mod chip;
mod dialog;
mod editor;
mod footer;
mod games;
mod graph;
mod grid;
mod layout;
mod legend;
mod menu;
mod moves;
mod pages;
mod panel;
mod pieces;
mod study;

use cellchess::engine::Strength;
use cellchess_rules::{Game, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::state::hit_areas::HitAreas;
use super::state::{Page, Screen};
use crate::play::Players;
use grid::Grid;
use layout::{GAP, PANEL, too_small};

/// The rows of the title, the message and the keys.
const TRIM: u16 = 4;
const LEAST_BODY: u16 = 12;

pub fn draw(screen: &mut Screen, frame: &mut Frame) {
    screen.hit_areas = HitAreas::default();
    match screen.page.clone() {
        Page::Board => draw_game(screen, frame),
        Page::Games => screen.hit_areas.entries = games::draw(&screen.games, frame),
        Page::Editor(editor) => screen.hit_areas.sites = editor::draw(screen, &editor, frame),
        Page::NewGame(it) => dialog::draw(&it, &screen.device, &mut screen.hit_areas, frame),
        Page::Chip => chip::draw(screen, frame),
        Page::Help(top) => screen.page = Page::Help(pages::help(screen, frame, top)),
        Page::Rules(top) => screen.page = Page::Rules(pages::rules(screen, frame, top)),
    }
}

/// Where the parts of a page with a board go.
struct Places {
    grid: Grid,
    board: Rect,
    panel: Rect,
    message: Rect,
    keys: Rect,
}

/// Lays the page out and writes its title, unless the window is too small.
fn begin_page(screen: &Screen, game: &Game, subject: &str, frame: &mut Frame) -> Option<Places> {
    let whole = frame.area();
    let room = (
        whole.width.saturating_sub(GAP + PANEL.0),
        whole.height.saturating_sub(TRIM),
    );
    let grid = Grid::fitting(room, game.size(), game.has_buildings(), screen.viewer);
    let Some(grid) = grid.filter(|_| room.1 >= LEAST_BODY) else {
        too_small(frame);
        return None;
    };
    let (board_width, board_height) = grid.size();
    let width = whole.width.min(board_width + GAP + PANEL.1);
    let body_height = board_height.max(room.1.min(20));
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
    let heading = printable(&format!("  {}  {subject}", game.name()));
    frame.render_widget(Line::from(vec![" cellchess".bold(), heading.into()]), title);
    Some(Places {
        grid,
        board,
        panel,
        message,
        keys,
    })
}

fn draw_game(screen: &mut Screen, frame: &mut Frame) {
    let Some(places) = begin_page(screen, screen.position().game(), &subject(screen), frame) else {
        return;
    };
    screen.hit_areas.sites = board::draw(screen, &places.grid, places.board, frame.buffer_mut());
    let panel = Rect {
        width: places.panel.width - 1,
        ..places.panel
    };
    match (&screen.review, &screen.puzzles) {
        (Some(review), _) => {
            screen.hit_areas.plies = study::draw_review(screen, review, panel, frame)
        }
        (None, Some(puzzles)) => study::draw_puzzles(screen, puzzles, panel, frame),
        (None, None) => panel::draw(screen, panel, frame),
    }
    screen.hit_areas.buttons = footer::draw(screen, places.message, places.keys, frame);
    if let Some(menu) = &screen.menu {
        screen.hit_areas.entries = menu::draw(menu, places.panel, frame)
            .into_iter()
            .zip(0..)
            .collect();
    }
}

/// What the title says after the game's name.
fn subject(screen: &Screen) -> String {
    if let Some(review) = &screen.review {
        return review.tags.players().map_or("Analysis".into(), |players| {
            format!("Review: {players}  {}", review.result)
        });
    } else if screen.puzzles.is_some() {
        return "Puzzles".into();
    }
    let strength = match screen.session.settings.strength {
        _ if screen.session.players() == Players::Two => None,
        Strength::Rated(elo) => Some(format!("rated {elo}")),
        Strength::Level(level) => Some(level.to_string()),
        Strength::Full => None,
    };
    let control = screen.session.clocks.control().map(|it| it.to_string());
    Vec::from_iter(strength.into_iter().chain(control)).join(", ")
}
