//! What the view tells the mouse.

use cellchess_rules::Site;
use ratatui::layout::{Position, Rect};

use super::command::Command;

/// Where the things that can be clicked were drawn.
#[derive(Default)]
pub struct HitAreas {
    pub sites: Vec<(Rect, Site)>,
    pub entries: Vec<Rect>,
    pub buttons: Vec<(Rect, Command)>,
}

impl HitAreas {
    pub fn site_at(&self, point: Position) -> Option<Site> {
        self.sites
            .iter()
            .find(|it| it.0.contains(point))
            .map(|it| it.1)
    }
}
