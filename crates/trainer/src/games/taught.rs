//! Games of chess, in which a teacher labels positions near those that are played.

use cellchess_rules::History;
use fastrand::Rng;

use super::met::Met;
use super::self_play::Side;
use super::starts;
use super::teacher::Teacher;
use crate::sample::Sample;

/// Loose games are cheap, and random moves from them show every sort of position. Sound ones give
/// those that their searches evaluate.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Loose,
    Sound,
}

/// Just enough to keep a loose game like chess, since many games teach more than a few good ones.
const LOOSE_NODES: u32 = 60;
const SOUND_NODES: u32 = 600;
/// In a loose game, one move in so many is random.
const RANDOM_MOVES: u32 = 24;
/// Left alone, such games are soon decided, and a network learns little from that. So in all but
/// one in so many, a side that leads by this much plays at random until they are level again.
const FREE_GAMES: u32 = 5;
const LEAD: i16 = 120;
/// A game stops once it has been decided by so much for some plies, or only shuffles.
const DECIDED: i16 = 700;
const DECIDED_PLIES: u32 = 8;
const LONGEST_SHUFFLE: u16 = 20;

pub fn game(
    style: Style,
    teacher: &mut Teacher,
    side: &mut Side,
    random: &mut Rng,
) -> anyhow::Result<Vec<Sample>> {
    let is_loose = style == Style::Loose;
    let (start, nodes) = match style {
        Style::Loose => (
            starts::of_chess(teacher.has_chess960(), random),
            LOOSE_NODES,
        ),
        Style::Sound => (starts::opening(teacher.has_chess960(), random), SOUND_NODES),
    };
    let mut met = Met::default();
    let (mut history, mut samples, mut decided) = (History::new(start), Vec::new(), 0);
    let is_kept_level = is_loose && random.u32(..FREE_GAMES) != 0;
    while decided < DECIDED_PLIES
        && history.position().halfmove_clock() < LONGEST_SHUFFLE
        && history.outcome().is_none()
    {
        if is_loose {
            teacher.label_around(history.position(), random, &mut samples)?;
        } else {
            let positions = met.fresh(history.position().game(), &side.player.evaluated());
            teacher.label(&positions, &mut samples)?;
        }
        let (best, score) = side.search(&history, nodes)?;
        decided = if score.get().abs() > DECIDED {
            decided + 1
        } else {
            0
        };
        let is_random =
            is_loose && random.u32(..RANDOM_MOVES) == 0 || is_kept_level && score.get() > LEAD;
        let wild = is_random.then(|| random.choice(history.position().legal_moves()));
        history.play(wild.flatten().unwrap_or(best));
        let overshoots = is_random
            && is_kept_level
            && (history.outcome().is_some() || side.search(&history, nodes)?.1.get() > LEAD);
        if overshoots {
            history.undo();
            history.play(best);
        }
    }
    Ok(samples)
}
