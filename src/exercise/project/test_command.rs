//! A command that runs a course's tests, and the cases that those tests become.

use std::collections::HashSet;

use anyhow::Result;

use super::{COMMAND_SECONDS, is_library};
use crate::exercise::test_cases::names;
use crate::exercise::{
    Case, CommandLine, Exercise, Expect, Input, ListedTest, Listing, Origin, OwnCommands,
    TestSetting, digest,
};

#[derive(Debug)]
pub struct TestCommand {
    /// The name of the only case, or the start of each case's name if there is a report.
    pub name: Option<String>,
    pub command: CommandLine,
    pub build: Option<CommandLine>,
    pub seconds: Option<f64>,
    pub report: Report,
    pub points: Option<f64>,
    /// The points that the tests share equally.
    pub total_points: Option<f64>,
    pub hidden: bool,
    /// The spec's settings for single tests. A later entry overrides an earlier one.
    pub settings: Vec<TestSetting>,
    /// The tests in the reference's report. This is `None` until they are read from `answers.json`
    /// or found by a run, and for a command that has no report.
    pub listing: Option<Listing>,
}

/// Where a command says how its tests ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    /// The command is a single test, which passes if it exits with status 0.
    Status,
    /// The Test Anything Protocol, on stdout.
    Tap,
    /// JUnit XML, in the files that match this pattern.
    Junit(String),
}

/// One test of a command.
#[derive(Clone, Debug)]
pub struct CommandTest {
    /// The command's index in `Project::tests`.
    pub command: usize,
    /// The test's `ListedTest::id`, which is empty if the command has no report.
    pub id: String,
}

impl TestCommand {
    pub fn needs_listing(&self) -> bool {
        self.report != Report::Status && self.listing.is_none()
    }

    /// Whether any of the tests is hidden. If so, the command gets `hidden_support`, and nothing
    /// that it prints may reach a student.
    pub fn holds_hidden_test(&self) -> bool {
        self.hidden || self.settings.iter().any(|setting| setting.hidden == Some(true))
    }

    pub fn hides(&self, test: &ListedTest) -> bool {
        self.hidden || self.setting(test, |setting| setting.hidden) == Some(true)
    }

    pub fn seconds(&self) -> f64 {
        self.seconds.unwrap_or(COMMAND_SECONDS)
    }

    pub fn listed(&self) -> &[ListedTest] {
        self.listing.as_ref().map_or(&[], |listing| &listing.tests)
    }

    /// Names the command in a message that a student may see. A hidden command may hold answers, so
    /// it is named by its position, counted from 0 in `index`.
    pub fn title(&self, index: usize) -> String {
        match &self.name {
            Some(name) => name.clone(),
            None if self.holds_hidden_test() => format!("tests {}", index + 1),
            None => self.command.quoted().trim_matches('`').to_owned(),
        }
    }

    fn setting<T>(&self, test: &ListedTest, value: fn(&TestSetting) -> Option<T>) -> Option<T> {
        self.settings.iter().rev().filter(|setting| setting.matches(test)).find_map(value)
    }

    /// Returns the id, the name, the points and the secrecy of each test.
    fn cases(&self, index: usize) -> Vec<(String, String, f64, bool)> {
        let count = self.listed().len().max(1) as f64;
        let usual = self.total_points.map(|total| total / count).or(self.points).unwrap_or(1.0);
        if self.report == Report::Status {
            return vec![(String::new(), self.title(index), usual, self.hidden)];
        }
        let start = self.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        let named = self.listed().iter().zip(names(self.listed(), &|test| self.hides(test)));
        let case = |(test, name): (&ListedTest, String)| {
            let points = self.setting(test, |setting| setting.points).unwrap_or(usual);
            (test.id.clone(), format!("{start}{name}"), points, self.hides(test))
        };
        named.map(case).collect()
    }
}

impl Exercise {
    pub fn test_commands(&self) -> &[TestCommand] {
        self.project().map_or(&[], |project| &project.tests)
    }

    /// Returns the command that runs a case, if the case is one of a command's tests.
    pub fn test_command_of(&self, case: &Case) -> Option<&TestCommand> {
        self.test_commands().get(case.command_test()?.command)
    }

    /// Returns the input with which all the tests of a command are run.
    pub fn input_of_command(&self, tests: &TestCommand) -> Input {
        let commands = OwnCommands {
            run: Some(tests.command.clone()),
            build: tests.build.clone(),
            seconds: Some(tests.seconds()),
        };
        let mut input = Input { commands, ..Input::default() };
        if tests.holds_hidden_test() {
            input.hidden_data = self.course.hidden.assets.clone();
        }
        input
    }

    /// Returns the key under which a command's list of tests is frozen. It is a stored format. It
    /// covers the commands and the course's files, without their carriage returns, which git may
    /// add to a handout.
    pub fn command_digest(&self, tests: &TestCommand) -> Result<String> {
        let build = self.project().and_then(|project| project.build.as_ref());
        let commands = [build, tests.build.as_ref(), Some(&tests.command)];
        let mut parts = serde_json::to_vec(&commands)?;
        if let Report::Junit(pattern) = &tests.report {
            parts.extend(pattern.bytes());
        }
        let hidden = self.input_of_command(tests).hidden_data;
        for (path, data) in self.course.assets.iter().chain(&hidden) {
            if !is_library(path) {
                let mut bytes = data.bytes()?.into_owned();
                bytes.retain(|byte| *byte != b'\r');
                parts.extend(format!("\n{} {path}", digest(&bytes)).bytes());
            }
        }
        Ok(digest(&parts))
    }

    /// Gives each command its list of tests from `answers.json`.
    pub(in crate::exercise) fn load_command_listings(&mut self) {
        if self.frozen.tests.is_empty() {
            return;
        }
        let frozen = |tests| self.frozen.tests.get(&self.command_digest(tests).ok()?).cloned();
        let listings: Vec<_> = self.test_commands().iter().map(frozen).collect();
        let commands = self.course.project.iter_mut().flat_map(|project| &mut project.tests);
        commands.zip(listings).for_each(|(tests, listing)| tests.listing = listing);
    }

    /// Makes a case for each test of each command, replacing any earlier such cases.
    pub(in crate::exercise) fn make_command_cases(&mut self) {
        self.cases.retain(|case| case.command_test().is_none());
        let mut taken: HashSet<_> = self.cases.iter().map(|case| case.name.clone()).collect();
        let mut cases = Vec::new();
        for (index, tests) in self.test_commands().iter().enumerate() {
            let of_command = self.input_of_command(tests);
            for (id, plain_name, points, hidden) in tests.cases(index) {
                let (mut name, mut number) = (plain_name.clone(), 1);
                while !taken.insert(name.clone()) {
                    number += 1;
                    name = format!("{plain_name} #{number}");
                }
                let command_test = Some(CommandTest { command: index, id });
                let origin = Origin::Given(Input { command_test, ..of_command.clone() });
                let case = Case::new(name, origin, self.checker.clone());
                cases.push(Case { expect: Expect::Listed(Vec::new()), points, hidden, ..case });
            }
        }
        self.cases.extend(cases);
    }
}
