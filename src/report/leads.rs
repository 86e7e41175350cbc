//! What `harness similar` prints: rings of alike submissions, as text, CSV or JSON.

use std::cmp::Reverse;

use anyhow::Result;
use harness_base::source::SourceFile;
use harness_base::{notebook, text};
use serde_json::{Value, json};

use super::csv::inert;
use super::{fit, hang, joined, wrap};
use crate::class::PastWork;
use crate::similar::{
    CAUTION, Comparison, Findings, Kind, LEFT_OUT, LineSpan, Ring, SAME_WORDING, SimilarPair,
};

/// How many rings the text shows, how many pairs of each ring, and how many passages of each pair.
const MAX_RINGS: usize = 50;
const MAX_PAIRS: usize = 5;
const MAX_PASSAGES: usize = 3;

pub struct LeadsReport<'a> {
    pub comparison: &'a Comparison,
    pub findings: &'a Findings,
    /// The names of the class's students. In `comparison`, the `past` submissions follow theirs.
    pub students: &'a [String],
    pub past: &'a [PastWork],
    /// Reads the files of a student of the class.
    pub read: &'a dyn Fn(usize) -> Result<Vec<SourceFile>>,
}

impl LeadsReport<'_> {
    /// Says what was found, in words that follow "Compared 30 students: ". `least` is the threshold
    /// that the user gave.
    pub fn summary(&self, least: Option<f64>) -> String {
        let Findings { rings, usual, cutoff, .. } = self.findings;
        let pairs = text::count(rings.iter().map(|ring| ring.pairs.len()).sum(), "pair");
        let mut summary = match least {
            Some(least) => format!("{pairs} with a similarity of {least} or more"),
            None => format!("{pairs} stood out"),
        };
        let members = rings.iter().flat_map(|ring| &ring.members);
        let students = members.filter(|&&at| at < self.students.len()).count();
        if students > 0 {
            summary += &format!(", among {}", text::count(students, "student"));
        }
        let large = rings.iter().filter(|ring| ring.members.len() > 2).count();
        if large > 0 {
            summary += &format!(", with {} of three or more", text::count(large, "ring"));
        }
        summary += ".";
        if least.is_none() {
            summary += &format!(
                " A similarity of {usual:.2} is usual in this class, so a pair stands out from {cutoff:.2}, or from more if its code is short. Rare wording can make a pair stand out from less. To choose the threshold yourself, add --min."
            );
        }
        summary
    }

    pub fn text(&self, width: usize) -> Result<String> {
        let rings = &self.findings.rings;
        let mut lines = Vec::new();
        for ring in rings.iter().take(MAX_RINGS) {
            lines.push(String::new());
            lines.extend(self.ring_lines(ring, width)?);
        }
        if rings.len() > MAX_RINGS {
            let more = format!(
                "\nThese are the first {MAX_RINGS} pairs and rings; --format csv lists all."
            );
            lines.extend(wrap(&more, width));
        }
        if !rings.is_empty() {
            lines.extend(wrap(&format!("\n{CAUTION} {LEFT_OUT}"), width));
        }
        Ok(joined(lines))
    }

    pub fn csv(&self) -> Result<String> {
        let mut rows = Vec::new();
        for (number, ring) in (1_usize..).zip(&self.findings.rings) {
            rows.extend(ring.pairs.iter().map(|pair| (pair, number)));
        }
        rows.sort_by(|x, y| SimilarPair::most_similar_first(x.0, y.0));
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(["student_a", "student_b", "similarity", "ring"])?;
        for (pair, ring) in rows {
            let [a, b] = [pair.a, pair.b].map(|at| inert(&self.name(at)));
            table.write_record([a, b, format!("{:.3}", pair.similarity), ring.to_string()])?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }

    pub fn json(&self) -> Value {
        let names = |indices: &[usize]| indices.iter().map(|&at| self.name(at)).collect::<Vec<_>>();
        let pair = |pair: &SimilarPair| {
            let (a, b) = (self.name(pair.a), self.name(pair.b));
            let alike_in = match pair.kind {
                Kind::Structure => "structure",
                Kind::Wording => "wording",
            };
            json!({
                "student_a": a,
                "student_b": b,
                "similarity": pair.similarity,
                "alike_in": alike_in,
            })
        };
        let ring = |ring: &Ring| {
            let students = ring.members.partition_point(|&at| at < self.students.len());
            json!({
                "students": names(&ring.members[..students]),
                "past": names(&ring.members[students..]),
                "pairs": ring.pairs.iter().map(pair).collect::<Value>(),
            })
        };
        json!({
            "schema": 1,
            "usual": self.findings.usual,
            "threshold": self.findings.cutoff,
            "rings": self.findings.rings.iter().map(ring).collect::<Value>(),
            "set_aside": names(&self.findings.set_aside),
        })
    }

    fn past_work(&self, at: usize) -> Option<&PastWork> {
        self.past.get(at.checked_sub(self.students.len())?)
    }

    fn name(&self, at: usize) -> String {
        self.past_work(at).map_or_else(|| self.students[at].clone(), PastWork::label)
    }

    fn files(&self, at: usize) -> Result<Vec<SourceFile>> {
        self.past_work(at).map_or_else(|| (self.read)(at), |work| Ok(work.files.clone()))
    }

    fn ring_lines(&self, ring: &Ring, width: usize) -> Result<Vec<String>> {
        if let [pair] = &ring.pairs[..] {
            return self.pair_lines(pair, "", width);
        }
        let members: Vec<_> = ring.members.iter().map(|&at| fit(&self.name(at), width)).collect();
        let mut lines = hang(&format!("A ring of {}: ", members.len()), &members.join("; "), width);
        let shown = &ring.links[..ring.links.len().min(MAX_PAIRS)];
        for pair in shown {
            lines.extend(self.pair_lines(pair, "  ", width)?);
        }
        let more = ring.pairs.len() - shown.len();
        if more > 0 {
            let more = format!("and {}, which --format csv lists", text::count(more, "other pair"));
            lines.extend(hang("  ", &more, width));
        }
        Ok(lines)
    }

    /// Describes a pair, with its longest passages.
    fn pair_lines(&self, pair: &SimilarPair, indent: &str, width: usize) -> Result<Vec<String>> {
        let (a, b) = (self.files(pair.a)?, self.files(pair.b)?);
        let mut passages = self.comparison.passages(pair, &a, &b);
        passages.sort_by_key(|passage| Reverse(passage.a.lines.clone().count()));
        let mut details = Vec::new();
        if pair.kind == Kind::Wording {
            details.push(SAME_WORDING.to_owned());
        }
        for passage in passages.iter().take(MAX_PASSAGES) {
            let (first, second) = (place(&a, &passage.a, width), place(&b, &passage.b, width));
            details.push(format!("{first} and {second}"));
        }
        let more = passages.len().saturating_sub(MAX_PASSAGES);
        if more > 0 {
            details.push(format!("and {}", text::count(more, "other passage")));
        }
        let names = [pair.a, pair.b].map(|at| fit(&self.name(at), width)).join(" and ");
        let mut lines = hang(&format!("{indent}{:.2}  ", pair.similarity), &names, width);
        for detail in details {
            lines.extend(hang(&format!("{indent}      "), &detail, width));
        }
        Ok(lines)
    }
}

fn place(files: &[SourceFile], span: &LineSpan, width: usize) -> String {
    let (file, first, last) = (&files[span.file], *span.lines.start(), *span.lines.end());
    let name = fit(&file.name, width);
    if notebook::is_converted(&file.text) {
        let [first, last] = [first, last].map(|line| notebook::line_name(&file.text, line));
        return format!("{name} ({first} to {last})");
    }
    format!("{name}:{first}-{last}")
}
