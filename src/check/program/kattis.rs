//! Reads a checker's reply in the Kattis protocol. Exit status 42 accepts and 43 refuses. Messages
//! and scores are files in the feedback folder.

use anyhow::{Context, Result, bail};
use harness_base::text;
use harness_sandbox::{Ending, Measurements};

use super::question::{CheckerReply, Question};
use crate::exercise::CheckerScore;

pub fn reply(question: &Question, ran: &Measurements) -> Result<CheckerReply> {
    match ran.ending {
        Ending::Exited(42) => Ok(CheckerReply::Accepted(score(question)?)),
        Ending::Exited(43) if question.call.withholds_judges_words => {
            let message = question.left("teammessage.txt").unwrap_or_default();
            Ok(CheckerReply::Refused { message, is_format: false })
        }
        Ending::Exited(43) => {
            let left = ["teammessage.txt", "judgemessage.txt"].map(|name| question.left(name));
            let message = left.into_iter().flatten().find(|words| !words.trim().is_empty());
            let message = message.unwrap_or_else(|| text::from_output(&ran.stderr));
            Ok(CheckerReply::Refused { message, is_format: false })
        }
        _ => bail!("the checker must exit with 42 or 43, but it {}", question.fault(ran)),
    }
}

fn score(question: &Question) -> Result<Option<CheckerScore>> {
    let number = |name| {
        let parse = |written: String| {
            written.trim().parse().with_context(|| format!("the checker left no number in {name}"))
        };
        question.left(name).map(parse).transpose()
    };
    match (number("score.txt")?, number("score_multiplier.txt")?) {
        (Some(_), Some(_)) => {
            bail!("the checker wrote both score.txt and score_multiplier.txt; it may write one")
        }
        (points, share) => Ok(points.map(CheckerScore::Points).or(share.map(CheckerScore::Share))),
    }
}
