//! `filter` and `check`, beside grep and ripgrep given the same bans as regular expressions.

use crate::bench::{Bench, Race};
use crate::inputs::{IPA, LETTERS, MILLION, ban, grammar, lines, local_bans, symbols, words};
use crate::program::Program;
use std::collections::HashMap;

fn expressions(bans: &[Vec<Vec<&str>>], link: &str) -> String {
    let expression =
        |ban: &Vec<Vec<&str>>| ban.iter().map(|class| format!("[{}]", class.concat())).collect::<Vec<_>>().join(link);
    bans.iter().map(|ban| expression(ban) + "\n").collect()
}

fn peers(file: &str) -> Vec<Option<Program>> {
    let ripgrep = ["--no-config", "--no-unicode", "-vc", "-f", "bans.re", file];
    vec![Program::installed("grep", &["-Evc", "-f", "bans.re", file]), Program::installed("rg", &ripgrep)]
}

pub fn jobs(bench: &mut Bench) {
    let list = words(&mut bench.random(1), LETTERS, MILLION);
    bench.write("words.txt", lines(&list, ""));
    bench.write("spaced.txt", lines(&list, " "));
    let (back, front) = (symbols("a o u"), symbols("e i y"));
    let distant = vec![vec![back.clone(), front.clone()], vec![front, back]];
    let local = local_bans(&mut bench.random(2), LETTERS, 500);
    for (kind, bans, is_distant, aim) in
        [("2 long-distance bans", &distant, true, 5.0), ("500 local bans", &local, false, 20.0)]
    {
        let script = grammar(LETTERS, bans.iter().map(|classes| ban(classes, if is_distant { " .. " } else { " " })));
        bench.write("bans.cnpl", &script);
        for (spacing, file, separator) in [("", "words.txt", ""), (", spaced", "spaced.txt", " ")] {
            bench.write("bans.re", expressions(bans, if is_distant { ".*" } else { separator }));
            bench.race(Race {
                title: &format!("`filter -c`, 1,000,000 words, {kind}{spacing}"),
                aim,
                ours: Program::cnpl(&["filter", "-c", "bans.cnpl", "f", file]),
                peers: peers(file),
                agree: &|_, ours, theirs| ours == theirs,
            });
            if !is_distant {
                in_scripts(bench, &script, spacing, file);
            }
        }
    }
    in_ipa(bench, &list, &local);
}

/// The same words and bans, with a symbol of [`IPA`] in place of each letter. The peers still read the letters.
fn in_ipa(bench: &mut Bench, list: &[Vec<&str>], bans: &[Vec<Vec<&str>>]) {
    let in_ipa: HashMap<&str, &str> = symbols(LETTERS).into_iter().zip(symbols(IPA)).collect();
    let respelled = |rows: &[Vec<&str>]| -> Vec<Vec<&str>> {
        rows.iter().map(|letters| letters.iter().map(|&letter| in_ipa[letter]).collect()).collect()
    };
    bench.write("ipa.txt", lines(&respelled(list), ""));
    bench.write("bans.cnpl", grammar(IPA, bans.iter().map(|classes| ban(&respelled(classes), " "))));
    bench.write("bans.re", expressions(bans, ""));
    bench.race(Race {
        title: "`filter -c`, 1,000,000 words in IPA, 500 local bans, beside the same words in ASCII",
        aim: 10.0,
        ours: Program::cnpl(&["filter", "-c", "bans.cnpl", "f", "ipa.txt"]),
        peers: peers("words.txt"),
        agree: &|_, ours, theirs| ours == theirs,
    });
}

fn in_scripts(bench: &mut Bench, script: &str, spacing: &str, file: &str) {
    bench.race(Race {
        title: &format!("`accepted(f, words(…))` in a script, 500 local bans{spacing}"),
        aim: 6.0,
        ours: bench.script(&format!("{script}tokens(accepted(f, words(\"{file}\")))")),
        peers: peers(file),
        agree: &|_, ours, theirs| ours.trim().replace(',', "") == theirs.trim(),
    });
    bench.race(Race {
        title: &format!("`check` with its report, from a script, 500 local bans{spacing}"),
        aim: 4.0,
        ours: bench.script(&format!("{script}check f against words(\"{file}\")")),
        peers: peers(file),
        // The report counts distinct words and the peers count lines, so the same verdicts are asked for as tokens.
        agree: &|bench, _, theirs| {
            bench.holds(&format!("{script}assert tokens(accepted(f, words(\"{file}\"))) == {theirs}"))
        },
    });
}
