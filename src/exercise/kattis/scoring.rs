//! Translates a package's scoring settings into the harness's model: points on cases, and groups
//! that score nothing if one of their cases fails.

use anyhow::{Context, Result, bail, ensure};

use super::config::{Metadata, Settings, Words};
use super::data::{Member, TestData, TestGroup};
use super::unsupported;
use crate::exercise::{Case, Range, Scale, Scoring};

const SECRET_POINTS: f64 = 100.0;

/// Returns every case in order, with its points, its group, and the groups that must pass before it
/// runs.
pub fn cases(data: &TestData, metadata: &Metadata) -> Result<Vec<Case>> {
    let (samples, secrets) = (data.sample.cases(), data.secret.cases());
    if !metadata.is_scoring() {
        return Ok(together("all", with(Scoring::Ignored, [samples, secrets].concat()), 1.0));
    }
    if metadata.is_legacy()? {
        return legacy_root(data, metadata.validation.has("score"));
    }
    let all = [unscored(samples), modern(&data.secret, SECRET_POINTS)?].concat();
    for case in &all {
        let is_group = |need: &&String| all.iter().any(|case| case.group.as_ref() == Some(need));
        if let Some(need) = case.needs.iter().find(|need| *need != "sample" && !is_group(need)) {
            bail!("`require_pass` names {need}, which is not a pass-fail group");
        }
    }
    Ok(all)
}

fn unscored(samples: Vec<Case>) -> Vec<Case> {
    together("sample", with(Scoring::Ignored, samples), 0.0)
}

fn with(scoring: Scoring, cases: Vec<Case>) -> Vec<Case> {
    cases.into_iter().map(|case| Case { scoring: scoring.clone(), ..case }).collect()
}

fn scaled(case: &Case, scale: Scale) -> Vec<Case> {
    vec![Case { points: scale.most, scoring: Scoring::Scaled(scale), ..case.clone() }]
}

/// Makes a group whose cases share `points` equally. The group earns the lowest credit that any of
/// them gets.
fn together(name: &str, mut cases: Vec<Case>, points: f64) -> Vec<Case> {
    let share = points / cases.len() as f64;
    cases.iter_mut().for_each(|case| case.points = share);
    grouped(name, cases)
}

/// Makes a group whose cases keep their own points and scores, provided that all of them pass.
fn summed(name: &str, mut cases: Vec<Case>) -> Vec<Case> {
    for case in &mut cases {
        if let Scoring::Scaled(scale) = &mut case.scoring {
            scale.term.get_or_insert_with(|| case.group.as_ref().unwrap_or(&case.name).clone());
        }
    }
    grouped(name, cases)
}

/// Puts the cases in one group. After a failure, the group's hidden cases are skipped.
fn grouped(name: &str, mut cases: Vec<Case>) -> Vec<Case> {
    for case in &mut cases {
        case.group = Some(name.to_owned());
        case.needs = if case.hidden { vec![name.to_owned()] } else { Vec::new() };
    }
    cases
}

fn points(cases: &[Case]) -> f64 {
    cases.iter().map(|case| case.points).sum()
}

fn is_all_or_nothing(cases: &[Case]) -> bool {
    cases.windows(2).all(|pair| pair[0].group.is_some() && pair[0].group == pair[1].group)
}

/// Makes a group that scores the minimum of its parts' scores. Each part must be all or nothing.
fn least(name: &str, parts: Vec<Vec<Case>>) -> Result<Vec<Case>> {
    if !parts.iter().all(|part| is_all_or_nothing(part)) {
        return unsupported(&format!("custom scoring (the least of partial scores, in {name})"));
    }
    let least = parts.iter().map(|part| points(part)).fold(f64::INFINITY, f64::min);
    let mut cases = Vec::new();
    for mut part in parts {
        if part.windows(2).any(|pair| pair[0].scoring.term() != pair[1].scoring.term()) {
            part = with(Scoring::Refused("the least of sums of scores is not supported"), part);
        }
        for case in &mut part {
            if let Scoring::Scaled(scale) = &mut case.scoring {
                (scale.full, scale.term, scale.most_credit) = (least, None, 1.0);
            }
        }
        cases.extend(part);
    }
    Ok(together(name, cases, least))
}

fn number(words: Option<&Words>, key: &str) -> Result<Option<f64>> {
    let parse = |words: &Words| {
        let number = words.0.join(" ").parse().ok().filter(|n| (0.0..f64::INFINITY).contains(n));
        number.with_context(|| format!("`{key}` must be a number from 0 up"))
    };
    words.map(parse).transpose()
}

/// Scores a group of a 2025-09 package. The group is worth `default` unless it sets `max_score`.
fn modern(group: &TestGroup, default: f64) -> Result<Vec<Case>> {
    let (name, score) = (&group.name, group.settings.score());
    let own = |group: &TestGroup| match group.settings.score().max_score.as_ref() {
        Some(words) if words.has("unbounded") => unsupported("custom scoring (an unbounded score)"),
        words => number(words, "max_score"),
    };
    let most = own(group)?.unwrap_or(default);
    let stated = group.members.iter().map(|member| match member {
        Member::Group(inner) => own(inner),
        Member::Case(_) => Ok(None),
    });
    let stated = stated.collect::<Result<Vec<_>>>()?;
    let parts = |share: f64| {
        let parts = group.members.iter().map(|member| match member {
            Member::Group(inner) => modern(inner, share),
            Member::Case(case) => Ok(scaled(case, Scale::up_to(share))),
        });
        parts.collect::<Result<Vec<_>>>()
    };
    let usual = if name == "secret" { "sum" } else { "pass-fail" };
    let mut cases = match score.score_aggregation.as_deref().unwrap_or(usual) {
        "pass-fail" => {
            let scoring = Scoring::Refused("its group is pass-fail; set `score_aggregation`");
            together(name, with(scoring, group.cases()), most)
        }
        "min" => least(name, parts(most)?)?,
        "sum" => {
            let left = (most - stated.iter().flatten().sum::<f64>()).max(0.0);
            parts(left / stated.iter().filter(|own| own.is_none()).count() as f64)?.concat()
        }
        other => bail!("`score_aggregation` of {name} must be pass-fail, sum or min, not {other}"),
    };
    cases.iter_mut().for_each(|case| case.needs.extend_from_slice(&score.require_pass.0));
    Ok(cases)
}

/// Scores all the cases of a legacy package. `by_validator` is true if the package says that its
/// validator gives the scores.
fn legacy_root(data: &TestData, by_validator: bool) -> Result<Vec<Case>> {
    let secrets = legacy(&data.secret, by_validator)?;
    if has_flag(&data.settings, "ignore_sample") {
        return Ok([unscored(data.sample.cases()), secrets].concat());
    }
    let mut parts = vec![legacy(&data.sample, by_validator)?, secrets];
    if by_validator {
        fit_to_range("data/", &data.settings, &mut parts);
    }
    if !forgives(&data.settings) && !is_all_or_nothing(&parts[1]) {
        // The secret cases give a partial score, which is lost if a sample fails.
        parts[1].iter_mut().for_each(|case| case.needs.push("sample".to_owned()));
        parts[0] = summed("sample", std::mem::take(&mut parts[0]));
        return Ok(parts.concat());
    }
    graded("all", &data.settings, parts)
}

fn top_of_range(settings: &Settings) -> Option<f64> {
    let top: f64 = settings.range.as_ref()?.0.last()?.parse().ok()?;
    (0.0..f64::INFINITY).contains(&top).then_some(top)
}

/// Scales the parts' points down if they add up to more than the top of the group's `range`. The
/// range limits only the group's sum, and not each part, so the credit that a part can earn is
/// scaled up by the same factor.
fn fit_to_range(name: &str, settings: &Settings, parts: &mut [Vec<Case>]) {
    let Some(top) = top_of_range(settings) else { return };
    let possible: f64 = parts.iter().map(|part| points(part)).sum();
    if mode(settings) != "sum" || possible <= top {
        return;
    }
    let factor = top / possible;
    for case in parts.iter_mut().flatten() {
        if let Scoring::Scaled(scale) = &mut case.scoring {
            case.points *= factor;
            scale.full *= factor;
            scale.most_credit /= factor;
            scale.ranges.iter_mut().for_each(|inner| inner.most_credit /= factor);
            scale.ranges.push(Range { group: name.to_owned(), most_credit: 1.0 });
        }
    }
}

fn legacy(group: &TestGroup, by_validator: bool) -> Result<Vec<Case>> {
    let settings = &group.settings;
    if number(settings.reject_score.as_ref(), "reject_score")?.is_some_and(|score| score != 0.0) {
        return unsupported("custom scoring (`reject_score`)");
    }
    let stated = number(settings.accept_score.as_ref(), "accept_score")?;
    let accepted = stated.unwrap_or(1.0);
    let most = if by_validator { top_of_range(settings).or(stated) } else { Some(accepted) };
    let parts = group.members.iter().map(|member| match member {
        Member::Group(inner) => legacy(inner, by_validator),
        Member::Case(case) => match most {
            Some(most) => Ok(scaled(case, Scale { unscored: accepted, ..Scale::up_to(most) })),
            None => unsupported("custom scoring (an unbounded score, with no `range`)"),
        },
    });
    let mut parts = parts.collect::<Result<Vec<_>>>()?;
    if by_validator {
        fit_to_range(&group.name, settings, &mut parts);
    }
    graded(&group.name, settings, parts)
}

/// Combines a group's parts as the legacy format's default grader does.
fn graded(name: &str, settings: &Settings, mut parts: Vec<Vec<Case>>) -> Result<Vec<Case>> {
    if settings.grading.as_deref() == Some("custom") {
        return unsupported("custom scoring (a grader program)");
    }
    parts.retain(|part| !part.is_empty());
    let divisor = match mode(settings) {
        _ if parts.len() <= 1 => 1.0,
        "min" => return least(name, parts),
        "max" if forgives(settings) => return unsupported("custom scoring (`max`)"),
        "max" => {
            let most = parts.iter().map(|part| points(part)).fold(0.0, f64::max);
            let scoring = Scoring::Refused("the `max` of scores is not supported");
            return Ok(together(name, with(scoring, parts.concat()), most));
        }
        "avg" => parts.len() as f64,
        _ => 1.0,
    };
    parts.iter_mut().flatten().for_each(|case| case.points /= divisor);
    // Unless the grader's flags forgive failures, one failed case makes the whole group score
    // nothing.
    if !forgives(settings) && parts.iter().all(|part| is_all_or_nothing(part)) {
        return Ok(summed(name, parts.concat()));
    }
    match settings.on_reject.as_deref().unwrap_or("break") {
        "continue" => {}
        other => {
            ensure!(other == "break", "`on_reject` must be break or continue, not {other}");
            stop_at_first_failure(&mut parts);
        }
    }
    Ok(parts.concat())
}

/// Returns how a legacy group combines its scores: `sum`, `avg`, `min` or `max`.
fn mode(settings: &Settings) -> &str {
    let flags = settings.grader_flags.iter().flat_map(|flags| &flags.0).map(String::as_str);
    flags.rev().find(|flag| ["sum", "avg", "min", "max"].contains(flag)).unwrap_or("sum")
}

/// Makes a failure in one part of a group skip the parts after it. To do so, each part is made to
/// depend on the nearest earlier part that is scored all or nothing.
fn stop_at_first_failure(parts: &mut [Vec<Case>]) {
    let mut previous = None;
    for part in parts {
        part.iter_mut().for_each(|case| case.needs.extend(previous.clone()));
        if is_all_or_nothing(part) {
            let first = &mut part[0];
            previous = Some(first.group.get_or_insert_with(|| first.name.clone()).clone());
        }
    }
}

/// Whether a group can be accepted even though one of its parts is rejected.
fn forgives(settings: &Settings) -> bool {
    has_flag(settings, "always_accept") || has_flag(settings, "accept_if_any_accepted")
}

fn has_flag(settings: &Settings, flag: &str) -> bool {
    settings.grader_flags.as_ref().is_some_and(|flags| flags.has(flag))
}
