//! Reads the Test Anything Protocol, as version 14 specifies it. That covers versions 12 and 13 too.
//!
//! No crate is fit for this. `tap_parser` reads only version 14, although Node.js and Perl print
//! older ones, and `tap-consooomer` reads only a whole document. Here the TAP is mixed with the
//! output of `make` and of the student's code, and ends early after a crash.
//!
//! This reader departs from the specification in two ways. A stream needs no plan, since the
//! reference's list of tests shows what is missing. And several documents may follow each other, as
//! when `make test` runs several programs.

use harness_base::text;

use super::{MOST_TESTS, Reported, Status, too_many_tests};

/// Each level of subtests is indented by this many spaces.
const INDENT: usize = 4;
const DEEPEST_LEVEL: usize = 10;
const LONGEST_NAME: usize = 300;
/// The keys under which test runners say in YAML why a test failed, and those worth showing after.
const REASON_KEYS: [&str; 2] = ["error", "message"];
const DETAIL_KEYS: [&str; 8] =
    ["expected", "wanted", "actual", "found", "got", "diff", "location", "at"];

/// Returns the tests, and the reason why the stream is not whole. A test that has subtests is
/// replaced by them, and becomes their scope.
pub fn read(output: &str) -> (Vec<Reported>, Option<String>) {
    let mut stream = Stream::of(output, false);
    // A result with no number that the plan has no room for is something else that was printed.
    // For example, `prove -v` prints "ok" after each file.
    if stream.highest_number > 0 && stream.planned.is_some_and(|planned| stream.count > planned) {
        stream = Stream::of(output, true);
    }
    let flaw = stream.flaw();
    // Subtests count only once their parent has been reported.
    let finished = stream.tests.into_iter().filter(|(level, _)| *level == 0);
    (finished.map(|(_, test)| test).collect(), flaw)
}

#[derive(Default)]
struct Stream {
    /// Each test is kept with its level, until a result at a lower level turns out to be its parent.
    tests: Vec<(usize, Reported)>,
    /// The index of the test that comments and YAML are about. It may be past the last test.
    subject: usize,
    /// The lines of the YAML block that is being read, without its indent.
    yaml: String,
    /// The number of the last result at each level.
    numbers: [usize; DEEPEST_LEVEL + 1],
    /// The count of results at the top level, and the highest number that one of them gave.
    count: usize,
    highest_number: usize,
    /// The sum of the plans at the top level.
    planned: Option<usize>,
    /// The reason why the rest of the output was not read.
    stop: Option<String>,
}

impl Stream {
    fn of(output: &str, needs_numbers: bool) -> Self {
        let mut stream = Self::default();
        let (mut yaml_indent, mut may_start_yaml) = (None, false);
        for line in output.lines().flat_map(|line| line.split('\r')) {
            let (text, indent) = (line.trim(), line.len() - line.trim_start_matches(' ').len());
            if let Some(start) = yaml_indent.filter(|start| indent >= *start || text.is_empty()) {
                if text == "..." && indent == start {
                    yaml_indent = None;
                } else {
                    stream.yaml.extend([line.get(start..).unwrap_or_default(), "\n"]);
                }
                continue;
            }
            yaml_indent = None;
            stream.end_yaml();
            if text.starts_with("# Subtest") {
                (stream.subject, may_start_yaml) = (stream.tests.len(), false);
            } else if let Some(comment) = text.strip_prefix('#') {
                stream.explain(comment.trim());
            } else if text == "---" && may_start_yaml && indent > 0 {
                (yaml_indent, may_start_yaml) = (Some(indent), false);
            } else if !text.is_empty() {
                let level = indent / INDENT;
                let is_tap = indent % INDENT == 0 && level <= DEEPEST_LEVEL;
                may_start_yaml =
                    is_tap && stream.take(line[indent..].trim_end(), level, needs_numbers);
            }
            if stream.stop.is_some() {
                break;
            }
        }
        stream.end_yaml();
        stream
    }

    fn end_yaml(&mut self) {
        let yaml = std::mem::take(&mut self.yaml);
        if !yaml.is_empty() {
            self.explain(gist(&yaml).trim_end());
        }
    }

    /// Reads a line that may be a plan, a result or a bail-out. Returns whether it is a result.
    fn take(&mut self, line: &str, level: usize, needs_numbers: bool) -> bool {
        if let Some(reason) = after_any_case(line, "bail out!") {
            let reason = text::shorten(&unescaped(reason), LONGEST_NAME);
            self.stop = Some(format!("it said \"Bail out!{reason}\""));
            return false;
        }
        if let Some(count) = plan(line) {
            self.subject = self.tests.len();
            if level == 0 {
                self.planned = Some(self.planned.unwrap_or(0).saturating_add(count));
            }
            return false;
        }
        let Some(result) = TestPoint::parse(line) else { return false };
        if needs_numbers && result.number.is_none() {
            return false;
        }
        if self.tests.len() == MOST_TESTS {
            self.stop = Some(too_many_tests());
            return false;
        }
        self.add(result, level);
        true
    }

    fn add(&mut self, result: TestPoint, level: usize) {
        let number = result.number.unwrap_or(self.numbers[level].saturating_add(1));
        self.numbers[level..].fill(0);
        self.numbers[level] = number;
        if level == 0 {
            self.count += 1;
            self.highest_number = self.highest_number.max(result.number.unwrap_or(0));
        }
        let name = match result.description {
            "" => format!("test {number}"),
            description => text::shorten(&unescaped(description), LONGEST_NAME),
        };
        let (status, is_numbered) = (result.status, result.number.is_some());
        let count = self.tests.len();
        let first = count - self.tests.iter().rev().take_while(|(own, _)| *own > level).count();
        if first == count {
            self.tests.push((level, Reported { name, status, is_numbered, ..Reported::default() }));
            self.subject = first;
            return;
        }
        let children = &mut self.tests[first..];
        // A parent can fail although its subtests pass, as when it does not reach its plan.
        let fails_alone = status == Status::Failed
            && children.iter().all(|(_, child)| child.status != Status::Failed);
        for (own_level, child) in children {
            *own_level = level;
            child.scope = format!("{name} {}", child.scope).trim_end().to_owned();
            if status == Status::Skipped || (fails_alone && child.status == Status::Passed) {
                child.status = status;
            }
        }
        self.subject = if fails_alone { first } else { count };
    }

    /// Adds a line to the message of the latest test, if that test failed.
    fn explain(&mut self, line: &str) {
        if let Some((_, test)) = self.tests.get_mut(self.subject)
            && test.status == Status::Failed
        {
            test.message.extend([line, "\n"]);
        }
    }

    fn flaw(&self) -> Option<String> {
        if self.stop.is_some() {
            return self.stop.clone();
        }
        let Some(planned) = self.planned else {
            return (self.count == 0).then(|| "it printed no result in TAP".to_owned());
        };
        let planned_tests = text::count(planned, "test");
        if self.count != planned {
            return Some(format!("it planned {planned_tests}, but reported {}", self.count));
        }
        let number = self.highest_number;
        (number > planned)
            .then(|| format!("it planned {planned_tests}, but reported test {number}"))
    }
}

/// Returns the reason that a YAML block gives, and then its details. A block with neither is returned
/// whole. It is read by its lines, since Node.js quotes text as JavaScript does, and not as YAML does.
fn gist(yaml: &str) -> String {
    let (mut reason, mut details, mut key) = (String::new(), String::new(), "");
    for line in yaml.lines() {
        let mut value = line.trim();
        if !line.starts_with(' ')
            && let Some((own_key, rest)) = line.split_once(':')
        {
            key = own_key;
            value = match rest.trim() {
                "|" | "|-" | ">" | ">-" => "",
                rest => unquoted(rest),
            };
        }
        if REASON_KEYS.contains(&key) && !value.is_empty() {
            reason.extend([value, "\n"]);
        } else if DETAIL_KEYS.contains(&key) {
            details.extend([line, "\n"]);
        }
    }
    if reason.is_empty() && details.is_empty() { yaml.to_owned() } else { reason + &details }
}

fn unquoted(value: &str) -> &str {
    let inside = |quote: char| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('\'').or_else(|| inside('"')).unwrap_or(value)
}

/// A line such as `not ok 3 - pops the last item # TODO`.
struct TestPoint<'a> {
    status: Status,
    number: Option<usize>,
    description: &'a str,
}

impl<'a> TestPoint<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (mut status, rest) = match line.strip_prefix("not ok") {
            Some(rest) => (Status::Failed, rest),
            None => (Status::Passed, line.strip_prefix("ok")?),
        };
        if !rest.is_empty() && !rest.starts_with(char::is_whitespace) {
            return None;
        }
        let (mut rest, directive) = split_at_directive(rest);
        if directive.is_some_and(excuses) {
            status = Status::Skipped;
        }
        rest = rest.trim();
        let (first_word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let number = first_word.parse().ok();
        if number.is_some() {
            rest = after.trim_start();
        }
        let description = if rest == "-" { "" } else { rest.strip_prefix("- ").unwrap_or(rest) };
        Some(Self { status, number, description: description.trim_start() })
    }
}

/// Splits a result at the `#` that starts its directive, if it has one. Only the first `#` that
/// stands alone can start one. Node-tap's `# time=5ms` is taken for a directive too.
fn split_at_directive(result: &str) -> (&str, Option<&str>) {
    for (at, _) in result.match_indices('#') {
        let (before, after) = (&result[..at], &result[at + 1..]);
        let backslashes = before.len() - before.trim_end_matches('\\').len();
        let is_separate = before.ends_with(char::is_whitespace) || backslashes > 0;
        if backslashes % 2 == 1 || !is_separate {
            continue;
        }
        let directive = after.trim_start();
        if excuses(directive) || directive.starts_with("time=") {
            return (before, Some(directive));
        }
        if after.starts_with(char::is_whitespace) {
            break;
        }
    }
    (result, None)
}

/// Whether a directive says that the test's result does not count.
fn excuses(directive: &str) -> bool {
    ["skip", "todo"].iter().any(|word| after_any_case(directive, word).is_some())
}

/// Returns 3 for a line such as `1..3` or `1..3 # a reason`.
fn plan(line: &str) -> Option<usize> {
    line.strip_prefix("1..")?.split('#').next()?.trim_end().parse().ok()
}

/// Returns the rest of a text that begins with `start`, in capital or small letters.
fn after_any_case<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (own_start, rest) = text.split_at_checked(start.len())?;
    if own_start.eq_ignore_ascii_case(start) { Some(rest) } else { None }
}

fn unescaped(text: &str) -> String {
    let pieces: Vec<_> = text.split("\\\\").map(|piece| piece.replace("\\#", "#")).collect();
    pieces.join("\\")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns each test's status, scope and name, and then the flaw.
    fn summary(output: &str) -> String {
        let (tests, flaw) = read(output);
        let line = |test: &Reported| format!("{:?} {}/{}", test.status, test.scope, test.name);
        tests.iter().map(line).chain(flaw).collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn a_result_has_a_number_a_description_and_a_directive() {
        for (line, expected) in [
            ("ok", "Passed /test 1"),
            ("not ok 7", "Failed /test 7"),
            ("ok 1 sorts", "Passed /sorts"),
            ("ok - 2 items", "Passed /2 items"),
            ("ok 1 -1 is small", "Passed /-1 is small"),
            ("ok 4 - # SKIP no disk", "Skipped /test 4"),
            ("ok 1 - sorts #SkIpPeD: slow", "Skipped /sorts"),
            ("not ok 1 - bug #12 # todo", "Skipped /bug #12"),
            ("ok 1 - page#skip", "Passed /page#skip"),
            (r"ok 1 - a \# TODO", "Passed /a # TODO"),
            (r"ok 1 - a \\# TODO", r"Skipped /a \"),
            (r"ok 1 - a \\\# TODO", r"Passed /a \# TODO"),
            ("not ok 1 - a # b # TODO", "Failed /a # b # TODO"),
            ("ok 1 - quick # time=2ms", "Passed /quick"),
            ("okay\nOK 1\n  ok 1\n\tok 1", "it printed no result in TAP"),
            ("ok 5\r\nok\rok", "Passed /test 5, Passed /test 6, Passed /test 7"),
        ] {
            assert_eq!(summary(line), expected, "{line}");
        }
    }

    #[test]
    fn a_plan_must_be_met() {
        for (output, expected) in [
            ("1..2\nok 2\nok 1", "Passed /test 2, Passed /test 1"),
            ("1..2\nok 1", "Passed /test 1, it planned 2 tests, but reported 1"),
            ("ok 3\n1..1", "Passed /test 3, it planned 1 test, but reported test 3"),
            ("1..0 # no database", ""),
            ("1..1\nok 1 - a\nok\n1..1\nok 1 - b\nok", "Passed /a, Passed /b"),
            ("ok 1\n    BAIL OUT! No \\#\nok 2", "Passed /test 1, it said \"Bail out! No #\""),
        ] {
            assert_eq!(summary(output), expected, "{output}");
        }
    }

    #[test]
    fn subtests_depend_on_their_parent() {
        for (output, expected) in [
            ("        ok\n    ok 1 - b\n    ok\nok 1 - a", "Passed a b/test 1, Passed a/test 2"),
            ("    ok 1 - x\n    not ok 2 - y\nnot ok 1 - a", "Passed a/x, Failed a/y"),
            ("    1..2\n    ok 1 - x\nnot ok 1 - a", "Failed a/x"),
            ("    not ok 1 - x\nnot ok 1 - a # TODO", "Skipped a/x"),
            ("ok 1 - a\n# Subtest: b\n    ok 1 - x", "Passed /a"),
        ] {
            assert_eq!(summary(output), expected, "{output}");
        }
    }

    #[test]
    fn yaml_may_follow_comments_and_holds_no_result() {
        let (tests, _) = read("not ok 1\n# why\n\n  ---\n  log: |\n    ok 9\n  ...\nok 2");
        assert_eq!(tests.len(), 2);
        assert_eq!(tests[0].message, "why\nlog: |\n  ok 9\n");
    }

    #[test]
    fn the_reason_in_yaml_comes_first() {
        for error in ["'0 == 6'", "|-\n    0 == 6"] {
            let yaml = format!("location: 'a.js:1'\n  error: {error}\n  stack: |-\n    f (a.js:1)");
            let (tests, _) = read(&format!("not ok 1\n  ---\n  duration_ms: 2\n  {yaml}\n  ..."));
            assert_eq!(tests[0].message, "0 == 6\nlocation: 'a.js:1'\n");
        }
    }

    #[test]
    fn reading_stops_at_the_limit() {
        let (tests, flaw) = read(&"ok\n".repeat(MOST_TESTS + 1));
        assert_eq!((tests.len(), flaw), (MOST_TESTS, Some(too_many_tests())));
    }
}
