//! The server behind `harness mark`. It listens on 127.0.0.1 only.
//!
//! `access` decides who may ask for what, `routes` answers, and this file bounds each connection.

mod access;
mod replies;
mod routes;

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use http_body_util::{BodyExt, Limited};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::{sleep, timeout};

use self::access::Access;
use self::replies::Reply;
use crate::class::Session;

const MAX_HEAD_BYTES: usize = 64 * 1024;
const MAX_BODY_BYTES: usize = 1024 * 1024;
/// A request's head must arrive within this time, and so must its body.
const PATIENCE: Duration = Duration::from_secs(30);
/// A connection is closed after this time, even if its client has not read the reply.
const MAX_CONNECTION_TIME: Duration = Duration::from_secs(600);
const MAX_CONNECTIONS: usize = 128;
/// The pause before accepting again, when there are too many connections or no file is free.
const PAUSE: Duration = Duration::from_millis(50);

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    access: Access,
    session: Mutex<Session>,
}

impl Server {
    /// Listens on `port`, or on any free port if that is 0.
    pub fn bind(session: Session, port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
            format!("cannot listen on port {port}; choose another --port, or leave it out")
        })?;
        let access = Access::new(listener.local_addr()?.port())?;
        Ok(Self { listener, shared: Arc::new(Shared { access, session: Mutex::new(session) }) })
    }

    /// Returns the page's address, which holds the secret.
    pub fn address(&self, hides_names: bool) -> String {
        self.shared.access.address(hides_names)
    }

    /// Returns an address that leads to `target` once. Other users of the machine can read a
    /// browser's command line, so this is the address to put there.
    pub fn one_time_address(&self, target: &str) -> String {
        self.shared.access.one_time_address(target)
    }

    /// Answers requests until the process is ended.
    pub fn run(self) -> Result<Infallible> {
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            let tasks = tokio::runtime::Handle::current().metrics();
            loop {
                if tasks.num_alive_tasks() < MAX_CONNECTIONS
                    && let Ok((stream, _)) = listener.accept().await
                {
                    tokio::spawn(converse(stream, Arc::clone(&self.shared)));
                } else {
                    sleep(PAUSE).await;
                }
            }
        })
    }
}

async fn converse(stream: tokio::net::TcpStream, shared: Arc<Shared>) {
    let shared = &*shared;
    let service =
        service_fn(|request| async { Ok::<_, Infallible>(answer(request, shared).await) });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_buf_size(MAX_HEAD_BYTES)
        .keep_alive(false)
        // A tab may be closed just after it has sent a mark, and that mark must still be saved.
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service);
    // A failed connection concerns only its client, which sees the failure for itself.
    let _ = timeout(MAX_CONNECTION_TIME, connection).await;
}

async fn answer(request: Request<Incoming>, shared: &Shared) -> Reply {
    let (head, body) = request.into_parts();
    let permit = match shared.access.check(&head) {
        Ok(permit) => permit,
        Err(reason) => return replies::refusal(StatusCode::FORBIDDEN, reason),
    };
    let body = match timeout(PATIENCE, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(_)) => {
            let reason = "the request is too large, or was cut short";
            return replies::refusal(StatusCode::PAYLOAD_TOO_LARGE, reason);
        }
        Err(_) => return replies::refusal(StatusCode::REQUEST_TIMEOUT, "the request was too slow"),
    };
    // There is one marker, so requests are answered one at a time, on the server's only thread.
    let mut session = shared.session.lock().unwrap_or_else(PoisonError::into_inner);
    routes::answer(&mut session, &shared.access, permit, &head.method, &body)
}
