//! The examples in the README and in `docs/` are run as written.
//!
//! In a `console` block, a line that starts with `$ ` is a command and the lines below it are its
//! standard output, where `...` stands for any lines. A `toml` block that starts with `# NAME` is that file.

use crate::support::{Desk, project};

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

#[test]
fn the_examples_run_as_shown() {
    let pages = std::fs::read_dir(project("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([project("README.md")])
    {
        let (text, desk) = (std::fs::read_to_string(&page).unwrap(), Desk::new());
        desk.shell(&format!("ln -s '{}' .", project("experiments").display()))
            .exits(0);
        for block in text.split("```").skip(1).step_by(2) {
            if let Some((name, contents)) = block
                .strip_prefix("toml\n# ")
                .and_then(|file| file.split_once('\n'))
            {
                desk.write(name, contents);
            }
            for example in block
                .strip_prefix("console")
                .into_iter()
                .flat_map(|transcript| transcript.split("\n$ ").skip(1))
            {
                let lines: Vec<&str> = example.lines().collect();
                let ran = desk.shell(lines[0]);
                let is_sound = ran.code == 0 || ran.code == 1 && ran.out.contains("refuted");
                assert!(
                    is_sound && matches(&lines[1..], &ran.out.lines().collect::<Vec<_>>()),
                    "{}: {}\n{}{}",
                    page.display(),
                    lines[0],
                    ran.out,
                    ran.err
                );
                commands += 1;
            }
        }
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|link| link.split([')', '#']).next())
            .filter(|target| !target.contains("://"))
        {
            assert!(
                page.with_file_name("").join(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
    assert!(commands > 20);
}
