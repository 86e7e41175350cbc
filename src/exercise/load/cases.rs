//! Turns a spec's `[[case]]` and `[[group]]` tables into cases.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::ensure;
use harness_base::text;
use toml::Spanned;

use super::case_table::CaseTable;
use crate::exercise::spec::{self, Problem, RuleTable, Spec};
use crate::exercise::{
    Answer, Case, Channel, Checker, Expect, Expectation, Folder, Input, Interface, Method, Origin,
};

pub fn expand(
    folder: &Folder,
    spec: &Spec,
    interface: &Interface,
    checker: &Arc<Checker>,
) -> Result<Vec<Case>, Problem> {
    let (mut cases, mut names) = (Vec::new(), HashSet::new());
    for table in &spec.case {
        let entry = table.get_ref();
        let group = entry.group.as_ref().map(|name| group(spec, name)).transpose()?;
        if entry.points.is_some() && group.is_some_and(|group| group.points.is_some()) {
            return Err(Problem::at(
                table,
                "this case's group has the points; remove `points` from one of them",
            ));
        }
        let checker = match &entry.checker {
            Some(own) => super::checker::load(folder, spec, Some(own), interface)?,
            None => checker.clone(),
        };
        let commands = super::project::own_commands(spec, table)?;
        if commands.build.is_some() && checker.is_interactive() {
            let why = "an interactive case cannot have its own `build`; move it to [project]";
            return Err(Problem::at(table, why));
        }
        for mut case in
            (CaseTable { folder, spec, interface, checker, table }).cases(cases.len() + 1)?
        {
            case.origin.written_mut().commands = commands.clone();
            check_searches(&case).map_err(|error| Problem::at(table, error))?;
            if !names.insert(case.name.clone()) {
                return Err(Problem::at(
                    table,
                    format!("two cases are named `{}`; rename one", case.name),
                ));
            }
            cases.push(Case {
                points: points(table, entry.points)?.unwrap_or(1.0),
                group: group.map(|group| group.name.clone()),
                hidden: entry.hidden || group.is_some_and(|group| group.hidden),
                explanation: entry.explanation.clone(),
                ..case
            });
        }
    }
    if cases.is_empty() && spec.tests.is_empty() && spec.student_tests.is_none() {
        return Err(Problem::at_start("the exercise has no case; add a [[case]] table"));
    }
    for (table, number) in spec.rule.iter().zip(1..) {
        let case = rule_case(spec, table, number, checker)?;
        if !names.insert(case.name.clone()) {
            return Err(Problem::at(
                table,
                format!("a case or rule is already named `{}`; rename one", case.name),
            ));
        }
        cases.push(case);
    }
    let mut group_names = HashSet::new();
    for table in &spec.group {
        let name = &table.get_ref().name;
        let members: Vec<_> =
            cases.iter_mut().filter(|case| case.group.as_ref() == Some(name)).collect();
        if !group_names.insert(name) {
            return Err(Problem::at(table, format!("two groups are named `{name}`; rename one")));
        }
        if members.is_empty() {
            return Err(Problem::at(
                table,
                format!("no case is in this group; give one `group = {name:?}`"),
            ));
        }
        if let Some(total) = points(table, table.get_ref().points)? {
            let share = total / members.len() as f64;
            members.into_iter().for_each(|case| case.points = share);
        }
    }
    Ok(cases)
}

fn rule_case(
    spec: &Spec,
    table: &Spanned<RuleTable>,
    number: usize,
    checker: &Arc<Checker>,
) -> Result<Case, Problem> {
    let (entry, rule) = (table.get_ref(), RuleTable::rule(table)?);
    let group = entry.group.as_ref().map(|name| group(spec, name)).transpose()?;
    if entry.points.is_some() && group.is_some_and(|group| group.points.is_some()) {
        return Err(Problem::at(
            table,
            "this rule's group has the points; remove `points` from one of them",
        ));
    }
    let hidden = entry.hidden || group.is_some_and(|group| group.hidden);
    let case = Case::new(
        entry.name_of(&rule, number, hidden),
        Origin::Given(Input::default()),
        checker.clone(),
    );
    Ok(Case {
        expect: Expect::Rule(rule),
        points: points(table, entry.points)?.unwrap_or(1.0),
        group: group.map(|group| group.name.clone()),
        hidden,
        ..case
    })
}

/// Checks the text that a checker searches for. It must not be empty, and a
/// pattern must be given and be valid.
fn check_searches(case: &Case) -> anyhow::Result<()> {
    let open = match &case.expect {
        Expect::Listed(listed) => listed.clone(),
        Expect::Rule(_) => Vec::new(),
        Expect::Usual => vec![case.checker.on(Channel::Stdout, None)],
    };
    for Expectation { answer, checker, .. } in open.iter().filter(|open| open.checker.searches()) {
        let is_pattern = checker.takes_pattern();
        ensure!(
            answer.is_some() || !is_pattern,
            "the regex checker needs a pattern; give it as `expect`"
        );
        if let Some(Answer::Output(data)) = answer {
            let wanted = text::from_output(&data.bytes()?);
            ensure!(
                !wanted.trim().is_empty(),
                "an empty `expect` is found in any output; to accept any, use kind = \"any\""
            );
            if matches!(checker.method, Method::Regex) {
                checker.pattern(&wanted)?;
            } else if is_pattern {
                crate::exercise::javascript_pattern(&wanted)?;
            }
        }
    }
    Ok(())
}

pub fn points<T>(table: &Spanned<T>, points: Option<f64>) -> Result<Option<f64>, Problem> {
    match points {
        Some(points) if !(0.0..=1e6).contains(&points) => {
            Err(Problem::at(table, "`points` must be from 0 to 1000000"))
        }
        points => Ok(points),
    }
}

fn group<'a>(spec: &'a Spec, name: &Spanned<String>) -> Result<&'a spec::Group, Problem> {
    let groups = || spec.group.iter().map(Spanned::get_ref);
    groups().find(|group| group.name == *name.get_ref()).ok_or_else(|| {
        match text::nearest(name.get_ref(), groups().map(|group| group.name.as_str())) {
            Some(near) => {
                Problem::at(name, format!("there is no group `{name}`; did you mean `{near}`?"))
            }
            None => Problem::at(
                name,
                format!("there is no group `{name}`; add a [[group]] table with that name"),
            ),
        }
    })
}
