//! Beside the board in a game: the players, the moves, and what the machine does.

use cellchess_rules::{Colour, Piece, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::layout::section;
use super::moves::Moves;
use super::{analysis, legend, pieces};
use crate::play::{Players, lead, lost_pieces};
use crate::screen::state::Screen;

const SPINNER: [char; 4] = ['|', '/', '-', '\\'];
const LEAST_MOVE_ROWS: usize = 3;
/// The machine's heading, its device, and its depth.
const MACHINE_ROWS: usize = 4;
const MOST_LINE_ROWS: usize = 5;

pub fn draw(screen: &mut Screen, area: Rect, frame: &mut Frame) {
    let width = usize::from(area.width);
    let mut top = vec![
        player(screen, !screen.viewer, width),
        player(screen, screen.viewer, width),
    ];
    top.extend(turn_timer(screen, area));
    let spare = |top: &[Line]| {
        usize::from(area.height).saturating_sub(top.len() + LEAST_MOVE_ROWS + MACHINE_ROWS)
    };
    let shows_thinking = screen.session.settings.shows_thinking;
    top.extend(legend::lines(
        screen,
        width + 1,
        spare(&top).saturating_sub(if shows_thinking { 2 } else { 0 }),
    ));
    let line_rows = if shows_thinking {
        spare(&top).min(MOST_LINE_ROWS)
    } else {
        0
    };
    top.extend((spare(&top) > line_rows + 2).then(Line::default));

    let rows = [top.len(), MACHINE_ROWS + line_rows].map(|rows| Constraint::Length(rows as u16));
    let [players, list, machine] =
        Layout::vertical([rows[0], Constraint::Fill(1), rows[1]]).areas(area);
    frame.render_widget(
        Paragraph::new(top),
        Rect {
            width: area.width + 1,
            ..players
        },
    );
    let moves = Moves {
        history: screen.session.history(),
        appraisal: None,
        current: None,
    };
    screen.moves_back = screen.moves_back.min(moves.hidden_rows(list));
    moves.draw(
        "Moves",
        moves.hidden_rows(list) - screen.moves_back,
        list,
        frame,
    );
    draw_machine(screen, line_rows, machine, frame);
}

/// The side, what it has taken, its ore and its clock.
fn player(screen: &Screen, side: Colour, width: usize) -> Line<'static> {
    let (position, is_to_move) = (screen.position(), screen.session.turn() == Some(side));
    let name = match screen.session.players() {
        Players::Two => "",
        Players::One(person) if person == side => " you",
        Players::One(_) => " machine",
    };
    let ore = position
        .town()
        .map_or(String::new(), |town| format!("{} ore ", town.ore(side)));
    let (right, taken) = (
        format!(" {ore}{}", screen.session.clocks.face(side)),
        taken(screen, side),
    );
    let room = width.saturating_sub(right.len());
    let left = |name| {
        format!(
            "{} {side}{name} {taken}",
            if is_to_move { '▸' } else { ' ' }
        )
    };
    let left = Some(left(name))
        .filter(|it| it.trim_end().chars().count() <= room)
        .unwrap_or_else(|| left(""));
    let line = Line::from(format!("{left:<room$.room$}{right}"));
    if is_to_move { line.bold() } else { line }
}

/// Such as `♜♞♞♟×5 +3`.
fn taken(screen: &Screen, side: Colour) -> String {
    let run = |run: &[Piece]| match pieces::sign(run[0], screen.position().game(), screen.look) {
        sign if run.len() > 3 => format!("{sign}×{}", run.len()),
        sign => sign.to_string().repeat(run.len()),
    };
    let taken = String::from_iter(
        lost_pieces(screen.history(), !side)
            .chunk_by(Piece::eq)
            .map(run),
    );
    match lead(screen.position(), side) {
        lead @ 1.. if !taken.is_empty() => format!("{taken} +{lead}"),
        _ => taken,
    }
}

fn turn_timer(screen: &Screen, area: Rect) -> Option<Line<'static>> {
    let limit = screen.session.turn_timer()?;
    let left = screen.time_left().unwrap_or(limit);
    let text = format!("  Turn {:>2} s ", left.as_secs_f64().ceil());
    let room = usize::from(area.width).saturating_sub(text.len());
    let full = (room as f64 * left.div_duration_f64(limit)).ceil() as usize;
    let line = Line::from(format!(
        "{text}{}{}",
        "━".repeat(full),
        "·".repeat(room - full)
    ));
    Some(if screen.is_persons_turn() {
        line
    } else {
        line.dim()
    })
}

fn draw_machine(screen: &Screen, line_rows: usize, area: Rect, frame: &mut Frame) {
    let turn = (screen.session.clocks.this_turn.as_millis() / 200) as usize;
    let block = match screen.search {
        Some(_) => section(&format!("Thinking {}", SPINNER[turn % SPINNER.len()])),
        None => section("Machine"),
    };
    let device = match screen.is_in_game() {
        true => &screen.device,
        false => &screen.review_device,
    };
    let (width, device) = (usize::from(area.width), printable(device));
    let device = textwrap::wrap(&device, width).into_iter().take(2);
    let mut lines = Vec::from_iter(device.map(|line| Line::from(line.into_owned()).dim()));
    lines.push(analysis::effort(screen).into());
    if line_rows > 0 {
        lines.extend(analysis::lines(
            screen,
            width,
            MACHINE_ROWS - 1 + line_rows - lines.len(),
        ));
    }
    frame.render_widget(Paragraph::new(lines).block(block), area);
}
