//! Beside the board in a review, and among puzzles.

use cellchess_rules::{Colour, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::layout::section;
use super::moves::Moves;
use super::{analysis, graph};
use crate::coach::Mark;
use crate::screen::state::Screen;
use crate::screen::state::puzzles::Puzzles;
use crate::screen::state::review::Review;
use crate::wording::counted;

const LEAST_MOVE_ROWS: u16 = 3;

/// Tells where a click leads.
pub fn draw_review(
    screen: &Screen,
    review: &Review,
    area: Rect,
    frame: &mut Frame,
) -> Vec<(Rect, usize)> {
    let game = &review.game;
    let (tally_rows, graph_rows) = if game.plies() == 0 {
        (0, 0)
    } else {
        (2, area.height / 5)
    };
    // The lines have rows of their own, so that nothing else moves as they change.
    let line_rows = area
        .height
        .saturating_sub(tally_rows + graph_rows + LEAST_MOVE_ROWS)
        .min(16);
    let rows = [tally_rows, graph_rows].map(Constraint::Length);
    let rows = [
        rows[0],
        rows[1],
        Constraint::Fill(1),
        Constraint::Length(line_rows),
    ];
    let [tallies, graph, list, lines] = Layout::vertical(rows).areas(area);

    frame.render_widget(Paragraph::new(tally_lines(review)), tallies);
    let mut places = graph::draw(game, review.ply(), screen.look, graph, frame.buffer_mut());
    let current = Some(review.line.moves().len());
    if review.is_in_variation() {
        let moves = Moves {
            history: &review.line,
            appraisal: None,
            current,
        };
        moves.draw("Your moves", moves.centred(list), list, frame);
    } else {
        let moves = Moves {
            history: &game.history,
            appraisal: Some(game),
            current,
        };
        places.extend(moves.draw("Moves", moves.centred(list), list, frame));
    }
    let effort =
        Some(analysis::effort(screen)).filter(|it| !it.is_empty() && screen.is_persons_turn());
    let text = analysis::lines(
        screen,
        area.width.into(),
        line_rows.saturating_sub(1).into(),
    );
    frame.render_widget(
        Paragraph::new(text).block(section(effort.as_deref().unwrap_or("Lines"))),
        lines,
    );
    places
}

fn tally_lines(review: &Review) -> Vec<Line<'static>> {
    let game = &review.game;
    if !game.is_done() {
        return vec![format!("Searching the game: {} to go", game.positions_to_go()).into()];
    }
    let line = |side| {
        let (accuracy, counts) = game.tally(side)?;
        let counts = Mark::ALL
            .into_iter()
            .zip(counts)
            .map(|(mark, count)| format!("  {count}{}", mark.symbol()));
        Some(
            format!(
                "{side} {accuracy:>3.0}% accurate{}",
                String::from_iter(counts)
            )
            .into(),
        )
    };
    Colour::ALL.into_iter().filter_map(line).collect()
}

pub fn draw_puzzles(screen: &Screen, puzzles: &Puzzles, area: Rect, frame: &mut Frame) {
    let [task, score] = Layout::vertical([Constraint::Length(6), Constraint::Fill(1)]).areas(area);
    if let Some(attempt) = &puzzles.attempt {
        let state = match puzzles.is_done {
            true => "Done.".into(),
            false if screen.search.is_some() => "Checking your move.".into(),
            false => attempt.task(),
        };
        let lines = vec![
            state.bold().into(),
            printable(attempt.name().unwrap_or_default()).into(),
        ];
        let block = section(&format!("Puzzle {}", puzzles.score.number));
        frame.render_widget(
            Paragraph::new::<Vec<Line>>(lines)
                .wrap(Wrap { trim: true })
                .block(block),
            task,
        );
    } else {
        let text = Paragraph::new("Looking for the first. A game is searched only once.");
        frame.render_widget(
            text.wrap(Wrap { trim: true }).block(section("Puzzles")),
            task,
        );
    }
    let results = &puzzles.score.results;
    let recent = &results[results.len().saturating_sub(area.width.into())..];
    let mut lines: Vec<Line> = vec![
        puzzles.score.to_string().into(),
        String::from_iter(recent.iter().map(|&solved| if solved { '✓' } else { '✗' })).into(),
    ];
    lines.extend(
        puzzles
            .score
            .save_error
            .as_deref()
            .map(|it| printable(it).bold().into()),
    );
    if let Some(last) = puzzles.score.faults.last() {
        let count = counted(puzzles.score.faults.len() as u64, "bad record");
        lines.extend([
            Line::default(),
            format!("Passed over {count}: {}", printable(last)).into(),
        ]);
    }
    frame.render_widget(
        Paragraph::new(lines)
            .wrap(Wrap { trim: true })
            .block(section("Score")),
        score,
    );
}
