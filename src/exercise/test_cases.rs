//! Makes a case for each test in a course's test files.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::Result;
use harness_base::text;

use super::digest::digest;
use super::project::TestCommand;
use super::test_file::{ListedTest, Listing, Test, TestFile};
use super::{Case, Exercise, Expect, Input, Origin};

const LONGEST_VARIANT: usize = 40;

impl Exercise {
    /// Returns the key under which a file's list of tests is frozen. It covers all that can change
    /// the list: the code, the flags and the framework's settings files.
    pub fn listing_digest(&self, file: &TestFile) -> String {
        let mut parts = vec![self.code_digest(file)];
        for (name, data) in &self.course.assets {
            if file.framework.is_settings(name) {
                parts.push(format!("{name} {data:?}"));
            }
        }
        // Older releases stored listings without Gradescope's marks (weights, visibility and so
        // on). Code that uses them gets a different key, so that its listing is made again.
        let has_marks =
            |text: &str| text.contains("gradescope_utils") || text.contains("GradedTest");
        if self.course.code.iter().chain([&file.source]).any(|file| has_marks(&file.text)) {
            parts.push("marks".to_owned());
        }
        if parts.len() == 1 { parts.remove(0) } else { digest(parts.join("\n").as_bytes()) }
    }

    /// Returns the listing that an earlier release stored for this code. It is used when a new
    /// listing cannot be made because there is no reference, as in a handout.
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

    /// Returns the cases that run the tests of this file.
    pub fn cases_of<'a>(&'a self, file: &'a TestFile) -> impl Iterator<Item = &'a Case> {
        let is_of_file = |test: &Test| test.file == file.source.name;
        self.cases.iter().filter(move |case| case.test().is_some_and(is_of_file))
    }

    pub fn tests_of<'a>(&'a self, file: &'a TestFile) -> Vec<&'a Test> {
        self.cases_of(file).filter_map(Case::test).collect()
    }

    /// Returns the listings of these files and commands, under the keys that they have in
    /// `answers.json`.
    pub fn listings<'a>(
        &self,
        files: impl IntoIterator<Item = &'a TestFile>,
        commands: impl IntoIterator<Item = &'a TestCommand>,
    ) -> Result<BTreeMap<String, Listing>> {
        let mut listings: BTreeMap<_, _> = (files.into_iter())
            .filter_map(|file| Some((self.listing_digest(file), file.listing.clone()?)))
            .collect();
        for command in commands {
            if let Some(listing) = &command.listing {
                listings.insert(self.command_digest(command)?, listing.clone());
            }
        }
        Ok(listings)
    }

    /// Gives each test file its listing from `answers.json`, and makes the cases for its tests.
    pub(super) fn load_frozen_listings(&mut self) {
        for index in 0..self.course.tests.len() {
            let key = self.listing_digest(&self.course.tests[index]);
            self.course.tests[index].listing = self.frozen.tests.get(&key).cloned();
        }
        self.load_command_listings();
        self.make_test_cases();
    }

    /// Makes a case for each listed test, replacing any earlier such cases. They come after the
    /// other cases, file by file, and before the rules.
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
            for (listed, name) in tests.iter().zip(names(tests, &|test| file.hides(test))) {
                let further = (1..).map(|number| match number {
                    1 => format!("{}: {name}", file.source.name),
                    _ => format!("{}: {name} #{number}", file.source.name),
                });
                let mut choices = std::iter::once(name.clone()).chain(further);
                let name = choices.find(|name| taken.insert(name.clone())).unwrap_or_default();
                let mut test = Test { marks: listed.marks.clone(), ..file.test(&listed.id) };
                // If the spec says whether the test is hidden, that overrides Gradescope's marks.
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
        self.make_command_cases();
        self.cases.sort_by_key(|case| case.rule().is_some());
    }
}

/// Returns a case name for each test. The class is included only if two classes have a test of that
/// name. A test's parameters are replaced by a number if they are long, or if the test is hidden.
pub(super) fn names(tests: &[ListedTest], hides: &dyn Fn(&ListedTest) -> bool) -> Vec<String> {
    let mut scopes: HashMap<&str, HashSet<&str>> = HashMap::new();
    for test in tests {
        scopes.entry(&test.name).or_default().insert(&test.scope);
    }
    let mut counts = HashMap::new();
    let name = |listed @ ListedTest { scope, name, variant, .. }: &ListedTest| {
        let is_shared = scopes[name.as_str()].len() > 1 && !scope.is_empty();
        let name = if is_shared { format!("{scope}.{name}") } else { name.clone() };
        let number = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        match variant.as_str() {
            "" => name,
            _ if hides(listed) || variant.chars().count() > LONGEST_VARIANT => {
                format!("{name}[{number}]")
            }
            _ => format!("{name}[{}]", text::printable(&variant.replace('\n', " "))),
        }
    };
    tests.iter().map(name).collect()
}
