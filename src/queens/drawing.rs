//! Draws a board in `+--+` style, with an attack marked.

use super::board::{Attack, AttackLine, Board, Flaw, Inspected, Square};

/// Up to this size there is room for a caption beside the board.
const MAX_BESIDE: usize = 12;

impl Attack {
    /// Returns what to draw on a square, if it lies between the two queens.
    fn mark(&self, square: Square) -> Option<&'static str> {
        let order = |square: Square| (square.row, square.column);
        let between = order(self.from) < order(square) && order(square) < order(self.to);
        if !between || self.from.line_to(square) != Some(self.line) {
            return None;
        }
        Some(match self.line {
            AttackLine::Row => "--",
            AttackLine::Column => ": ",
            AttackLine::Falling => "\\ ",
            AttackLine::Rising => " /",
        })
    }
}

impl Board {
    /// Returns the two characters that stand for a square.
    pub fn cell(&self, square: Square, attack: Option<&Attack>) -> &'static str {
        match (self.queens.contains(&square), attack) {
            (true, Some(attack)) if attack.from == square || attack.to == square => "Q!",
            (true, _) => "Q ",
            (false, attack) => attack.and_then(|attack| attack.mark(square)).unwrap_or("  "),
        }
    }
}

/// Draws a grid with numbered rows and columns, whose squares `cell` fills in.
pub fn grid(size: usize, cell: impl Fn(Square) -> &'static str) -> Vec<String> {
    let border = format!("   +{}", "--+".repeat(size));
    let numbers: String = (1..=size).map(|column| format!("{column:<3}")).collect();
    let mut lines = vec![format!("    {}", numbers.trim_end()), border.clone()];
    for row in 1..=size {
        let cells: Vec<_> = (1..=size).map(|column| cell(Square { row, column })).collect();
        lines.extend([format!("{row:>2} |{}|", cells.join("|")), border.clone()]);
    }
    lines
}

impl Inspected {
    /// Returns the attack to point out.
    pub fn attack(&self) -> Option<Attack> {
        match (&self.flaw, &self.board) {
            (Some(Flaw::Attack(attack)), _) => Some(*attack),
            (_, board) => board.as_ref().and_then(Board::first_attack),
        }
    }

    /// Says what is wrong with the board, in short lines.
    pub fn caption(&self) -> Vec<String> {
        let mut caption = self.attack().map_or(Vec::new(), |attack| {
            vec![format!("{} attacks", attack.from), attack.to.to_string()]
        });
        let empty_row = self.board.as_ref().and_then(|board| {
            (1..=board.size).find(|&row| board.queens.iter().all(|queen| queen.row != row))
        });
        if let Some(row) = empty_row {
            caption.push(format!("row {row} has no queen"));
        }
        caption
    }

    /// Draws the board, if it can be drawn, with its caption.
    pub fn draw(&self) -> Vec<String> {
        let (attack, caption) = (self.attack(), self.caption());
        let Some(board) = &self.board else { return caption };
        let mut lines = grid(board.size, |square| board.cell(square, attack.as_ref()));
        if board.size > MAX_BESIDE {
            lines.extend(caption);
        } else {
            for (line, words) in lines.iter_mut().skip(2).zip(caption) {
                *line += &format!("    {words}");
            }
        }
        lines
    }
}
