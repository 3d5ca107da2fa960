//! The examples in the README and the docs print what they show.

#[test]
fn examples_are_current() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
