//! Damaged scripts give a result or a placed error, never a panic.
//! `CNPL_FUZZ_ROUNDS` asks for a longer run.

use cnpl::Watch;
use cnpl::interpreter::Session;
use cnpl::report::{diagnostic, outcome};
use cnpl::syntax::Source;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PRELUDE: &str = "features t = { a: +v -n; ã: +v +n; m: -v +n; p: -v -n }
class V = [+v]
signature s = { precedence, features }
signature tree = { parent/2, leaf/1 }
structure x over tree = { parent(1, 2), leaf(2) }
formula f = <V> and not <m .. p>
rule r = V -> [+n] / _ m
let d = {\"am\", \"pam\", \"a\", *\"mp\", \"\"}
let e = r(generate(true, upto = 2))
";

const STATEMENTS: &[&str] = &[
    "features u = { a : +v , `b c` ; ã : 0v }",
    "alphabet u = { a b `,` }",
    "class C = ! V - { m } + [ -n ]",
    "signature u = { successor , boundaries , symbols } on V",
    "structure u = { a ( 1 ) , +n ( 2 ) , ⋊ ( 3 ) , successor ( 3 , 1 ) , 4 }",
    "check f and ( not < # a .. [ ] # > on V ) against d",
    "check r then ∅ -> p / m _ { p # } leftward against e",
    "rule q = V -> [ αn ] / [ -αn ] _ on V rightward",
    "learn g = cnpl ( s , k = 2 , trace = true ) from d",
    "learn g = sosfia ( k = 2 ) from e",
    "assert ( f implies < a > ) iff ( \"am\" |= f ) == true",
    "model ( \"am\" , s ) <= < a .. m >",
    "d + { \"a\" -> \"ã\" } - take ( d , 1 ) >= { }",
    "x |= structure over tree { leaf ( y ) }",
];

/// Values of every kind, among them the empty and the huge.
const VALUES: &[&str] = &[
    "f",
    "false",
    "true",
    "<a>",
    "<{}>",
    "not <[]>",
    "r",
    "d",
    "e",
    "{}",
    "{\"\"}",
    "{x}",
    "{<a>}",
    "x",
    "s",
    "tree",
    "t",
    "V",
    "class {}",
    "\"a\"",
    "\"\"",
    "\"SL\"",
    "\"n\"",
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "99999999999999999999",
    "cnpl()",
    "cnf()",
    "sosfia()",
    "rules()",
    "constraints()",
    "structure {}",
];

fn damaged(random: &mut ChaCha8Rng) -> String {
    let pool: Vec<&str> = STATEMENTS
        .iter()
        .flat_map(|line| line.split(' '))
        .chain(["\"", "`", "\n", "\\", "\u{301}", "\0", "//"])
        .collect();
    let mut tokens: Vec<&str> = STATEMENTS.choose(random).unwrap().split(' ').collect();
    for _ in 0..random.random_range(0..3) {
        let at = random.random_range(0..tokens.len());
        match random.random_range(0..4) {
            0 => drop(tokens.remove(at)),
            1 => tokens.insert(at, pool.choose(random).unwrap()),
            2 => tokens[at] = pool.choose(random).unwrap(),
            _ => tokens[at] = VALUES.choose(random).unwrap(),
        }
    }
    tokens.join(if random.random_bool(0.9) { " " } else { "" })
}

fn wild_call(random: &mut ChaCha8Rng) -> String {
    let builtins: Vec<_> = cnpl::builtins::all().filter(|builtin| builtin.name != "save").collect();
    let builtin = builtins.choose(random).unwrap();
    let mut arguments = Vec::new();
    for parameter in builtin.parameters {
        let value = parameter.choices().choose(random).or(VALUES.choose(random)).unwrap();
        arguments.extend(
            (parameter.is_required() || random.random_bool(0.3)).then(|| format!("{} = {value}", parameter.name)),
        );
    }
    let call = format!("{}({})", builtin.name, arguments.join(", "));
    let other = VALUES.choose(random).unwrap();
    match random.random_range(0..8) {
        0 | 1 => format!("learn g = {call} from {other}"),
        2 => format!("{call} {} {other}", ["==", "|=", "<=", "+", "-", "and", "then"].choose(random).unwrap()),
        _ => call,
    }
}

#[test]
fn no_script_panics() {
    let rounds = std::env::var("CNPL_FUZZ_ROUNDS").map_or(6000, |rounds| rounds.parse().unwrap());
    let (mut random, folder) = (ChaCha8Rng::seed_from_u64(rounds), tempfile::tempdir().unwrap());
    let mut base = Session::new(Watch::default().scaled(0.001));
    base.run(&Source::new("prelude", PRELUDE), folder.path(), &mut |_, _| Ok(())).unwrap();
    let mut results = 0;
    for round in 0..rounds {
        let script = if round % 2 == 0 { damaged(&mut random) } else { wild_call(&mut random) };
        let run = std::panic::AssertUnwindSafe(|| {
            let ran = base.clone().run(&Source::new("fuzz", script.as_str()), folder.path(), &mut |result, place| {
                assert!(
                    outcome::json(&result, Some(place)).is_object() && !outcome::text(&result, Some(place)).is_empty()
                );
                Ok(())
            });
            ran.inspect_err(|error| assert!(diagnostic::text(error, false).contains("fuzz:"))).is_ok()
        });
        results += u64::from(std::panic::catch_unwind(run).unwrap_or_else(|_| panic!("on this script:\n{script}")));
    }
    assert!(results > rounds / 10, "only {results} scripts ran to their end");
}
