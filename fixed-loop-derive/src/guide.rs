//! Fits the manual's pages to rustdoc, where a relative link or picture would be dead.

use std::{env, fs, io, path::Path};

pub fn page(file: &str) -> io::Result<String> {
    let (mut page, source) = (String::new(), read(file)?);
    let mut rest = source.as_str();
    while let Some((before, after)) = rest.split_once("](") {
        let (Some((before, text)), Some((target, after))) =
            (before.rsplit_once('['), after.split_once(')'))
        else {
            break;
        };
        page += &match before.strip_suffix('!') {
            Some(before) => format!("{before}![{text}]({})", picture(target)?),
            None => format!("{before}{}", link(text, target)),
        };
        rest = after;
    }
    Ok(page + rest)
}

/// The crate's `docs` is a link to the repository's, which a checkout on Windows may not follow.
fn read(file: &str) -> io::Result<String> {
    let root = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    let read = |folder| fs::read_to_string(Path::new(&root).join(folder).join(file));
    read("docs").or_else(|_| read("../docs"))
}

fn link(text: &str, target: &str) -> String {
    match (target.strip_prefix("../"), target.split_once(".md")) {
        (Some(_), _) if text.starts_with('`') => text.into(),
        (Some(path), _) => format!("{text} (`{path}`)"),
        (None, Some((page, anchor))) => {
            format!("[{text}](crate::guide::{}{anchor})", page.replace('-', "_"))
        }
        (None, None) => format!("[{text}]({target})"),
    }
}

fn picture(file: &str) -> io::Result<String> {
    let escape = |byte: u8| match byte {
        b'0'..=b'9' | b'a'..=b'z' | b'.' | b'=' => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    Ok(format!("data:image/svg+xml,{}", read(file)?.bytes().map(escape).collect::<String>()))
}

#[test]
fn a_page_keeps_no_relative_link_or_picture() {
    let page = page("start.md").unwrap();
    assert!(page.contains("[feature](crate::guide::state#engines)"));
    assert!(page.contains("](data:image/svg+xml,%3Csvg"));
    assert!(page.contains("a page (`examples/macroquad/index.html`)"));
    assert!(!page.contains(".md") && !page.contains("../"));
}
