//! What the view tells the mouse.

use cellchess_rules::Site;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};

use super::command::Command;

/// Where the things that can be clicked were drawn.
#[derive(Default)]
pub struct HitAreas {
    pub sites: Vec<(Rect, Site)>,
    /// Of a menu, the dialog or the list of games, by index.
    pub entries: Vec<(Rect, usize)>,
    /// In a review, the graph's columns and the moves, each with the plies that lead there.
    pub plies: Vec<(Rect, usize)>,
    pub buttons: Vec<(Rect, Command)>,
    /// In the dialog, what stands for a key.
    pub keys: Vec<(Rect, KeyCode)>,
}

impl HitAreas {
    pub fn site_at(&self, point: Position) -> Option<Site> {
        at(&self.sites, point)
    }

    pub fn entry_at(&self, point: Position) -> Option<usize> {
        at(&self.entries, point)
    }

    pub fn ply_at(&self, point: Position) -> Option<usize> {
        at(&self.plies, point)
    }

    pub fn key_at(&self, point: Position) -> Option<KeyCode> {
        at(&self.keys, point)
    }

    pub fn button_at(&self, point: Position) -> Option<Command> {
        at(&self.buttons, point)
    }
}

fn at<T: Copy>(areas: &[(Rect, T)], point: Position) -> Option<T> {
    areas.iter().find(|it| it.0.contains(point)).map(|it| it.1)
}
