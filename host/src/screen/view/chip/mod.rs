//! The window into the chip: all 64 cells, and beside them what the step means.

mod array;
mod scene;
mod tree;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::grid::Grid;
use super::layout::{GAP, PANEL, too_small};
use crate::screen::state::Screen;
use scene::Scene;

const SOURCE: &str = "  read from the hardware design, on rust-hdl's simulator";
const KEYS: &str = " → next   ← back   Tab array or tree   Esc back to the game";
/// The rows of the title and the keys, and one beside each.
const TRIM: u16 = 4;
/// The narrowest cell that holds a leaf's value.
const LEAST_CELL: u16 = 5;

pub fn draw(screen: &Screen, frame: &mut Frame) {
    let whole = frame.area();
    let room = (
        whole.width.saturating_sub(GAP + PANEL.0),
        whole.height.saturating_sub(TRIM),
    );
    // The chip has 64 cells, whatever the game.
    let grid = Grid::fitting(room, 8, false, screen.viewer);
    let Some(grid) = grid.filter(|grid| grid.square.0 >= LEAST_CELL) else {
        return too_small(frame);
    };
    let (width, height) = grid.size();
    let height = height.max(room.1.min(20));
    let area = whole.centered(
        Constraint::Length(width + GAP + PANEL.1),
        Constraint::Length(height + TRIM),
    );
    let [title, body, keys] = Layout::vertical([1, height, 1].map(Constraint::Length))
        .spacing(1)
        .areas(area);
    let columns = [Constraint::Length(width), Constraint::Fill(1)];
    let [board, panel] = Layout::horizontal(columns).spacing(GAP).areas(body);
    frame.render_widget(
        Line::from(vec![" Inside the chip".bold(), SOURCE.into()]),
        title,
    );
    frame.render_widget(KEYS, keys);

    let (lines, place) = match (&screen.chip.position, &screen.chip.sight) {
        (Some(position), Some(Ok(sight))) => {
            let sites = grid.sites(board);
            grid.draw_labels(board, frame.buffer_mut());
            let cells = sites
                .iter()
                .filter_map(|&(area, site)| Some((area, site.square()?)))
                .collect();
            let (scene, step) = (
                Scene {
                    screen,
                    position,
                    sight,
                    cells,
                },
                screen.chip.step,
            );
            let lines = match step.checked_sub(sight.steps.len()) {
                None => array::draw(&scene, step, frame.buffer_mut()),
                Some(level) => tree::draw(&scene, level, frame.buffer_mut()),
            };
            (
                lines,
                Rect {
                    width: panel.width - 1,
                    ..panel
                },
            )
        }
        (_, Some(Err(error))) => (vec![error.as_str().into()], body.inner(Margin::new(1, 0))),
        _ => {
            let wait =
                "Running one search on this position, cycle by cycle. It takes about ten seconds.";
            (vec![wait.into()], body.inner(Margin::new(1, 0)))
        }
    };
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: false }), place);
}
