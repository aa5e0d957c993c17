//! Beside the board: the players, the moves, and what the machine thinks.

use cellchess_rules::{Colour, History, Score, printable};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

use crate::screen::state::Screen;
use crate::wording::{grouped, numbered};

const SPINNER: [char; 4] = ['|', '/', '-', '\\'];

pub fn draw(screen: &mut Screen, area: Rect, frame: &mut Frame) {
    let area = Rect {
        width: area.width - 1,
        ..area
    };
    let mut players = vec![
        player(screen, !screen.viewer, area),
        player(screen, screen.viewer, area),
    ];
    players.extend(turn_timer(screen, area));
    let legend = if area.height >= 17 {
        legend(screen, area)
    } else {
        Vec::new()
    };
    let device = printable(&screen.device);
    let device = textwrap::wrap(&device, usize::from(area.width));
    let air = u16::from(area.height >= 19);
    let line_rows = if area.height > 24 { 4 } else { 2 };
    let [top, pieces, moves, machine] = Layout::vertical([
        Constraint::Length(players.len() as u16 + air),
        Constraint::Length(if legend.is_empty() {
            0
        } else {
            legend.len() as u16 + 1 + air
        }),
        Constraint::Fill(1),
        Constraint::Length(3 + line_rows + device.len().min(2) as u16),
    ])
    .areas(area);
    let device = Vec::from_iter(
        device
            .iter()
            .take(2)
            .map(|line| Line::from(line.to_string()).dim()),
    );

    frame.render_widget(Paragraph::new(players), top);
    frame.render_widget(Paragraph::new(legend).block(section("Pieces")), pieces);
    draw_moves(screen, moves, frame);
    draw_analysis(screen, device, machine, frame);
}

fn section(title: &str) -> Block<'static> {
    Block::new()
        .borders(Borders::TOP)
        .title(format!("{title} ").bold())
}

fn player(screen: &Screen, side: Colour, area: Rect) -> Line<'static> {
    let is_to_move = screen.session.turn() == Some(side);
    let name = if side == screen.session.human() {
        "you"
    } else {
        "machine"
    };
    let left = format!("{} {side} {name}", if is_to_move { '▸' } else { ' ' });
    let ore = screen
        .position()
        .town()
        .map(|town| format!("{} ore ", town.ore(side)));
    let right = format!(
        "{}{:>5}",
        ore.unwrap_or_default(),
        screen.session.clocks.face(side)
    );
    let room = usize::from(area.width).saturating_sub(left.chars().count());
    let line = Line::from(format!("{left}{right:>room$}"));
    if is_to_move { line.bold() } else { line }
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

/// The names of pieces that are not those of chess.
fn legend(screen: &Screen, area: Rect) -> Vec<Line<'static>> {
    let game = screen.position().game();
    if game.is_chess() || game.has_buildings() {
        return Vec::new();
    }
    let width = usize::from(area.width / 2);
    let entry = |kind| {
        let (letter, name) = (
            game.piece(kind).letter(),
            printable(game.piece(kind).name()),
        );
        [
            letter.to_ascii_uppercase().to_string().bold(),
            format!(" {name:<0$.0$}", width - 2).into(),
        ]
    };
    let entries = Vec::from_iter(game.kinds().rev().map(entry));
    entries
        .chunks(2)
        .map(|pair| Line::from(pair.concat()))
        .collect()
}

fn draw_moves(screen: &mut Screen, area: Rect, frame: &mut Frame) {
    let history = screen.session.history();
    let rows = usize::from(area.height.saturating_sub(1));
    let skipped = history.start().side_to_move().index();
    let count = (history.moves().len() + skipped).div_ceil(2);
    screen.moves_back = screen.moves_back.min(count.saturating_sub(rows));
    let end = count - screen.moves_back;
    let lines = (end.saturating_sub(rows)..end).map(|row| move_row(history, row, area.width));
    frame.render_widget(
        Paragraph::new(Vec::from_iter(lines)).block(section("Moves")),
        area,
    );
}

fn move_row(history: &History, row: usize, width: u16) -> Line<'static> {
    let skipped = history.start().side_to_move().index();
    let san = |half: usize| match (2 * row + half).checked_sub(skipped) {
        None => "...".into(),
        Some(ply) => history
            .moves()
            .get(ply)
            .map_or(String::new(), |&mv| history.earlier()[ply].san(mv)),
    };
    let number = u64::from(history.start().move_number()) + row as u64;
    let column = usize::from((width - 5) / 2).min(15);
    Line::from(vec![
        format!("{number:>3}. ").dim(),
        format!("{:<column$} {}", san(0), san(1)).into(),
    ])
}

fn draw_analysis(screen: &Screen, device: Vec<Line>, area: Rect, frame: &mut Frame) {
    let turn = (screen.session.clocks.this_turn.as_millis() / 200) as usize;
    let block = match screen.search {
        Some(_) => section(&format!("Thinking {}", SPINNER[turn % SPINNER.len()])),
        None => section("Machine"),
    };
    let rows = [Constraint::Length(device.len() as u16), Constraint::Fill(1)];
    let [name, analysis] = Layout::vertical(rows).areas(block.inner(area));
    frame.render_widget(block, area);
    frame.render_widget(Paragraph::new(device), name);

    let Some((position, found)) = &screen.analysis else {
        return;
    };
    let for_white = |score: Score| {
        if position.side_to_move() == Colour::White {
            score
        } else {
            -score
        }
    };
    let score = found
        .score()
        .map_or("?".into(), |score| for_white(score).to_string());
    let speed = found.cost.nodes() as f64 / found.elapsed.as_secs_f64().max(1e-3);
    let lines = vec![
        Line::from(vec![
            score.bold(),
            format!(" for White, depth {}", found.depth).into(),
        ]),
        format!("{} nodes/s", grouped(speed as u64)).into(),
        // A number stays with its move when the line wraps.
        numbered(position, found.pv()).replace(". ", ".").into(),
    ];
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), analysis);
}
