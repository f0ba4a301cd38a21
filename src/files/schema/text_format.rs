//! How the lines of a word list fall into rows and cells. Spaces are the hard case, since they also separate symbols.

use super::notation::{base_letters, between_edges, is_spaced_out, lists_variants};
use super::request::{Purpose, Request};
use super::verdict::is_judgement;
use crate::files::options::Spaces;
use crate::files::rows::{
    Dialect, Record, RowFormat, column_of, find_dialect, is_lined_up, is_number, is_spreadsheet_error, mostly,
};
use crate::{Error, Result, Watch};
use rustc_hash::FxHashSet;

const FASTA_EXTENSIONS: [&str; 5] = ["fa", "fasta", "fna", "faa", "ffn"];

/// Whether a line that starts with `#`, and has this first cell, is a comment.
pub(super) fn is_comment(first_cell: &str) -> bool {
    let inside = between_edges(first_cell);
    let is_word = inside.len() < first_cell.len() && !inside.starts_with('#');
    !is_word && !is_spreadsheet_error(first_cell)
}

/// The format that the first lines of a text show.
pub(super) fn find_format(text: &str, request: &Request, watch: &Watch) -> Result<RowFormat> {
    if is_fasta(text, request, watch)? {
        return Ok(RowFormat::Fasta);
    }
    let is_data =
        |line: &&str| !line.starts_with('#') || !line.split(['\t', ',', ';']).chain([line.trim()]).all(is_comment);
    let uncommented: String = text.split_inclusive('\n').filter(|line| is_data(&line.trim_end())).collect();
    Ok(RowFormat::Separated(dialect_of(&uncommented, request)))
}

fn is_fasta(text: &str, request: &Request, watch: &Watch) -> Result<bool> {
    let (start, file) = (text.trim_start(), request.source.name());
    let is_named = FASTA_EXTENSIONS.contains(&request.source.extension().as_str());
    let is_fasta = start.starts_with('>') && !request.in_symbols('>') || start.starts_with(['>', ';']) && is_named;
    if is_fasta && request.purpose == Purpose::Pairs {
        return Err(Error::new(format!("{file} is FASTA, which holds no pairs")).with_help("read it with `words`"));
    }
    if is_fasta && !is_named {
        watch.note(&format!(
            "{file} starts with `>`, so it is read as FASTA: each `>` line is a name, and the lines under it are one word"
        ));
    }
    Ok(is_fasta)
}

fn dialect_of(text: &str, request: &Request) -> Dialect {
    let is_variant_list = request.purpose != Purpose::Pairs
        && mostly(text.lines().filter(|line| line.contains([',', ';'])), lists_variants);
    let options = request.options;
    let needs_columns = request.purpose == Purpose::Pairs || !options.named_columns().is_empty();
    let is_running_text = options.spaces == Some(Spaces::Words) && !needs_columns;
    // There commas and semicolons stand between words, which must not pass for other columns.
    let in_cells = |letter| request.in_symbols(letter) || (is_variant_list || is_running_text) && letter != '"';
    let dialect = find_dialect(request.source, text, in_cells);
    let lines: Vec<Record> = dialect.records(text).collect();
    let is_one_column = lines.iter().all(|line| line.filled() == 1);
    if is_one_column && options.spaces != Some(Spaces::Words) {
        let spaces = Dialect::new(b' ', dialect.quotes);
        if has_columns_between_spaces(&lines, &spaces.records(text).collect::<Vec<_>>(), request) {
            return spaces;
        }
        if is_dictionary(&lines, request) {
            return Dialect { dictionary: true, ..Dialect::new(b' ', false) };
        }
    }
    let is_plain_list = is_one_column && options.column.is_none();
    Dialect { squeezed: dialect.separator == b'\t' && (is_plain_list || is_lined_up(&lines)), ..dialect }
}

/// Whether `lines`, split at spaces into `rows`, are two or three columns: pairs, or words beside numbers or verdicts.
fn has_columns_between_spaces(lines: &[Record], rows: &[Record], request: &Request) -> bool {
    let width = rows.first().map_or(0, Record::filled);
    if !(2..=3).contains(&width) || rows.iter().any(|row| row.filled() != width) {
        return false;
    }
    if request.purpose == Purpose::Pairs || request.options.counts.is_some() || request.options.label.is_some() {
        return true;
    }
    let is_remark = |text: &str| is_number(text) || is_judgement(text);
    let has_column = |test: &dyn Fn(&str) -> bool| (0..width).any(|column| mostly(column_of(rows, column), test));
    // `ma 1` may be a word with a tone digit.
    has_column(&is_remark)
        && match request.spelling {
            Some(spelling) => mostly(column_of(lines, 0), |line| !spelling.resembles_word(line)),
            None => request.options.spaces.is_none() && has_column(&|text| !is_remark(text) && is_headword(text)),
        }
}

/// Longer than most symbols.
fn is_headword(text: &str) -> bool {
    base_letters(text).nth(2).is_some()
}

/// Whether most lines are a headword of their own and then symbols, as in CMUdict.
fn is_dictionary(lines: &[Record], request: &Request) -> bool {
    let is_entry = |&(headword, rest): &(&str, &str)| match request.spelling {
        Some(spelling) => !spelling.is_symbol(headword) && rest.split_whitespace().all(|it| spelling.is_symbol(it)),
        None => is_spaced_out(rest),
    };
    let entries = lines.iter().filter_map(|line| line.get(0).split_once(' '));
    let headwords: FxHashSet<&str> =
        entries.filter(|(headword, _)| is_headword(headword)).filter(is_entry).map(|(headword, _)| headword).collect();
    // One line alone needs CMUdict's two spaces after its headword.
    let is_set_off = |line: &Record| line.get(0).split(' ').nth(1) == Some("");
    (lines.len() > 1 || lines.iter().any(is_set_off)) && 2 * headwords.len() > lines.len()
}
