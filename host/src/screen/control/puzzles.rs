//! Solving puzzles.

use crate::coach::{Attempt, Dealt, PuzzleSet, Ruling, Scorecard};
use crate::play::Request;
use crate::screen::engine_thread::{Event, Task};
use crate::screen::state::puzzles::Puzzles;
use crate::screen::state::{Page, Screen};
use cellchess_rules::Move;

impl Screen<'_> {
    pub fn begin_puzzles(&mut self, set: PuzzleSet, score: Scorecard) {
        self.leave_study();
        self.clear_board();
        (self.page, self.analysis) = (Page::Board, None);
        self.puzzles = Some(Puzzles {
            set: Some(set),
            attempt: None,
            is_done: true,
            score,
        });
        self.next_puzzle();
    }

    /// One that is left unsolved counts as missed.
    pub fn next_puzzle(&mut self) {
        let Some(puzzles) = self.puzzles.as_mut().filter(|_| self.search.is_none()) else {
            return;
        };
        if !std::mem::replace(&mut puzzles.is_done, true) {
            puzzles.score.count(false);
        }
        match puzzles.set.take() {
            Some(set) => {
                self.clear_board();
                self.order(Task::Deal(set.into()));
            }
            None => {
                self.message = format!(
                    "That was the last puzzle: {}. Esc leaves them.",
                    puzzles.score
                )
            }
        }
    }

    pub fn try_in_puzzle(&mut self, mv: Move) {
        if let Some(attempt) = self.puzzles.as_ref().and_then(|it| it.attempt.clone()) {
            self.clear_board();
            self.order(Task::Try(attempt, mv));
        }
    }

    pub fn on_puzzle_event(&mut self, event: Event) {
        match event {
            Event::Sifted(news) => self.message = news,
            Event::Dealt(set, dealt) => self.on_dealt(*set, dealt),
            Event::Ruled(attempt, mv, ruling) => self.on_ruled(attempt, mv, ruling),
            _ => {}
        }
    }

    fn on_dealt(&mut self, set: PuzzleSet, dealt: Dealt) {
        self.clear_board();
        let Some(puzzles) = &mut self.puzzles else {
            return;
        };
        puzzles.set = Some(set);
        match dealt {
            Dealt::Puzzle(attempt, mistake) => {
                (self.viewer, self.message) = (attempt.solver, attempt.task());
                (puzzles.attempt, puzzles.is_done) = (Some(attempt), false);
                puzzles.score.begin_puzzle(mistake);
                return;
            }
            Dealt::Bad(cause) => puzzles.score.faults.push(cause),
            Dealt::Nothing => {}
            Dealt::End => {
                puzzles.score.has_ended = true;
                // With nothing to show, the command says why.
                (puzzles.set, self.has_quit) = (None, puzzles.attempt.is_none());
            }
        }
        self.next_puzzle();
    }

    fn on_ruled(&mut self, attempt: Box<Attempt>, mv: Move, ruling: Ruling) {
        let before = self.position().clone();
        let Some(puzzles) = &mut self.puzzles else {
            return;
        };
        let last = attempt.history().moves().last().copied();
        self.message = match (ruling, last) {
            (Ruling::GoOn, Some(reply)) => format!(
                "Right. I play {}. {}",
                before.after(mv).san(reply),
                attempt.task()
            ),
            (Ruling::Solved, _) => format!("{} Tab sets the next.", puzzles.score.finish()),
            _ => {
                puzzles.score.count(false);
                format!("{} is not it. Try again.", before.san(mv))
            }
        };
        (puzzles.attempt, puzzles.is_done, self.search) =
            (Some(attempt), ruling == Ruling::Solved, None);
    }

    /// Any help makes the puzzle count as missed.
    pub fn handle_in_puzzle(&mut self, request: Request) {
        let Some(Puzzles {
            attempt: Some(attempt),
            score,
            is_done,
            ..
        }) = &mut self.puzzles
        else {
            return;
        };
        match request {
            _ if self.search.is_some() => self.explain_wait(),
            Request::New => self.next_puzzle(),
            Request::Review => {
                score.count(false);
                let (history, viewer) = (attempt.history().clone(), attempt.solver);
                self.review_history(&history);
                self.viewer = viewer;
            }
            _ if *is_done => self.explain_wait(),
            Request::Hint => {
                score.count(false);
                self.message = attempt
                    .next_move()
                    .map_or(String::new(), |mv| format!("Look at {}.", mv.from()));
            }
            Request::Solution => {
                score.count(false);
                (self.hint, self.message) = (
                    attempt.next_move(),
                    format!("The solution is {}.", attempt.solution()),
                );
            }
            _ => self.message = "Not in a puzzle. Esc leaves them.".into(),
        }
    }

    pub fn return_to_puzzle(&mut self) {
        self.clear_board();
        self.analysis = None;
    }
}
