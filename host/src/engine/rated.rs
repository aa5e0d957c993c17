//! Play at a rating. It goes wrong as people do, and never by a move drawn from nowhere.
//!
//! The fabric scores some candidates, no deeper than the rating allows. The player then overlooks
//! some moves, its own and the opponent's. A candidate whose refutation it has overlooked is scored
//! again by the replies that it does see. Last, it misjudges each a little.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cellchess_rules::{History, Move, Position, Square};
use fastrand::Rng;

use super::rating::Profile;
use super::search::window::before_move;
use super::{Analysis, Engine, EngineError, Limits, Line, MAX_DEPTH};

/// What a player overlooks in one turn. A threat that it misses, it misses after every candidate.
struct BlindSpots {
    seed: u64,
    chance: f64,
}

impl BlindSpots {
    /// Whether it misses `mv` in the last position of `line`.
    fn hide(&self, line: &History, mv: Move) -> bool {
        let mut hasher = DefaultHasher::new();
        (self.seed, mv).hash(&mut hasher);
        Rng::with_seed(hasher.finish()).f64() < self.chance * obscurity(line, mv)
    }
}

/// How hard a move is to see, from 0 to 1.
fn obscurity(line: &History, mv: Move) -> f64 {
    let position = line.position();
    let last = line.earlier().last().zip(line.moves().last());
    let answered = last.filter(|(_, last)| position.is_capture(mv) && last.to() == mv.to());
    match answered {
        _ if position.in_check() => 0.0,
        Some((before, &last)) if before.is_capture(last) => 0.04,
        _ if !position.is_capture(mv) => 1.0,
        Some(_) if distance(mv.from(), mv.to()) == 1 => 0.15,
        Some(_) => 0.5,
        None if distance(mv.from(), mv.to()) == 1 => 0.6,
        None => 1.0,
    }
}

fn distance(from: Square, to: Square) -> u8 {
    from.file()
        .abs_diff(to.file())
        .max(from.rank().abs_diff(to.rank()))
}

impl Engine {
    pub(super) fn play_rated(
        &mut self,
        profile: Profile,
        history: &History,
        limits: &Limits,
        random: &mut Rng,
        stop: &AtomicBool,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let (shown, candidates) = (limits.lines, profile.candidates.round() as usize);
        let mut limits = limits.clone().lines(candidates.max(shown));
        (limits.enough_nodes, limits.is_brief) = (Some(profile.nodes as u64), true);
        let (position, earlier) = (history.position(), history.earlier());
        let mut found = self.search_fabric(position, earlier, &limits, None, stop, |so_far| {
            progress(&so_far.clone().led_by(0, shown));
        })?;
        found.is_short_of_rating =
            !stop.load(Relaxed) && falls_short(&found, position, profile, &limits);

        let blind = BlindSpots {
            seed: random.u64(..),
            chance: profile.oversight,
        };
        let (mut best, mut line) = (None, history.clone());
        let candidates = candidates.min(found.lines.len());
        for rank in 0..candidates {
            let Some(&mv) = found.lines[rank].pv.first() else {
                break;
            };
            // It cannot overlook them all.
            if blind.hide(history, mv) && (best.is_some() || rank + 1 < candidates) {
                continue;
            }
            line.play(mv);
            let is_blind = found.lines[rank]
                .pv
                .get(1)
                .is_some_and(|&reply| blind.hide(&line, reply));
            if is_blind && let Some(left) = limits.left_after(&found) {
                self.score_by_seen_replies(&line, &blind, left, stop, &mut found, rank)?;
            }
            line.undo();
            let score = found.lines[rank].score;
            // Nobody puts off a mate that they see.
            let error = if score.is_mate() {
                0.0
            } else {
                random.f64() + random.f64() - 1.0
            };
            let judged = f64::from(score.get()) + error * profile.blur;
            if best.is_none_or(|(most, _)| judged > most) {
                best = Some((judged, rank));
            }
        }
        Ok(found.led_by(best.map_or(0, |(_, rank)| rank), shown))
    }

    /// Raises the line of `rank`, whose move ends `line`, if the replies in sight are weaker.
    fn score_by_seen_replies(
        &mut self,
        line: &History,
        blind: &BlindSpots,
        mut limits: Limits,
        stop: &AtomicBool,
        found: &mut Analysis,
        rank: usize,
    ) -> Result<(), EngineError> {
        (limits.among, limits.lines) = (line.position().turns(), 1);
        limits.among.retain(|&reply| !blind.hide(line, reply));
        limits.depth = Some(found.depth.saturating_sub(1));
        if limits.among.is_empty() || stop.load(Relaxed) {
            return Ok(());
        }
        let seen =
            self.search_fabric(line.position(), line.earlier(), &limits, None, stop, |_| {})?;
        found.cost += seen.cost;
        found.elapsed += seen.elapsed;
        let candidate = &mut found.lines[rank];
        if let Some(score) = seen
            .score()
            .map(before_move)
            .filter(|&it| it > candidate.score)
        {
            *candidate = Line {
                score,
                pv: [&candidate.pv[..1], seen.pv()].concat(),
            };
        }
        Ok(())
    }
}

/// Whether time ended the search well before the rating would have.
fn falls_short(found: &Analysis, position: &Position, profile: Profile, limits: &Limits) -> bool {
    let is_easy = position.turns().len() < 2 || found.score().is_some_and(|score| score.is_mate());
    let is_thin =
        found.depth < Limits::LEAST_DEPTH || (found.cost.nodes() as f64) < profile.nodes / 2.0;
    is_thin && !is_easy && found.depth < MAX_DEPTH && limits.is_wall_time()
}
