//! A running `view --watch`, spoken to as its page does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Project;
use crate::view::unpacked;

pub struct Served {
    pub project: Project,
    pub address: SocketAddr,
    /// It is empty unless the server edits.
    pub token: String,
    child: Child,
    output: BufReader<ChildStdout>,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&self.body)))
    }

    /// The header line by which a client says that it has this answer.
    pub fn as_known(&self) -> String {
        format!("If-None-Match: {}\r\n", self.head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap())
    }
}

impl Served {
    /// Returns once the first build has ended.
    pub fn start(project: Project, arguments: &str) -> Self {
        let mut command = project.command(&format!("view --watch {arguments}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let mut line = String::new();
        output.read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap().parse().unwrap();
        let token = line.trim().split("#token=").nth(1).unwrap_or_default().to_owned();
        Self { project, address, token, child, output }
    }

    pub fn await_build(&mut self) {
        assert!(self.output.read_line(&mut String::new()).unwrap() > 0);
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream
    }

    pub fn send(&self, request: &[u8]) -> Answer {
        let mut stream = self.connect();
        let mut bytes = Vec::new();
        stream.write_all(request).unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    /// Each of the headers ends its line.
    pub fn get(&self, path: &str, headers: &str) -> Answer {
        self.send(format!("GET {path} HTTP/1.1\r\nHost: {}\r\n{headers}\r\n", self.address).as_bytes())
    }

    pub fn post(&self, headers: &str, body: &str) -> Answer {
        let head = format!("POST /edit HTTP/1.1\r\nHost: {}\r\n{headers}Content-Length: {}", self.address, body.len());
        self.send(format!("{head}\r\n\r\n{body}").as_bytes())
    }

    pub fn model(&self) -> Value {
        unpacked(&self.get("/model", "").body)
    }

    pub fn credentials(&self) -> String {
        format!("Authorization: Bearer {}\r\nOrigin: http://{}\r\n", self.token, self.address)
    }

    /// The request for an action on the model as it is now.
    pub fn request(&self, action: Value) -> Value {
        json!({"apply": {"revision": self.model()["editing"]["revision"], "action": action}})
    }

    /// Returns the edit's description, or else all that is said of its refusal.
    pub fn submit(&self, request: &Value) -> Result<String, String> {
        let outcome = self.post(&self.credentials(), &request.to_string()).json();
        outcome["saved"]["description"].as_str().map(str::to_owned).ok_or_else(|| outcome["refused"].to_string())
    }

    pub fn act(&self, action: Value) -> Result<String, String> {
        self.submit(&self.request(action))
    }

    /// The number of the part with this path, or else with this name.
    pub fn part(&self, name: &str) -> usize {
        let model = self.model();
        let is_it = |part: &Value| part["path"] == name || (part["path"].is_null() && part["name"] == name);
        model["parts"].as_array().unwrap().iter().position(is_it).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
