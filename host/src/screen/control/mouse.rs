//! The mouse: a piece is dragged, or clicked and then sent.

use cellchess_rules::Site;
use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use crate::screen::state::{Page, Screen};

impl Screen<'_> {
    pub fn on_mouse(&mut self, event: MouseEvent) {
        let point = Position::new(event.column, event.row);
        let site = self.hit_areas.site_at(point);
        match event.kind {
            MouseEventKind::ScrollUp => self.scroll(-1),
            MouseEventKind::ScrollDown => self.scroll(1),
            MouseEventKind::Down(MouseButton::Left) => self.on_press(point, site),
            MouseEventKind::Down(_) => self.cancel(),
            MouseEventKind::Moved => {
                self.hover = site;
                if let Some((menu, index)) = self.menu.as_mut().zip(self.hit_areas.entry_at(point))
                {
                    menu.current = index.min(menu.entries.len() - 1);
                }
            }
            MouseEventKind::Drag(MouseButton::Left) if self.held_over.is_some() => {
                self.held_over = site.or(self.held_over);
            }
            MouseEventKind::Up(_) => self.on_release(site),
            _ => {}
        }
    }

    fn on_press(&mut self, point: Position, site: Option<Site>) {
        (self.typed, self.cursor, self.offer) = (None, None, None);
        let (entry, ply) = (self.hit_areas.entry_at(point), self.hit_areas.ply_at(point));
        if let Page::Editor(editor) = &mut self.page {
            editor.cursor = site.and_then(Site::square).unwrap_or(editor.cursor);
        } else if let Page::NewGame(dialog) = &mut self.page {
            dialog.current = entry.unwrap_or(dialog.current);
            if let Some(key) = self.hit_areas.key_at(point) {
                self.on_dialog_key(key);
            }
        } else if self.page == Page::Games {
            match entry {
                Some(index) if index == self.games.current => self.on_key(KeyCode::Enter.into()),
                index => self.games.current = index.unwrap_or(self.games.current),
            }
        } else if self.page != Page::Board {
            self.on_key(KeyCode::Enter.into());
        } else if self.menu.is_some() {
            match entry {
                Some(index) => self.choose_from_menu(index),
                None => self.deselect(),
            }
        } else if let Some(ply) = ply {
            self.go_to(ply);
        } else if let Some(site) = site {
            // A piece that is selected already may be about to be dragged.
            if self.selection.picked != [site] {
                self.point_at(site);
            }
            let is_held = self.selection.picked == [site] && site.square().is_some();
            self.held_over = (is_held && self.menu.is_none()).then_some(site);
        } else if let Some(command) = self.hit_areas.button_at(point) {
            self.run_command(command);
        } else {
            self.deselect();
        }
    }

    fn on_release(&mut self, site: Option<Site>) {
        if self.held_over.take().is_none() {
            return;
        }
        match site {
            Some(site) if self.selection.picked == [site] => {}
            Some(site) if self.is_machines_turn() || self.selection.towards(site).is_some() => {
                self.point_at(site)
            }
            Some(site) => self.refuse(site),
            None => self.deselect(),
        }
    }
}
