//! An analysis as a handout: morphemes, rules, crucial orders, derivations, exceptions and rivals.

use crate::alphabet::Symbol;
use crate::learn::analysis::{self, Analysis, Interaction, Order, Solution};
use crate::phrase::{counted, grouped, indented, listed};
use crate::report::table::{Cell, Table};
use crate::value::{Value, source};
use serde::Serialize;
use std::cmp::Reverse;
use std::fmt;

/// How many derivations stand side by side.
const DERIVATIONS: usize = 5;
/// How many of a rival's morphemes are named.
const DIFFERENCES: usize = 6;

#[derive(Serialize)]
pub struct AnalysisReport {
    /// How many forms the table has, and how many of them the analysis derives.
    pub forms: usize,
    pub derived: usize,
    /// Whether the search stopped at the limit on its steps.
    pub cut_short: bool,
    pub affixes: Table,
    /// The table with its stems, and with its missing forms predicted.
    pub stems: Table,
    pub rules: Table,
    pub orders: Vec<String>,
    pub derivations: Table,
    pub exceptions: Table,
    pub rivals: Vec<Rival>,
    #[serde(skip)]
    pub analysis: Analysis,
}

#[derive(Serialize)]
pub struct Rival {
    /// In bits.
    pub longer_by: f32,
    /// Its morphemes, where they differ.
    pub morphemes: Vec<String>,
    pub rules: Vec<String>,
}

impl AnalysisReport {
    pub fn of(analysis: Analysis) -> Self {
        let handout = Handout(&analysis);
        Self {
            forms: analysis.table.forms().count(),
            derived: analysis.cells.iter().filter(|cell| cell.is_right()).count(),
            cut_short: analysis.cut_short,
            affixes: handout.affixes(),
            stems: handout.stems(),
            rules: handout.rules(),
            orders: analysis.orders.iter().map(|order| handout.order(order)).collect(),
            derivations: handout.derivations(),
            exceptions: handout.exceptions(),
            rivals: analysis.rivals.iter().map(|(rival, nats)| handout.rival(rival, *nats)).collect(),
            analysis,
        }
    }

    /// The handout of a value that is an analysis.
    pub fn behind(value: &Value) -> Option<&Self> {
        value.reason()?.as_kind()
    }
}

struct Handout<'a>(&'a Analysis);

impl Handout<'_> {
    fn affixes(&self) -> Table {
        let row = |(column, name): (usize, &String)| {
            let shape = affix_shape(&self.0.solution, column);
            vec![Cell::text(name), shape.map_or(Cell::Dash, Cell::Text)]
        };
        Table::new(["inflection", "affixes"], self.0.table.inflections.iter().enumerate().map(row).collect())
    }

    fn stems(&self) -> Table {
        let Analysis { table, solution, cells, .. } = self.0;
        let start = |row| vec![Cell::Text(self.title(row)), stem_shape(solution, row).map_or(Cell::Dash, Cell::Text)];
        let gaps = vec![Cell::Dash; table.inflections.len()];
        let mut rows: Vec<Vec<Cell>> = (0..table.rows.len()).map(|row| [start(row), gaps.clone()].concat()).collect();
        for cell in cells {
            rows[cell.row][2 + cell.column] = match (&cell.given, &cell.derived) {
                (Some(given), _) if cell.is_exception() => Cell::Text(format!("{} !", self.spell(given))),
                (Some(given), _) => Cell::Text(self.spell(given)),
                (None, Some(predicted)) => Cell::Text(format!("({})", self.spell(predicted))),
                (None, None) => Cell::Dash,
            };
        }
        let first = if table.rows.iter().any(|row| row.gloss.is_some()) { "gloss" } else { "row" };
        let mut stems =
            Table::new([first, "stem"].into_iter().chain(table.inflections.iter().map(String::as_str)), rows);
        stems
            .notes
            .extend(cells.iter().any(|cell| cell.given.is_none()).then(|| "a form in brackets is predicted".into()));
        stems.notes.extend(cells.iter().any(analysis::Cell::is_exception).then(|| "! marks an exception".into()));
        stems
    }

    fn rules(&self) -> Table {
        let row = |(number, rule)| {
            let changed = self.0.cells.iter().filter(|cell| cell.is_right() && cell.applies[number]).count();
            vec![Cell::Whole(number as u64 + 1), Cell::Whole(changed as u64), Cell::Source(source::rule(rule))]
        };
        Table::new(["order", "forms", "rule"], self.0.solution.rules.iter().enumerate().map(row).collect())
    }

    fn order(&self, order: &Order) -> String {
        let (earlier, later) = (order.earlier + 1, order.later + 1);
        let why = match order.interaction {
            Interaction::Feeds => format!("{earlier} feeds {later}"),
            Interaction::Bleeds => format!("{earlier} bleeds {later}"),
            Interaction::Counterfeeding => format!("{later} would feed {earlier} (counterfeeding, opaque)"),
            Interaction::Counterbleeding => format!("{later} would bleed {earlier} (counterbleeding, opaque)"),
            Interaction::Other => "both apply either way".to_owned(),
        };
        let otherwise =
            order.otherwise.as_ref().map_or("no output".to_owned(), |form| format!("*[{}]", self.spell(form)));
        let witness = self.cell_at(order.cell).map(|cell| {
            let surface = self.spell(cell.given.as_deref().unwrap_or_default());
            format!("; /{}/ is [{surface}], not {otherwise}", self.divided(cell))
        });
        format!("{earlier} before {later}: {why}{}", witness.unwrap_or_default())
    }

    /// Forms that show each rule at work, and then those that show an order.
    fn samples(&self) -> Vec<&analysis::Cell> {
        let mut samples: Vec<&analysis::Cell> = Vec::new();
        while samples.len() < DERIVATIONS {
            let is_new = |rule: &usize| samples.iter().all(|sample| !sample.applies[*rule]);
            let news =
                |cell: &&analysis::Cell| (0..cell.applies.len()).filter(|&it| cell.applies[it]).filter(is_new).count();
            let right = self.0.cells.iter().filter(|cell| cell.is_right());
            let Some(best) = right.min_by_key(|cell| Reverse(news(cell))).filter(|best| news(best) > 0) else { break };
            samples.push(best);
        }
        for witness in self.0.orders.iter().filter_map(|order| self.cell_at(order.cell)) {
            if samples.len() < DERIVATIONS && !samples.iter().any(|&sample| std::ptr::eq(sample, witness)) {
                samples.push(witness);
            }
        }
        samples
    }

    fn derivations(&self) -> Table {
        let samples = self.samples();
        let mut forms: Vec<Vec<Symbol>> = samples.iter().map(|sample| sample.underlying.clone()).collect();
        let mut rows = Vec::new();
        for (rule, number) in self.0.solution.rules.iter().zip(1..) {
            let mut row = vec![Cell::Text(format!("rule {number}"))];
            for form in &mut forms {
                let changed = rule.apply(form).ok().filter(|changed| changed != form);
                row.push(changed.as_ref().map_or(Cell::Dash, |changed| Cell::Text(self.spell(changed))));
                changed.into_iter().for_each(|changed| *form = changed);
            }
            rows.push(row);
        }
        let surface = |cell: &&analysis::Cell| {
            Cell::Text(format!("[{}]", self.spell(cell.derived.as_deref().unwrap_or_default())))
        };
        rows.extend(
            (!samples.is_empty())
                .then(|| [Cell::text("surface")].into_iter().chain(samples.iter().map(surface)).collect()),
        );
        let inputs = samples.iter().map(|sample| format!("/{}/", self.divided(sample)));
        Table::new(["underlying".to_owned()].into_iter().chain(inputs), rows)
    }

    fn exceptions(&self) -> Table {
        let row = |cell: &analysis::Cell| {
            let spelled =
                |form: &Option<Vec<Symbol>>| form.as_ref().map_or("no output".to_owned(), |it| self.spell(it));
            let inflection = self.0.table.inflections[cell.column].clone();
            let underlying = format!("/{}/", self.divided(cell));
            [self.title(cell.row), inflection, underlying, spelled(&cell.given), spelled(&cell.derived)]
                .map(Cell::Text)
                .into()
        };
        let rows = self.0.cells.iter().filter(|cell| cell.is_exception()).map(row).collect();
        Table::new(["row", "inflection", "underlying", "form", "the rules give"], rows)
    }

    fn rival(&self, rival: &Solution, nats: f32) -> Rival {
        let Analysis { table, solution, .. } = self.0;
        let affix = |(column, name)| {
            let shape = affix_shape(rival, column).filter(|it| Some(it) != affix_shape(solution, column).as_ref())?;
            Some(format!("{name} {shape}"))
        };
        let stem = |row| {
            let shape = stem_shape(rival, row).filter(|it| Some(it) != stem_shape(solution, row).as_ref())?;
            Some(format!("{shape} for {}", stem_shape(solution, row)?))
        };
        let affixes = table.inflections.iter().enumerate().filter_map(affix);
        Rival {
            longer_by: (10.0 * nats / std::f32::consts::LN_2).round() / 10.0,
            morphemes: affixes.chain((0..table.rows.len()).filter_map(stem)).collect(),
            rules: rival.rules.iter().map(source::rule).collect(),
        }
    }

    fn cell_at(&self, place: (usize, usize)) -> Option<&analysis::Cell> {
        self.0.cells.iter().find(|cell| (cell.row, cell.column) == place)
    }

    fn title(&self, row: usize) -> String {
        self.0.table.rows[row].gloss.clone().unwrap_or_else(|| (row + 1).to_string())
    }

    /// An underlying form with hyphens between its morphemes, whether or not the rules see them.
    fn divided(&self, cell: &analysis::Cell) -> String {
        let solution = &self.0.solution;
        let (affixes, stem) = (solution.affixes[cell.column].as_ref(), solution.stems[cell.row].as_ref());
        let morphemes = [affixes.map(|it| &it.prefix), stem, affixes.map(|it| &it.suffix)].into_iter().flatten();
        morphemes.filter(|it| !it.is_empty()).map(|it| self.spell(it)).collect::<Vec<_>>().join("-")
    }

    fn spell(&self, word: &[Symbol]) -> String {
        self.0.solution.function.alphabet().spell(word)
    }
}

fn stem_shape(solution: &Solution, row: usize) -> Option<String> {
    Some(format!("/{}/", solution.function.alphabet().spell(solution.stems[row].as_ref()?)))
}

/// As `no- -ti`, or `∅` for no affix at all.
fn affix_shape(solution: &Solution, column: usize) -> Option<String> {
    let affixes = solution.affixes[column].as_ref()?;
    let spelled = |affix: &[Symbol]| (!affix.is_empty()).then(|| solution.function.alphabet().spell(affix));
    Some(match (spelled(&affixes.prefix), spelled(&affixes.suffix)) {
        (None, None) => "∅".to_owned(),
        (Some(prefix), None) => format!("/{prefix}-/"),
        (None, Some(suffix)) => format!("/-{suffix}/"),
        (Some(prefix), Some(suffix)) => format!("/{prefix}- -{suffix}/"),
    })
}

impl fmt::Display for AnalysisReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stems, rules) = (self.analysis.solution.stems.iter().flatten().count(), self.rules.rows.len());
        write!(f, "{} and {} derive ", counted(stems, "stem"), counted(rules, "rule"))?;
        write!(f, "{} of {}", grouped(self.derived), counted(self.forms, "form"))?;
        if 2 * self.derived < self.forms + stems && self.derived < self.forms {
            f.write_str("\nthe forms of a row have little in common, so this is hardly an analysis")?;
        }
        if self.cut_short {
            f.write_str("\nthe search stopped at its limit; with `--limit 10` it may explain more of the exceptions")?;
        }
        let mut section = |title: &str, is_empty: bool, body: &dyn fmt::Display| {
            if is_empty { Ok(()) } else { write!(f, "\n{title}:\n{}", indented(body, "  ")) }
        };
        section("affixes", false, &self.affixes)?;
        section("stems", false, &self.stems)?;
        section("rules", rules == 0, &self.rules)?;
        let orders = if self.orders.is_empty() { "none".to_owned() } else { self.orders.join("\n") };
        section("crucial orders", rules < 2, &orders)?;
        section("derivations", self.derivations.columns.len() == 1, &self.derivations)?;
        section("exceptions", self.exceptions.rows.is_empty(), &self.exceptions)?;
        self.rivals.iter().try_for_each(|rival| {
            let lines = [&[listed(&rival.morphemes, DIFFERENCES)], &rival.rules[..]].concat();
            section(&format!("nearly as good, at {:.1} bits longer", rival.longer_by), false, &lines.join("\n"))
        })
    }
}
