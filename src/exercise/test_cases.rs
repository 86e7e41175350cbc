//! A case for each test of a course's files.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::digest::digest;
use super::test_file::{Listed, Listing, TestFile};
use super::{Case, Exercise, Expect, Input, Origin};
use crate::text;

const LONGEST_VARIANT: usize = 40;

impl Exercise {
    /// Ties a frozen listing to the code and the flags that gave it.
    pub fn listing_digest(&self, file: &TestFile) -> String {
        let settings =
            format!("{} {} {:?}", file.framework.about().name, file.runs_disabled, self.flags);
        let hidden = self.course.hidden_for(Some(file)).into_iter().flat_map(|hidden| &hidden.code);
        let texts =
            self.course.code.iter().chain(hidden).chain([&file.source]).map(|file| &file.text);
        digest(
            &texts.chain([&settings]).flat_map(|part| part.bytes().chain([0])).collect::<Vec<u8>>(),
        )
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
        for file in &self.course.tests {
            let tests = file.listing.as_ref().map_or(&[][..], |listing| &listing.tests);
            for (listed, name) in tests.iter().zip(names(tests, file.hidden)) {
                let further = (1..).map(|number| match number {
                    1 => format!("{}: {name}", file.source.name),
                    _ => format!("{}: {name} #{number}", file.source.name),
                });
                let mut choices = std::iter::once(name.clone()).chain(further);
                let name = choices.find(|name| taken.insert(name.clone())).unwrap_or_default();
                let input = Input { test: Some(file.test(&listed.id)), ..Input::default() };
                self.cases.push(Case {
                    expect: Expect::Listed(Vec::new()),
                    points: file.points,
                    hidden: file.hidden,
                    ..Case::new(name, Origin::Given(input), self.checker.clone())
                });
            }
        }
        self.cases.sort_by_key(|case| case.rule().is_some());
    }
}

/// A class is named only where it must be. A hidden test's parameters give way to their number.
fn names(tests: &[Listed], hidden: bool) -> Vec<String> {
    let mut scopes: HashMap<&str, HashSet<&str>> = HashMap::new();
    for test in tests {
        scopes.entry(&test.name).or_default().insert(&test.scope);
    }
    let mut counts = HashMap::new();
    let name = |Listed { scope, name, variant, .. }: &Listed| {
        let is_shared = scopes[name.as_str()].len() > 1 && !scope.is_empty();
        let name = if is_shared { format!("{scope}.{name}") } else { name.clone() };
        let number = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        match variant.as_str() {
            "" => name,
            _ if hidden || variant.chars().count() > LONGEST_VARIANT => format!("{name}[{number}]"),
            _ => format!("{name}[{}]", text::printable(&variant.replace('\n', " "))),
        }
    };
    tests.iter().map(name).collect()
}
