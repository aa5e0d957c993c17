//! The moves of a node on the host: a principal variation search, many moves at a time.
//!
//! The first move gets the whole window. The others are scouts, which only ask whether they beat
//! the best so far. Scouts run side by side, except while the first move is expected to cut off.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll};

use cellchess_rules::Score;

use super::alpha_beta::SearchArgs;
use super::move_ordering::Candidate;
use super::node::Node;
use super::share::Sharing;
use super::window::Window;
use super::{Line, Search};

/// Scouts that set out before the first move has a score aim this far below its last one.
const SPECULATION_MARGIN: i16 = 4;

/// A scout's answer. Moves are given by their indices in the order.
pub(super) struct Scouted {
    /// The moves that it speaks of, and those that it stopped short of.
    pub about: Vec<usize>,
    pub untried: Vec<usize>,
    /// The score that they had to beat.
    pub to_beat: Score,
    /// None if they were too much for one job.
    pub line: Option<Line>,
}

type Scout<'a> = Pin<Box<dyn Future<Output = Scouted> + 'a>>;

struct Split<'a, 'b> {
    search: &'a Search<'b>,
    at: &'a Rc<Node>,
    args: SearchArgs,
    candidates: &'a [Candidate],
    /// The moves yet to be scouted, by their index in the order.
    waiting: VecDeque<usize>,
    sharing: Sharing,
    running: Vec<Scout<'a>>,
    finished: VecDeque<Scouted>,
}

impl Search<'_> {
    /// Searches `candidates`. `leads` hears of each better line.
    pub(super) async fn split(
        &self,
        at: &Rc<Node>,
        args: SearchArgs,
        candidates: &[Candidate],
        mut leads: impl FnMut(&Line),
    ) -> Line {
        let window = args.window;
        if candidates.is_empty() {
            return Line::ending(window.clamp(at.position.score_without_moves()));
        }
        let mut split = Split {
            search: self,
            at,
            args,
            candidates,
            waiting: (0..candidates.len()).collect(),
            sharing: Sharing::new(self, at, args, candidates),
            running: Vec::new(),
            finished: VecDeque::new(),
        };
        let mut best = Line::ending(window.alpha);
        let mut contender = None;
        if args.expects_cut_off || !window.is_null() {
            contender = split.waiting.pop_front();
        }
        while best.score < window.beta {
            let alpha = best.score;
            let line = if let Some(index) = contender.take() {
                split
                    .search_in_full(index, Window { alpha, ..window })
                    .await
            } else {
                let Some(scouted) = poll_fn(|it| split.next(it, alpha)).await else {
                    break;
                };
                let Some((index, line)) = split.winner(scouted, alpha) else {
                    continue;
                };
                contender = Some(index).filter(|_| line.score < window.beta);
                line
            };
            if line.score > alpha {
                leads(&line);
                if contender.is_none() {
                    best = line;
                }
            } else if !best.pv.is_empty() {
                leads(&best);
            }
        }
        best
    }
}

impl<'a> Split<'a, '_> {
    /// Searches one move with the whole window. Cores that it leaves idle get scouts.
    async fn search_in_full(&mut self, index: usize, window: Window) -> Line {
        let args = SearchArgs {
            window,
            expects_cut_off: index == 0 && self.args.window.is_null() && !self.args.expects_cut_off,
            ..self.args.of_reply(self.search.extends(self.at), index)
        };
        let to_beat = if index == 0 {
            self.likely_score()
        } else {
            Some(window.alpha)
        };
        let (search, mv) = (self.search, self.candidates[index].mv);
        let mut line = pin!(search.search_move(self.at, mv, args));
        let is_alone = search.dispatch.borrow().cores() == 1;
        poll_fn(|context| {
            let line = line.as_mut().poll(context);
            // A scout that is not polled sends no more jobs, so guesses never crowd out sure work.
            if line.is_pending() && (is_alone || search.dispatch.borrow().may_speculate()) {
                self.poll_scouts(context);
                while let Some(to_beat) = to_beat
                    && search.dispatch.borrow().may_speculate()
                    && self.start_scout(context, to_beat)
                {}
            }
            line
        })
        .await
    }

    /// The scout's move, if it beats `alpha`. Moves that it leaves in doubt wait again.
    fn winner(&mut self, scouted: Scouted, alpha: Score) -> Option<(usize, Line)> {
        let Scouted {
            about,
            untried,
            to_beat,
            line,
        } = scouted;
        self.wait_again(&untried);
        let Some(line) = line else {
            about
                .iter()
                .for_each(|&index| self.sharing.single_out(index));
            self.wait_again(&about);
            return None;
        };
        // A scout that set out against another score may have proved nothing.
        let fails_high = line.score > to_beat;
        if to_beat != alpha && fails_high == (to_beat < alpha) {
            self.wait_again(&about);
            return None;
        }
        fails_high.then(|| (about[0], line))
    }

    fn wait_again(&mut self, moves: &[usize]) {
        moves
            .iter()
            .rev()
            .for_each(|&index| self.waiting.push_front(index));
    }

    /// A score that the first move will probably reach, without cutting off.
    fn likely_score(&self) -> Option<Score> {
        let window = self.args.window;
        let known = self.search.table.borrow().get(self.at.position.key())?;
        let likely = Score::new(known.score.get() - SPECULATION_MARGIN).max(window.alpha);
        (!window.is_null() && !likely.is_mate() && likely < window.beta).then_some(likely)
    }

    /// The next scout to finish, if any is left. New ones try to beat `to_beat`.
    fn next(&mut self, context: &mut Context, to_beat: Score) -> Poll<Option<Scouted>> {
        self.poll_scouts(context);
        while self.finished.is_empty()
            && (self.running.is_empty() || self.search.dispatch.borrow().has_room())
            && self.start_scout(context, to_beat)
        {}
        match self.finished.pop_front() {
            None if !self.running.is_empty() => Poll::Pending,
            scouted => Poll::Ready(scouted),
        }
    }

    fn poll_scouts(&mut self, context: &mut Context) {
        self.running
            .retain_mut(|scout| match scout.as_mut().poll(context) {
                Poll::Ready(scouted) => {
                    self.finished.push_back(scouted);
                    false
                }
                Poll::Pending => true,
            });
    }

    /// Asks whether the next move, or the next few small ones, can beat `to_beat`.
    fn start_scout(&mut self, context: &mut Context, to_beat: Score) -> bool {
        let Self {
            search,
            at,
            args,
            candidates,
            ..
        } = *self;
        let mut scout: Scout =
            match self
                .sharing
                .gather(&mut self.waiting, candidates, search.share_size())
            {
                Some(share) => {
                    Box::pin(search.scout_together(at, args, candidates, share, to_beat))
                }
                None => match self.waiting.pop_front() {
                    Some(index) => self.scout_alone(index, to_beat),
                    None => return false,
                },
            };
        match scout.as_mut().poll(context) {
            Poll::Ready(scouted) => self.finished.push_back(scouted),
            Poll::Pending => self.running.push(scout),
        }
        true
    }

    /// A late move is asked with fewer plies, and only if it beats `to_beat` so with all.
    fn scout_alone(&self, index: usize, to_beat: Score) -> Scout<'a> {
        let (search, at, candidate) = (self.search, self.at, self.candidates[index]);
        let reduction = search.reduction(at, self.args, &candidate, index);
        let args = SearchArgs {
            window: Window::above(to_beat),
            ..self.args.of_reply(self.search.extends(self.at), index)
        };
        Box::pin(async move {
            let shallow = args.shallower(reduction);
            let mut line = search.search_move(at, candidate.mv, shallow).await;
            if reduction > 0 && line.score > to_beat {
                line = search.search_move(at, candidate.mv, args).await;
            }
            Scouted {
                about: vec![index],
                untried: Vec::new(),
                to_beat,
                line: Some(line),
            }
        })
    }
}
