//! Judges each move by the searches before and after it.

use cellchess::engine::Analysis;
use cellchess_rules::{Action, Colour, Move, Score};

use cellchess_formats::pgn::{Element, Scoresheet};

const DUBIOUS: u16 = 6;
const MISTAKE: u16 = 2;
const BLUNDER: u16 = 4;
/// The least loss of expected result that earns each mark.
const MARKS: [(f64, u16); 3] = [(0.20, BLUNDER), (0.12, MISTAKE), (0.07, DUBIOUS)];
/// The most plies of a better line that are written.
const BETTER_LINE: usize = 8;

/// `game` with notes from `analyses`, one for each position. All that it had is kept.
pub fn add(game: &Scoresheet, analyses: &[Analysis]) -> Scoresheet {
    let history = game.history();
    let mut annotated = Scoresheet::new(game.tags.clone(), history.start().clone());
    annotated.result = game.result;
    if game.tags.known("Annotator").is_none() {
        annotated.tags.set("Annotator", "cellchess");
    }
    let mut passages = game.passages();
    let mut elements = passages.next().unwrap_or_default().to_vec();
    for ((passage, position), pair) in passages.zip(history.earlier()).zip(analyses.windows(2)) {
        elements.extend(with_notes(
            passage,
            position.side_to_move(),
            &pair[0],
            &pair[1],
        ));
    }
    elements
        .into_iter()
        .for_each(|element| annotated.push(element));
    annotated
}

/// A move and its old notes, with the new ones among them.
fn with_notes(
    passage: &[Element],
    mover: Colour,
    before: &Analysis,
    after: &Analysis,
) -> Vec<Element> {
    let variations = passage.iter().position(|element| *element == Element::Open);
    let (head, variations) = passage.split_at(variations.unwrap_or(passage.len()));
    let mut elements = head.to_vec();

    // A pass is no player's choice: it skips a reply, or a turn that ran out of time.
    let is_pass = head[0] == Element::Move(Move::of(Action::Pass));
    let better = before
        .best()
        .map(Element::Move)
        .filter(|best| *best != head[0] && !is_pass);
    let scores = before
        .score()
        .zip(after.score())
        .filter(|_| better.is_some());
    let mark = scores.and_then(|(best, reply)| mark(best, -reply));
    if !head
        .iter()
        .any(|element| matches!(element, Element::Glyph(1..=6)))
    {
        elements.splice(1..1, mark.map(Element::Glyph));
    }

    // Programs read only one [%eval] a move, so the game's own stays the only one.
    let is_eval =
        |element: &Element| matches!(element, Element::Comment(it) if it.contains("[%eval"));
    let score = score_comment(after, !mover, !head.iter().any(is_eval));
    elements.extend(score.filter(|comment| !head.contains(comment)));

    elements.extend_from_slice(variations);
    let is_shown = |pair: &[Element]| pair[0] == Element::Open && Some(&pair[1]) == better.as_ref();
    if mark.is_some() && !variations.windows(2).any(is_shown) {
        elements.push(Element::Open);
        elements.extend(
            before
                .pv()
                .iter()
                .take(BETTER_LINE)
                .map(|&mv| Element::Move(mv)),
        );
        elements.extend(score_comment(before, mover, true));
        elements.push(Element::Close);
    }
    elements
}

/// The score for White, unless the game is over.
fn score_comment(analysis: &Analysis, mover: Colour, as_command: bool) -> Option<Element> {
    let score = analysis
        .score()
        .filter(|score| score.mate_in_moves() != Some(0))?;
    let score = if mover == Colour::White {
        score
    } else {
        -score
    };
    Some(Element::Comment(match as_command {
        true => format!("[%eval {}]", score.to_string().trim_start_matches('+')),
        false => format!("cellchess {score}"),
    }))
}

/// The mark for a move that scores `played` where the best scores `best`.
fn mark(best: Score, played: Score) -> Option<u16> {
    let loss = expected_result(best) - expected_result(played);
    let by_loss = MARKS
        .iter()
        .find(|&&(least, _)| loss >= least)
        .map(|mark| mark.1);
    let misses_mate = best >= Score::LEAST_MATE && played < Score::LEAST_MATE;
    by_loss.or(misses_mate.then_some(DUBIOUS))
}

/// From 0 to 1, by Elo's curve, so that a pawn matters less in a game that is already decided.
fn expected_result(score: Score) -> f64 {
    1.0 / (1.0 + 10f64.powf(-f64::from(score.get()) / 600.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loss_counts_for_less_in_a_decided_game() {
        let judged = |best, played| mark(Score::new(best), Score::new(played));
        assert_eq!(judged(20, -20), None);
        assert_eq!(judged(0, -90), Some(DUBIOUS));
        assert_eq!(judged(0, -160), Some(MISTAKE));
        assert_eq!(judged(0, -300), Some(BLUNDER));
        assert_eq!(judged(1500, 1200), None);
        assert_eq!(judged(29_997, 1200), Some(DUBIOUS));
        assert_eq!(judged(29_997, 29_991), None);
    }
}
