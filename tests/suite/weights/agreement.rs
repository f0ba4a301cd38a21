//! Ratings files, correlation with its plot, and separation.

use crate::command::{Ran, cnpl_in, expect_error, folder_with, output_of};
use cnpl::weighted::{Pairings, rank_correlation};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[test]
fn correlation_and_pairings_are_those_of_comparing_every_pair() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for size in 8..40 {
        let [scores, ratings] =
            [(); 2].map(|()| Vec::from_iter((0..size).map(|_| f64::from(random.random_range(-3..4)))));
        let count = |all: &[f64], test: &dyn Fn(f64) -> bool| all.iter().filter(|&&other| test(other)).count() as f64;
        // How many are below a number, less how many are above it, is twice its rank's distance from the middle.
        let centred = |all: &[f64]| {
            Vec::from_iter(all.iter().map(|&own| count(all, &|it| it < own) - count(all, &|it| it > own)))
        };
        let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
        let (x, y) = (centred(&scores), centred(&ratings));
        let rho = dot(&x, &y) / (dot(&x, &x) * dot(&y, &y)).sqrt();
        assert!((rank_correlation(&scores, &ratings).unwrap() - rho).abs() < 1e-12);

        let pairs = |test: fn(f64, f64) -> bool| {
            scores.iter().map(|&good| count(&ratings, &|bad| test(good, bad)) as u64).sum()
        };
        let (higher, tied, lower) = (pairs(|a, b| a > b), pairs(|a, b| a == b), pairs(|a, b| a < b));
        assert_eq!(Pairings::of(&scores, &ratings), Pairings { higher, tied, lower });
    }
    assert_eq!(rank_correlation(&[0.1 + 0.2, 0.3, 0.3], &[1.0, 2.0, 3.0]), None);
}

fn read(name: &str, text: &str, options: &str) -> Ran {
    let folder = folder_with(&[(name, text)]);
    cnpl_in(folder.path(), &[], format!("alphabet abc = {{a b c}}; ratings(\"{name}\"{options})"))
}

#[test]
fn ratings_read_the_same_however_they_are_saved() {
    for (name, text, options) in [
        ("r.tsv", "word\trating\nab\t1.125\nba\t-2\nc\t3.5\n", ""),
        ("r.txt", "a b\t1.125\r\nb a\t−2\r\nc\t+3.500\r\n", ""),
        ("r.csv", "\u{feff}Word;Mean\nab;1,125\nba;-2\nc;3,5\n", ""),
        ("r.csv", "subject,Rating,word\n1,1,ab\n1,-2,ba\n2,1.25,a b\n2,35e-1,c\n", ""),
        ("r.csv", "id,word,likert\n1,ab,1.125\n2,ba,-2\n3,c,3.5\n", ""),
        ("r.csv", "word,rt,z\nab,812,1.125\nba,640,-2\nc,700,3.5\ncx,1,1\n", ", rating = \"z\", unknown = skip"),
        ("r.json", r#"[{"word":"ab","rating":1.125},{"word":"ba","rating":-2},{"word":"c","rating":3.5}]"#, ""),
    ] {
        let ran = read(name, text, options);
        assert_eq!(ran.out, "word  rating\nab    1.125\nba    -2\nc     3.5\n", "{text}\n{}", ran.err);
    }
}

#[test]
fn ratings_that_allow_no_correlation_are_errors() {
    for (text, message) in [
        ("word,rating\nab,1\nba,good\nc,3\n", "the rating `good` is not a number"),
        ("word,mean\nab,high\nba,low\nc,low\n", "the rating `high` is not a number"),
        ("word,rating\nab,1\nba,inf\nc,3\n", "not a number"),
        ("word,rating\nab,1\nba,--2\nc,3\n", "not a number"),
        ("word,rating\nab,1\nba,NaN\nc,3\n", "no rating"),
        ("word,rating\nab,1\nba,\nc,3\n", "no rating"),
        ("word,rating\nab,1\nba,3-Mar\nc,3\n", "a date"),
        ("word,rating\nab,2\nba,1\nba,3\nc,2\n", "has the rating 2"),
        ("word,rating\nab,1\nba,2\nba,3\n", "rates 2 words"),
        ("word,rating\n", "rates 0 words"),
        ("", "rates 0 words"),
        ("ab\nba\nc\n", "does not have a column of ratings"),
        ("word,rt,z\nab,812,1\nba,640,2\nc,700,3\n", "ratings(\"r.csv\", rating = \"z\")"),
    ] {
        let ran = read("r.csv", text, "");
        assert!(ran.status == 2 && ran.err.contains(message), "{text}\n{}{}", ran.out, ran.err);
    }
}

#[test]
fn a_correlation_saves_as_its_plot_and_as_its_points() {
    let folder = folder_with(&[("r.csv", "word,rating\naaa,1\naa&,2\na&&,4\n&&&,3\n")]);
    let script = "alphabet odd = {a &}; let r = ratings(\"r.csv\"); let rho = correlation(weights { 1: not <a> }, r)
        assert rho == 0.8; assert size(r) == 4; save(rho, \"p.svg\"); save(rho, \"p.tex\"); save(rho, \"p.html\")
        save(rho, \"p.csv\"); assert correlation(weights { -1: not <a> }, ratings(\"p.csv\", rating = 3)) == -0.8";
    let ran = cnpl_in(folder.path(), &[], script);
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
    let saved = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    for page in [saved("p.svg"), saved("p.html")] {
        assert_eq!(page.matches("<circle").count(), 4);
        assert!(page.contains("ρ = 0.80") && page.contains(">aa&amp;<"), "{page}");
    }
    assert!(saved("p.tex").contains("{aa\\&}"));
}

#[test]
fn a_correlation_needs_scores_that_differ_and_the_same_symbols() {
    let folder = folder_with(&[("r.csv", "word,rating\naa,1\nab,2\nbb,4\n")]);
    let error =
        |script: &str| cnpl_in(folder.path(), &[], format!("use letters; let r = ratings(\"r.csv\"); {script}")).err;
    assert!(error("correlation(weights { 1: not <z> }, r)").contains("the same score"));
    assert!(error("use dna; correlation(weights { 1: not <A> }, r)").contains("alphabet"));
}

#[test]
fn a_tie_is_no_separation() {
    let grammar = "use letters; weights g = { 1: not <a> }";
    let printed = output_of(&format!("{grammar}; separation(g, {{\"bb\", \"ab\", *\"ba\", *\"aa\"}})"));
    assert!(
        printed.starts_with("75\n  of 4 pairs, the well-formed word scores higher in 3, the same in 1"),
        "{printed}"
    );
    expect_error(&format!("{grammar}; separation(g, {{\"ab\"}})"), &["no ill-formed word"]);
}
