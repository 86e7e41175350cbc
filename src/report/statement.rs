//! An exercise as a student reads it.

use anyhow::Result;
use harness_base::text;
use harness_base::value::{Api, Param, Script, Separated, Value};
use harness_languages::Language;

use crate::exercise::project::Project;
use crate::exercise::{
    Answer, Case, Channel, CommandLine, Data, Exercise, Expectation, Input, Method, Stdin,
};

/// Where no case has an explanation, this many visible ones serve as examples.
const PLAIN_EXAMPLES: usize = 2;
const EXAMPLE_LINES: usize = 20;
/// A call that is longer than this gets a line for each argument.
const LONGEST_CALL: usize = 76;
const INTERACTION: &str = "## The interactor\n\nYour program talks with another, the interactor: it reads what the interactor \
    prints, and the interactor reads what it prints. End each line and flush it before you read the reply.";

/// Writes the statement, examples, constraints and limits in Markdown.
pub fn markdown(exercise: &Exercise) -> Result<String> {
    Ok(format!("{}\n\n## Limits\n\n{}", task(exercise)?, limits(exercise)))
}

/// Writes the statement, examples and constraints in Markdown.
pub fn task(exercise: &Exercise) -> Result<String> {
    let about = &exercise.about;
    let facts = [
        Some(exercise.kind().to_owned()),
        about.difficulty.map(|difficulty| difficulty.word().to_owned()),
        about.minutes.map(|minutes| format!("about {minutes} minutes")),
        Some(about.topics.join(", ")).filter(|topics| !topics.is_empty()),
    ];
    let mut parts = vec![
        format!("# {}", about.title),
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        about.statement.trim().to_owned(),
    ];
    parts.extend(exercise.api().map(declarations));
    if exercise.checker.is_interactive() {
        parts.push(INTERACTION.to_owned());
    }
    parts.extend(exercise.project().map(project));
    let tests: Vec<_> =
        exercise.course.visible_tests().map(|file| format!("`{}`", file.name)).collect();
    if !tests.is_empty() {
        parts.push(format!(
            "## Tests\n\nYour code is tested by {}, which `harness setup` writes.",
            tests.join(", ")
        ));
    }
    for (case, number) in examples(exercise).into_iter().zip(1..) {
        if let Some(input) = exercise.known_input(case) {
            parts.push(format!("## Example {number}\n\n{}", example(exercise, case, &input)?));
        }
    }
    let constraints = match about.constraints.as_slice() {
        [] => match exercise.api() {
            Some(api) => {
                api.entries.iter().flat_map(|entry| &entry.params).flat_map(bounds).collect()
            }
            None => {
                exercise.interface.params().unwrap_or_default().iter().flat_map(bounds).collect()
            }
        },
        written => written.to_vec(),
    };
    if !constraints.is_empty() {
        parts.push(format!("## Constraints\n\n* {}", constraints.join("\n* ")));
    }
    let visible = exercise.cases.iter().filter(|case| !case.hidden);
    let rules: Vec<_> =
        visible.filter_map(|case| Some(format!("* {}: {}", case.name, case.rule()?))).collect();
    if !rules.is_empty() {
        parts.push(format!("## Rules\n\n{}", rules.join("\n")));
    }
    parts.retain(|part| !part.is_empty());
    Ok(parts.join("\n\n"))
}

/// Says which files of a project are handed in, and how the course builds and tests them.
fn project(project: &Project) -> String {
    let patterns = project.hand_in.patterns.iter().map(|pattern| match pattern.as_str() {
        "**" => "every file that the course does not supply".to_owned(),
        pattern => format!("`{pattern}`"),
    });
    let mut parts =
        vec![format!("## Project\n\nHand in {}.", patterns.collect::<Vec<_>>().join(", "))];
    if !project.tools.is_empty() {
        parts.push(format!("You need `{}`.", project.tools.join("`, `")));
    }
    parts.extend(
        project.build.iter().map(|it| format!("It is built by:\n{}", fenced(&it.to_string()))),
    );
    for tests in project.tests.iter().filter(|tests| !tests.holds_hidden_test()) {
        let lines: Vec<_> =
            tests.build.iter().chain([&tests.command]).map(|it| it.to_string()).collect();
        parts.push(format!("It is tested by:\n{}", fenced(&lines.join("\n"))));
    }
    parts.join("\n\n")
}

fn examples(exercise: &Exercise) -> Vec<&Case> {
    let visible = || exercise.cases.iter().filter(|case| !case.hidden && case.is_plain());
    let explained: Vec<_> = visible().filter(|case| case.explanation.is_some()).collect();
    match &exercise.about.examples {
        Some(given) => given.iter().collect(),
        None if explained.is_empty() => visible().take(PLAIN_EXAMPLES).collect(),
        None => explained,
    }
}

fn declarations(api: &Api) -> String {
    let title = match api.sole() {
        _ if api.is_class => "Class",
        Some(_) => "Function",
        None => "Functions",
    };
    let lines: Vec<_> = api.entries.iter().map(ToString::to_string).collect();
    format!("## {title}\n\n```\n{}\n```", lines.join("\n"))
}

fn example(exercise: &Exercise, case: &Case, input: &Input) -> Result<String> {
    let expected =
        exercise.frozen.trial(case, input).map(|trial| trial.expected).unwrap_or_default();
    let mut parts = match &input.script {
        Some(script) => calls(script, &expected)?,
        None if case.checker.is_interactive() => {
            let given = fenced(&Data::shown(&input.bytes()?));
            vec![format!("The interactor is given this, and your program is not:\n{given}")]
        }
        None => program(exercise, input, &expected)?,
    };
    parts.extend(case.explanation.clone());
    Ok(parts.join("\n\n"))
}

fn program(exercise: &Exercise, input: &Input, expected: &[Expectation]) -> Result<Vec<String>> {
    let block = |label: &str, data: &[u8]| format!("{label}:\n{}", fenced(&Data::shown(data)));
    let words = input.argv.iter().map(|arg| format!(" {}", text::shell_word(arg)));
    let run = input.commands.run.as_ref().or(exercise.project().and_then(|it| it.run.as_ref()));
    let start = match run {
        Some(run) if input.argv.is_empty() => run.to_string(),
        Some(run) => CommandLine::Words(run.by_hand()).to_string(),
        None => text::program_word(&format!("./{}", exercise.file)),
    };
    let command = start + &words.collect::<String>();
    let mut parts = Vec::new();
    for (name, data) in &input.files {
        parts.push(block(&format!("Given the file `{name}`"), &data.bytes()?));
    }
    match &input.stdin {
        Stdin::Typed(lines) => parts.push(exchange(&command, lines, expected)?),
        Stdin::Bytes(data) => {
            if run.is_some() || !input.argv.is_empty() || exercise.takes_arguments() {
                parts.push(block("Command", command.as_bytes()));
            }
            let bytes = data.bytes()?;
            if !bytes.is_empty() {
                parts.push(block("Input", &bytes));
            }
        }
    }
    for Expectation { channel, answer, checker } in expected {
        let subject = match (channel, &input.stdin) {
            (Channel::Exit, _) => {
                parts.push(format!(
                    "It ends with {}.",
                    text::from_output(&answer.bytes()?).trim_end()
                ));
                continue;
            }
            (Channel::Asks, _) => {
                parts.push("It then asks for another line.".to_owned());
                continue;
            }
            (Channel::Call(_) | Channel::Turn(_), _) | (Channel::Stdout, Stdin::Typed(_)) => {
                continue;
            }
            (Channel::Stdout, _) => "Output".to_owned(),
            (Channel::Stderr, _) => "On standard error".to_owned(),
            (Channel::File(name), _) => format!("The file `{name}` that it writes"),
        };
        parts.push(match checker.method {
            Method::Any => format!("{subject} may hold anything."),
            _ if checker.takes_pattern() => {
                block(&format!("{subject}, as a pattern"), &answer.bytes()?)
            }
            _ if checker.searches() => block(&format!("{subject}, somewhere"), &answer.bytes()?),
            _ if answer.bytes()?.is_empty() => format!("{subject}: nothing."),
            _ => block(&subject, &answer.bytes()?),
        });
    }
    Ok(parts)
}

/// Writes the typed lines and the answers between them, as a terminal would show them.
fn exchange(command: &str, lines: &[String], expected: &[Expectation]) -> Result<String> {
    let mut screen = format!("$ {command}\n");
    for turn in 0..=lines.len() {
        let is_due = |e: &&Expectation| {
            e.channel == Channel::Turn(turn)
                || (e.channel == Channel::Stdout && turn == lines.len())
        };
        for Expectation { answer, checker, .. } in expected.iter().filter(is_due) {
            let said = text::from_output(&answer.bytes()?);
            let said = if checker.searches() { format!("… {} …", said.trim()) } else { said };
            screen.extend(said.lines().flat_map(|line| [line, "\n"]));
        }
        screen.extend(lines.get(turn).map(|line| Stdin::as_typed(line)));
    }
    let legend = if lines.is_empty() {
        ""
    } else {
        " (you type each line that ends in ⏎; prompts are left out)"
    };
    Ok(format!("In a terminal{legend}:\n{}", fenced(&screen)))
}

fn calls(script: &Script, expected: &[Expectation]) -> Result<Vec<String>> {
    if script.calls.len() > 1 {
        let answers = expected.iter().map(|expectation| Some(&expectation.answer));
        return Ok(vec![format!("Calls:\n{}", fenced(&Answer::script(script, answers)?))]);
    }
    let signature = script.signature(0);
    let label = match &signature.modifies {
        Some(name) if signature.answer_types().len() == 1 => format!("Leaves `{name}` as:"),
        Some(name) => format!("Returns the first of these, and leaves `{name}` as the second:"),
        None => "Returns:".to_owned(),
    };
    let answer = match expected.first().map(|expectation| &expectation.answer) {
        Some(Answer::Value(value)) => Some(format!("{label}\n{}", fenced(&laid_out(value)))),
        Some(Answer::Output(data)) => {
            Some(format!("Prints:\n{}", fenced(&text::from_output(&data.bytes()?))))
        }
        Some(other @ (Answer::Raised(_) | Answer::Status(_) | Answer::Digested(_))) => {
            Some(format!("It {}.", other.claim()?))
        }
        None => None,
    };
    let mut call = script.line(0);
    if call.len() > LONGEST_CALL {
        let args: Vec<_> = script.calls[0].args.iter().map(laid_out).collect();
        call = format!("{}(\n  {})", signature.name, args.join(",\n").replace('\n', "\n  "));
    }
    Ok([format!("Call:\n{}", fenced(&call))].into_iter().chain(answer).collect())
}

/// Writes a value. A long list of lists gets a line for each inner list.
fn laid_out(value: &Value) -> String {
    match value {
        Value::List(items)
            if Separated(items).to_string().len() > 60 && matches!(items[0], Value::List(_)) =>
        {
            format!("[{}]", items.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n "))
        }
        value => value.to_string(),
    }
}

fn fenced(code: &str) -> String {
    format!("```\n{}\n```", text::first_lines(code, EXAMPLE_LINES))
}

fn bounds(param: &Param) -> impl Iterator<Item = String> {
    fn range(
        least: Option<impl ToString>,
        name: String,
        most: Option<impl ToString>,
    ) -> Option<String> {
        let parts: Vec<_> = [least.map(|n| n.to_string()), Some(name), most.map(|n| n.to_string())]
            .into_iter()
            .flatten()
            .collect();
        if parts.len() > 1 { Some(parts.join(" ≤ ")) } else { None }
    }
    let name = &param.name;
    let numbers = if param.kind.depth() > 0 {
        format!("each number in `{name}`")
    } else {
        format!("`{name}`")
    };
    let alphabet = param
        .alphabet
        .as_ref()
        .map(|alphabet| format!("`{name}` holds only the characters `{alphabet}`"));
    let length = range(param.min_len, format!("the length of `{name}`"), param.max_len);
    [range(param.min.as_ref(), numbers, param.max.as_ref()), length, alphabet].into_iter().flatten()
}

fn limits(exercise: &Exercise) -> String {
    // Writes a limit's default amount, followed in brackets by each language whose amount differs.
    let stated = |of: &dyn Fn(Option<&Language>) -> String, what: &str| {
        let others = exercise.languages.iter().filter(|language| of(Some(language)) != of(None));
        let others: Vec<_> =
            others.map(|language| format!("{} {}", language.name, of(Some(language)))).collect();
        let others =
            if others.is_empty() { String::new() } else { format!(" ({})", others.join(", ")) };
        format!("{} of {what}{others}", of(None))
    };
    let has_only_tests = exercise.cases.iter().all(|c| c.test().is_some() || c.rule().is_some());
    let of_course = exercise.course.tests.iter().map(|file| file.framework);
    let of_student = exercise.course.student_tests.iter().flat_map(|tests| tests.frameworks());
    let framework = of_course.chain(of_student).next();
    let limits = |language: Option<&Language>| match framework {
        Some(framework) if has_only_tests => exercise.limits_for_test(language, framework),
        _ => exercise.limits_for(language),
    };
    let memory = |of: Option<&Language>| {
        limits(of).memory + of.map_or(0, |language| (language.runtime.extra_memory)(&limits(of)))
    };
    let hidden = match exercise.cases.iter().filter(|case| case.hidden).count() {
        0 => String::new(),
        hidden => format!(", {hidden} hidden"),
    };
    let time = match &exercise.about.time_rule {
        Some(rule) => format!("CPU time for each: {rule}"),
        None => stated(&|of| format!("{} s", limits(of).cpu.as_secs_f64()), "CPU time for each"),
    };
    let names: Vec<_> = exercise.languages.iter().map(|language| language.name).collect();
    let is_listed = exercise.course.tests.iter().all(|file| file.listing.is_some())
        && !exercise.test_commands().iter().any(|tests| tests.needs_listing());
    let count = match is_listed {
        true => format!("{}{hidden}", text::count(exercise.cases.len(), "case")),
        false => "A case for each test".to_owned(),
    };
    let usual = [
        time,
        stated(&|of| text::size(memory(of)), "memory").replacen(
            '(',
            "(with the runtime's own: ",
            1,
        ),
        stated(&|of| text::size(limits(of).stack), "stack"),
        stated(&|of| text::size(limits(of).output), "output"),
    ];
    let mut lines = vec![count];
    if exercise.project().is_none() || exercise.cases.iter().any(Case::is_plain) {
        lines.extend(usual);
    }
    let own_times = exercise.cases.iter().filter(|case| case.is_plain() && !case.hidden);
    for case in own_times {
        let seconds = case.origin.written().commands.seconds;
        lines.extend(seconds.map(|seconds| format!("{seconds} s for {}", case.name)));
    }
    for (index, tests) in exercise.test_commands().iter().enumerate() {
        lines.push(format!("{} s for {}", tests.seconds(), tests.title(index)));
    }
    if !names.is_empty() {
        lines.push(format!("Languages: {}", names.join(", ")));
    }
    format!("* {}", lines.join("\n* "))
}
