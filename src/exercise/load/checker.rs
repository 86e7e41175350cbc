//! Turns a spec's `checker` table into a `Checker`.

use std::sync::Arc;

use harness_base::value::{Signature, Type};
use harness_languages::Buildable;
use toml::Spanned;

use crate::exercise::spec::{self, CheckerKind as Kind, Problem};
use crate::exercise::{Checker, CheckerProgram, Folder, Interface, Method, Order, TrimmedTest};
use crate::queens;

const CREDIT_RANGE: &str = "`format_credit` must be from 0 to 1, such as 0.5";

pub fn load(
    folder: &Folder,
    spec: &spec::Spec,
    table: Option<&Spanned<spec::Checker>>,
    interface: &Interface,
) -> Result<Arc<Checker>, Problem> {
    let usual_credit = spec.format_credit.as_ref();
    if let Some(credit) = usual_credit.filter(|credit| !(0.0..=1.0).contains(credit.get_ref())) {
        return Err(Problem::at(credit, CREDIT_RANGE));
    }
    let Some(table) = table else { return Ok(Arc::default()) };
    let given = table.get_ref();
    let entries = interface.api().map_or(&[][..], |api| &api.entries);
    let has_output = entries.is_empty() || entries.iter().any(|entry| entry.prints);
    let kind = given.kind.unwrap_or(if has_output { Kind::Tokens } else { Kind::Value });
    if let Some(message) = misfit(given, kind, entries, has_output) {
        return Err(Problem::at(table, message));
    }
    if kind == Kind::Interactive {
        match interface {
            Interface::Calls(_) => {
                let message = "an interactor talks with a program, not a function; change the kind";
                return Err(Problem::at(table, message));
            }
            Interface::Program(program) if program.ignores_prompts => {
                let message =
                    "an interactor reads all that is printed; remove `prompts` from [program]";
                return Err(Problem::at(table, message));
            }
            Interface::Program(_) => {}
        }
    }
    let program = |file: &Spanned<String>| -> Result<_, Problem> {
        Ok(CheckerProgram {
            program: Arc::new(Buildable::Program(folder.named_program(file)?)),
            path: file.get_ref().clone(),
            protocol: given.protocol.unwrap_or_default(),
            args: given.args.clone(),
            guarantee: Default::default(),
            hides_judge_data: false,
        })
    };
    let method = match (kind, &given.program) {
        (Kind::Value | Kind::Tokens, _) => Method::Equal,
        (Kind::Exact, _) => Method::Exact,
        (Kind::Contains, _) => Method::Contains,
        (Kind::Regex, _) => Method::Regex,
        (Kind::Trimmed, _) => Method::Trimmed(TrimmedTest::Equals),
        (Kind::Substring, _) => Method::Trimmed(TrimmedTest::HasSubstring),
        (Kind::JavascriptRegex, _) => Method::Trimmed(TrimmedTest::MatchesJavascriptRegex),
        (Kind::Any, _) => Method::Any,
        (Kind::QueensBoard, _) => Method::QueensBoard { size: given.size },
        (Kind::Program, Some(file)) => Method::Program(program(file)?),
        (Kind::Interactive, Some(file)) => Method::Interactive(program(file)?),
        (Kind::Program | Kind::Interactive, None) => {
            let message = "name the checker's source file, as in program = \"checker.py\"";
            return Err(Problem::at(table, message));
        }
    };
    Ok(Arc::new(Checker {
        method,
        order: given.unordered.into(),
        tolerance: given.tolerance,
        strict: given.strict,
        ignore_case: given.ignore_case,
        ignores_final_blank_lines: false,
        format_credit: given.format_credit.or(usual_credit.map(|credit| *credit.get_ref())),
        written: toml::Table::try_from(given).ok(),
    }))
}

/// Returns what is wrong with the `checker` table, if anything. `entries` are the exercise's
/// functions, and are empty for a program.
fn misfit(
    given: &spec::Checker,
    kind: Kind,
    entries: &[Signature],
    has_output: bool,
) -> Option<String> {
    let unordered = Order::from(given.unordered) != Order::Fixed;
    let compares_values =
        kind == Kind::Value || (!entries.is_empty() && kind != Kind::Program && has_output);
    let runs_program = matches!(kind, Kind::Program | Kind::Interactive);
    let trims = matches!(kind, Kind::Trimmed | Kind::Substring | Kind::JavascriptRegex);
    let keys = [
        ("unordered", unordered, compares_values, "value"),
        (
            "tolerance",
            given.tolerance.is_some(),
            compares_values || kind == Kind::Tokens,
            "value or tokens",
        ),
        (
            "strict",
            given.strict,
            trims || matches!(kind, Kind::Exact | Kind::QueensBoard),
            "exact or queens-board, or of kind trimmed, substring or javascript-regex",
        ),
        (
            "ignore_case",
            given.ignore_case,
            matches!(kind, Kind::Tokens | Kind::Exact | Kind::Contains | Kind::Regex),
            "tokens, exact, contains or regex",
        ),
        (
            "format_credit",
            given.format_credit.is_some(),
            matches!(kind, Kind::Exact | Kind::QueensBoard),
            "exact or queens-board",
        ),
        ("size", given.size.is_some(), kind == Kind::QueensBoard, "queens-board"),
        ("program", given.program.is_some(), runs_program, "program or interactive"),
        ("protocol", given.protocol.is_some(), kind == Kind::Program, "program"),
        ("args", !given.args.is_empty(), runs_program, "program or interactive"),
    ];
    if let Some((key, _, _, kinds)) =
        keys.into_iter().find(|&(_, given, applies, _)| given && !applies)
    {
        return Some(format!(
            "`{key}` is for a checker of kind {kinds}; change the kind or remove the key"
        ));
    }
    let holds_lists = |kind: &&Type| {
        matches!(kind, Type::List(_) | Type::ListNode | Type::Optional(_) | Type::Map(..))
    };
    let answers_a_list = entries.iter().any(|entry| entry.answer_types().iter().any(holds_lists));
    let faults = [
        (given.format_credit.is_some_and(|share| !(0.0..=1.0).contains(&share)), CREDIT_RANGE),
        (
            given.tolerance.is_some_and(|tolerance| !(0.0..f64::INFINITY).contains(&tolerance)),
            "`tolerance` must be a number from 0 up, such as 1e-6",
        ),
        (
            given.size.is_some_and(|size| !(1..=queens::MAX_SIZE).contains(&size)),
            &format!("`size` must be from 1 to {}", queens::MAX_SIZE),
        ),
        (
            kind == Kind::Value && entries.is_empty(),
            "the value checker is for functions; use tokens or exact for a program",
        ),
        (
            kind != Kind::Value && !runs_program && !has_output,
            "this checker reads a program's output; use value or program for a function",
        ),
        (
            unordered && !answers_a_list,
            "`unordered` is for a function that returns a list; remove it",
        ),
    ];
    faults.into_iter().find(|(found, _)| *found).map(|(_, message)| message.to_owned())
}
