//! Going over a game: its positions, its mistakes, and moves of one's own.
//!
//! One engine does two things. It takes a short look at each position that comes on the board, then
//! goes on with its search of the whole game, and then studies that position at length.

use crate::coach::{Appraisal, PuzzleSet, Scorecard};
use crate::play::Players;
use crate::screen::engine_thread::{Event, Task};
use crate::screen::state::offer::Offer;
use crate::screen::state::review::{Review, Work};
use crate::screen::state::{Page, Screen};
use cellchess::engine::Limits;
use cellchess_formats::pgn::{Element, Scoresheet, Tags};
use cellchess_rules::{History, Move};
use std::time::Duration;

const LINES: usize = 3;
const GLANCE: Duration = Duration::from_millis(400);
const STUDY: Duration = Duration::from_secs(60);

impl Screen<'_> {
    /// Starts at the end, which is searched first.
    pub fn begin_review(&mut self, sheet: &Scoresheet) {
        let history = sheet.history();
        let viewer = Players::from_tags(&sheet.tags).map(Players::viewer);
        self.viewer = viewer.unwrap_or(history.start().side_to_move());
        self.review = Some(Review {
            game: Appraisal::new(history.clone(), &self.review_method),
            tags: sheet.tags.clone(),
            result: sheet.result,
            line: history.clone(),
            work: Work::Glance,
        });
        (self.page, self.cursor, self.premove) = (Page::Board, None, None);
        self.reset_engine();
        self.show_line(history.clone());
        self.message = "Step with ← and →, or make a move of your own. Esc goes back.".into();
    }

    /// For moves that have no tags.
    pub fn review_history(&mut self, history: &History) {
        let mut sheet = Scoresheet::new(Tags::default(), history.start().clone());
        history
            .moves()
            .iter()
            .for_each(|&mv| sheet.push(Element::Move(mv)));
        self.begin_review(&sheet);
    }

    fn show_line(&mut self, line: History) {
        self.clear_board();
        self.analysis = None;
        if let Some(review) = &mut self.review {
            review.line = line;
        }
        self.work_at(Work::Glance);
    }

    fn work_at(&mut self, work: Work) {
        let Some(review) = &mut self.review else {
            return;
        };
        review.work = work;
        let task = match (work, review.game.next_search()) {
            (Work::Game, Some((line, limits))) => Task::Analyse(line, limits),
            (Work::Game, None) => return self.work_at(Work::Study),
            _ => {
                let time = if work == Work::Glance { GLANCE } else { STUDY };
                Task::Analyse(
                    review.line.clone(),
                    Limits::default().movetime(time).lines(LINES),
                )
            }
        };
        self.order(task);
    }

    pub fn on_review_event(&mut self, event: Event) {
        let Some(review) = &mut self.review else {
            return;
        };
        let (work, is_final) = (review.work, matches!(event, Event::Analysed(_)));
        let (Event::Progress(found) | Event::Analysed(found)) = event else {
            return;
        };
        if work == Work::Game && is_final {
            review.game.add(&found);
        }
        if let Some(fault) = review
            .game
            .faults
            .pop()
            .as_ref()
            .or(found.table_faults.first())
        {
            self.message = format!("Error: {fault}.");
        }
        // A long look starts from the first depth again.
        let is_deeper = self
            .analysis
            .as_ref()
            .is_none_or(|(_, shown)| found.depth >= shown.depth);
        if work != Work::Game && is_deeper {
            self.analysis = Some((review.line.position().clone(), found));
        }
        match work {
            _ if !is_final => {}
            Work::Study => self.search = None,
            _ => self.work_at(Work::Game),
        }
    }

    pub fn try_in_review(&mut self, mv: Move) {
        let mut line = self.history().clone();
        line.play(mv);
        self.show_line(line);
    }

    /// To the game's position after so many plies, or as near as it has.
    pub fn go_to(&mut self, ply: usize) {
        if let Some(Review { game, .. }) = &self.review {
            self.show_line(game.up_to(ply.min(game.plies())));
        }
    }

    /// Among one's own moves, a step on is the engine's move.
    pub fn step(&mut self, by: isize) {
        let Some(review) = &self.review else { return };
        let mut line = review.line.clone();
        match review.is_in_variation() {
            true if by > 0 => self.play_best(),
            true => {
                line.undo();
                self.show_line(line);
            }
            false => self.go_to(review.ply().saturating_add_signed(by)),
        }
    }

    /// To the position before the next marked move or the last, and round the end of the game.
    pub fn go_to_mistake(&mut self, by: isize) {
        let Some(review) = &self.review else { return };
        let (mut plies, here) = (
            Vec::from_iter(review.game.marks().map(|it| it.0)),
            review.ply(),
        );
        if by < 0 {
            plies.reverse();
        }
        let is_beyond = |ply: &&usize| if by < 0 { **ply < here } else { **ply > here };
        match plies.iter().find(is_beyond).or(plies.first()) {
            Some(&ply) => self.go_to(ply),
            None if !review.game.is_done() => {
                self.message = "No mistake has been found yet.".into()
            }
            None => self.message = "No mistake was found.".into(),
        }
    }

    pub fn play_best(&mut self) {
        let better = self.review.as_ref().and_then(Review::better_move);
        match better.or_else(|| self.analysis.as_ref()?.1.best()) {
            Some(mv) => self.try_in_review(mv),
            None if self.is_persons_turn() => self.message = "One moment.".into(),
            None => self.explain_wait(),
        }
    }

    /// A new game from the position on the board, with the person to move.
    pub fn play_on(&mut self) {
        match self.position().outcome() {
            Some(_) => self.explain_wait(),
            None => self.load(Offer::Position(self.position().clone())),
        }
    }

    /// Sets the game's mistakes as puzzles.
    pub fn drill(&mut self) {
        let Some(review) = &self.review else { return };
        let set = PuzzleSet::of_mistakes(&review.game, &review.tags);
        if !review.game.is_done() {
            self.message = "The search of the game is not done yet.".into();
        } else if !set.is_waiting() {
            self.message = "You made no mistake that would make a puzzle.".into();
        } else {
            self.begin_puzzles(set, Scorecard::default());
        }
    }

    /// Esc: back to the game's own moves, or else to where the review came from.
    pub fn back_from_review(&mut self) {
        let Some(review) = &self.review else { return };
        if review.is_in_variation() {
            return self.go_to(review.ply());
        }
        self.review = None;
        if self.puzzles.is_some() {
            return self.return_to_puzzle();
        }
        self.return_to_game();
        if self.games.led_to_review() {
            self.page = Page::Games;
        }
    }
}
