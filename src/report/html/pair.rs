//! What the page shows of submissions that are alike: the rings, and each pair side by side.

use std::ops::RangeInclusive;

use anyhow::Result;
use harness_base::source::SourceFile;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::class::{Class, percent_encoded};
use super::listing::{self, Highlight};
use crate::similar::{CAUTION, LEFT_OUT, SAME_WORDING, SET_ASIDE};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Leads {
    /// Sentences that the page shows above the rings. They name no student.
    pub notes: Vec<String>,
    /// The students who have little but code that most of the class share.
    pub set_aside: Vec<usize>,
    /// The most alike rings. `more_rings` counts the others that were found.
    pub rings: Vec<Ring>,
    pub more_rings: usize,
}

/// Submissions that are joined by alike pairs. A lone pair is a ring of two.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ring {
    pub members: Vec<Author>,
    /// The pairs that can be opened side by side. `more_pairs` counts the ring's others.
    pub pairs: Vec<Pair>,
    pub more_pairs: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Author {
    /// A student of this class, by index.
    Student(usize),
    /// The author of a past term's submission, who has no view on the page.
    Past { name: String },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pair {
    /// The first author is always a student of this class.
    pub authors: [Author; 2],
    /// How similar the two submissions are, from 0 to 1.
    pub similarity: f64,
    /// Whether the passages show rare wording, rather than structure.
    pub is_by_wording: bool,
    /// The passages that match. Each has, for both authors, the index of a file and the lines in
    /// it. A student's files are in the order of `Graded::sources`.
    pub passages: Vec<[(usize, RangeInclusive<usize>); 2]>,
    /// The second author's files, if they are from a past term.
    pub past_files: Vec<SourceFile>,
}

impl Leads {
    pub(super) fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.rings.iter().flat_map(|ring| &ring.pairs)
    }
}

impl Author {
    fn link(&self, class: &Class) -> Value {
        match self {
            Self::Student(index) => class.link(*index),
            Self::Past { name } => json!({ "name": name }),
        }
    }

    /// Returns the word that stands for the author in a URL fragment.
    fn slug(&self, class: &Class) -> String {
        match self {
            Self::Student(index) => percent_encoded(class.slugs[*index]),
            Self::Past { name } => percent_encoded(name),
        }
    }
}

impl Pair {
    fn files(&self, class: &Class, side: usize) -> Result<Vec<SourceFile>> {
        match self.authors[side] {
            Author::Student(index) => {
                let graded = (class.graded)(index)?;
                let files = graded.sources();
                Ok(files.map(|(name, file)| SourceFile { name, text: file.text.clone() }).collect())
            }
            Author::Past { .. } => Ok(self.past_files.clone()),
        }
    }
}

/// Returns the context of `leads.html`.
pub fn leads(class: &Class) -> Value {
    let (mut rings, mut lone_pairs) = (Vec::new(), Vec::new());
    for ring in &class.similar.rings {
        let pairs: Vec<_> = ring.pairs.iter().map(|pair| link(class, pair)).collect();
        if ring.members.len() == 2 {
            lone_pairs.extend(pairs);
            continue;
        }
        let members: Vec<_> = ring.members.iter().map(|member| member.link(class)).collect();
        rings.push(json!({ "members": members, "pairs": pairs, "more_pairs": ring.more_pairs }));
    }
    let set_aside: Vec<_> = class.similar.set_aside.iter().map(|&at| class.link(at)).collect();
    json!({
        "set_aside": set_aside,
        "about_set_aside": SET_ASIDE,
        "caution": CAUTION,
        "left_out": LEFT_OUT,
        "notes": class.similar.notes,
        "rings": rings,
        "pairs": lone_pairs,
        "more_rings": class.similar.more_rings,
    })
}

/// Returns a link to each pair that has this student. `other` is the position of the other author.
pub fn of_student(class: &Class, student: usize) -> Vec<Value> {
    let is_student = |author: &Author| matches!(author, Author::Student(at) if *at == student);
    let mut links = Vec::new();
    for pair in class.similar.pairs() {
        if let Some(side) = pair.authors.iter().position(is_student) {
            links.push(json!({ "pair": link(class, pair), "other": 1 - side }));
        }
    }
    links
}

/// Returns the context of `pair.html`.
pub fn context(class: &Class, pair: &Pair) -> Result<Value> {
    let side = |side: usize| -> Result<Value> {
        let author = &pair.authors[side];
        let mut sources = Vec::new();
        for (index, file) in pair.files(class, side)?.iter().enumerate() {
            let highlights: Vec<_> = (pair.passages.iter().map(|places| &places[side]).zip(1..))
                .filter(|((file, _), _)| *file == index)
                .map(|((_, lines), at)| Highlight { lines: lines.clone(), passage: Some(at) })
                .collect();
            sources.push(listing::context(&file.name, &file.text, &highlights));
        }
        Ok(json!({ "student": author.link(class), "sources": sources }))
    };
    Ok(json!({
        "pair": link(class, pair),
        "caution": CAUTION,
        "left_out": LEFT_OUT,
        "wording": if pair.is_by_wording { SAME_WORDING } else { "" },
        "passages": pair.passages.len(),
        "sides": [side(0)?, side(1)?],
    }))
}

fn link(class: &Class, pair: &Pair) -> Value {
    let [first, second] = &pair.authors;
    json!({
        "address": format!("student={}&beside={}", first.slug(class), second.slug(class)),
        "names": [first.link(class)["name"], second.link(class)["name"]],
        "percent": (100.0 * pair.similarity).round() as u32,
    })
}
