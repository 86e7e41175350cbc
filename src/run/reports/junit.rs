//! Reads JUnit XML.
//!
//! The format has no standard. Surefire and CTest write `<testsuite>` at the top, Node.js puts
//! `<testcase>` directly in `<testsuites>`, and PHPUnit nests its suites. So only `<testcase>` and
//! its children are read, wherever they are. `quick-junit` refuses or misreads all three forms.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Error, Reader, XmlVersion};

use super::{Reported, Status};

/// What one file of a report holds.
pub struct JunitFile {
    pub tests: Vec<Reported>,
    /// Whether the file ends too early, as after a crash. `tests` then has those that had ended.
    pub is_cut_short: bool,
}

/// The part of a test to which the text of the current element belongs.
#[derive(Clone, Copy)]
enum Field {
    Message,
    Printed,
}

/// Returns the tests in one file, or the reason why it is not a report.
pub fn read(xml: &str) -> Result<JunitFile, String> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut tests, mut depth, mut has_suite) = (Vec::new(), 0_usize, false);
    let (mut test, mut field): (Option<Reported>, _) = (None, None);
    let mut text = String::new();
    loop {
        let event = match reader.read_event() {
            Ok(event) => event,
            // This error means that the text ends inside a tag or a comment.
            Err(Error::Syntax(_)) => return Ok(JunitFile { tests, is_cut_short: true }),
            Err(error) => return Err(format!("it is not valid XML ({error})")),
        };
        match event {
            Event::Start(element) => {
                depth += 1;
                match (element.local_name().as_ref(), &mut test) {
                    (b"testsuite" | b"testsuites", _) => has_suite = true,
                    (b"testcase", _) => test = Some(started(&element)),
                    (_, Some(test)) => field = child(test, &element),
                    (_, None) => {}
                }
                text.clear();
            }
            Event::End(element) => {
                depth = depth.saturating_sub(1);
                match (field.take(), &mut test) {
                    (Some(Field::Printed), Some(test)) => test.printed += &text,
                    (Some(Field::Message), Some(test)) => add_message(test, &text),
                    _ if element.local_name().as_ref() == b"testcase" => tests.extend(test.take()),
                    _ => {}
                }
            }
            Event::Text(part) => text += &String::from_utf8_lossy(&part),
            Event::CData(part) => text += &String::from_utf8_lossy(&part),
            Event::GeneralRef(name) => {
                let written = format!("&{};", String::from_utf8_lossy(&name));
                text += unescape(&written).as_deref().unwrap_or(&written);
            }
            // A crash can leave a file that was opened, but not yet written.
            Event::Eof if depth > 0 || xml.is_empty() => {
                return Ok(JunitFile { tests, is_cut_short: true });
            }
            Event::Eof if !has_suite => return Err("it is not JUnit XML".to_owned()),
            Event::Eof => return Ok(JunitFile { tests, is_cut_short: false }),
            _ => {}
        }
    }
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let Ok(Some(found)) = element.try_get_attribute(name) else { return String::new() };
    let value = found.normalized_value(XmlVersion::Implicit1_0);
    value.unwrap_or_else(|_| String::from_utf8_lossy(&found.value)).trim().to_owned()
}

fn started(element: &BytesStart) -> Reported {
    // CTest and GoogleTest say in an attribute that a test failed or did not run.
    let status = match attribute(element, "status").as_str() {
        "notrun" | "disabled" | "skipped" => Status::Skipped,
        "fail" | "failed" => Status::Failed,
        _ => Status::Passed,
    };
    let (name, mut scope) = (attribute(element, "name"), attribute(element, "classname"));
    // Jest and CTest repeat the name as the class.
    if scope == name {
        scope.clear();
    }
    Reported { scope, name, status, ..Reported::default() }
}

/// Applies an element that lies in a test, and says where the element's text belongs.
fn child(test: &mut Reported, element: &BytesStart) -> Option<Field> {
    match element.local_name().as_ref() {
        b"system-out" | b"system-err" => return Some(Field::Printed),
        b"failure" => test.status = Status::Failed,
        b"error" => test.status = Status::Raised,
        b"skipped" if test.status == Status::Passed => test.status = Status::Skipped,
        b"skipped" => {}
        _ => return None,
    }
    add_message(test, &attribute(element, "message"));
    Some(Field::Message)
}

/// Adds to a failure's message. Most frameworks give a short message, and repeat it in a long one.
fn add_message(test: &mut Reported, more: &str) {
    let more = more.trim();
    if more.lines().take(3).any(|line| line.contains(&test.message)) {
        test.message = more.to_owned();
    } else if !more.is_empty() {
        test.message.extend(["\n", more]);
    }
}
