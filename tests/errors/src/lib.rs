//! A case marks each faulty line `// mistake`. After a change of wording, rewrite the snapshots
//! with `TRYBUILD=overwrite cargo test -p errors`, and read them.

#![cfg(test)]

use std::fs;

#[test]
fn errors_match_their_snapshots() {
    let cases = trybuild::TestCases::new();
    cases.compile_fail("from-derive/*.rs");
    // These hold the compiler's own wording, which changes between versions.
    if rustversion::cfg!(stable(1.95)) {
        cases.compile_fail("from-rustc/*.rs");
    }
}

#[test]
fn each_mistake_gives_one_short_error_on_its_own_line() {
    let files =
        ["from-derive", "from-rustc"].into_iter().flat_map(|dir| fs::read_dir(dir).unwrap());
    for case in files.map(|file| file.unwrap().path()) {
        if case.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let source = fs::read_to_string(&case).unwrap();
        let marked = (1..).zip(source.lines()).filter(|(_, line)| line.ends_with("// mistake"));
        let marked: Vec<usize> = marked.map(|(number, _)| number).collect();

        let snapshot = fs::read_to_string(case.with_extension("stderr")).unwrap();
        let mut reported = Vec::new();
        for error in snapshot.split("\n\n") {
            assert!(error.lines().count() < 30, "too long:\n{error}");
            let (_, position) = error.split_once(".rs:").unwrap();
            reported.push(position.split(':').next().unwrap().parse::<usize>().unwrap());
        }
        reported.sort_unstable();
        assert_eq!(reported, marked, "{}", case.display());
    }
}
