//! Choosing a move by pointing at the board, and from menus.

use cellchess_rules::{Action, Move, MoveError, Site};

use crate::play::reach_of;
use crate::screen::state::Screen;
use crate::screen::state::menu::{Menu, sentence};
use crate::screen::state::selection::Selection;

impl Screen<'_> {
    /// A click on `site`, or Enter with the cursor there.
    pub fn point_at(&mut self, site: Site) {
        if self.is_machines_turn() {
            return self.point_premove(site);
        } else if !self.is_persons_turn() {
            return self.explain_wait();
        }
        let onward = self.selection.pick(site);
        if !onward.is_empty() {
            return self.select(onward);
        }
        let fresh = Selection::starting_at(self.position(), site);
        let piece = site
            .square()
            .and_then(|square| self.position().piece_at(square));
        let is_own = piece.is_some_and(|piece| piece.colour == self.position().side_to_move());
        if self.selection.picked == [site] {
            self.deselect();
        } else if !fresh.is_empty() || is_own {
            self.message = self.describe(site);
            self.select(fresh);
            if site.square().is_none() && self.menu.is_none() && !self.selection.is_empty() {
                self.ask_for_place();
            }
        } else {
            self.refuse(site);
        }
    }

    /// Says why the selected piece cannot go to `site`.
    pub fn refuse(&mut self, site: Site) {
        let attempt = self
            .selection
            .picked
            .first()
            .map(|from| format!("{from}{site}"));
        self.message = match attempt.map(|text| self.position().parse_move(&text)) {
            Some(Err(MoveError::Illegal { reason, .. })) => format!("Illegal: {reason}."),
            _ => self.describe(site),
        };
        self.deselect();
    }

    /// Plays the move if only one is left, and asks if pointing cannot tell several apart.
    pub fn select(&mut self, selection: Selection) {
        let complete = selection.complete();
        // Ore is not spent on a building whose reach has not been shown.
        let builds = |mv: Move| matches!(mv.action(), Some(Action::Build { .. }));
        let shown = self.pointed_move();
        self.selection = selection;
        match complete[..] {
            [] => {}
            [only] if shown == Some(only) || !builds(only) => self.play(only),
            _ => self.menu = Some(Menu::of_moves(self.position(), &complete)),
        }
    }

    pub fn open_town(&mut self) {
        match self
            .position()
            .town()
            .map(|town| town.ore(self.position().side_to_move()))
        {
            Some(ore) if self.is_persons_turn() => {
                self.deselect();
                self.menu = Some(Menu::of_town(self.position(), ore));
            }
            Some(_) => self.explain_wait(),
            None => {}
        }
    }

    pub fn choose_from_menu(&mut self, index: usize) {
        let Some(menu) = &mut self.menu else { return };
        menu.current = index;
        let moves = menu.entries[index].moves.clone();
        match moves[..] {
            [] => {}
            [only] if !self.selection.picked.is_empty() || only == Move::of(Action::Pass) => {
                self.play(only);
            }
            _ => {
                self.menu = None;
                self.selection = Selection::among(self.position(), moves);
                self.ask_for_place();
            }
        }
    }

    /// Puts the cursor on the nearest of the places to choose from.
    fn ask_for_place(&mut self) {
        let home = self.position().side_to_move().rank(1) as i8;
        let (file, rank) = self.cursor.map_or((4, home), |it| (it.file(), it.rank()));
        let distance = |site: &Site| site.file().abs_diff(file) + site.rank().abs_diff(rank);
        self.cursor = self.selection.places().min_by_key(distance);
        self.message = "Choose a marked place: Tab goes to the next. Esc cancels.".into();
    }

    /// Takes the cursor to the next marked place.
    pub fn next_place(&mut self) {
        let mut places = Vec::from_iter(self.selection.places());
        places.sort_by_key(|site| (site.file(), site.rank()));
        places.dedup();
        let next = places
            .iter()
            .position(|&site| Some(site) == self.cursor)
            .map_or(0, |index| index + 1);
        self.cursor = places.get(next).or(places.first()).copied().or(self.cursor);
    }

    /// The move that Enter or a click would choose now.
    fn pointed_move(&self) -> Option<Move> {
        match &self.menu {
            Some(menu) => match menu.entries[menu.current].moves[..] {
                [only] => Some(only),
                _ => None,
            },
            None => self.selection.towards(self.hover.or(self.cursor)?),
        }
    }

    /// The squares that the building on offer would reach.
    pub fn preview(&self) -> u64 {
        self.pointed_move().map_or(0, reach_of)
    }

    /// What stands on `site`, where a chess player would not know it.
    fn describe(&self, site: Site) -> String {
        let (position, game) = (self.position(), self.position().game());
        let piece = site.square().and_then(|square| position.piece_at(square));
        match (piece, position.town().and_then(|town| town.at(site))) {
            (Some(piece), _) if !game.is_chess() && !game.has_buildings() => {
                game.describe(piece.kind)
            }
            (None, Some(structure)) => {
                format!("{}'s. {}", structure.owner, sentence(structure.building))
            }
            (None, None) if site.square().is_none() => format!("Slot {site}. T opens the town."),
            _ => String::new(),
        }
    }
}
