//! Users' text in LaTeX: its special characters, and the IPA as the commands of the tipa package.

use crate::report::markup::printable;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Shrinks a picture or table that is wider than the text.
pub const WITHIN_LINE: &str = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}";

/// Signs and Greek letters that are set as mathematics.
const MATHEMATICS: &str = "◁ triangleleft ⋊ rtimes ⋉ ltimes ∅ varnothing • bullet … ldots Σ Sigma \
    α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu ν nu ξ xi π pi \
    ρ rho ς varsigma σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega \
    Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Φ Phi Ψ Psi Ω Omega";

/// Letters, each with its command.
const LETTERS: &str = "æ ae Æ AE ø o Ø O œ oe Œ OE ß ss ł l Ł L ı i ð dh ŋ ng þ textthorn \
    β textbeta θ texttheta χ textchi \
    ɐ textturna ɑ textscripta ɒ textturnscripta ɓ texthtb ɔ textopeno ɕ textctc ɖ textrtaild ɗ texthtd ɘ textreve \
    ə textschwa ɚ textrhookschwa ɛ textepsilon ɜ textrevepsilon ɝ textrhookrevepsilon ɞ textcloserevepsilon \
    ɟ textbardotlessj ɠ texthtg ɡ textscriptg ɢ textscg ɣ textgamma ɤ textramshorns ɥ textturnh ɦ texthth \
    ɧ texththeng ħ textcrh ɨ textbari ɪ textsci ɫ textltilde ɬ textbeltl ɭ textrtaill ɮ textlyoghlig ɯ textturnm \
    ɰ textturnmrleg ɱ textltailm ɲ textltailn ɳ textrtailn ɴ textscn ɵ textbaro ɶ textscoelig ɸ textphi ɹ textturnr \
    ɺ textturnlonglegr ɻ textturnrrtail ɽ textrtailr ɾ textfishhookr ʀ textscr ʁ textinvscr ʂ textrtails ʃ textesh \
    ʄ texthtbardotlessj ʈ textrtailt ʉ textbaru ʊ textupsilon ʋ textscriptv ʌ textturnv ʍ textturnw ʎ textturny \
    ʏ textscy ʐ textrtailz ʑ textctz ʒ textyogh ʔ textglotstop ʕ textrevglotstop ʘ textbullseye ʙ textscb \
    ʛ texthtscg ʜ textsch ʝ textctj ʟ textscl ʡ textbarglotstop ʢ textbarrevglotstop ʣ textdzlig ʤ textdyoghlig \
    ʦ texttslig ʧ textteshlig ǀ textpipe ǁ textdoublepipe ǂ textdoublebarpipe ˈ textprimstress ˌ textsecstress \
    ː textlengthmark ˑ texthalflength ˞ textrhoticity ʼ textquoteright ’ textquoteright";

/// Raised letters, each with the letter that it raises.
const RAISED: &str = "ʰ h ʱ ɦ ʲ j ʷ w ˠ ɣ ˤ ʕ ˀ ʔ ⁿ n ˡ l ᵐ m ᵑ ŋ";

/// Combining marks, each with the command that puts it on a letter.
const ACCENTS: &str = "\u{300} ` \u{301} ' \u{302} ^ \u{303} ~ \u{304} = \u{306} u \u{307} . \u{308} \" \u{30a} r \
    \u{30b} H \u{30c} v \u{30f} textdoublegrave \u{318} textadvancing \u{319} textretracting \u{31c} textsublhalfring \
    \u{31d} textraising \u{31e} textlowering \u{31f} textsubplus \u{320} textsubbar \u{323} textsubdot \u{324} textsubumlaut \
    \u{325} textsubring \u{327} c \u{328} textpolhook \u{329} textsyllabic \u{32a} textsubbridge \u{32c} textsubwedge \
    \u{32f} textsubarch \u{330} textsubtilde \u{331} textsubbar \u{334} textsuperimposetilde \u{339} textsubrhalfring \
    \u{33a} textinvsubbridge \u{33b} textsubsquare \u{33c} textseagull \u{33d} textovercross";

/// The accents up to this one stand above a letter.
const LAST_ABOVE: char = '\u{30f}';
const TIE: char = '\u{361}';

fn entry(table: &'static str, letter: char) -> Option<&'static str> {
    let mut words = table.split(' ');
    std::iter::from_fn(|| words.next().zip(words.next())).find(|(key, _)| key.starts_with(letter)).map(|entry| entry.1)
}

/// A sign or a variable. As symbols, β, θ and χ are the IPA's instead.
pub fn as_mathematics(letter: char) -> String {
    entry(MATHEMATICS, letter).map_or_else(|| letter.to_string(), |name| format!("\\ensuremath{{\\{name}}}"))
}

/// Text for text mode. What is not ASCII stays as it is, but for signs that text fonts lack.
pub fn escaped(text: &str) -> String {
    let piece = |letter: char| match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{letter}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '`' => "\\textasciigrave{}".to_owned(),
        '\'' => "\\textquotesingle{}".to_owned(),
        // The default font encoding has no straight double quote, but its typewriter font does.
        '"' => "\\texttt{\\char34}".to_owned(),
        '<' | '>' | '|' | '+' => format!("\\ensuremath{{{letter}}}"),
        '−' => "\\ensuremath{-}".to_owned(),
        // Two hyphens would join into a dash, and the others be read as an argument of `\\`.
        '-' => "-{}".to_owned(),
        '[' | '*' => format!("{{{letter}}}"),
        _ if letter.is_ascii() || entry(LETTERS, letter).is_some() => letter.to_string(),
        _ => as_mathematics(letter),
    };
    text.chars().map(printable).map(piece).collect()
}

/// A letter with its marks. Only inside `\textipa` do accents stack, but there capitals stand for other letters.
fn letter(base: char, marks: &[char]) -> Option<String> {
    if let Some(low) = entry(RAISED, base) {
        return Some(format!("\\textsuperscript{{{}}}", letter(low.chars().next()?, marks)?));
    }
    let is_under_accent = base == 'i' && marks.iter().any(|&mark| mark <= LAST_ABOVE);
    let plain = match base {
        _ if !base.is_alphabetic() && !marks.is_empty() => return None,
        _ if is_under_accent => "\\i".to_owned(),
        _ if base.is_ascii() => base.to_string(),
        _ => format!("\\{}", entry(LETTERS, base)?),
    };
    let marked =
        marks.iter().try_fold(plain, |inner, &mark| Some(format!("\\{}{{{inner}}}", entry(ACCENTS, mark)?)))?;
    match (base.is_uppercase(), marks.len()) {
        (_, 0 | 1) if base.is_ascii() => Some(marked),
        (true, 0 | 1) => Some(format!("{{{marked}}}")),
        (true, _) => None,
        (false, _) => Some(format!("\\textipa{{{marked}}}")),
    }
}

/// The same LaTeX in ASCII, which pdfLaTeX can set, if there is a command for each of its characters.
pub fn in_ascii(latex: &str) -> Option<String> {
    let mut ascii = String::new();
    let mut tied = None::<String>;
    let mut letters = latex.nfd().peekable();
    while let Some(base) = letters.next() {
        let mut marks: Vec<char> = std::iter::from_fn(|| letters.next_if(|&mark| is_combining_mark(mark))).collect();
        let ties = base.is_alphabetic() && marks.pop_if(|mark| *mark == TIE).is_some();
        let mut piece = letter(base, &marks)?;
        if let Some(first) = tied.take() {
            piece = base.is_alphabetic().then(|| format!("\\texttoptiebar{{{first}{piece}}}"))?;
        }
        if ties { tied = Some(piece) } else { ascii.push_str(&piece) }
    }
    Some(ascii)
}
