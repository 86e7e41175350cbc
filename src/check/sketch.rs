//! Draws linked lists and trees, with one node marked.
//!
//! ```text
//! expected  [3] -> 2 -> 1
//! got       [1] -> 2 -> 3
//! ```

use harness_base::excerpt::Excerpt;
use harness_base::text;
use harness_base::value::{Tree, Type, Value};
use unicode_width::UnicodeWidthStr;

/// The width in columns of a whole picture, and of the labels at its left.
const WIDTH: usize = 72;
const LABEL_WIDTH: usize = 10;
/// A tree is drawn only if its level-order list has at most `MOST_SLOTS` entries and its drawing
/// has at most `MOST_LINES` lines. A larger tree is written as that list instead.
const MOST_SLOTS: usize = 40;
const MOST_LINES: usize = 13;
/// The number of a list's nodes that are drawn on each side of the marked one.
const REACH: usize = 4;

/// Draws one list or tree, and returns its lines. `marked` may lie past the last slot, to mark a
/// missing node.
pub fn draw(kind: &Type, slots: &[Value], marked: Option<usize>) -> Vec<String> {
    let label = |slot: usize| {
        let node = slots.get(slot).filter(|value| **value != Value::Null);
        let shown = node.map(|value| text::printable(&text::shorten(&value.to_string(), 24)));
        if marked == Some(slot) {
            Some(format!("[{}]", shown.as_deref().unwrap_or("null")))
        } else {
            shown
        }
    };
    let (point, end) = (marked.unwrap_or(0), slots.len().max(marked.map_or(0, |slot| slot + 1)));
    let room = WIDTH - LABEL_WIDTH;
    if end == 0 {
        return vec!["null".to_owned()];
    }
    if *kind != Type::TreeNode {
        let (start, stop) = (point.saturating_sub(REACH), end.min(point + REACH + 1));
        let cut = |count| (count > 0).then(|| text::cut_mark(count, "node"));
        let labels: Vec<_> = cut(start)
            .into_iter()
            .chain((start..stop).filter_map(label))
            .chain(cut(end - stop))
            .collect();
        return textwrap::wrap(&labels.join(" -> "), room).into_iter().map(String::from).collect();
    }
    if end <= MOST_SLOTS {
        let labels: Vec<_> =
            (0..end).map(|slot| label(slot).map_or(Value::Null, Value::Other)).collect();
        let mut canvas = Canvas::default();
        canvas.place(&Tree::of(&labels), 0, 0);
        if canvas.width <= room && canvas.lines.len() <= MOST_LINES {
            return canvas.lines;
        }
    }
    let shown =
        |slot| label(slot).unwrap_or("null".to_owned()) + if slot + 1 < end { ", " } else { "" };
    let (before, after): (String, String) =
        ((0..point).map(shown).collect(), (point..end).map(shown).collect());
    vec![Excerpt::around(&format!("[{before}{after}]"), before.len() + 1).whole()]
}

/// Labels two drawings and joins them. They stand side by side if they are tall and fit, and
/// otherwise one above the other.
pub fn contrast(expected: &[String], got: &[String]) -> Vec<String> {
    let labelled = |label: &str, width: usize, lines: &[String]| -> Vec<String> {
        let labels = std::iter::once(label).chain(std::iter::repeat(""));
        labels.zip(lines).map(|(label, line)| format!("{label:width$}{line}")).collect()
    };
    let widest = |lines: &[String]| lines.iter().map(|line| line.width()).max().unwrap_or(0);
    let (left, right) = (labelled("expected", LABEL_WIDTH, expected), labelled("got", 5, got));
    let (column, height) = (widest(&left) + 6, left.len().max(right.len()));
    if height == 1 || column + widest(&right) > WIDTH {
        return [left, labelled("got", LABEL_WIDTH, got)].concat();
    }
    let mut canvas = Canvas { lines: left, width: 0 };
    right.iter().enumerate().for_each(|(line, text)| canvas.write(line, column, text));
    canvas.lines
}

/// The lines on which a tree is drawn. Each node gets its own columns, from left to right. Each
/// level takes one line for its nodes and one for their branches.
#[derive(Default)]
struct Canvas {
    lines: Vec<String>,
    width: usize,
}

impl Canvas {
    /// Draws a node's subtree, and returns the column of the node's middle.
    fn place(&mut self, tree: &Tree, index: usize, line: usize) -> usize {
        let Some(node) = tree.nodes.get(index) else { return 0 };
        let [left, right] = node.children;
        let left = left.map(|child| self.place(tree, child, line + 2));
        let label = node.value.to_string();
        let (start, middle) = (self.width, self.width + (label.width().max(1) - 1) / 2);
        self.write(line, start, &label);
        self.width += label.width() + 1;
        let right = right.map(|child| self.place(tree, child, line + 2));

        let to_left = left.map(|column| format!("┌{}", "─".repeat(middle - column - 1)));
        let to_right = right.map(|column| format!("{}┐", "─".repeat(column - middle - 1)));
        let joint = match (left, right) {
            (None, None) => return middle,
            (Some(_), None) => "┘",
            (None, Some(_)) => "└",
            (Some(_), Some(_)) => "┴",
        };
        let branches = to_left.unwrap_or_default() + joint + &to_right.unwrap_or_default();
        self.write(line + 1, left.unwrap_or(middle), &branches);
        middle
    }

    /// Appends text to a line, starting at `column`. Each line must be written from left to right.
    fn write(&mut self, line: usize, column: usize, text: &str) {
        self.lines.resize(self.lines.len().max(line + 1), String::new());
        let line = &mut self.lines[line];
        *line += &" ".repeat(column.saturating_sub(line.width()));
        *line += text;
    }
}
