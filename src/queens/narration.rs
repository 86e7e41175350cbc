//! A step of the search in words, as a picture, and as JSON.

use harness_base::text;
use serde_json::{Value, json};

use super::board::Square;
use super::drawing::grid;
use super::search::{SearchState, SearchStep};

impl SearchStep {
    /// Describes the step. `after` is the state of the search once the step has been taken.
    pub fn words(self, after: &SearchState) -> String {
        let size = after.board.size;
        match self {
            SearchStep::Place(square) if after.is_solved() => {
                format!("place   {square}: safe, and that is solution {}", after.solutions)
            }
            SearchStep::Place(square) => format!("place   {square}: safe"),
            SearchStep::Reject(attack) => format!(
                "reject  {}: same {} as the queen at {}",
                attack.to,
                attack.line.word(),
                attack.from
            ),
            SearchStep::Remove(square) if square.row == size => {
                format!("remove  {square}: go on to look for more solutions")
            }
            SearchStep::Remove(square) => {
                format!("remove  {square}: row {} has no column left to try", square.row + 1)
            }
        }
    }

    /// Draws the board after this step. A rejected square is `x`, and a queen just removed is `o`.
    pub fn draw(self, after: &SearchState) -> Vec<String> {
        let board = &after.board;
        grid(board.size, |square| match self {
            SearchStep::Reject(attack) if square == attack.to => "x ",
            SearchStep::Reject(attack) => board.cell(square, Some(&attack)),
            SearchStep::Remove(removed) if square == removed => "o ",
            _ => board.cell(square, None),
        })
    }

    pub fn json(self) -> Value {
        let step = |action: &str, square: Square| json!({"action": action, "row": square.row, "column": square.column});
        match self {
            SearchStep::Place(square) => step("place", square),
            SearchStep::Remove(square) => step("remove", square),
            SearchStep::Reject(attack) => {
                let mut step = step("reject", attack.to);
                step["by"] = json!(attack.from);
                step["line"] = json!(attack.line.word());
                step
            }
        }
    }
}

impl SearchState {
    /// Says what a search that has ended found.
    pub fn conclusion(&self) -> String {
        let tried = text::count(self.tried as usize, "square");
        match self.solutions {
            0 => format!(
                "Row 1 has no column left, so no board exists for n = {}. {tried} tried.",
                self.board.size
            ),
            _ if self.is_solved() => {
                format!("Stopped at the first solution; --all goes on. {tried} tried.")
            }
            found => {
                format!("Found {} in all. {tried} tried.", text::count(found as usize, "solution"))
            }
        }
    }
}
