//! Finds the word that a misspelt one was meant to be.

/// The closest of `known`, if it is close enough to be a slip.
pub fn nearest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let is_longer_form = |name: &str| word.starts_with(name);
    let is_shorter_form = |name: &str| word.len() >= 3 && name.starts_with(&word);
    known
        .map(|name| (edits(word.as_bytes(), name.as_bytes()), name))
        .filter(|&(edits, name)| {
            edits <= name.len().div_ceil(4) || is_longer_form(name) || is_shorter_form(name)
        })
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, name)| name)
}

/// How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
fn edits(a: &[u8], b: &[u8]) -> usize {
    let mut cost = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            cost[i][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let replace = cost[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                replace.min(cost[i - 1][j] + 1).min(cost[i][j - 1] + 1)
            };
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                cost[i][j] = cost[i][j].min(cost[i - 2][j - 2] + 1);
            }
        }
    }
    cost[a.len()][b.len()]
}

#[test]
fn suggests_slips_and_not_strangers() {
    let suggest = |word| nearest(word, ["skip", "snap", "radians", "events", "held"].into_iter());
    assert_eq!(suggest("skpi"), Some("skip"));
    assert_eq!(suggest("Snap"), Some("snap"));
    assert_eq!(suggest("skipped"), Some("skip"));
    assert_eq!(suggest("rad"), Some("radians"));
    assert_eq!(suggest("hold"), Some("held"));
    assert_eq!(suggest("linear"), None);
}
