//! Markdown for a terminal.

use colored::Colorize;
use harness_base::text;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use unicode_width::UnicodeWidthStr;

use super::{WIDTH, joined, layout, pad};

const GUTTER: usize = 2;
const NARROWEST_COLUMN: usize = 6;
/// This character replaces each space in a short piece of code, so that wrapping does not break the
/// code.
const UNBROKEN_SPACE: &str = "\u{e000}";

/// Wraps prose to `width`. Without colour, headings are underlined and code keeps its backticks.
pub fn render(markdown: &str, width: usize, colour: bool) -> String {
    let mut page = Page { width, colour, ..Page::default() };
    Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| page.take(event));
    page.end_block();
    joined(page.lines).trim_end().replace(UNBROKEN_SPACE, " ") + "\n"
}

#[derive(Default)]
struct Page {
    width: usize,
    colour: bool,
    lines: Vec<String>,
    /// The text of the block or table cell that is being read.
    words: String,
    /// How many emphases are open.
    emphasis: usize,
    /// For each open list, its next number, if it is numbered.
    lists: Vec<Option<u64>>,
    bullet: Option<String>,
    links: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Page {
    fn take(&mut self, event: Event) {
        match event {
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => {
                let words = text::printable(&words.replace('\t', "    "));
                self.words += &if self.colour && self.emphasis > 0 {
                    words.bold().to_string()
                } else {
                    words
                };
            }
            Event::Code(code) => {
                let mut code = text::printable(&code);
                if code.width() <= self.width / 2 {
                    code = code.replace(' ', UNBROKEN_SPACE);
                }
                self.words +=
                    &if self.colour { code.cyan().to_string() } else { format!("`{code}`") };
            }
            Event::SoftBreak => self.words.push(' '),
            Event::HardBreak => self.words.push('\n'),
            Event::Start(Tag::Emphasis | Tag::Strong) => self.emphasis += 1,
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => self.emphasis -= 1,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                self.links.push(text::printable(&dest_url))
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                self.words += &format!(" ({})", self.links.pop().unwrap_or_default())
            }
            Event::Start(Tag::List(first)) => {
                self.end_block();
                self.lists.push(first);
            }
            Event::Start(Tag::Item) => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                self.bullet = Some(number.map_or("- ".to_owned(), |number| format!("{number}. ")));
            }
            Event::End(TagEnd::Item) | Event::Start(Tag::CodeBlock(_)) => self.end_block(),
            Event::End(TagEnd::List(_)) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.leave_gap();
                }
            }
            Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock) => {
                self.end_block();
                self.leave_gap();
            }
            Event::End(TagEnd::Heading(level)) => {
                self.end_heading(if level as usize == 1 { "=" } else { "-" })
            }
            Event::End(TagEnd::CodeBlock) => self.end_code(),
            Event::Start(Tag::TableHead | Tag::TableRow) => self.rows.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                if let Some(row) = self.rows.last_mut() {
                    row.push(std::mem::take(&mut self.words));
                }
            }
            Event::End(TagEnd::Table) => self.end_table(),
            _ => {}
        }
    }

    fn end_block(&mut self) {
        if self.words.is_empty() {
            return;
        }
        let indent = " ".repeat(3 * self.lists.len());
        let first = self
            .bullet
            .take()
            .map_or(indent.clone(), |bullet| format!("{bullet:>0$}", indent.len()));
        let layout = layout(self.width).initial_indent(&first).subsequent_indent(&indent);
        self.lines.extend(
            textwrap::wrap(&std::mem::take(&mut self.words), layout).into_iter().map(String::from),
        );
    }

    fn leave_gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    fn end_heading(&mut self, rule: &str) {
        let title = std::mem::take(&mut self.words);
        let lines = self.folded(&title, "");
        if self.colour {
            self.lines.extend(lines.iter().map(|line| line.bold().underline().to_string()));
        } else {
            let underline = rule.repeat(title.width().min(self.width));
            self.lines.extend(lines.into_iter().chain([underline]));
        }
        self.leave_gap();
    }

    fn end_code(&mut self) {
        for line in std::mem::take(&mut self.words).lines() {
            self.lines.extend(self.folded(&format!("    {line}"), "    ↪ "));
        }
        self.leave_gap();
    }

    /// Lays out a heading or a line of code. Authors write these for the usual width, so they are
    /// wrapped only in a narrower terminal.
    fn folded(&self, line: &str, continuation: &str) -> Vec<String> {
        let width = if self.width < WIDTH { self.width } else { usize::MAX };
        let lines = textwrap::wrap(line, layout(width).subsequent_indent(continuation));
        lines.into_iter().map(String::from).collect()
    }

    fn end_table(&mut self) {
        let rows = std::mem::take(&mut self.rows);
        let visible = |cell: &String| textwrap::core::display_width(cell);
        let columns = 0..rows.first().map_or(0, Vec::len);
        let mut widths: Vec<_> = columns
            .map(|column| {
                rows.iter().filter_map(|row| row.get(column)).map(visible).max().unwrap_or(0)
            })
            .collect();
        // The widest column is narrowed until the table fits, and its cells are wrapped.
        while widths.iter().map(|width| width + GUTTER).sum::<usize>() > self.width + GUTTER
            && let Some(widest) = widths.iter_mut().max().filter(|width| **width > NARROWEST_COLUMN)
        {
            *widest -= 1;
        }
        let rule: Vec<_> = widths.iter().map(|&width| "-".repeat(width)).collect();
        for row in rows.iter().take(1).chain([&rule]).chain(rows.iter().skip(1)) {
            let wrapped = |(cell, &width): (&String, &usize)| {
                textwrap::wrap(cell, layout(width)).into_iter().map(String::from).collect()
            };
            let cells: Vec<Vec<String>> = row.iter().zip(&widths).map(wrapped).collect();
            for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let part = |(cell, width): (&Vec<String>, &usize)| {
                    let part = cell.get(line).cloned().unwrap_or_default();
                    let blanks = pad("", (width + GUTTER).saturating_sub(visible(&part)));
                    part + &blanks
                };
                self.lines.push(cells.iter().zip(&widths).map(part).collect());
            }
        }
        self.leave_gap();
    }
}
