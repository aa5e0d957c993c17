use cellchess_rules::{Position, Square};
use cellchess_sim::probe::Sight;
use ratatui::layout::Rect;

use crate::screen::state::Screen;

/// What both halves draw with.
pub struct Scene<'a> {
    pub screen: &'a Screen<'a>,
    pub position: &'a Position,
    pub sight: &'a Sight,
    pub cells: Vec<(Rect, Square)>,
}
