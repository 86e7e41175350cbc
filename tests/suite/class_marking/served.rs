//! Runs `harness mark`, and sends it requests.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::Desk;

/// A running `harness mark`. Dropping it kills the process, as `kill -9` does.
pub struct Served {
    process: Child,
    pub address: String,
    pub host: String,
    /// The page's path, which holds the secret.
    pub path: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Served {
    pub fn start(desk: &Desk, args: &[&str]) -> Self {
        Self::of(&mut desk.command(&[&["mark", "--no-open"], args].concat()))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.as_mut().unwrap()).lines();
        let line = lines.find(|line| line.as_ref().unwrap().contains("http://"));
        let address = line.expect("`mark` prints its address").unwrap().trim().to_owned();
        let (host, path) = address["http://".len()..].split_once('/').unwrap();
        let path = format!("/{}", path.split('#').next().unwrap());
        Self { process, host: host.to_owned(), path, address }
    }

    /// Sends a request whose head is `head`, without its final blank line.
    pub fn send(&self, head: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{head}\r\nContent-Length: {}\r\n\r\n", body.len());
        // The server may refuse a request, and close the connection, before all of it is sent.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let Some(end) = reply.windows(4).position(|bytes| bytes == b"\r\n\r\n") else {
            return Reply { status: 0, head: String::new(), body: reply };
        };
        let head = String::from_utf8(reply[..end].to_vec()).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body: reply[end + 4..].to_vec() }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.host), b"")
    }

    /// Asks under the host name that students' files have.
    pub fn get_file(&self, path: &str) -> Reply {
        let host = self.host.replace("127.0.0.1", "localhost");
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {host}"), b"")
    }

    pub fn post(&self, route: &str, body: &Value) -> Reply {
        let Self { path, host, .. } = self;
        let head = format!("POST {path}{route} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}");
        self.send(&head, body.to_string().as_bytes())
    }

    /// Saves a mark as a marker would who had seen no other.
    pub fn save(&self, student: &str, on: Value, value: Value) -> Reply {
        let change =
            json!({ "student": student, "on": on, "value": value, "basis": {}, "replaces": [] });
        self.post("save", &json!([change]))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn expect(&self, status: u16, phrase: &str) -> &Self {
        assert_eq!(self.status, status, "{}", self.text());
        assert!(self.text().contains(phrase), "no {phrase:?} in:\n{}", self.text());
        self
    }
}
