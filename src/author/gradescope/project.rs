//! Lists what `setup.sh` must install and check for a course's own commands.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::assignment::Assignment;
use crate::compile::Engine;
use crate::compile::project::tools;
use crate::exercise::{CommandLine, Exercise};

/// Returns the name and the text of each list that is not empty. A list has an item on each line.
pub fn lists(engine: &Engine, assignment: &Assignment) -> Vec<(&'static str, String)> {
    let (mut programs, mut packages) = (BTreeSet::new(), BTreeSet::new());
    for exercise in assignment.exercises() {
        let commands = exercise.project_commands().into_iter().chain(exercise.rule_commands());
        // A word of a shell line is a tool only if this machine has a program of that name.
        let named = commands.flat_map(CommandLine::likely_tools);
        programs.extend(named.filter(|name| tools::require(name).is_ok()).map(str::to_owned));
        if let Some(project) = exercise.project() {
            programs.extend(project.tools.iter().cloned());
            packages.extend(project.packages.iter().cloned());
        }
    }
    let folders = engine.also_readable.iter().map(|path| path.display().to_string()).collect();
    let lists = [("tools.txt", programs), ("packages.txt", packages), ("readable.txt", folders)];
    let lines = |items: BTreeSet<String>| items.into_iter().map(|item| item + "\n").collect();
    let filled = lists.into_iter().filter(|(_, items)| !items.is_empty());
    filled.map(|(name, items)| (name, lines(items))).collect()
}

/// Returns the time that a project's cases and test commands may take together.
pub fn longest_run(exercise: &Exercise) -> Duration {
    let cases = exercise.cases.iter().filter(|case| case.is_plain());
    let usual = exercise.limits.cpu_seconds;
    let of_cases = cases.map(|case| case.origin.written().commands.seconds.unwrap_or(usual));
    let of_tests = exercise.test_commands().iter().map(|tests| tests.seconds());
    Duration::from_secs_f64(of_cases.chain(of_tests).fold(0.0, |sum, seconds| sum + seconds))
}
