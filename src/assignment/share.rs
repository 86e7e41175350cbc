//! Decides which of a student's files are for which part. No file is the main file of two parts.

use std::collections::HashSet;

use harness_base::path::SlashPath;
use harness_base::source::Neighbours;
use harness_base::text::squashed;
use harness_languages::Language;

use super::Assignment;
use crate::exercise::{Exercise, is_named};
use crate::submission;

pub struct Shares {
    /// Each part's files, in the order of the parts.
    pub parts: Vec<Share>,
    /// The source files that no part uses.
    pub spare: Vec<String>,
}

pub enum Share {
    /// These files could be the part's main file. The list is empty if the student left the part
    /// out.
    Files(Vec<String>),
    /// The part has no file of its own, and these files could be for it or for another part.
    Unclear(Vec<String>),
}

impl Share {
    pub fn why_unclear(exercise: &Exercise, names: &[String]) -> String {
        let language = Language::of_file(&names[0]).unwrap_or(exercise.languages[0]);
        format!(
            "cannot tell which part {} is for; for this one, name the file {}",
            names.join(" or "),
            language.file_name(&exercise.file)
        )
    }
}

impl Assignment {
    /// Divides the files in `names` among the parts. They are read from `neighbours`, and `wrapper`
    /// is the path of their folder in what the student handed in.
    pub fn share(&self, neighbours: &Neighbours, names: &[String], wrapper: &str) -> Shares {
        if self.header.is_none() {
            return Shares { parts: vec![Share::Files(names.to_vec())], spare: Vec::new() };
        }
        // A project finds its own files, so only the rest are divided, among the other parts.
        let exercises: Vec<_> = self.exercises().filter(|it| it.project().is_none()).collect();
        let is_own_source = |name: &&String| {
            Language::of_file(name).is_some()
                && !self.is_for_project(&format!("{wrapper}{name}"))
                && exercises.iter().all(|exercise| !submission::is_the_courses(exercise, name))
        };
        let (mut owned, mut loose) = (vec![Vec::new(); exercises.len()], Vec::new());
        for name in names.iter().filter(is_own_source) {
            match named_for(&exercises, &format!("{wrapper}{name}")) {
                Some(part) => owned[part].push(name.clone()),
                None => loose.push(name.clone()),
            }
        }

        // An unassigned file joins the part whose file it uses, as `Main.java` does if it uses
        // `Queens.java`. Tests, and helpers that an assigned file uses, cannot be a main file, so
        // they are dropped.
        let uses = |name: &String| {
            submission::companions(neighbours, name).into_iter().map(|file| file.name)
        };
        let helpers: HashSet<_> = owned.iter().flatten().flat_map(uses).collect();
        loose.retain(|name| {
            let used: Vec<_> = uses(name).collect();
            let part = sole(owned.len(), |part| owned[part].iter().any(|own| used.contains(own)));
            if let Some(part) = part {
                owned[part].push(name.clone());
                return false;
            }
            !helpers.contains(name) && !submission::is_test(name, neighbours)
        });

        let is_work = |part: usize, name: &String| {
            neighbours.read(name).is_none_or(|file| !submission::is_blank(exercises[part], &file))
        };
        let mut lacking: Vec<_> = (0..owned.len())
            .filter(|&part| !owned[part].iter().any(|name| is_work(part, name)))
            .collect();
        // A file that defines the function of exactly one part belongs to that part, whatever the
        // file is called.
        let has_function = |part: usize, name: &String| {
            exercises[part].api().is_some()
                && submission::has_entry(exercises[part], neighbours, name)
        };
        let mut spare = Vec::new();
        loose.retain(|name| match sole(owned.len(), |part| has_function(part, name)) {
            Some(part) if lacking.contains(&part) => {
                owned[part].push(name.clone());
                false
            }
            Some(_) => {
                spare.push(name.clone());
                false
            }
            None => true,
        });
        lacking.retain(|&part| !owned[part].iter().any(|name| is_work(part, name)));
        match lacking[..] {
            [] => spare.append(&mut loose),
            [only] => owned[only].append(&mut loose),
            _ => {}
        }
        let share = |(part, files)| match lacking.contains(&part) && !loose.is_empty() {
            true => Share::Unclear(loose.clone()),
            false => Share::Files(files),
        };
        let mut shares = owned.into_iter().enumerate().map(share);
        let of_part = |exercise: &Exercise| {
            let share = if exercise.project().is_some() { None } else { shares.next() };
            share.unwrap_or(Share::Files(Vec::new()))
        };
        Shares { parts: self.exercises().map(of_part).collect(), spare }
    }

    /// Returns the part whose id is the name of a folder on this path.
    fn folder_owner(&self, path: &str) -> Option<&Exercise> {
        let mut folders = SlashPath::new(path).folder().parts().map(squashed);
        folders.find_map(|folder| self.exercises().find(|part| squashed(&part.id) == folder))
    }

    /// Whether a file may belong to this project. It does not if it lies in another part's folder.
    pub fn may_be_for(&self, project: &Exercise, path: &str) -> bool {
        self.header.is_none() || self.folder_owner(path).is_none_or(|part| part.id == project.id)
    }

    /// Whether a file lies in a project's folder, or else at a path that a project asks for. A file
    /// that has another part's name is left to that part.
    pub fn is_for_project(&self, path: &str) -> bool {
        if let Some(part) = self.folder_owner(path) {
            return part.project().is_some();
        }
        let stem = squashed(SlashPath::new(path).file_name().split('.').next().unwrap_or_default());
        let mut others = self.exercises().filter(|part| part.project().is_none());
        if others.any(|part| squashed(&part.file) == stem) {
            return false;
        }
        let starts = std::iter::once(0).chain(path.match_indices('/').map(|(at, _)| at + 1));
        let endings: Vec<_> = starts.map(|start| &path[start..]).collect();
        let mut projects = self.exercises().filter_map(Exercise::project);
        projects.any(|project| endings.iter().any(|ending| project.hand_in.takes(ending)))
    }
}

/// Returns the part that a path is named for. These signs are tried in turn, until one fits exactly
/// one part: `hand_in`, the file's name, a folder's name, and the part's id or file name as a piece
/// of the file's name.
fn named_for(exercises: &[&Exercise], path: &str) -> Option<usize> {
    let path = SlashPath::new(path);
    let file = path.file_name();
    let stem = squashed(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    let folders: Vec<_> = path.folder().parts().map(squashed).collect();
    type Sign<'a> = &'a dyn Fn(&String, &String) -> bool;
    let signs: [Sign; 5] = [
        &|_, wanted| stem == *wanted,
        &|id, _| stem == *id,
        &|id, wanted| folders.contains(id) || folders.contains(wanted),
        &|id, _| stem.contains(id),
        &|_, wanted| stem.contains(wanted),
    ];
    let asks = |part: usize| exercises[part].course.hand_in.iter().any(|name| is_named(file, name));
    if let Some(part) = sole(exercises.len(), asks) {
        return Some(part);
    }
    signs.iter().find_map(|sign| {
        sole(exercises.len(), |part| {
            sign(&squashed(&exercises[part].id), &squashed(&exercises[part].file))
        })
    })
}

/// Returns the only index below `count` for which `fits` is true, or `None` if there is no such
/// index or more than one.
fn sole(count: usize, fits: impl Fn(usize) -> bool) -> Option<usize> {
    let mut all = (0..count).filter(|&at| fits(at));
    match (all.next(), all.next()) {
        (Some(only), None) => Some(only),
        _ => None,
    }
}
