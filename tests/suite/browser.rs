//! Drives Chromium through its DevTools pipe, with real keys, history and print styles.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Desk, skip};

const PATIENCE: Duration = Duration::from_secs(90);

pub struct Browser {
    process: Child,
    messages: Receiver<Value>,
    session: Option<Value>,
    last_id: u64,
    page: String,
}

impl Browser {
    /// Opens `out/report.html`. If there is no Chromium, it skips the test and returns `None`.
    pub fn open(desk: &Desk) -> Option<Self> {
        let mut browser = Self::start(desk)?;
        browser.go_to(&format!("file://{}", desk.path("out/report.html").display()));
        Some(browser)
    }

    /// Starts with an empty tab. If there is no Chromium, it skips the test and returns `None`.
    pub fn start(desk: &Desk) -> Option<Self> {
        let chromium = which::which("chromium").inspect_err(|_| skip("no chromium")).ok()?;
        let mut command = Command::new("sh");
        // Chromium reads commands from descriptor 3, and answers on 4.
        command.args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"]);
        command.arg(chromium);
        command.args(["--headless", "--disable-gpu", "--no-first-run", "--remote-debugging-pipe"]);
        // The page needs no network, and the browser is to make no calls of its own.
        command.args(["--disable-background-networking", "--disable-component-update"]);
        command.args(["--disable-quic", "--disable-sync", "--no-proxy-server"]);
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if rustix::process::geteuid().is_root() {
            // Chromium's own sandbox refuses to start as root.
            command.arg("--no-sandbox");
        }
        command.arg(format!("--user-data-dir={}", desk.path("profile").display()));
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, messages) = mpsc::channel();
        let answers = BufReader::new(process.stdout.take().unwrap()).split(0).map_while(Result::ok);
        thread::spawn(move || {
            answers
                .flat_map(|bytes| serde_json::from_slice(&bytes))
                .try_for_each(|one| sender.send(one))
        });
        let mut browser =
            Self { process, messages, session: None, last_id: 0, page: String::new() };
        browser.new_tab();
        Some(browser)
    }

    /// Opens an empty tab, and returns the one that was in use.
    pub fn new_tab(&mut self) -> Option<Value> {
        let earlier = self.session.take();
        let tab = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        let target = json!({ "targetId": tab["targetId"], "flatten": true });
        self.session = Some(self.call("Target.attachToTarget", target)["sessionId"].take());
        self.call("Runtime.enable", json!({}));
        self.call("Page.enable", json!({}));
        self.resize(1280);
        earlier
    }

    pub fn switch_to(&mut self, tab: Option<Value>) {
        self.session = tab;
        self.call("Page.bringToFront", json!({}));
    }

    /// Loads another page.
    pub fn go_to(&mut self, url: &str) {
        self.page = url.split('#').next().unwrap().to_owned();
        self.run("window.isOld = true");
        self.call("Page.navigate", json!({ "url": url }));
        self.sees("!window.isOld && document.readyState", "complete");
    }

    fn send(&mut self, mut message: Value) -> std::io::Result<()> {
        self.last_id += 1;
        message["id"] = json!(self.last_id);
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\0").as_bytes())
    }

    fn receive(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message:#}");
            if is_wanted(&message) {
                return message;
            }
        }
    }

    /// Calls a DevTools method. It returns null on an error, which happens while a page is being
    /// replaced.
    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = json!({ "method": method, "params": params });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.send(message).unwrap();
        self.receive(|message| message["id"] == self.last_id)["result"].take()
    }

    fn evaluate(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true }))
    }

    #[track_caller]
    pub fn run(&mut self, script: &str) -> Value {
        let mut answer = self.evaluate(script);
        assert!(answer.is_object() && answer["exceptionDetails"].is_null(), "{script}: {answer:#}");
        answer["result"]["value"].take()
    }

    /// Waits for a script to give this value, since history and loading take their own time.
    #[track_caller]
    pub fn sees(&mut self, script: &str, wanted: impl Into<Value>) {
        let (wanted, deadline) = (wanted.into(), Instant::now() + PATIENCE);
        loop {
            let answer = self.evaluate(script);
            if answer["result"]["value"] == wanted {
                return;
            }
            assert!(Instant::now() < deadline, "{script} is not {wanted}: {answer:#}");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// Checks the names in the visible rows, in order.
    #[track_caller]
    pub fn lists(&mut self, names: &str) {
        let rows =
            "[...document.querySelectorAll('tbody th')].filter((th) => th.checkVisibility())";
        self.sees(&format!("{rows}.map((th) => th.textContent).join()"), names);
    }

    /// Checks that the focus is on these words, and that a reader can see them.
    #[track_caller]
    pub fn focuses(&mut self, words: &str) {
        self.sees("document.activeElement.textContent", words);
        self.shows(":focus");
    }

    /// Checks that the element is in the window, with nothing over it.
    #[track_caller]
    pub fn shows(&mut self, selector: &str) {
        let script = format!(
            "{{ const it = document.querySelector({selector:?}), box = it.getClientRects()[0];
                it.contains(document.elementFromPoint(box.left + 4, box.top + 4)) }}"
        );
        self.sees(&script, true);
    }

    /// Returns the visible words, with one space between them.
    pub fn text(&mut self) -> String {
        let text = self.run("document.body.innerText");
        text.as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn reads(&mut self, phrases: &[&str]) {
        let text = self.text();
        for phrase in phrases {
            assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
        }
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str) {
        self.run(&format!("document.querySelector({selector:?}).click()"));
    }

    /// Presses a character, or `Tab`, `Shift+Tab`, `Enter`, `Escape` or `ArrowDown`.
    pub fn press(&mut self, keys: &str) {
        let (key, modifiers) = keys.strip_prefix("Shift+").map_or((keys, 0), |key| (key, 8));
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "ArrowDown" => (40, ""),
            character => (0, character),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event = json!({
                "type": kind, "key": key, "text": text, "windowsVirtualKeyCode": code, "modifiers": modifiers,
            });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|character| self.press(&character.to_string()));
    }

    /// Goes to `address`, as if it were typed after `#` in the address bar.
    pub fn visit(&mut self, address: &str) {
        self.call("Page.navigate", json!({ "url": format!("{}#{address}", self.page) }));
    }

    pub fn reload(&mut self) {
        self.run("window.isOld = true");
        self.call("Page.reload", json!({}));
        self.sees("!window.isOld && document.readyState", "complete");
    }

    pub fn resize(&mut self, width: u32) {
        let size =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// Switches to the styles for `print` or for `screen`.
    pub fn use_media(&mut self, media: &str) {
        self.call("Emulation.setEmulatedMedia", json!({ "media": media }));
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Ask Chromium to close first, so that its own processes end before the profile is removed.
        let _ = self.send(json!({ "method": "Browser.close" }));
        while self.messages.recv_timeout(PATIENCE / 9).is_ok() {}
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
