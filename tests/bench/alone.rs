//! The jobs that no peer does, small and large.

use crate::bench::Bench;
use crate::inputs::{
    IPA, LETTERS, MILLION, NASAL_TABLE, all_words, ban, grammar, lines, local_bans, nasalized, sequences, words,
};
use crate::program::Program;
use cnpl::phrase::grouped;
use rand::RngExt;
use std::collections::BTreeSet;

const NASAL_SYMBOLS: &str = "a A i I m n p t l";

pub fn jobs(bench: &mut Bench) {
    scanning(bench);
    sizes(bench);
    functions(bench);
    structures(bench);
    lexicons(bench);
    minimal_pairs(bench);
}

/// Four times the words should take four times as long.
fn minimal_pairs(bench: &Bench) {
    for count in [MILLION / 4, MILLION] {
        bench.time(&format!("`minimal_pairs`, {} words", grouped(count)), || {
            bench.write("lexicon.txt", lines(&words(&mut bench.random(30), LETTERS, count), ""));
            bench.script("use letters\nsize(minimal_pairs(words(\"lexicon.txt\"), \"s\", \"z\"))")
        });
    }
}

fn filter(bench: &Bench, script: &str, file: &str) -> Program {
    bench.write("job.cnpl", script);
    Program::cnpl(&["filter", "-c", "job.cnpl", "f", file])
}

fn subsequence_bans(bench: &Bench, alphabet: &str, count: usize) -> String {
    grammar(
        alphabet,
        sequences(&mut bench.random(10), alphabet, count, 3).iter().map(|gram| format!("not <{}>", gram.join(" .. "))),
    )
}

fn scanning(bench: &Bench) {
    let local = |alphabet| {
        grammar(alphabet, local_bans(&mut bench.random(11), alphabet, 500).iter().map(|classes| ban(classes, " ")))
    };
    bench.time("`filter -c`, 10,000,000 words, 500 local bans", || {
        bench.write("large.txt", std::fs::read(bench.folder().join("words.txt")).unwrap().repeat(10));
        filter(bench, &local(LETTERS), "large.txt")
    });
    bench.time("`filter -c`, 1,000,000 IPA words, 500 local bans", || {
        bench.write("ipa.txt", lines(&words(&mut bench.random(12), IPA, MILLION), ""));
        filter(bench, &local(IPA), "ipa.txt")
    });
    bench.time("`filter -c`, 1,000,000 words, bans on three tiers", || {
        let tiers = ["(not <a e> on {a e i o u})", "(not <s z> on {s z})", "(not <l l> on {l r})"];
        filter(bench, &grammar(LETTERS, tiers.map(String::from).into_iter()), "words.txt")
    });
    for count in [200, 3000] {
        bench.time(&format!("`filter -c`, 1,000,000 words, {} precedence bans", grouped(count)), || {
            filter(bench, &subsequence_bans(bench, LETTERS, count), "words.txt")
        });
    }
    for (command, flags) in [("filter", &[][..]), ("check", &[]), ("check", &["--json"]), ("filter", &["--json"])] {
        bench.time(
            &format!("`cnpl {}`, 1,000,000 words, 500 local bans", [&[command], flags].concat().join(" ")),
            || {
                bench.write("job.cnpl", local(LETTERS));
                Program::cnpl(&[&[command, "job.cnpl", "f", "words.txt"], flags].concat())
            },
        );
    }
    bench.time("`==`, two grammars of 100 precedence bans that differ in one", || {
        let alphabet = &LETTERS[..31];
        bench.script(&format!(
            "{}let g = f\n{}f == g",
            subsequence_bans(bench, alphabet, 100),
            subsequence_bans(bench, alphabet, 99)
        ))
    });
}

/// Each job at its usual size and at ten times that.
fn sizes(bench: &Bench) {
    let write_genome = |length: usize| {
        let mut random = bench.random(13);
        let bases: Vec<u8> = (0..length).map(|_| b"ACGT"[random.random_range(0..4)]).collect();
        bench.write("genome.fa", [&b">made up\n"[..], &bases.chunks(70).collect::<Vec<_>>().join(&b'\n')].concat());
    };
    for length in [MILLION, 10 * MILLION] {
        bench.time(&format!("`check` and `occurrences`, a FASTA record of {} bases", grouped(length)), || {
            write_genome(length);
            bench.script("use dna; let g = words(\"genome.fa\"); check not <G A A T T C .. G G A T C C> against g; occurrences(<G A A T T C>, g)")
        });
    }
    bench.time("`check`, 1,000 motifs of 12 bases on 10,000,000 bases", || {
        write_genome(10 * MILLION);
        let motifs = sequences(&mut bench.random(19), "A C G T", 1000, 12);
        let bans = grammar("A C G T", motifs.iter().map(|motif| format!("not <{}>", motif.join(" "))));
        bench.script(&format!("{bans}check f against words(\"genome.fa\")"))
    });
    for count in [5000, 50_000] {
        bench.time(&format!("a formula of {} literals: read, `==`, `check` on 10,000 words", grouped(count)), || {
            let bans = sequences(&mut bench.random(14), LETTERS, count, 5);
            bench.write("few.txt", lines(&words(&mut bench.random(15), LETTERS, 10_000), ""));
            let script = grammar(LETTERS, bans.iter().map(|gram| format!("not <{}>", gram.join(" "))));
            bench.script(&format!("{script}f == (f and not <a a>)\ncheck f against words(\"few.txt\")"))
        });
    }
    bench.time("`generate`, 1,398,101 words", || bench.script("use dna; size(generate(true, upto = 10))"));
}

fn functions(bench: &Bench) {
    let write_sample = |count: usize| {
        let short = all_words(NASAL_SYMBOLS, 3);
        let long = words(&mut bench.random(16), NASAL_SYMBOLS, count - short.len());
        bench.write("pairs.tsv", nasalized(short.into_iter().chain(long)));
    };
    let learn = |table: &str, learner: &str| {
        bench.script(&format!("{table}learn f = {learner} from pairs(\"pairs.tsv\") + {{\"\" -> \"\"}}"))
    };
    for count in [1000, 10_000, 100_000, MILLION] {
        bench.time(&format!("`sosfia()`, {} pairs, 4 features", grouped(count)), || {
            write_sample(count);
            learn(NASAL_TABLE, "sosfia()")
        });
    }
    bench.time("`sosfia()`, 100,000 pairs, 25 features", || {
        write_sample(100_000);
        let mut random = bench.random(17);
        // A vowel and its nasal twin share the added features, which the rule keeps.
        let mut table = NASAL_TABLE.to_owned();
        for twins in ["aA", "iI", "m", "n", "p", "t", "l"] {
            let extra: String =
                (0..21).map(|number| format!(" {}f{number}", ["+", "-"][random.random_range(0..2)])).collect();
            table = twins
                .chars()
                .fold(table, |table, symbol| table.replace(&format!(" {symbol}:"), &format!(" {symbol}:{extra}")));
        }
        learn(&table, "sosfia()")
    });
    bench.time("`rules()`, 100,000 nasalization pairs", || {
        write_sample(100_000);
        learn(NASAL_TABLE, "rules()")
    });
    bench.time("`analysis()`, 5,000 stems with final devoicing", || {
        let mut random = bench.random(14);
        let mut table = String::from("singular\tplural\n");
        for _ in 0..5_000 {
            let mut one_of = |letters: &str| char::from(letters.as_bytes()[random.random_range(0..letters.len())]);
            let start: String = ["ptkbdsmnl", "aiu", "ptkbdsmnl", "aiu"].map(&mut one_of).iter().collect();
            let last = one_of("ptbdsmn").to_string();
            table += &format!("{start}{}\t{start}{last}a\n", last.replace('b', "p").replace('d', "t"));
        }
        bench.write("stems.tsv", table);
        bench
            .script("features f = ipa(\"p t k b d s m n l a i u\")\nlearn a = analysis() from paradigms(\"stems.tsv\")")
    });
}

/// A random tree whose nodes carry one of three labels.
fn tree(random: &mut impl RngExt, size: usize) -> String {
    let mut node = |number: usize| {
        let edge =
            if number == 0 { String::new() } else { format!(", parent({}, {number})", random.random_range(0..number)) };
        format!("{}({number}){edge}", ["x", "y", "z"][random.random_range(0..3)])
    };
    format!("structure over t {{ {} }}", (0..size).map(&mut node).collect::<Vec<_>>().join(", "))
}

fn structures(bench: &Bench) {
    let job = |count: usize, size: usize| {
        let mut random = bench.random(18);
        let data = (0..count).map(|_| tree(&mut random, size)).collect::<Vec<_>>().join(",\n");
        let signature = "signature t = { parent/2, x/1, y/1, z/1 }";
        bench.script(&format!(
            "{signature}\nlet data = {{{data}}}\nlearn g = cnpl(t, k = 3) from data\ncheck g against data"
        ))
    };
    bench.time("learn and `check`, k = 3, a tree of 10,000 elements", || job(1, 10_000));
    bench.time("learn and `check`, k = 3, 10,000 trees of 10 elements", || job(10_000, 10));
}

fn lexicons(bench: &Bench) -> Option<()> {
    let data = bench.shared("")?;
    let learn = |title: &str, table: &str, learner: &str, loader: &str, file: &str| {
        bench.time(title, || {
            bench.script(&format!(
                "features t = table(\"{data}{table}\")\nlearn g = {learner} from {loader}(\"{data}{file}\")"
            ))
        });
    };
    let quechua = ("2,468 Quechua roots", "quechua/features.txt", "quechua/roots.txt");
    let finnish = ("93,056 Finnish words", "finnish/features.csv", "finnish/words.txt");
    let hungarian = ("71,131 Hungarian words", "hungarian/features.txt", "hungarian/words.txt");
    let far = "cnpl(signature { precedence, features }, k = 3)";
    let jobs = [
        ("cnpl(k = 3)", vec![quechua, finnish, hungarian]),
        (far, vec![quechua, finnish]),
        ("cnpl(k = 3, tolerance = 2)", vec![finnish]),
        ("constraints()", vec![quechua, finnish, hungarian]),
    ];
    for (learner, lexicons) in jobs {
        for (name, table, file) in lexicons {
            learn(&format!("`{learner}`, {name}"), table, learner, "words", file);
        }
    }
    learn("`rules()`, 1,705 Turkish pairs", "pairs/turkish-features.txt", "rules()", "pairs", "pairs/turkish.txt");
    for problem in ["Odden_3.7_Korean", "Odden_4.5_Turkish", "Odden_4.11_Sadzava_Ukrainian"] {
        bench.time(&format!("`analysis()`, {problem}"), || {
            let path = format!("{data}textbook/{problem}/paradigm.tsv");
            let table = std::fs::read_to_string(&path).unwrap();
            let symbols: BTreeSet<&str> = table.lines().skip(1).flat_map(str::split_whitespace).collect();
            let symbols = Vec::from_iter(symbols).join(" ");
            bench.script(&format!("features f = ipa(\"{symbols}\")\nlearn a = analysis() from paradigms(\"{path}\")"))
        });
    }
    bench.time("`table`, PanPhon's 6,367 symbols", || {
        bench.script(&format!("size(table(\"{data}features/panphon-all.csv\"))"))
    });
    bench.time("`classify`, MLRegTest's 64.64.SF.0.0.0", || {
        let table = std::fs::read_to_string(format!("{data}mlregtest/symbols/alph64.txt")).unwrap();
        let symbols: Vec<&str> = table.lines().skip(1).filter_map(|row| row.split('\t').next()).collect();
        bench.script(&format!(
            "alphabet s = {{{}}}\nclassify(automaton(\"{data}mlregtest/att/64.64.SF.0.0.0.att\"))",
            symbols.join(" ")
        ))
    });
    Some(())
}
