//! Games of chess that a teacher plays loosely against itself, labelled by its scores.

use cellchess_rules::{Colour, Game, History, Piece, Position, Square};
use fastrand::Rng;

use super::starts;
use super::teacher::{LINES, Teacher};
use crate::sample::{Sample, points};

/// Each line's score is blurred by up to so many centipawns before the best is played.
const LOOSENESS: i32 = 40;
/// One move in so many is random, as most of a search's moves are.
const RANDOM_MOVES: u32 = 24;
/// A game stops once it has been decided by so much for some plies, or only shuffles.
const DECIDED: i32 = 700;
const DECIDED_PLIES: u32 = 8;
const LONGEST_SHUFFLE: u16 = 20;

/// The quiet positions at the ends of the teacher's lines.
///
/// If it `explores`, random moves get lines too. A network that has seen only good moves does not
/// learn what is wrong with the others, and a search then finds them.
pub fn game(
    teacher: &mut Teacher,
    explores: bool,
    random: &mut Rng,
) -> anyhow::Result<Vec<Sample>> {
    let mut history = History::new(starts::of_chess(teacher.has_chess960, random));
    let (mut samples, mut decided) = (Vec::new(), 0);
    while decided < DECIDED_PLIES
        && history.position().halfmove_clock() < LONGEST_SHUFFLE
        && history.outcome().is_none()
    {
        let position = history.position();
        let lines = teacher.lines(position, &[])?;
        let Some(best) = lines[0].centipawns else {
            break;
        };
        decided = if best.saturating_abs() > DECIDED {
            decided + 1
        } else {
            0
        };
        let sign = f32::from(position.side_to_move().forward());
        let mut others = Vec::new();
        if explores {
            others = teacher.lines(
                position,
                &random.choose_multiple(position.legal_moves(), LINES),
            )?;
        }
        // The best lines of one position are much alike, so then the first stands for them.
        let labelled = lines
            .iter()
            .take(if explores { 1 } else { LINES })
            .chain(&others);
        for line in labelled.filter(|line| is_quiet(&line.end)) {
            let target = line.centipawns.map(|score| points(sign * score as f32));
            samples.extend(target.map(|target| Sample::new(&line.end, target)));
        }
        let chosen = if random.u32(..RANDOM_MOVES) == 0 {
            random.choice(position.legal_moves())
        } else {
            let blurred = lines.iter().filter_map(|line| {
                Some((
                    line.centipawns?.saturating_add(random.i32(0..LOOSENESS)),
                    line.first,
                ))
            });
            blurred.max().map(|(_, mv)| mv)
        };
        history.play(chosen.unwrap_or(lines[0].first));
    }
    Ok(samples)
}

fn is_quiet(position: &Position) -> bool {
    let pieces =
        Square::each(position.occupied()).filter_map(|at| Some((position.piece_at(at)?, at)));
    !position.in_check()
        && !has_tactics(
            position.game(),
            &Vec::from_iter(pieces),
            position.side_to_move(),
        )
}

/// Whether the mover can take an unguarded piece or a dearer one. An engine's line may
/// stop short of that and still count it in the score, which it had from its transposition table.
fn has_tactics(game: &Game, pieces: &[(Piece, Square)], mover: Colour) -> bool {
    let occupied = pieces.iter().fold(0, |all, it| all | it.1.bit());
    let of = |colour| pieces.iter().filter(move |it| it.0.colour == colour);
    let attacks = |&(piece, square): &(Piece, Square)| game.attacks(piece, square, occupied);
    let value = |piece: Piece| [1, 3, 3, 5, 9, 99][usize::from(piece.kind.number() - 1)];
    let guarded = of(!mover)
        .map(attacks)
        .fold(0, |all, squares| all | squares);
    of(mover).any(|taker| {
        let reach = attacks(taker);
        let wins = |victim: &(Piece, Square)| {
            reach & victim.1.bit() != 0
                && (guarded & victim.1.bit() == 0 || value(victim.0) > value(taker.0))
        };
        of(!mover).any(wins)
    })
}
