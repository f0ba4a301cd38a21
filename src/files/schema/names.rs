//! The one table of header names. `docs/files.md` shows it, and a test keeps the two alike.

/// The key under which `save` and `--json` mark an item.
pub(crate) const ILL_FORMED: &str = "ill_formed";

/// What a header says about its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Word,
    Input,
    Output,
    /// Labels, where `yes` means well-formed.
    Label,
    /// Labels, where `yes` means ill-formed.
    NegativeLabel,
    Count,
    Rating,
    /// Forms that may fill any role of words, by their place.
    Forms,
    /// Anything but words.
    Other,
}

const NAMES: [(Heading, &str); 9] = [
    (Heading::Word, "word words form ipa transcription pronunciation segments tokens root stem"),
    (Heading::Input, "input uf ur underlying phonemic orth before"),
    (Heading::Output, "output sf sr surface phonetic phon after"),
    (
        Heading::Label,
        "label judgement judgment verdict grammatical grammaticality legal legality licit attested well-formed \
         well-formedness acceptable accepted valid good ok",
    ),
    (
        Heading::NegativeLabel,
        "ill-formed ungrammatical illegal illicit unattested unacceptable invalid bad starred banned forbidden \
         prohibited rejected violation",
    ),
    (Heading::Count, "count"),
    (Heading::Rating, "rating score"),
    (Heading::Forms, "singular plural item lexeme lemma nonce stimulus orthography spelling"),
    (
        Heading::Other,
        "gloss meaning english translation concept id pos type category condition language frequency freq counts \
         notes comment source",
    ),
];

/// The heading that a whole cell names, in any letter case. `underlying form` is `underlying`, `is_bad` is `bad`,
/// and `not attested` is the opposite of `attested`.
pub(super) fn heading(cell: &str) -> Option<Heading> {
    let name = cell.trim_end_matches(['?', ':']).to_lowercase().replace(['_', '-', '.'], " ");
    let parts: Vec<&str> = name.split(' ').collect();
    let of_label = |parts| listed(parts).filter(|found| matches!(found, Heading::Label | Heading::NegativeLabel));
    match parts[..] {
        ["is", ref rest @ ..] => of_label(rest),
        ["not" | "no" | "non", ref rest @ ..] => of_label(rest).map(|found| match found {
            Heading::Label => Heading::NegativeLabel,
            _ => Heading::Label,
        }),
        [first, "form" | "forms" | "representation" | "transcription"] => listed(&[first]),
        _ => listed(&parts),
    }
}

/// A name with a hyphen may be written as one word or two.
fn listed(parts: &[&str]) -> Option<Heading> {
    let is_meant = |name: &str| name.split('-').eq(parts.iter().copied()) || [name.replace('-', "").as_str()] == parts;
    NAMES.iter().find(|(_, names)| names.split_whitespace().any(is_meant)).map(|&(heading, _)| heading)
}

/// Whether this text, alone on a first line, could be a header as well as a word.
pub(crate) fn names_word_column(text: &str) -> bool {
    heading(text) == Some(Heading::Word)
}

#[test]
fn the_manual_has_the_same_names() {
    let manual = include_str!("../../../docs/files.md");
    for (_, names) in NAMES {
        let row = format!("| {} |", names.split_whitespace().collect::<Vec<_>>().join(", "));
        assert!(manual.contains(&row), "docs/files.md lacks {row}");
    }
}
