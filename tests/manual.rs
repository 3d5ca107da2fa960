//! Completions and man pages, as a shell and a reader meet them.

use crate::common::{Folder, run};

/// What bash offers for the last of these words.
#[cfg(unix)]
fn offers(words: &str) -> String {
    let script = run(&["completions", "bash"]).stdout;
    let ask = format!(
        r#"COMP_WORDS=(sudoku-ilp {words})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        function=$(complete -p sudoku-ilp | sed 's/.*-F \([^ ]*\).*/\1/')
        $function sudoku-ilp "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
        echo -n "${{COMPREPLY[@]}}""#
    );
    let folder = Folder::with(&[("ask", &(script + &ask))]);
    let output = std::process::Command::new("bash")
        .arg(folder.path("ask"))
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_and_their_options_and_values() {
    assert_eq!(offers("rep"), "repair");
    assert_eq!(offers("count --lim"), "--limit");
    assert_eq!(offers("generate --level h"), "hard");
}

#[test]
fn every_option_of_every_man_page_is_described() {
    let folder = Folder::with(&[]);
    folder.run(&["man", "."]);
    assert!(folder.read("sudoku-ilp-count.1").contains(r"\-\-limit"));
    assert!(run(&["man"]).stdout.contains(r"\-\-no\-presolve"));
    for name in folder.names() {
        for entry in folder.read(&name).split(".TP\n").skip(1) {
            let description = entry.lines().nth(1).unwrap_or_default();
            assert!(
                description.starts_with(char::is_uppercase),
                "{name}: {entry}"
            );
        }
    }
}

#[test]
fn a_command_lists_no_option_that_does_nothing_for_it() {
    assert!(run(&["count", "--help"]).stdout.contains("--no-presolve"));
    for (command, option) in [
        ("relax", "--no-presolve"),
        ("rate", "--stats"),
        ("hint", "--rules"),
    ] {
        assert!(
            !run(&[command, "--help"]).stdout.contains(option),
            "{command}"
        );
    }
}
