//! What a session gives the page to show.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::Session;
use crate::class::store;
use crate::report::html::{self, Class, Marker};
use crate::report::overview::Overview;
use crate::score::by_hand::Subject;
use crate::score::{Graded, who};

const MAX_REUSED_COMMENTS: usize = 500;

/// How one request wants the class to be shown.
pub struct Viewer<'a> {
    pub hides_names: bool,
    /// Returns the URL of one of a student's other files, given the student's index and the hash.
    pub file_url: &'a (dyn Fn(usize, &str) -> String + Sync),
}

pub struct HandedInFile {
    /// The decoded content, if the page shows the file as text.
    pub text: Option<String>,
    pub content: Vec<u8>,
}

#[derive(Serialize)]
pub struct Progress<'a> {
    /// The size of the marker's share.
    students: usize,
    /// The addresses of those in the share who have no score until somebody acts.
    waiting: Vec<&'a str>,
    /// Whether the marks have changed since the files to upload were written.
    needs_finishing: bool,
}

impl Session {
    pub fn progress(&self, viewer: &Viewer) -> Result<Progress<'_>> {
        let (register, addresses) =
            (&self.results.register, self.results.addresses(viewer.hides_names));
        let (mut students, mut waiting) = (0, Vec::new());
        for index in (0..register.people().len()).filter(|&index| self.is_in_share(index)) {
            students += 1;
            if register.student(index)?.is_waiting() {
                waiting.push(addresses.of(index));
            }
        }
        Ok(Progress { students, waiting, needs_finishing: !self.marks.are_published() })
    }

    fn is_in_share(&self, student: usize) -> bool {
        self.share.is_none_or(|share| self.results.register.shares.has(share, student))
    }

    /// Returns the whole page. Its script must carry `nonce`.
    pub fn page(&self, viewer: &Viewer, nonce: &str) -> Result<String> {
        self.show(viewer, &self.overview(viewer)?, |class| html::marking_page(class, nonce))
    }

    pub fn student(&self, viewer: &Viewer, address: &str) -> Result<String> {
        let index = self.find(viewer, address)?;
        self.show(viewer, &self.only_names(viewer), |class| html::student_alone(class, index))
    }

    /// Returns the view of those who share a failure, from the one at the position `from` on.
    pub fn common_failure(&self, viewer: &Viewer, key: &str, from: usize) -> Result<String> {
        self.show(viewer, &self.only_names(viewer), |class| html::common_failure(class, key, from))
    }

    /// Returns the texts of the markers' comments, the most used first.
    pub fn comments(&self) -> Vec<&str> {
        let mut uses = HashMap::new();
        for mark in self.marks.all() {
            if let (Subject::Comment(_), Some(value)) = (&mark.on, &mark.value) {
                let (count, latest) = uses.entry(value.text.as_str()).or_insert((0, mark.at));
                (*count, *latest) = (*count + 1, mark.at.max(*latest));
            }
        }
        let mut texts: Vec<_> = uses.keys().copied().collect();
        texts.sort_by_key(|text| (Reverse(uses[text]), *text));
        texts.truncate(MAX_REUSED_COMMENTS);
        texts
    }

    pub fn file(&self, student: usize, hash: &str) -> Result<HandedInFile> {
        let (register, gone) = (&self.results.register, "this file is gone; reload the page");
        let slug = register.manifest.students.get(student).context(gone)?;
        let files = register.student(student)?.other_files;
        let about = files.iter().find(|file| file.hash.as_deref() == Some(hash)).context(gone)?;
        let content = fs::read(store::file_in(&self.out, slug, hash)?).context(gone)?;
        // The results may come from somebody else, who could have put a link in the file's place.
        ensure!(
            blake3::hash(&content).to_string() == hash,
            "this file is damaged; run `harness grade --fresh`"
        );
        Ok(HandedInFile { text: about.text.clone(), content })
    }

    pub(super) fn find(&self, viewer: &Viewer, address: &str) -> Result<usize> {
        let found = self.results.addresses(viewer.hides_names).find(address);
        found.context("this student is no longer in the results; reload the page")
    }

    /// Returns what stands for a student's name, if names are hidden.
    fn label(&self, viewer: &Viewer, index: usize) -> Option<String> {
        viewer.hides_names.then(|| format!("Student {}", self.results.addresses(true).of(index)))
    }

    fn graded(&self, viewer: &Viewer, index: usize) -> Result<Graded> {
        let mut graded = self.results.register.student(index)?;
        if let Some(label) = self.label(viewer, index) {
            (graded.student, graded.id) = (label.clone(), label);
        }
        Ok(graded)
    }

    /// Returns an overview with nothing but the names, for the views that do not sum up the class.
    fn only_names(&self, viewer: &Viewer) -> Overview {
        let mut overview = self.results.register.empty_overview();
        for (index, person) in self.results.register.people().iter().enumerate() {
            let label = self.label(viewer, index);
            overview.names.push(label.unwrap_or_else(|| who(&person.student, &person.id)));
        }
        overview
    }

    fn overview(&self, viewer: &Viewer) -> Result<Overview> {
        let mut overview = self.results.register.empty_overview();
        if viewer.hides_names && !overview.notices.is_empty() {
            overview.notices = vec!["Show the names to read the notices about the class.".into()];
        }
        for index in 0..self.results.register.people().len() {
            overview.add(index, &self.graded(viewer, index)?);
        }
        Ok(overview)
    }

    fn show(
        &self,
        viewer: &Viewer,
        overview: &Overview,
        render: impl FnOnce(&Class) -> Result<String>,
    ) -> Result<String> {
        let register = &self.results.register;
        let marker = Marker {
            name: &self.marker,
            share: self.share.map(|share| share.to_string()),
            is_in_share: &|student| self.is_in_share(student),
            hides_names: viewer.hides_names,
            other_slugs: self.results.addresses(!viewer.hides_names).all(),
            marking: &register.manifest.marking,
            deductions: &register.deductions,
            file_url: viewer.file_url,
            trouble: self.trouble.as_deref(),
        };
        render(&Class {
            overview,
            slugs: self.results.addresses(viewer.hides_names).all(),
            graded: &|index| self.graded(viewer, index),
            similar: &self.results.leads,
            marker: Some(marker),
        })
    }
}
