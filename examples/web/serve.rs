//! Builds the library for wasm, and serves it with its page: `cargo run -p web [PORT]`.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use tiny_http::{Header, Response, Server};

const TARGET: &str = "wasm32-unknown-unknown";

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("web: {error}");
    ExitCode::FAILURE
}

fn run() -> Result {
    let port = std::env::args().nth(1).map_or(Ok(8080), |port| port.parse::<u16>());
    let port = port.map_err(|_| "usage: cargo run -p web [PORT]")?;
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| format!("can't use port {port} ({error}): give another"))?;

    let wasm = compile()?;
    let site = wasm.with_file_name("site");
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(&wasm)
        .omit_default_module_path(false)
        .web(true)?
        .generate(&site)?;
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("page").read_dir()? {
        let file = file?;
        std::fs::copy(file.path(), site.join(file.file_name()))?;
    }
    println!("Serving {} at http://{}", site.display(), server.server_addr());

    for request in server.incoming_requests() {
        let response = match find(&site, request.url()) {
            Some((body, header)) => Response::from_data(body).with_header(header),
            None => Response::from_string("not found").with_status_code(404),
        };
        // A browser that went away is no reason to stop.
        _ = request.respond(response);
    }
    Ok(())
}

/// Returns the path of the wasm file.
fn compile() -> Result<PathBuf> {
    let build = Command::new(env!("CARGO"))
        .args(["build", "--release", "--lib", "--target", TARGET])
        .arg("--message-format=json-render-diagnostics")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()?;
    serde_json::Deserializer::from_slice(&build.stdout)
        .into_iter::<serde_json::Value>()
        .map_while(|message| message.ok())
        .filter(|message| message["target"]["name"] == "arena_web")
        .find_map(|message| message["filenames"][0].as_str().map(PathBuf::from))
        .ok_or(format!("the build failed: have you run `rustup target add {TARGET}`?").into())
}

fn find(site: &Path, url: &str) -> Option<(Vec<u8>, Header)> {
    // Only the last part of the path counts, so no request reaches outside the site.
    let name = Path::new(url.split('?').next()?).file_name().unwrap_or("index.html".as_ref());
    let path = site.join(name);
    let kind = match path.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "wasm" => "application/wasm",
        _ => return None,
    };
    Some((std::fs::read(path).ok()?, Header::from_bytes("Content-Type", kind).ok()?))
}
