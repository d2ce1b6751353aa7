//! A remote cache on loopback that fails as it is told to. Real servers are tested in `tests/services`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub enum Fault {
    #[default]
    None,
    Status(u16),
    /// Only for the first request for each object.
    StatusOnce(u16),
    Full,
    Truncated,
    Corrupt,
    /// Serves some other object, whole.
    Swapped,
    Hangs,
    Drips,
    Redirect(String),
}

#[derive(Default)]
pub struct State {
    pub fault: Fault,
    pub objects: BTreeMap<String, Vec<u8>>,
    /// The head of each.
    pub requests: Vec<String>,
}

pub struct Server {
    pub url: String,
    pub state: Arc<Mutex<State>>,
}

impl Server {
    pub fn start() -> Self {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<State>>::default());
        let (url, shared) = (format!("http://{}", listener.local_addr().unwrap()), state.clone());
        std::thread::spawn(move || {
            for (stream, state) in listener.incoming().flatten().zip(std::iter::repeat(shared)) {
                std::thread::spawn(move || serve(stream, &state));
            }
        });
        Self { url, state }
    }

    /// Also forgets the requests so far.
    pub fn fail(&self, fault: Fault) {
        let mut state = self.state.lock().unwrap();
        (state.fault, state.requests) = (fault, Vec::new());
    }

    pub fn requests(&self, start: &str) -> Vec<String> {
        self.state.lock().unwrap().requests.iter().filter(|head| head.starts_with(start)).cloned().collect()
    }
}

fn serve(mut stream: TcpStream, state: &Mutex<State>) -> Option<()> {
    let (mut reader, mut head) = (BufReader::new(stream.try_clone().ok()?), String::new());
    while reader.read_line(&mut head).ok()? > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut sent = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut sent).ok()?;
    let (method, path) = head.split(' ').next().zip(head.split(' ').nth(1))?;

    let mut state = state.lock().unwrap();
    let (fault, is_first) = (state.fault.clone(), !state.requests.contains(&head));
    state.requests.push(head.clone());
    let (status, mut body) = match (&fault, method) {
        // Some servers repeat what they were sent.
        (&Fault::Status(status), _) => (status, head.clone().into_bytes()),
        (&Fault::StatusOnce(status), _) if is_first => (status, Vec::new()),
        (Fault::Redirect(to), _) if !path.starts_with(to) => (307, Vec::new()),
        (Fault::Full, "PUT") => (507, Vec::new()),
        (_, "PUT") => (if state.objects.insert(path.to_owned(), sent).is_some() { 204 } else { 201 }, Vec::new()),
        (Fault::Swapped, _) => (200, state.objects.iter().rfind(|(other, _)| *other != path)?.1.clone()),
        _ => state.objects.get(path).map_or((404, Vec::new()), |bytes| (200, bytes.clone())),
    };
    drop(state);
    let (length, middle) = (body.len(), body.len() / 2);
    let location = if let Fault::Redirect(to) = &fault { format!("location: {to}{path}\r\n") } else { String::new() };
    match fault {
        Fault::Hangs => _ = reader.read(&mut [0]),
        Fault::Truncated => body.truncate(middle),
        Fault::Corrupt if length > 0 => body[middle] ^= 1,
        _ => {}
    }
    write!(stream, "HTTP/1.1 {status} Reply\r\n{location}content-length: {length}\r\nconnection: close\r\n\r\n")
        .ok()?;
    let drips = matches!(fault, Fault::Drips);
    for piece in body.chunks(if drips { 1 } else { 1 << 20 }).filter(|_| method != "HEAD") {
        std::thread::sleep(Duration::from_millis(if drips { 200 } else { 0 }));
        stream.write_all(piece).ok()?;
    }
    Some(())
}
