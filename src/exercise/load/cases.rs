//! Turns a spec's `[[case]]` and `[[group]]` tables into cases.

use std::collections::HashSet;
use std::sync::Arc;

use toml::Spanned;

use super::case_table::CaseTable;
use crate::exercise::spec::{self, Problem, Spec};
use crate::exercise::{Case, Checker, Folder, Interface};
use crate::text;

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
        for case in (CaseTable { folder, spec, interface, checker: checker.clone(), table })
            .cases(cases.len() + 1)?
        {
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
    if cases.is_empty() {
        return Err(Problem::at_start("the exercise has no case; add a [[case]] table"));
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

fn points<T>(table: &Spanned<T>, points: Option<f64>) -> Result<Option<f64>, Problem> {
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
