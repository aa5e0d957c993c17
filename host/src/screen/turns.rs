//! The flow of a game: pointing out a move, playing it, the machine's reply, and the time.

use std::time::Duration;

use cellchess_rules::{Action, Move, MoveError, Site};

use super::engine_thread::{SearchHandle, Task, Update};
use super::menu::{Menu, sentence};
use super::selection::Selection;
use super::state::{Page, Screen};

impl Screen<'_> {
    pub fn play(&mut self, mv: Move) {
        let was_persons = self.is_persons_turn();
        let san = self.position().san(mv);
        self.session.play(mv);
        self.begin_turn();
        self.message = format!("{} {san}.", if was_persons { "You play" } else { "I play" });
    }

    /// Drops all that belonged to the last position.
    pub fn begin_turn(&mut self) {
        self.search.take().iter().for_each(SearchHandle::stop);
        self.deselect();
        (self.hint, self.moves_back) = (None, 0);
        self.message.clear();
        self.session.clocks.this_turn = Duration::ZERO;
        if self.session.turn() == Some(!self.session.human()) {
            self.start_search();
        }
    }

    pub fn deselect(&mut self) {
        (self.selection, self.held_over, self.menu) = (Selection::default(), None, None);
    }

    /// For the machine's move or, on the person's turn, for a hint.
    pub fn start_search(&mut self) {
        if self.search.is_none() {
            let search = SearchHandle::default();
            self.send_task(Task::Choose(self.session.history().clone(), search.clone()));
            (self.search, self.analysis) = (Some(search), None);
        }
    }

    pub fn on_update(&mut self, update: Update) {
        let (search, chosen, analysis) = match update {
            Update::Progress(search, analysis) => (search, None, analysis),
            Update::Chosen(search, mv, analysis) => (search, Some(mv), analysis),
        };
        if self.search != Some(search) {
            return;
        }
        self.analysis = Some((self.position().clone(), analysis));
        match chosen {
            Some(mv) if self.is_persons_turn() => {
                self.message = format!("Hint: {}", self.position().san(mv));
                (self.hint, self.search) = (Some(mv), None);
            }
            Some(mv) => self.play(mv),
            None => {}
        }
    }

    /// The person's clock stands still while they read another page.
    pub fn on_time(&mut self, passed: Duration) {
        self.chip.listen();
        self.count_down_letter(passed);
        let is_reading = self.is_persons_turn() && self.page != Page::Board;
        if let Some(side) = self.session.turn().filter(|_| !is_reading) {
            self.session.clocks.charge(side, passed);
        }
        if self.time_left() == Some(Duration::ZERO) {
            self.play(Move::of(Action::Pass));
            self.typed = None;
            self.message = "Time is up: your turn is skipped.".into();
        }
    }

    /// What the turn timer shows.
    pub fn time_left(&self) -> Option<Duration> {
        let limit = self
            .session
            .turn_timer()
            .filter(|_| self.is_persons_turn())?;
        Some(limit.saturating_sub(self.session.clocks.this_turn))
    }

    /// A click on `site`, or Enter with the cursor there.
    pub fn point_at(&mut self, site: Site) {
        if !self.is_persons_turn() {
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
        let is_own = piece.is_some_and(|piece| piece.colour == self.session.human());
        if self.selection.picked == [site] {
            self.deselect();
        } else if !fresh.is_empty() || is_own {
            self.message = self.describe(site);
            self.select(fresh);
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
        // Ore is not spent on one click.
        let builds = |mv: Move| matches!(mv.action(), Some(Action::Build { .. }));
        let was_offered =
            !self.selection.is_empty() && self.selection.towards(selection.picked[0]).is_some();
        self.selection = selection;
        match complete[..] {
            [] => {}
            [only] if was_offered || !builds(only) => self.play(only),
            _ => self.menu = Some(Menu::of_moves(self.position(), &complete)),
        }
    }

    pub fn open_town(&mut self) {
        match self
            .position()
            .town()
            .map(|town| town.ore(self.session.human()))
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
                self.message = "Choose a marked place. Esc cancels.".into();
            }
        }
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
