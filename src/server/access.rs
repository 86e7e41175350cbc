//! Decides whether a request may be answered.
//!
//! | Host | Path | Needs |
//! |---|---|---|
//! | `127.0.0.1` | `/SECRET/…` and `/SECRET/anonymous/…` | The secret |
//! | `127.0.0.1` | `/open/TOKEN` | A token that is made from the secret, and works once |
//! | `localhost` | `/file/STUDENT/HASH/TOKEN/NAME` | Another such token, which opens only that file |
//!
//! Students' files have a host name of their own, and so never the page's origin. A header is not
//! enough for that, since Chromium ignores the sandbox of a PDF.
//!
//! A student's file is never at an address that holds the secret, so it cannot learn the secret
//! from its own location or pass it on as a referrer. No cookie is used, since a browser would send
//! that to every port of the machine.

use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use blake3::Hash;
use hyper::Method;
use hyper::header::{HOST, ORIGIN};
use hyper::http::request::Parts;

const PAGE_HOST: &str = "127.0.0.1";
const FILES_HOST: &str = "localhost";
const ANONYMOUS: &str = "anonymous/";
const TOKEN_DIGITS: usize = 32;
const NO_SECRET: &str = "open the address that `harness mark` printed, which is new each time";

pub struct Access {
    port: u16,
    /// Every token is a hash under this key, the secret too.
    key: [u8; 32],
    /// The address that `/open/` leads to, until it has been used.
    opening: Mutex<Option<String>>,
}

/// What a request has shown that it may have.
pub enum Permit {
    Page { hides_names: bool, route: String },
    File { student: usize, hash: String, name: String },
    Redirect(String),
}

impl Access {
    pub fn new(port: u16) -> Result<Self> {
        let mut key = [0; 32];
        getrandom::fill(&mut key)?;
        Ok(Self { port, key, opening: Mutex::default() })
    }

    fn token(&self, purpose: &str) -> String {
        blake3::keyed_hash(&self.key, purpose.as_bytes()).to_hex()[..TOKEN_DIGITS].to_owned()
    }

    /// Compares hashes, which `blake3` does in constant time.
    fn is_token(&self, given: &str, purpose: &str) -> bool {
        let hash = |token: &str| -> Hash { blake3::hash(token.as_bytes()) };
        hash(given) == hash(&self.token(purpose))
    }

    pub fn address(&self, hides_names: bool) -> String {
        let folder = if hides_names { ANONYMOUS } else { "" };
        format!("http://{PAGE_HOST}:{}/{}/{folder}", self.port, self.token("page"))
    }

    pub fn one_time_address(&self, target: &str) -> String {
        *self.opening.lock().unwrap_or_else(PoisonError::into_inner) = Some(target.to_owned());
        format!("http://{PAGE_HOST}:{}/open/{}", self.port, self.token("open"))
    }

    pub fn files_origin(&self) -> String {
        format!("http://{FILES_HOST}:{}", self.port)
    }

    /// Returns the URL of a student's file, to which its name must be added.
    pub fn file_url(&self, student: usize, hash: &str) -> String {
        let token = self.token(&format!("file {student} {hash}"));
        format!("{}/file/{student}/{hash}/{token}/", self.files_origin())
    }

    /// Returns the value that lets the page's own script run.
    pub fn nonce(&self) -> String {
        self.token("script")
    }

    /// Returns what the request may have, or else the reason for refusing it.
    pub fn check(&self, request: &Parts) -> Result<Permit, &'static str> {
        let header = |name| request.headers.get(name).map(|value| value.to_str().unwrap_or("?"));
        // Another site can point its own name at 127.0.0.1, and the browser then sends that name.
        let host = header(HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if ![PAGE_HOST, FILES_HOST].contains(&name) || port != self.port.to_string() {
            return Err("this server answers only at the address that `harness mark` printed");
        }
        let is_from_the_page = match header(ORIGIN) {
            Some(origin) => origin == format!("http://{host}"),
            None => request.method == Method::GET,
        };
        if !is_from_the_page {
            return Err("this request did not come from the marking page");
        }
        self.permit(name, request.uri.path()).ok_or(NO_SECRET)
    }

    fn permit(&self, host: &str, path: &str) -> Option<Permit> {
        let (first, rest) = path.strip_prefix('/')?.split_once('/')?;
        if host == PAGE_HOST && self.is_token(first, "page") {
            let hidden = rest.strip_prefix(ANONYMOUS);
            let route = hidden.unwrap_or(rest).to_owned();
            return Some(Permit::Page { hides_names: hidden.is_some(), route });
        }
        match (host, first, &rest.split('/').collect::<Vec<_>>()[..]) {
            (FILES_HOST, "file", [student, hash, token, name])
                if self.is_token(token, &format!("file {student} {hash}")) =>
            {
                let (hash, name) = ((*hash).to_owned(), (*name).to_owned());
                Some(Permit::File { student: student.parse().ok()?, hash, name })
            }
            (PAGE_HOST, "open", [token]) if self.is_token(token, "open") => {
                let target = self.opening.lock().unwrap_or_else(PoisonError::into_inner).take();
                target.map(Permit::Redirect)
            }
            _ => None,
        }
    }
}
