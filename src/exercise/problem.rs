//! An error at one position in a spec.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::anyhow;
use toml::Spanned;

pub struct Problem {
    span: Range<usize>,
    /// If `span` is a string of several lines, the line of that string that is at fault, counted
    /// from 0.
    inner_line: Option<usize>,
    message: String,
}

impl Problem {
    pub fn new(span: Range<usize>, message: impl std::fmt::Display) -> Self {
        Self { span, inner_line: None, message: format!("{message:#}") }
    }

    pub fn at<T>(place: &Spanned<T>, message: impl std::fmt::Display) -> Self {
        Self::new(place.span(), message)
    }

    pub fn at_start(message: impl std::fmt::Display) -> Self {
        Self::new(0..0, message)
    }

    pub fn at_line(string: &Spanned<String>, line: usize, message: impl std::fmt::Display) -> Self {
        Self { inner_line: Some(line), ..Self::at(string, message) }
    }

    /// Returns an error that gives the message, the file, the line and the column, and quotes the
    /// line.
    pub fn shown_in(&self, path: &str, spec: &str) -> anyhow::Error {
        let end = spec.floor_char_boundary(self.span.end);
        let mut start = spec.floor_char_boundary(self.span.start).min(end);
        let body =
            ["'''", "\"\"\""].iter().find_map(|quotes| spec[start..end].strip_prefix(quotes));
        if let Some((line, body)) = self.inner_line.zip(body) {
            let body = body.strip_prefix('\n').unwrap_or(body);
            start = end - body.split_inclusive('\n').skip(line).map(str::len).sum::<usize>();
        }
        let line_end = spec[start..].find('\n').map_or(spec.len(), |offset| start + offset);
        let span = start..end.min(line_end);
        let snippet =
            Snippet::source(spec).path(path).annotation(AnnotationKind::Primary.span(span));
        let report = [Level::ERROR.no_name().primary_title(self.message.as_str()).element(snippet)];
        anyhow!(Renderer::plain().term_width(80).render(&report))
    }
}
