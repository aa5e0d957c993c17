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
const REACHED: Role = Role("is reached", Tint::Target, ['·', '·']);
const BIDS: Role = Role("bids", Tint::Yellow, ['?', '?']);
const VICTIM: Role = Role("the victim", Tint::Capture, ['>', '<']);
const AGGRESSOR: Role = Role("the aggressor", Tint::Selected, ['[', ']']);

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
        Activity::Aggressor { legal, .. } | Activity::Castle { legal, .. } => legal,
        _ => None,
    }
}

/// Where a cell has several, the first is shown.
fn roles(activity: Activity) -> Vec<(u64, Role)> {
    match activity {
        Activity::Forward {
            senders, reached, ..
        } => vec![(senders, TRANSMITS), (reached, REACHED)],
        Activity::Evade { royal, answers } => vec![(royal, TRANSMITS), (answers, REACHED)],
        Activity::Victim { bidders, winner } => vec![(winner.bit(), VICTIM), (bidders, BIDS)],
        Activity::Backward { beacon, answers } => {
            vec![(beacon.bit(), TRANSMITS), (answers, REACHED)]
        }
        Activity::Aggressor {
            bidders,
            winner,
            target,
            ..
        } => {
            vec![
                (winner.bit(), AGGRESSOR),
                (target.bit(), VICTIM),
                (bidders, BIDS),
            ]
        }
        Activity::Castle { king, rook, .. } => vec![(king.bit() | rook.bit(), AGGRESSOR)],
    }
}

fn words(scene: &Scene, activity: Activity) -> (&'static str, String) {
    let position = scene.position;
    let mover = position.side_to_move();
    let name = |square: Square| match position.piece_at(square) {
        Some(piece) => format!(
            "the {} on {square}",
            position.game().piece(piece.kind).name()
        ),
        None => square.to_string(),
    };
    let verdict = match move_of(activity) {
        Some(mv) => format!("The move is {}.", position.san(mv)),
        None => "The move proves illegal, and is taken back.".into(),
    };
    match activity {
        Activity::Forward { quest: Quest::Captures, .. } => (
            "Transmit: captures",
            format!("All {mover}'s pieces transmit at once, along their ways to capture. An empty cell passes a slide on."),
        ),
        Activity::Forward { quest: Quest::Flights, .. } => (
            "Transmit: flights",
            "The royal transmits alone. Only its safe cells, the checker and the cells between will bid.".into(),
        ),
        Activity::Forward { .. } => (
            "Transmit: quiet moves",
            format!("No capture is left, so {mover}'s pieces transmit along their ways to move."),
        ),
        Activity::Evade { .. } => (
            "In check",
            "The royal's cell transmits backwards to find who checks it, and from where.".into(),
        ),
        Activity::Victim { winner, .. } if position.piece_at(winner).is_some() => (
            "Find the victim",
            format!("Each cell that was reached bids by what stands on it. The dearest wins: {}.", name(winner)),
        ),
        Activity::Victim { winner, .. } => (
            "Find the victim",
            format!("Only empty cells are left to bid. The nearest to the centre wins: {winner}."),
        ),
        Activity::Backward { beacon, .. } => (
            "Transmit backwards",
            format!("Cell {beacon} transmits in every direction. A piece that hears it along one of its own ways can go there."),
        ),
        Activity::Aggressor { winner, .. } => (
            "Find the aggressor",
            format!("The pieces that can go there bid, and the cheapest wins: {}. {verdict}", name(winner)),
        ),
        Activity::Castle { .. } => (
            "Castling",
            format!("No cell bids for this: the sequencer checks the rights and the path. {verdict}"),
        ),
    }
}
