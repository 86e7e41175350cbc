//! Reads a checker's reply in testlib's protocol. The exit status gives the verdict, unless the
//! message overrides it.

use anyhow::{Context, Result, bail};
use harness_base::text;
use harness_sandbox::{Ending, Measurements};

use super::question::{CheckerReply, Question};
use crate::exercise::CheckerScore;

/// The text that testlib.h prints in place of its message when it has a report file.
const REPORTED: &str = "See file to check exit message";
/// The prefixes of the error messages that testlib.h prints when a checker's command-line arguments
/// are wrong.
const REFUSALS: [&str; 2] =
    ["FAIL Program must be run with the following arguments", "FAIL Can not write to the result"];
const PARTIAL: &str = "partially correct (";

/// Reads the reply from a finished run. `again` repeats the run in the feedback folder, with one
/// more argument.
pub fn reply(
    question: &Question,
    ran: &Measurements,
    again: impl FnOnce(&'static str) -> Result<Measurements>,
) -> Result<CheckerReply> {
    let mut message = text::from_output(&ran.stderr);
    let args = question.call.args;
    // testlib.h has taken one of the exercise's `args` as its report file. Only an XML report holds
    // the whole verdict, so the checker is run again with `-appes`, which asks for XML.
    if message.trim_end().ends_with(REPORTED) {
        again("-appes")?;
        let report = args.iter().find_map(|name| from_xml(&question.left(name)?));
        message = report.with_context(advice_on_args)?;
    }
    if !args.is_empty() && REFUSALS.iter().any(|refusal| message.starts_with(refusal)) {
        bail!(advice_on_args());
    }
    let after = |start: &str| message.lines().find_map(|line| line.strip_prefix(start));
    let is_format = match (ran.ending, after(PARTIAL)) {
        // `_pc(n)` exits with status n, whatever that status usually means.
        (Ending::Exited(_), Some(rest)) if rest.starts_with("0)") => false,
        (Ending::Exited(_), Some(_)) => bail!(
            "the checker called the answer partially correct, which has no scale here; make it give points with `quitp`"
        ),
        (Ending::Exited(0), _) => return Ok(CheckerReply::Accepted(None)),
        // testlib refuses an answer with status 1, 2, 4 or 8. But a crash also gives 1 in Python,
        // Java and Node, and 2 in Go, so a crash is ruled out first.
        (Ending::Exited(status @ (1 | 2 | 4 | 8)), _) if !question.has_crashed(ran) => status != 1,
        (Ending::Exited(7), _) => {
            let points = after("points ").and_then(|rest| rest.split(' ').next()?.parse().ok());
            match points.context("the checker gave points (exit 7), but did not say `points N`")? {
                0.0 => false,
                points => return Ok(CheckerReply::Accepted(Some(CheckerScore::Points(points)))),
            }
        }
        _ => bail!("the checker gave no verdict; it {}", question.fault(ran)),
    };
    Ok(CheckerReply::Refused { message, is_format })
}

fn advice_on_args() -> &'static str {
    "testlib.h takes the checker's `args` for its own; call `registerTestlibCmd(4, argv)`, and read them from argv[4] on"
}

/// Converts an XML report into the message that testlib.h would have printed.
fn from_xml(report: &str) -> Option<String> {
    let (attributes, rest) = report.split_once("<result ")?.1.split_once('>')?;
    let attribute = |name| attributes.split_once(&format!("{name} = \""))?.1.split('"').next();
    let start = match attribute("outcome")? {
        "partially-correct" => format!("{PARTIAL}{})", attribute("pctype")?),
        outcome => outcome.replace('-', " "),
    };
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    let words = rest.split_once("</result>")?.0.to_owned();
    let words = entities.iter().fold(words, |words, (entity, plain)| words.replace(entity, plain));
    Some(format!("{start} {words}"))
}
