//! The examples in the README and the docs print what they show.

use std::path::PathBuf;

#[test]
fn examples_are_current() {
    let pages = std::fs::read_dir("docs")
        .unwrap()
        .map(|page| page.unwrap().path());
    let pages = pages.chain([PathBuf::from("README.md")]);
    let has_examples = |page: &PathBuf| {
        std::fs::read_to_string(page).is_ok_and(|text| text.contains("```console\n$ sudoku-ilp"))
    };
    let pages = Vec::from_iter(pages.filter(has_examples));
    assert!(pages.len() > 1 && pages.contains(&"README.md".into()));

    // trycmd skips an example whose program it does not know, so the program is named.
    let cases = trycmd::TestCases::new();
    cases.register_bin(
        "sudoku-ilp",
        PathBuf::from(env!("CARGO_BIN_EXE_sudoku-ilp")),
    );
    for page in pages {
        cases.case(page);
    }
}
