//! The row-by-row backtracking search, one step at a time.

use super::board::{Attack, Board, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchStep {
    Place(Square),
    /// The square tried is `to`; the queen that attacks it is `from`.
    Reject(Attack),
    Remove(Square),
}

/// The state of a search. Steps can be taken back, in reverse order.
#[derive(Clone, Debug)]
pub struct SearchState {
    pub board: Board,
    pub tried: u64,
    pub solutions: u64,
}

pub struct QueensSearch {
    pub progress: SearchState,
    /// The column to try next, in the row below the last queen.
    column: usize,
    all: bool,
}

impl SearchState {
    pub fn new(size: usize) -> Self {
        Self { board: Board { size, queens: Vec::new() }, tried: 0, solutions: 0 }
    }

    pub fn is_solved(&self) -> bool {
        self.board.queens.len() == self.board.size
    }

    pub fn take(&mut self, step: SearchStep) {
        match step {
            SearchStep::Place(square) => self.board.queens.push(square),
            SearchStep::Remove(_) => drop(self.board.queens.pop()),
            SearchStep::Reject(_) => {}
        }
        self.tried += u64::from(!matches!(step, SearchStep::Remove(_)));
        self.solutions += u64::from(self.is_solved());
    }

    pub fn take_back(&mut self, step: SearchStep) {
        self.solutions -= u64::from(self.is_solved());
        self.tried -= u64::from(!matches!(step, SearchStep::Remove(_)));
        match step {
            SearchStep::Place(_) => drop(self.board.queens.pop()),
            SearchStep::Remove(square) => self.board.queens.push(square),
            SearchStep::Reject(_) => {}
        }
    }
}

impl QueensSearch {
    /// Starts a search that stops at the first solution, unless `all` are wanted.
    pub fn new(size: usize, all: bool) -> Self {
        Self { progress: SearchState::new(size), column: 1, all }
    }
}

impl Iterator for QueensSearch {
    type Item = SearchStep;

    fn next(&mut self) -> Option<SearchStep> {
        let Board { size, queens } = &self.progress.board;
        let solved = self.progress.is_solved();
        if solved && !self.all {
            return None;
        }
        let to = Square { row: queens.len() + 1, column: self.column };
        let step = if solved || self.column > *size {
            SearchStep::Remove(*queens.last()?)
        } else {
            let attack =
                queens.iter().find_map(|&from| Some(Attack { from, to, line: from.line_to(to)? }));
            attack.map_or(SearchStep::Place(to), SearchStep::Reject)
        };
        self.column = match step {
            SearchStep::Place(_) => 1,
            SearchStep::Reject(Attack { to: square, .. }) | SearchStep::Remove(square) => {
                square.column + 1
            }
        };
        self.progress.take(step);
        Some(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_published_counts_and_can_be_undone() {
        for (size, count) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92]) {
            let mut search = QueensSearch::new(size, true);
            let steps: Vec<_> = search.by_ref().collect();
            assert_eq!(search.progress.solutions, count);
            steps.into_iter().rev().for_each(|step| search.progress.take_back(step));
            let SearchState { board, tried, solutions } = search.progress;
            assert_eq!((board.queens.len(), tried, solutions), (0, 0, 0));
        }
    }
}
