//! Tests whom the server answers, and with what.

use regex::Regex;
use serde_json::json;

use super::served::Served;
use super::{graded_class, regrade};
use crate::classroom::table;
use crate::support::{Desk, needs};

#[test]
fn only_the_page_with_its_secret_is_answered() {
    needs!("python");
    let desk = graded_class(&[]);
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    let Served { host, path, .. } = &served;
    assert!(host.starts_with("127.0.0.1:"));
    served.get(path).expect(200, "Ada Lee");
    for other in [
        "/",
        "/report.html",
        "/0123456789abcdef0123456789abcdef/",
        &path[..20],
        "/open/x",
        "/file/0/a/b/c",
    ] {
        served.get(other).expect(403, "open the address");
    }
    for inner in ["../book.csv", "grades.csv", "..%2F..%2Fbook.csv", "save", "finish"] {
        served.get(&format!("{path}{inner}")).expect(404, "nothing at this address");
    }
    let port = host.split_once(':').unwrap().1;
    served.send(&format!("GET {path} HTTP/1.1\r\nHost: example.test:{port}"), b"").expect(403, "");
    for origin in ["", "\r\nOrigin: null", "\r\nOrigin: http://127.0.0.1:1"] {
        let head = format!("POST {path}save HTTP/1.1\r\nHost: {host}{origin}");
        served.send(&head, b"[]").expect(403, "did not come from the marking page");
    }

    // A connection may be reset before its refusal is read, which gives the status 0.
    let long = "x".repeat(2 << 20);
    assert!([0, 413].contains(&served.post("save", &json!(long)).status));
    assert!([0, 414, 431].contains(&served.get(&format!("{path}{long}")).status));
    for (on, value, advice) in [
        (json!({ "rubric": "style" }), json!({ "points": 11 }), "style is out of 10"),
        (json!({ "rubric": "wit" }), json!({ "points": 1 }), "no longer marked"),
        (json!("extension"), json!({ "days": -1 }), "below 0"),
        (json!("adjust"), json!({ "points": 1e300 }), "too large"),
        (json!({ "comment": "" }), json!({ "text": " " }), "empty"),
        (
            json!({ "comment": "" }),
            json!({ "text": "a", "lines": { "file": "solution.py", "first": 0, "last": 1 } }),
            "no such line",
        ),
    ] {
        served.save("101", on, value).expect(409, advice);
    }
    assert!(!desk.path("out/marks").exists());
    desk.run(&["mark", "out", "--as", "ann", "--port", port]).expect(2, &["choose another --port"]);
    desk.run(&["mark", "class", "--as", "ann"]).expect(2, &["holds no results"]);
}

#[test]
fn every_file_is_shown_whole_and_none_gets_the_secret_or_the_pages_rights() {
    needs!("python");
    let script = "<script>document.title = location</script>";
    let pdf = format!("%PDF-1.4\n{}%%EOF\n", "% padding\n".repeat(300_000));
    let desk = graded_class(&[
        ("leeada_101_904_NOTES.md", "I add n to itself."),
        ("leeada_101_905_page.html", script),
        ("leeada_101_906_plot.svg", script),
        ("leeada_101_907_report.pdf", &pdf),
        ("leeada_101_908_report.docx", "PK\0\0"),
    ]);
    let report = desk.read("out/report.html");
    assert!(report.contains("I add n to itself.") && report.contains("report.pdf"));
    assert_eq!(report.matches("<script").count(), 1);

    let served = Served::start(&desk, &["out", "--as", "ann"]);
    let view = served.post("student", &json!("101")).text().replace("&#x2f;", "/");
    assert!(!view.contains("<script") && !view.contains(&served.path));
    let link = |name: &str| {
        let found = Regex::new(&format!("/file/[^\"]*/{name}")).unwrap().find(&view);
        found.unwrap().as_str().to_owned()
    };
    for (name, media_type, content) in [
        ("page.html", "text/plain", script),
        ("plot.svg", "image/svg+xml", script),
        ("report.pdf", "application/pdf", &pdf),
        ("report.docx", "application/octet-stream", "PK\0\0"),
    ] {
        let reply = served.get_file(&link(name));
        assert!(reply.body == content.as_bytes(), "{name}");
        for header in [media_type, "content-security-policy: sandbox;", "nosniff", "no-referrer"] {
            assert!(reply.head.contains(header), "no {header} in {}", reply.head);
        }
    }
    // One file's token opens no other file.
    let [page, report] = ["page.html", "report.pdf"].map(link);
    let hash = |link: &str| link.split('/').nth(3).unwrap().to_owned();
    // A file is never served with the page's origin, nor the page with the files' origin.
    served.get(&report).expect(403, "");
    served.get_file(&served.path).expect(403, "");
    served.get_file(&page.replace(&hash(&page), &hash(&report))).expect(403, "");
}

#[test]
fn the_browser_gets_an_address_that_works_once() {
    needs!("python");
    let desk = graded_class(&[]);
    desk.write("browser", "#!/bin/sh\necho \"$1\" > opened\n");
    harness_base::platform::make_executable(&desk.path("browser")).unwrap();
    assert!(
        std::process::Command::new("mkfifo").arg(desk.path("opened")).status().unwrap().success()
    );
    let mut command = desk.command(&["mark", "out", "--as", "ann"]);
    let served = Served::of(command.env("BROWSER", desk.path("browser")));
    let opened = desk.read("opened");
    assert!(!opened.contains(&served.path));
    let path = opened.trim().split_once(&served.host).unwrap().1;
    assert!(served.get(path).expect(303, "").head.contains(&served.address));
    served.get(path).expect(403, "");
}

#[test]
fn a_mark_is_saved_while_grade_holds_the_results() {
    needs!("python");
    let desk = graded_class(&[]);
    let served = Served::start(&desk, &["out", "--as", "ann"]);
    // This is the state of the folder in the middle of a run.
    let lock = std::fs::File::open(desk.path("out/.harness/lock")).unwrap();
    lock.lock().unwrap();
    std::fs::remove_file(desk.path("out/.harness/run.json")).unwrap();
    served.save("101", json!({ "rubric": "style" }), json!({ "points": 9 })).expect(200, "");
    served.post("student", &json!("101")).expect(200, "15 of 16").expect(200, "is running");
    served.post("finish", &json!(null)).expect(409, "finish again when it has ended");
    lock.unlock().unwrap();
    regrade(&desk).expect(0, &[]);
    assert_eq!(table(&desk, &["score"])[0], "15");
    assert!(!served.post("student", &json!("101")).text().contains("is running"));
}

#[test]
fn the_results_of_earlier_releases_are_marked_and_finished() {
    for (folder, student, slug) in [("e61ad6f/results", "12", "Bo"), ("results", "right", "right")]
    {
        let desk = Desk::new();
        desk.copy_of(&format!("tests/released/{folder}"), "out");
        let mut scores = table(&desk, &["id", "score"]);
        let served = Served::start(&desk, &["out", "--as", "ann"]);
        served.get(&served.path).expect(200, slug);
        served.post("student", &json!(student)).expect(200, ".py");
        served
            .save(student, json!("score"), json!({ "points": 1, "text": "On appeal." }))
            .expect(200, "");
        served.post("finish", &json!(null)).expect(200, "feedback.zip");
        let changed = scores.iter_mut().find(|row| row.starts_with(&format!("{student}|")));
        *changed.unwrap() = format!("{student}|1");
        assert_eq!(table(&desk, &["id", "score"]), scores);
        assert!(desk.read(&format!("out/feedback/{slug}.txt")).contains("On appeal."));
        if slug == "Bo" {
            assert!(desk.read("out/gradebook.csv").contains("On appeal."));
        }
    }
}
