//! An assignment is the work that a class is given: one exercise, or several as the parts of one
//! grade.

mod load;
mod locate;
mod share;

pub use share::{Share, Shares};

use crate::exercise::{About, Exercise, Folder, Marking};

pub struct Assignment {
    /// What the spec says of the whole assignment. It is `None` for an exercise that is given
    /// alone, which is then the only part.
    pub header: Option<AssignmentHeader>,
    /// There is always at least one part.
    pub parts: Vec<Part>,
}

/// The settings that apply to a whole assignment, from a spec that has `[[part]]` tables.
pub struct AssignmentHeader {
    pub id: String,
    pub folder: Folder,
    pub about: About,
}

pub struct Part {
    pub exercise: Exercise,
    /// What the part is worth. The points of its cases are scaled to add up to this.
    pub points: Option<f64>,
}

impl Assignment {
    pub fn id(&self) -> &str {
        self.header.as_ref().map_or(&self.parts[0].exercise.id, |header| &header.id)
    }

    pub fn about(&self) -> &About {
        self.header.as_ref().map_or(&self.parts[0].exercise.about, |header| &header.about)
    }

    pub fn marking(&self) -> &Marking {
        &self.about().marking
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.parts.iter().map(|part| &part.exercise)
    }

    /// Whether each part's files belong in a folder that is named after its id. They do if a part
    /// is a project, or if two parts ask for files of the same name.
    pub fn needs_folders(&self) -> bool {
        self.has_namesakes() || (self.parts.len() > 1 && self.has_project())
    }

    pub fn has_project(&self) -> bool {
        self.exercises().any(|exercise| exercise.project().is_some())
    }

    fn has_namesakes(&self) -> bool {
        let others = || self.exercises().filter(|exercise| exercise.project().is_none());
        let is_shared = |exercise: &Exercise| {
            others().filter(|other| other.file.eq_ignore_ascii_case(&exercise.file)).count() > 1
        };
        others().any(is_shared)
    }

    /// Returns warnings about effects of the spec that an instructor may not expect.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for exercise in self.exercises() {
            if self.header.is_some() && exercise.about.marking != Marking::default() {
                warnings.push(format!(
                    "The [[rubric]] and [late] of the part {} do not count; only those of {} do.",
                    exercise.id,
                    self.id()
                ));
            }
        }
        if self.has_namesakes() {
            warnings.push("Two parts ask for files of one name, so students must hand in a zip with a folder for each part. For loose files, give each part its own `file`, as in file = \"totals\", at the top of that part's exercise.toml.".to_owned());
        }
        warnings
    }
}
