//! testlib's protocol: the verdict is the exit status, unless the message says otherwise.

use anyhow::{Context, Result, bail};
use harness_base::text;
use harness_sandbox::{Ending, Measurements};

use super::question::{Question, Reply};
use crate::exercise::Score;

/// What testlib.h prints, in place of its message, when it has a report file.
const REPORTED: &str = "See file to check exit message";
/// What it says of arguments that it cannot take.
const REFUSALS: [&str; 2] =
    ["FAIL Program must be run with the following arguments", "FAIL Can not write to the result"];
const PARTIAL: &str = "partially correct (";

/// `again` repeats the run in the feedback folder, with one more argument.
pub fn reply(
    question: &Question,
    ran: &Measurements,
    again: impl FnOnce(&'static str) -> Result<Measurements>,
) -> Result<Reply> {
    let mut message = text::from_output(&ran.stderr);
    let args = question.call.args;
    // testlib.h takes an argument for its report file, which only as XML has the whole verdict.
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
        // `_pc(n)` exits with n, whatever else that status means.
        (Ending::Exited(_), Some(rest)) if rest.starts_with("0)") => false,
        (Ending::Exited(_), Some(_)) => bail!(
            "the checker called the answer partially correct, which has no scale here; make it give points with `quitp`"
        ),
        (Ending::Exited(0), _) => return Ok(Reply::Accepted(None)),
        // Python, Java and Node exit with 1 and Go with 2 when they crash, as testlib does to refuse.
        (Ending::Exited(status @ (1 | 2 | 4 | 8)), _) if !question.has_crashed(ran) => status != 1,
        (Ending::Exited(7), _) => {
            let points = after("points ").and_then(|rest| rest.split(' ').next()?.parse().ok());
            match points.context("the checker gave points (exit 7), but did not say `points N`")? {
                0.0 => false,
                points => return Ok(Reply::Accepted(Some(Score::Points(points)))),
            }
        }
        _ => bail!("the checker gave no verdict; it {}", question.fault(ran)),
    };
    Ok(Reply::Refused { message, is_format })
}

fn advice_on_args() -> &'static str {
    "testlib.h takes the checker's `args` for its own; call `registerTestlibCmd(4, argv)`, and read them from argv[4] on"
}

/// A report of one element, as the message that testlib.h would have printed.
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
