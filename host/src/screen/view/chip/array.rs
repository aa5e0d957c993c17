//! One step of the cell array.

use cellchess_rules::{Move, Square, printable};
use cellchess_sim::probe::{Activity, Quest};
use ratatui::buffer::Buffer;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::scene::Scene;
use crate::screen::state::look::Tint;
use crate::screen::view::board::HOLE;
use crate::screen::view::grid::middle;
use crate::screen::view::pieces;
use crate::wording::listed;

/// What a cell may be doing, with its colour and its brackets.
#[derive(Clone, Copy)]
struct Role(&'static str, Tint, [char; 2]);

const TRANSMITS: Role = Role("transmits", Tint::LastMove, ['(', ')']);
const ANSWERS: Role = Role("answers", Tint::Target, ['·', '·']);
const MOVES: Role = Role("moves", Tint::Selected, ['[', ']']);
const TARGET: Role = Role("its target", Tint::Capture, ['>', '<']);

/// Draws the cells, and gives the text for the panel.
pub fn draw(scene: &Scene, index: usize, buffer: &mut Buffer) -> Vec<Line<'static>> {
    let (look, steps, game) = (scene.screen.look, &scene.sight.steps, scene.position.game());
    let roles = roles(steps[index].activity);
    for &(area, square) in &scene.cells {
        let role = roles
            .iter()
            .find(|(cells, _)| cells & square.bit() != 0)
            .map(|it| it.1);
        let is_dark = (square.file() + square.rank()) % 2 == 0;
        let (fill, style) = match role {
            None if game.squares() & square.bit() == 0 => (HOLE, Style::new().dim()),
            None => (look.shade(is_dark), look.square(Tint::Plain, is_dark)),
            Some(Role(_, tint, _)) => (' ', look.square(tint, is_dark)),
        };
        for point in area.positions() {
            buffer[point].set_char(fill).set_style(style);
        }
        if let Some(piece) = scene.position.piece_at(square) {
            pieces::draw(piece, game, look, area, buffer);
        }
        if let Some(Role(_, _, [left, right])) = role {
            let y = middle(area).1;
            buffer[(area.left(), y)].set_char(left).set_style(style);
            buffer[(area.right() - 1, y)]
                .set_char(right)
                .set_style(style);
        }
    }

    let (heading, text) = words(scene, steps[index].activity);
    let mut lines = vec![
        Line::from(heading).bold(),
        Line::from(format!(
            "step {} of {}, cycle {}",
            index + 1,
            steps.len(),
            steps[index].cycle
        ))
        .dim(),
        Line::default(),
    ];
    lines.extend(roles.iter().map(|&(_, Role(name, tint, [left, right]))| {
        let sample = Span::styled(format!("{left} {right}"), look.square(tint, false));
        Line::from(vec![sample, format!(" {name}").into()])
    }));
    let found = Vec::from_iter(
        steps[..=index]
            .iter()
            .filter_map(|step| move_of(step.activity)),
    );
    // The latest are the ones worth the room.
    let shown = &found[found.len().saturating_sub(12)..];
    let more = if shown.len() < found.len() {
        "… "
    } else {
        ""
    };
    lines.extend([Line::default(), printable(&text).into(), Line::default()]);
    lines.push(Line::from(format!("Moves so far: {}", found.len())).bold());
    lines.push(format!("{more}{}", listed(scene.position, shown)).into());
    lines
}

fn move_of(activity: Activity) -> Option<Move> {
    match activity {
        Activity::Try { mv, is_legal } => is_legal.then_some(mv),
        Activity::Pass { .. } => None,
    }
}

/// Where a cell has several, the first is shown.
fn roles(activity: Activity) -> [(u64, Role); 2] {
    match activity {
        Activity::Pass {
            talkers, answers, ..
        } => [(talkers, TRANSMITS), (answers, ANSWERS)],
        Activity::Try { mv, .. } => [(mv.from().bit(), MOVES), (mv.to().bit(), TARGET)],
    }
}

fn words(scene: &Scene, activity: Activity) -> (&'static str, String) {
    let position = scene.position;
    let (quest, talkers) = match activity {
        Activity::Pass { quest, talkers, .. } => (quest, talkers),
        Activity::Try { mv, is_legal } => {
            let verdict = match is_legal {
                true => format!("It is {}.", position.san(mv)),
                false => "It proves illegal.".into(),
            };
            let text = format!("The best move left is made on a copy of the board. {verdict}");
            return ("Pick a move", text);
        }
    };
    let man = Square::each(talkers).find_map(|square| {
        let name = position
            .game()
            .piece(position.piece_at(square)?.kind)
            .name();
        Some(format!("The {name} on {square}"))
    });
    let (man, enemy) = (man.unwrap_or_default(), !position.side_to_move());
    match quest {
        Quest::Capturers => (
            "Find the capturers",
            format!(
                "All {enemy}'s cells transmit backwards. A piece that hears one along its own ways can capture."
            ),
        ),
        Quest::Captures => (
            "Transmit: captures",
            format!("{man} transmits along its ways to capture. An empty cell passes a slide on."),
        ),
        Quest::NoisyMoves => (
            "Transmit: noisy moves",
            format!(
                "{man} transmits, and the cells answer where it would promote, win or enclose."
            ),
        ),
        Quest::Threats => (
            "Transmit: threats",
            format!(
                "All {enemy}'s pieces transmit at once. What they attack helps to order the quiet moves."
            ),
        ),
        Quest::QuietMoves => (
            "Transmit: quiet moves",
            format!("{man} transmits along its ways to move, and the empty cells answer."),
        ),
    }
}
