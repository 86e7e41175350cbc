//! A case for each test of a course's files.

use std::collections::{BTreeMap, HashMap, HashSet};

use harness_base::text;

use super::digest::digest;
use super::test_file::{Listed, Listing, Test, TestFile};
use super::{Case, Exercise, Expect, Input, Origin};

const LONGEST_VARIANT: usize = 40;

impl Exercise {
    /// Ties a frozen listing to all that gave it: the code, the flags and the framework's settings.
    pub fn listing_digest(&self, file: &TestFile) -> String {
        let mut parts = vec![self.code_digest(file)];
        for (name, data) in &self.course.assets {
            if file.framework.is_settings(name) {
                parts.push(format!("{name} {data:?}"));
            }
        }
        // A listing that was stored before marks were read lacks them, and so must be made again.
        let has_marks =
            |text: &str| text.contains("gradescope_utils") || text.contains("GradedTest");
        if self.course.code.iter().chain([&file.source]).any(|file| has_marks(&file.text)) {
            parts.push("marks".to_owned());
        }
        if parts.len() == 1 { parts.remove(0) } else { digest(parts.join("\n").as_bytes()) }
    }

    /// A listing that an earlier release stored for this code. It serves where there is no
    /// reference to make a new one with, as in a handout.
    pub fn earlier_listing(&self, file: &TestFile) -> Option<Listing> {
        self.frozen.tests.get(&self.code_digest(file)).cloned()
    }

    fn code_digest(&self, file: &TestFile) -> String {
        let settings =
            format!("{} {} {:?}", file.framework.about().name, file.runs_disabled, self.flags);
        let hidden = self.course.hidden_for(Some(file)).into_iter().flat_map(|hidden| &hidden.code);
        let texts =
            self.course.code.iter().chain(hidden).chain([&file.source]).map(|file| &file.text);
        digest(
            &texts.chain([&settings]).flat_map(|part| part.bytes().chain([0])).collect::<Vec<u8>>(),
        )
    }

    /// The cases that run the tests of this file.
    pub fn cases_of<'a>(&'a self, file: &'a TestFile) -> impl Iterator<Item = &'a Case> {
        let is_of_file = |test: &Test| test.file == file.source.name;
        self.cases.iter().filter(move |case| case.test().is_some_and(is_of_file))
    }

    pub fn tests_of<'a>(&'a self, file: &'a TestFile) -> Vec<&'a Test> {
        self.cases_of(file).filter_map(Case::test).collect()
    }

    /// What `answers.json` should hold of these files.
    pub fn listings<'a>(
        &self,
        files: impl IntoIterator<Item = &'a TestFile>,
    ) -> BTreeMap<String, Listing> {
        files
            .into_iter()
            .filter_map(|file| Some((self.listing_digest(file), file.listing.clone()?)))
            .collect()
    }

    /// Takes the listings that `answers.json` has.
    pub(super) fn thaw_listings(&mut self) {
        for index in 0..self.course.tests.len() {
            let key = self.listing_digest(&self.course.tests[index]);
            self.course.tests[index].listing = self.frozen.tests.get(&key).cloned();
        }
        self.make_test_cases();
    }

    /// They follow the other cases, file by file, and precede the rules.
    pub fn make_test_cases(&mut self) {
        self.cases.retain(|case| case.test().is_none());
        let mut taken: HashSet<_> = self.cases.iter().map(|case| case.name.clone()).collect();
        // Gradescope's runner gives no points for a test that has no weight.
        let listings = self.course.tests.iter().flat_map(|file| &file.listing);
        let is_weighted =
            listings.flat_map(|listing| &listing.tests).any(|test| test.marks.weight.is_some());
        let usual_points = if is_weighted { 0.0 } else { 1.0 };
        for file in &self.course.tests {
            let tests = file.listing.as_ref().map_or(&[][..], |listing| &listing.tests);
            for (listed, name) in tests.iter().zip(names(tests, file)) {
                let further = (1..).map(|number| match number {
                    1 => format!("{}: {name}", file.source.name),
                    _ => format!("{}: {name} #{number}", file.source.name),
                });
                let mut choices = std::iter::once(name.clone()).chain(further);
                let name = choices.find(|name| taken.insert(name.clone())).unwrap_or_default();
                let mut test = Test { marks: listed.marks.clone(), ..file.test(&listed.id) };
                // Where the spec says what is hidden, that wins over the marks.
                if file.hidden || file.setting(listed, |setting| setting.hidden).is_some() {
                    (test.marks.visibility, test.marks.error_message) = (None, None);
                }
                let marked_points = match listed.marks.leaderboard {
                    Some(_) => Some(0.0),
                    None => listed.marks.weight,
                };
                let points = file.setting(listed, |setting| setting.points).or(marked_points);
                let input = Input { test: Some(test), ..Input::default() };
                self.cases.push(Case {
                    expect: Expect::Listed(Vec::new()),
                    points: points.or(file.points).unwrap_or(usual_points),
                    hidden: file.hides(listed),
                    ..Case::new(name, Origin::Given(input), self.checker.clone())
                });
            }
        }
        self.cases.sort_by_key(|case| case.rule().is_some());
    }
}

/// A class is named only where it must be. A hidden test's parameters give way to their number.
fn names(tests: &[Listed], file: &TestFile) -> Vec<String> {
    let mut scopes: HashMap<&str, HashSet<&str>> = HashMap::new();
    for test in tests {
        scopes.entry(&test.name).or_default().insert(&test.scope);
    }
    let mut counts = HashMap::new();
    let name = |listed @ Listed { scope, name, variant, .. }: &Listed| {
        let is_shared = scopes[name.as_str()].len() > 1 && !scope.is_empty();
        let name = if is_shared { format!("{scope}.{name}") } else { name.clone() };
        let number = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        match variant.as_str() {
            "" => name,
            _ if file.hides(listed) || variant.chars().count() > LONGEST_VARIANT => {
                format!("{name}[{number}]")
            }
            _ => format!("{name}[{}]", text::printable(&variant.replace('\n', " "))),
        }
    };
    tests.iter().map(name).collect()
}
