//! Every number that shapes what `rules()` and `analysis()` find.
//!
//! *Costs* make up the objective: they are lengths of description, in nats, and say which answer is best. *Effort*
//! only says how hard the search looks for that answer.

// The cost of a rule.

/// Any rule at all. With its parts, a rule then costs more than one stray edit in a long list.
pub const RULE: f32 = 3.2;
/// `V` or `C`, the classes that rules name most often.
pub const VOWEL_OR_CONSONANT: f32 = 1.2;
/// One of the [`FAMILIAR_FEATURES`]. A bundle of one is cheaper than a symbol, so rules are as general as they can be.
pub const FAMILIAR_LABEL: f32 = 2.2;
/// Any other label. It is dearer than a symbol, so `r` is not called `[+trill]`.
pub const LABEL: f32 = 3.6;
/// The features that every textbook uses, as a table may abbreviate them. Of two that do equally well, the earlier wins.
pub const FAMILIAR_FEATURES: &str = "sonorant voice nasal continuant high round back front low long stress \
    consonantal coronal labial dorsal lateral strident high_tone";
/// One symbol, which is one choice among some 30.
pub const SYMBOL: f32 = 3.4;
/// The edge of the word, or the boundary of a morpheme or syllable.
pub const EDGE: f32 = 1.5;
/// Listing symbols, on top of each symbol: a list is a generalization missed.
pub const LIST: f32 = 2.0;
/// `[]`. It is dearer than `C` or `V`, since phonology does not count positions.
pub const WILDCARD: f32 = 4.5;
/// Having a condition on a neighbour, and each step further from the target.
pub const NEIGHBOUR: f32 = 0.8;
/// Looking past consonants, as in `V C* _`.
pub const SKIPPING: f32 = 1.0;
/// A tier, on top of its class. There are many tiers, so one fits a few forms by chance.
pub const TIER: f32 = 5.5;
/// Seeing the morpheme boundaries of an analysis, or skipping those of pairs: the less usual choice for each.
pub const UNUSUAL_VIEW: f32 = 2.0;
/// `rightward` or `leftward`.
pub const DIRECTION: f32 = 0.7;
/// An index, which asks for identical neighbours or copies a symbol.
pub const INDEX: f32 = 3.0;
/// Each symbol of a target for which a change of features has no result. A natural target has none.
pub const NO_LANDING: f32 = 0.3;
/// The most that those add up to, so that a large alphabet does not make rules dear.
pub const MOST_RISK: f32 = 5.0;
/// Deleting needs no result. This is what it costs instead.
pub const DELETION: f32 = 2.0;
/// Swapping or fusing two symbols, which is rarer than changing one.
pub const TWO_SYMBOLS: f32 = 3.0;
/// Taking values from a neighbour, on top of naming the features. Assimilation is the commonest kind of rule.
pub const AGREEMENT: f32 = 0.3;
/// Taking a whole node. It is dearer than one feature, which says more exactly what happens.
pub const NODE: f32 = 3.2;
/// Taking the opposite value, on top of that.
pub const DISAGREEMENT: f32 = 1.5;

// The cost of what the rules miss. A miss is measured in tenths of an edit.

pub const WHOLE_EDIT: u32 = 10;
/// A symbol that the output lacks needs no name, so it costs less than one that the rules fail to give.
pub const EXTRA_SYMBOL: u32 = 8;
/// A wrong symbol costs this, and 1 for each feature that is wrong, up to a whole edit. So a rule gets credit for
/// doing its part where two rules change one symbol.
pub const WRONG_SYMBOL: u32 = 4;
/// An output is never charged more edits than half its symbols, or than this: it would be cheaper spelled out. So no
/// rule is paid for bringing an unrelated word a little nearer.
pub const LEAST_CAP: u32 = 3;
/// One edit in a long list: it names a place among some hundreds, and a symbol.
pub const EDIT: f32 = 8.0;
/// A list of fewer forms than this was probably chosen to show something, so each form stands for several.
pub const LONG_LIST: f32 = 400.0;
/// The most forms that one stands for. An edit then costs more than a rule that is made for it alone.
pub const MOST_WEIGHT: f32 = 6.0;
/// Only so many edits have that weight. A list with more is noisy, however short it is.
pub const CLEAN_EDITS: f32 = 8.0;

// The cost of a lexicon.

/// A symbol of a stem or affix.
pub const MORPHEME_SYMBOL: f32 = 3.0;
/// Each edit between an underlying and a surface form, even one that the rules make. Otherwise it would pay to move
/// the commonest last symbol of the stems into the suffixes, and to delete it after all other stems.
pub const ALTERNATION: f32 = 1.0;
/// A stem that never surfaces as it is.
pub const MIXTURE: f32 = 1.5;
/// Breaks ties between stems, for the shape in an earlier column.
pub const LATER_SHAPE: f32 = 0.1;
/// An edit while there are no rules yet. Most such edits will turn out to be regular.
pub const EDIT_BEFORE_RULES: f32 = 6.0;
/// An analysis that is longer than the best by less than this, the cost of two labels, is reported as a rival.
pub const NEARLY_AS_GOOD: f32 = 5.0;

// Effort.

/// How many neighbours a context has on each side, and how many vowels beyond consonants.
pub const NEIGHBOURS: usize = 3;
pub const VOWELS: usize = 2;
/// How many of the commonest symbols a rule can name alone. Each is a column in the table of sites.
pub const NAMED_SYMBOLS: usize = 400;
/// How many of the edits that would help one pair are followed up. Only a very long word has more.
pub const CLUES_PER_PAIR: usize = 64;
/// How many features a rule sets or copies.
pub const CHANGED_FEATURES: usize = 3;
/// For how many of the most promising changes a context is sought.
pub const CHANGES: usize = 16;
/// How many unfinished contexts are kept under each of two guesses at their promise, and how many tests one may have.
pub const BEAM: usize = 2;
pub const TESTS: usize = 7;
/// How many proposed rules from each stage are run on the data, and how many of them may share a change.
pub const TRIED: usize = 8;
pub const TRIED_PER_CHANGE: usize = 3;
/// A proposal is run only if it promises this share of what the best one does.
pub const WORTH_TRYING: f32 = 0.5;
/// For how many alternating symbols a tier is sought, and from how many of their occurrences.
pub const TIER_TARGETS: usize = 3;
pub const TIER_SITES: usize = 500;
/// A new rule must remove this share of the edits that are left, so that messy data does not get hundreds.
pub const LEAST_SHARE: f32 = 0.02;
/// How many wrong pairs, and how many right ones, join the sample that the search reads in each round.
pub const SAMPLED_PAIRS: usize = 1_000;
/// The same for the rows of a paradigm table.
pub const SAMPLED_ROWS: usize = 80;
pub const SAMPLING_ROUNDS: usize = 3;
/// How many of a stem's shapes on the surface are kept in play as its underlying form, and how many mixtures of them.
pub const SHAPES: usize = 8;
pub const MIXTURES: usize = 2;
/// How many of an affix's shapes on the surface are tried, and by how many symbols it may grow in one move.
pub const AFFIX_SHAPES: usize = 5;
pub const AFFIX_GROWTH: usize = 4;
/// Affixes are first guessed in two ways. The worse guess is followed up if it is at most so many times as long.
pub const SECOND_START: f32 = 1.1;
/// While morphemes are sought, a form stands for at most so many, so that no affix is chosen to suit a one-off rule.
pub const SEARCH_WEIGHT: f32 = 1.5;
/// How many changes of the affixes are tried with the rules repaired to suit them.
pub const AFFIX_TRIALS: usize = 10;
/// Listing the sites of some forms takes about as long as applying so many rules.
pub const STEPS_PER_SITE: usize = 10;
/// So many cells of an alignment take about as long as one step.
pub const CELLS_PER_STEP: usize = 4;
/// After this share of the limit on steps, the search stops trying to shorten an answer that it already has.
pub const POLISHING_SHARE: f64 = 0.3;
/// Until this share is spent, it also starts afresh, so many times, with each rule drawn from so many of the best.
pub const RESTART_SHARE: f64 = 0.06;
pub const RESTARTS: usize = 3;
pub const RESTART_CHOICES: usize = 3;
