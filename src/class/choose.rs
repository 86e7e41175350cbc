//! Decides what to grade among one student's files, and says where that took a guess.

use harness_base::path::SlashPath;
use harness_base::source::{Neighbours, SourceFile};
use harness_base::text;

use super::plain;
use super::unpacked_work::{UnpackedWork, may_be_foreign_code};
use super::versions::Versions;
use crate::assignment::{Assignment, Share, Shares};
use crate::exercise::Exercise;
use crate::submission::{self, NotFound, Reach, Submission, is_build_file};

/// How many source files are kept for a person to choose from.
const MAX_CANDIDATES: usize = 8;

pub enum Choice {
    Grade(Chosen),
    /// Nothing that was handed in is code, so the part scores 0 for this reason.
    Nothing(String),
    /// A person must decide what to grade, for this reason. The files are the candidates, if any.
    Undecided(String, Vec<SourceFile>),
}

pub struct Chosen {
    pub submission: Submission,
    /// The guesses that were made in choosing the files, for the instructor to check.
    pub guesses: Vec<String>,
    /// A note about files that were passed over and may hold the real work. The instructor sees it
    /// only if the submission does not pass.
    pub doubt: Option<String>,
}

impl UnpackedWork<'_> {
    /// Chooses what to grade for each part.
    pub fn choose(&self, assignment: &Assignment) -> Vec<Choice> {
        let neighbours = Neighbours::of(&self.root);
        let Shares { parts, spare } = assignment.share(&neighbours, &self.sources, &self.wrapper);
        let mut of_other_parts = Vec::new();
        for Share::Files(names) | Share::Unclear(names) in &parts {
            of_other_parts.extend(names.iter().map(|name| format!("{}{name}", self.wrapper)));
        }
        if assignment.header.is_none() {
            of_other_parts.clear();
        }
        let choose = |(exercise, share): (&Exercise, Share)| match share {
            _ if exercise.project().is_some() => {
                self.choose_project(assignment, exercise, &of_other_parts)
            }
            Share::Files(names) => self.choose_among(exercise, &names, &spare, &neighbours),
            Share::Unclear(names) => {
                let shown = names.iter().filter_map(|name| neighbours.read(name));
                Choice::Undecided(
                    Share::why_unclear(exercise, &names),
                    shown.take(MAX_CANDIDATES).collect(),
                )
            }
        };
        assignment.exercises().zip(parts).map(choose).collect()
    }

    fn choose_project(
        &self,
        assignment: &Assignment,
        exercise: &Exercise,
        of_other_parts: &[String],
    ) -> Choice {
        let mut names = self.names.clone();
        names.retain(|name| assignment.may_be_for(exercise, name));
        let may_be_code = |name: &&String| {
            !of_other_parts.contains(name)
                && (plain::is_code(name) || may_be_foreign_code(&self.folder, name))
        };
        let code: Vec<_> = names.iter().filter(may_be_code).collect();
        let listed = text::shorten(&text::list(&names), 300);
        let problem = match submission::project::among(exercise, &self.folder, &names) {
            Ok(submission) => {
                let guesses = self.refused.clone();
                let notes = submission.project().map(|project| project.notes.join(" "));
                let doubt = notes.filter(|notes| !notes.is_empty());
                return Choice::Grade(Chosen { submission, guesses, doubt });
            }
            Err(NotFound::Nothing) if !self.refused.is_empty() => text::list(&self.refused),
            Err(NotFound::Nothing) if self.student.has_earlier_attempt => {
                "the latest attempt has no file of the project".to_owned()
            }
            Err(NotFound::Nothing) if names.is_empty() => {
                return Choice::Nothing("no file was handed in".to_owned());
            }
            Err(NotFound::Nothing) if code.is_empty() => {
                return Choice::Nothing(format!("no source file was handed in, only {listed}"));
            }
            Err(NotFound::Nothing) if self.are_for_other_projects(assignment, exercise, &code) => {
                return Choice::Nothing("no file was handed in for this part".to_owned());
            }
            Err(NotFound::Nothing) => format!("`hand_in` matches none of these: {listed}"),
            Err(problem) => problem.to_string().replace(&*self.folder.to_string_lossy(), ""),
        };
        let neighbours = Neighbours::of(&self.folder);
        let shown = code.into_iter().filter_map(|name| neighbours.read(name));
        Choice::Undecided(problem, shown.take(MAX_CANDIDATES).collect())
    }

    /// Whether the projects besides `exercise` use all these files. A project that takes files of any
    /// name does not count, since it would also take one that was meant for `exercise`.
    fn are_for_other_projects(
        &self,
        assignment: &Assignment,
        exercise: &Exercise,
        files: &[&String],
    ) -> bool {
        let mut used = Vec::new();
        for other in assignment.exercises().filter(|other| other.id != exercise.id) {
            if other.project().is_none_or(|project| project.hand_in.takes("any.name")) {
                continue;
            }
            let mut names = self.names.clone();
            names.retain(|name| assignment.may_be_for(other, name));
            if let Ok(submission) = submission::project::among(other, &self.folder, &names) {
                used.extend(submission.project().iter().flat_map(|it| it.paths.clone()));
            }
        }
        files.iter().all(|name| used.contains(&self.folder.join(name)))
    }

    fn choose_among(
        &self,
        exercise: &Exercise,
        names: &[String],
        spare: &[String],
        neighbours: &Neighbours,
    ) -> Choice {
        let candidates: Vec<_> = names.iter().map(String::as_str).collect();
        let upload = |name: &str| self.upload_of(name).map_or(0, |upload| upload.order);
        let versions = Versions { exercise, neighbours, upload: &upload };
        let mut superseded = self.superseded(exercise, &candidates, neighbours);
        superseded.extend(versions.replaced(&candidates));
        let counts = |name: &str| candidates.contains(&name) && !superseded.contains(&name);
        let foreign = || {
            format!("this may be code that the harness cannot grade: {}", text::list(&self.foreign))
        };
        let problem = match Submission::among(exercise, &self.root, Reach::Tree, &counts) {
            Ok(submission) if !self.foreign.is_empty() && submission.is_blank(exercise) => {
                format!("{} has no work in it, and {}", submission.name, foreign())
            }
            Ok(submission) => {
                let possible = self.possible_solutions(exercise, &candidates, spare);
                let rivals = versions.later_rivals(&submission, &possible);
                if rivals.is_empty() {
                    let chosen = self.chosen(exercise, submission, &candidates, spare, neighbours);
                    return Choice::Grade(chosen);
                }
                format!(
                    "{} came after {}, and may replace it; in the unpacked download, remove what does not count, or give a `score` in `harness mark` or overrides.csv",
                    text::list(&rivals),
                    submission.name
                )
            }
            Err(NotFound::Nothing) if !self.refused.is_empty() => text::list(&self.refused),
            Err(NotFound::Nothing) if self.student.has_earlier_attempt => {
                "the latest attempt has no source file".to_owned()
            }
            Err(NotFound::Nothing) if !candidates.is_empty() => {
                format!("none of these is a solution: {}", text::list(&candidates))
            }
            Err(NotFound::Nothing) if !self.foreign.is_empty() => foreign(),
            Err(NotFound::Nothing) if !self.sources.is_empty() => {
                return Choice::Nothing(self.why_part_is_empty(exercise));
            }
            Err(NotFound::Nothing) if self.names.is_empty() => {
                return Choice::Nothing("no file was handed in".to_owned());
            }
            Err(NotFound::Nothing) => {
                let only = text::shorten(&text::list(&self.names), 300);
                return Choice::Nothing(format!("no source file was handed in, only {only}"));
            }
            Err(problem) => problem.to_string().replace(&*self.root.to_string_lossy(), ""),
        };
        let foreign = self.foreign.iter().filter_map(|name| name.strip_prefix(&self.wrapper));
        let shown =
            candidates.iter().copied().chain(foreign).filter_map(|name| neighbours.read(name));
        Choice::Undecided(problem, shown.take(MAX_CANDIDATES).collect())
    }

    /// Returns a part's `candidates` and the other files that may have been meant as its solution:
    /// source files saved as `.txt` and, if the exercise asks for a function, the `spare` files
    /// that were assigned to no part.
    fn possible_solutions<'n>(
        &'n self,
        exercise: &Exercise,
        candidates: &[&'n str],
        spare: &'n [String],
    ) -> Vec<&'n str> {
        let mut possible = candidates.to_vec();
        if exercise.api().is_some() {
            possible.extend(spare.iter().map(String::as_str));
        }
        let inside = self.names.iter().filter_map(|name| name.strip_prefix(&self.wrapper));
        possible.extend(inside.filter(|name| plain::without_txt(name).is_some()));
        possible
    }

    /// Explains why a part has no code although other parts do, and names the files that may have
    /// been meant for it.
    fn why_part_is_empty(&self, exercise: &Exercise) -> String {
        let is_named_for_it = |name: &&String| {
            let name = text::squashed(name);
            [&exercise.id, &exercise.file].iter().any(|word| name.contains(&text::squashed(word)))
        };
        let not_code = self.names.iter().filter(|name| !plain::is_code(name));
        let (own, others): (Vec<_>, Vec<_>) = not_code.partition(is_named_for_it);
        let listed = |names: &[&String]| text::shorten(&text::list(names), 300);
        if !own.is_empty() {
            return format!("no source file was handed in for this part, only {}", listed(&own));
        }
        if !others.is_empty() {
            return format!(
                "no source file was handed in for this part; not read as source: {}",
                listed(&others)
            );
        }
        "no file was handed in for this part".to_owned()
    }

    /// Returns the main files that are not from the student's latest attempt to contain a main
    /// file. For example, `old.py` is superseded if `new.py` was uploaded later and either could be
    /// the solution.
    fn superseded<'n>(
        &self,
        exercise: &Exercise,
        names: &[&'n str],
        neighbours: &Neighbours,
    ) -> Vec<&'n str> {
        let attempt = |name: &str| self.upload_of(name).map(|upload| upload.attempt);
        if names.iter().all(|name| attempt(name) == attempt(names[0])) {
            return Vec::new();
        }
        let mut mains = names.to_vec();
        mains.retain(|name| {
            submission::has_entry(exercise, neighbours, name)
                && !submission::is_test(name, neighbours)
        });
        let imported: Vec<_> =
            names.iter().flat_map(|name| submission::companions(neighbours, name)).collect();
        mains.retain(|name| imported.iter().all(|file| file.name != *name));
        let latest = mains.iter().map(|name| attempt(name)).max().flatten();
        mains.retain(|name| attempt(name) < latest);
        mains
    }

    fn chosen(
        &self,
        exercise: &Exercise,
        mut submission: Submission,
        candidates: &[&str],
        spare: &[String],
        neighbours: &Neighbours,
    ) -> Chosen {
        if let Some(given) =
            self.renamed.iter().find(|name| plain::without_txt(name) == Some(&submission.name))
        {
            submission.name.clone_from(given);
        }
        let (name, wanted) = (&submission.name, submission.name_wanted(exercise));
        let used: Vec<_> =
            submission.program().iter().flat_map(|program| program.sources.all()).collect();
        let base = |other: &str| SlashPath::new(other).file_name().to_owned();
        // A file may have been built under the path or the name that the exercise asks for, rather
        // than the one that it was handed in under. It then counts as used.
        let was_moved = |other: &str| {
            used.iter().any(|file| {
                (crate::exercise::is_named(&file.name, other) || base(other) == base(name))
                    && neighbours.read(&file.name).is_none_or(|there| there.text != file.text)
                    && neighbours.read(other).is_some_and(|own| own.text == file.text)
            })
        };
        let is_unused = |other: &&str| {
            let own_name = other.strip_prefix(&self.wrapper).unwrap_or(other);
            // A file is built under the name that the exercise asks for, whose letter case may differ.
            let was_renamed = |file: &&SourceFile| {
                file.name.eq_ignore_ascii_case(own_name) && !self.sources.contains(&file.name)
            };
            !used.iter().any(|file| file.name == own_name || was_renamed(file))
                && !exercise.course.owns(other)
                && !was_moved(other)
        };
        // A problem package asks for no particular file name, so there the chosen file's name is no
        // evidence that it is the right one.
        let is_singled_out =
            wanted.is_none() && exercise.other_names != crate::exercise::OtherNames::Welcome;
        let (rivals, mut others): (Vec<_>, Vec<_>) = (candidates.iter().copied().filter(is_unused))
            .partition(|other| {
                !is_singled_out
                    || base(other).to_lowercase().starts_with(&exercise.file.to_lowercase())
            });
        others.retain(|other| !submission::is_test(other, neighbours));
        others.extend(spare.iter().chain(&self.foreign).map(String::as_str).filter(is_unused));
        others.retain(|other| !is_build_file(other));
        let passed_over = |files: &[&str]| {
            if files.is_empty() {
                return None;
            }
            // If an ungraded file has the same name as the graded one, show the graded file's path
            // to tell them apart.
            let graded = match used.first() {
                Some(main) if files.contains(&name.as_str()) => &main.name,
                _ => name,
            };
            Some(format!("{graded} was graded, and not {}", text::list(files)))
        };
        let mut guesses = Vec::new();
        if !self.refused.is_empty() {
            guesses.push(text::list(&self.refused));
        }
        if let Some(wanted) = wanted {
            guesses.push(format!("the file is named {name}, not {wanted}"));
        }
        guesses.extend(passed_over(&rivals));
        let doubt = passed_over(&others).or_else(|| submission.doubt_from_magics());
        Chosen { doubt, guesses, submission }
    }
}
