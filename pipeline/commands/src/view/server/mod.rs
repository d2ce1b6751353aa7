//! Serves the page on loopback, with one request to a connection. No request names a file.

mod access;
mod routes;

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use assetbuild_model::{Diagnostic, Setting};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

pub use access::Token;
pub use routes::Site;

/// The time for a whole request and for a whole exchange is limited, so that a client cannot stay by trickling.
const TIME_TO_ASK: Duration = Duration::from_secs(5);
const TIME_TO_FINISH: Duration = Duration::from_secs(600);
/// Other servers on localhost share their cookies with this one, so a head can be long.
const LONGEST_HEAD: usize = 64 << 10;
/// Beyond so many connections the oldest is dropped, so that idle ones cannot shut a browser out.
const MOST_CONNECTIONS: usize = 64;
/// The wait after a connection could not be taken, as when the process is out of descriptors.
const PAUSE: Duration = Duration::from_millis(50);

/// Serves a site from a thread of its own, and returns its address. A `port` of 0 is any that is free.
pub fn start(port: u16, site: Site) -> Result<SocketAddr, Diagnostic> {
    let failed = |error: io::Error| {
        let remedy = "choose another port, or none to get a free one";
        Diagnostic::error(format!("cannot serve on 127.0.0.1:{port}: {error}"), remedy).by_setting(Setting::Port)
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port))).map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    std::thread::Builder::new().spawn(move || runtime.block_on(accept(listener, Arc::new(site)))).map_err(failed)?;
    Ok(address)
}

async fn accept(listener: TcpListener, site: Arc<Site>) {
    let mut open: VecDeque<JoinHandle<_>> = VecDeque::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            sleep(PAUSE).await;
            continue;
        };
        open.retain(|connection| !connection.is_finished());
        if open.len() >= MOST_CONNECTIONS
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
        }
        open.push_back(tokio::spawn(timeout(TIME_TO_FINISH, converse(stream, site.clone()))));
    }
}

/// A client that goes away or breaks the protocol is no error of ours, so every failure is passed over.
async fn converse(mut stream: TcpStream, site: Arc<Site>) {
    let service = service_fn(|request| async { Ok::<_, Infallible>(site.answer(request).await) });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(TIME_TO_ASK).max_buf_size(LONGEST_HEAD).keep_alive(false);
    _ = stream.set_nodelay(true);
    _ = builder.serve_connection(TokioIo::new(&mut stream), service).await;
    // Closing with some of the request unread would reset the connection, and lose the answer.
    _ = stream.shutdown().await;
    _ = timeout(TIME_TO_ASK, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
