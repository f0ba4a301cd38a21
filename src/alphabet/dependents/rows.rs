//! The table of dependent features: what else changes when a rule writes a feature.
//!
//! The rows apply in order to the sound so far, so one row's change can set off a later row. A row has three parts.
//!
//! - **When**: it applies if the sound has gained one of these values. A minus counts only where the source was plus,
//!   but `=-back` counts whenever it is written. A row without any always applies.
//! - **Of**: the sound must have all these values.
//! - **Then**: the values that follow. `0tense` is no value, and `?tense` leaves the feature open. `|` separates
//!   choices, of which the first that the alphabet has is taken; an empty choice changes nothing. A written feature
//!   keeps its value, except where `!` says that the chart shows that value in another way.
//!
//! `docs/features.md` gives this table by example.

pub(super) type Row = (&'static str, &'static str, &'static str);

/// Only some kinds of sound have a value for these, so having none does not leave them open.
pub(super) const SOMETIMES_ABSENT: &str = "delayed_release anterior distributed strident high low front back tense";

/// A symbol that lacks one of these is underspecified, like the `A` of vowel harmony. All that it lacks is open.
pub(super) const ALWAYS_PRESENT: &str = "syllabic consonantal sonorant continuant labial coronal dorsal";

pub(super) const TABLE: [&[Row]; 9] =
    [ARTICULATORS, TONGUE_BODY, LARYNX, SONORANTS, OBSTRUENTS, FINER_PLACES, VOWELS, PROSODY, WITHOUT_VALUE];

const GLOTTAL: &str = "-labial -coronal -dorsal -sonorant";

const ARTICULATORS: &[Row] = &[
    ("+round +labiodental", "", "+labial"),
    ("+labial", "-consonantal +dorsal", "+round"),
    // A new articulator replaces the old one, unless it only adds rounding or a position of the tongue.
    ("+labial", "+consonantal -round", "-coronal -dorsal"),
    ("+coronal", "+consonantal", "-labial -dorsal"),
    ("+dorsal", "+consonantal 0front 0back", "-labial -coronal"),
    ("-round", "+dorsal", "-labial -compressed"),
    ("-round", "+coronal", "-labial"),
    ("-labial", "", "-round -labiodental"),
    ("-dorsal -coronal", "+consonantal +round", " | -round"),
    ("+labial +coronal", "+labial +coronal", "+round"),
    ("+coronal", "0anterior", "+anterior"),
    ("+coronal", "0distributed +anterior", "-distributed"),
    ("+coronal", "0distributed", "+distributed | -distributed"),
    ("+coronal", "0strident +delayed_release -dorsal", "+strident | -strident"),
    ("+coronal", "0strident", "-strident"),
];

const TONGUE_BODY: &[Row] = &[
    ("+high", "", "-low"),
    ("+low", "", "-high"),
    ("+front", "", "-back"),
    ("+back", "", "-front"),
    ("=-back", "+consonantal", "+front"),
    ("=-back", "+syllabic", "+front | "),
    ("=-back", "-syllabic -consonantal", "+front"),
    ("-front", "+syllabic", " | +back"),
    ("-front", "-syllabic", "+back"),
    // A consonant that stops being palatalized is plain, unless the alphabet has it velarized.
    ("-front", "+consonantal +anterior", " | -dorsal !0front !0back"),
    ("-front", "+consonantal -anterior +strident", " | -dorsal !0front !0back"),
    ("-front", "+consonantal -anterior -strident", "-coronal"),
    ("-front", "+consonantal +labial -round", " | -dorsal !0front !0back"),
    ("+high", "+consonantal -dorsal 0back", "+front -back"),
    ("+front +back +high +low", "+consonantal -dorsal +front", "+dorsal"),
    ("+back", "+consonantal -dorsal +back", "+dorsal"),
    ("+low", "+consonantal", "+dorsal -front +back ?pharyngealized"),
    ("+dorsal", "+consonantal 0high", "+high"),
    ("+dorsal", "+consonantal 0low", "-low"),
    ("+dorsal +coronal", "+consonantal +coronal +dorsal 0back", "+front -back"),
    ("-coronal", "+consonantal +labial +dorsal -round", "0front 0back | "),
    ("+dorsal +labial", "+consonantal +labial +dorsal -round 0back", " | +round | +front -back"),
    ("-coronal -labial", "+consonantal +dorsal +high -coronal -labial", "0front 0back | "),
    ("+front", "+consonantal +dorsal +high -coronal -labial", " | +coronal -anterior +distributed -strident"),
    // Velars have no value for backness, and uvulars are back.
    ("+high", "+consonantal +dorsal +back -coronal", "0front 0back | "),
    ("+back -front", "+consonantal +dorsal +high +back -coronal -labial", " | !0front !0back"),
    ("+back -front", "+consonantal +dorsal +high +back -coronal +round", " | !0front !0back"),
    ("-high", "+consonantal +dorsal -coronal", "-front +back"),
    ("+dorsal", "+consonantal -high", "-front +back"),
];

const LARYNX: &[Row] = &[
    ("+spread_glottis", "", "-constricted_glottis"),
    ("+constricted_glottis", "", "-spread_glottis"),
    ("+spread_glottis", GLOTTAL, "+continuant"),
    ("+constricted_glottis", GLOTTAL, "-continuant"),
    ("+constricted_glottis +voice", "+constricted_glottis +voice -delayed_release", "+implosive | "),
    ("-constricted_glottis", "", "-implosive"),
    ("-spread_glottis", "", "-preaspirated"),
    ("+voice", "", "-devoiced"),
    ("-voice", "+implosive", "-implosive"),
    ("-voice", "-sonorant", " | +devoiced"),
    ("-voice", "+lateral +sonorant", " | -sonorant -approximant"),
    ("-voice", "-syllabic -consonantal +round +back", " | -sonorant -approximant +spread_glottis"),
];

const LIQUID: &str = "+consonantal +sonorant +continuant +approximant -nasal";

const SONORANTS: &[Row] = &[
    ("+nasal", "+consonantal", "+sonorant -continuant -approximant -lateral -tap -trill"),
    ("-nasal", "+consonantal +sonorant -continuant", "-sonorant"),
    ("+lateral +tap +trill -continuant", "-consonantal -syllabic +coronal +distributed", "+anterior -distributed"),
    ("+lateral", "+delayed_release -sonorant", "-strident"),
    ("+lateral", "-delayed_release", LIQUID),
    ("+lateral", "0delayed_release -syllabic", LIQUID),
    ("+tap +trill", "-syllabic", LIQUID),
    ("+lateral +tap", "", "-trill"),
    ("+lateral +trill", "", "-tap"),
    ("+tap +trill", "", "-lateral"),
    ("-lateral", "+approximant -tap -trill", "?tap ?trill | -consonantal -anterior +distributed"),
    ("-trill", "+approximant -lateral -tap", "+tap | -consonantal -anterior +distributed"),
    ("-tap", "+approximant -lateral -trill", "+trill | -consonantal -anterior +distributed"),
    ("-consonantal", "+voice", "+approximant -lateral -tap -trill"),
    ("+sonorant +continuant", "+sonorant +continuant", "+approximant"),
    ("+approximant", "", "+sonorant +continuant -nasal"),
    ("+sonorant", "-continuant -nasal", "?nasal ?continuant ?approximant ?lateral ?tap ?trill"),
    ("+sonorant", "", "+voice -devoiced -strident -spread_glottis -constricted_glottis -implosive"),
    ("+approximant", "-lateral -tap -trill +coronal -distributed", "?tap ?trill | +lateral"),
    ("+approximant", "-lateral -tap -trill", " | -consonantal"),
    ("-consonantal", "+sonorant +labial -dorsal", " | -labiodental +round +dorsal +high -low -front +back +tense"),
    ("-consonantal", "+sonorant +dorsal +front", "-coronal +tense"),
    ("-consonantal", "+sonorant +dorsal 0back", "-front +back +tense"),
];

const OBSTRUENTS: &[Row] = &[
    ("-continuant", "+approximant", "-sonorant"),
    ("-approximant", "+continuant", "-sonorant"),
    ("+consonantal", "+approximant -syllabic -lateral -tap -trill", "-sonorant"),
    ("-sonorant", "-syllabic", "-approximant -nasal -tap -trill"),
    ("-sonorant", "-syllabic -spread_glottis", "+consonantal"),
    ("-delayed_release", "-sonorant -delayed_release", "-continuant"),
    ("-continuant", "-sonorant", "-lateral"),
    ("+continuant -labial -coronal -dorsal", "-labial -coronal -dorsal -sonorant +continuant", H),
    ("-continuant -labial -coronal -dorsal", "-labial -coronal -dorsal -sonorant -continuant", GLOTTAL_STOP),
    ("+continuant -sonorant", "-sonorant +continuant", "+delayed_release"),
    ("-continuant -sonorant", "-sonorant -continuant", "-delayed_release"),
    ("+continuant", "-sonorant +consonantal", "-spread_glottis -unreleased"),
    ("+strident", "-sonorant -continuant +strident", "+delayed_release"),
    ("-strident", "-sonorant -continuant -lateral", "-delayed_release"),
    ("-delayed_release -continuant", "-delayed_release", "-strident -lateral"),
    // A glide that hardens keeps one of its places.
    ("+consonantal", "+round +dorsal", "-round -dorsal | -round -dorsal +labiodental | 0front 0back"),
    ("+consonantal", "+dorsal +back", "0front 0back"),
    ("+consonantal", "+dorsal +front -coronal", "+coronal -anterior +distributed -strident"),
    ("+consonantal", "+dorsal +front", " | -dorsal +delayed_release +strident"),
];

const H: &str = "-consonantal +spread_glottis -constricted_glottis -lateral";
const GLOTTAL_STOP: &str = "+consonantal -spread_glottis +constricted_glottis -voice -delayed_release -lateral";

/// What makes a sound postalveolar, or makes a postalveolar a stop or a sonorant.
const NEW_POSTALVEOLAR: &str = "+coronal -anterior +distributed -dorsal -continuant -delayed_release +sonorant";

/// The chart has no letter for some pairings of place and manner, such as a labiodental stop.
const FINER_PLACES: &[Row] = &[
    ("+continuant", "+labial -coronal -sonorant", " | +labiodental"),
    ("+delayed_release", "+labial -coronal -continuant", "+labiodental | -labiodental"),
    ("+strident", "+labial -coronal -sonorant +strident", "+labiodental !0strident"),
    ("-continuant -delayed_release -sonorant", "+labiodental -delayed_release", "-labiodental"),
    ("+nasal", "+labiodental", "-labiodental | "),
    ("-anterior", "", "+distributed | -distributed"),
    ("+anterior", "+distributed", "-distributed | -distributed -dorsal | "),
    ("+continuant", "-sonorant +coronal +anterior -dorsal -lateral -strident", "+distributed | -distributed"),
    ("-strident", "-sonorant +continuant +anterior -dorsal -lateral", "+distributed"),
    ("+delayed_release -distributed -lateral", "+delayed_release +coronal -distributed -lateral", "+strident"),
    (
        "+delayed_release -anterior",
        "+delayed_release +coronal +distributed -lateral",
        " | +strident | +strident -dorsal",
    ),
    ("+distributed", "+strident +anterior -dorsal", " | -strident"),
    ("-continuant +strident +sonorant", "+anterior +distributed -dorsal", " | -distributed"),
    ("+strident", "+strident -anterior +dorsal", " | -dorsal"),
    (
        NEW_POSTALVEOLAR,
        "+coronal -anterior +distributed -dorsal -sonorant -delayed_release",
        " | +delayed_release +strident | +dorsal +high -low +front -back",
    ),
    (
        NEW_POSTALVEOLAR,
        "+coronal -anterior +distributed -dorsal +sonorant +consonantal",
        " | !+dorsal +high -low +front -back",
    ),
];

const VOWEL_QUALITY: &str = "+high +low -low +front +back +round +tense";

const VOWELS: &[Row] = &[
    (VOWEL_QUALITY, "+syllabic +reduced", "-reduced ?tense"),
    // Few languages tell three low vowels apart, so `a` serves for the others.
    ("+low", "+syllabic", " | -front -back"),
    ("+round", "+syllabic +low -front", "+back"),
    ("-low", "+syllabic +round -front -back", "+back | "),
    ("+high", "+syllabic -tense", " | +tense"),
    ("-high", "+syllabic +tense", " | -tense"),
    ("+back -round", "+syllabic +high +back -round -tense", " | +tense"),
    ("", "+syllabic -consonantal -low 0tense", "?tense"),
    (
        "-high -low -front -back -round -tense",
        "+syllabic -high -low -front -back -round",
        "-tense +reduced | ?tense -reduced",
    ),
    ("-syllabic", "-consonantal +high", "+tense | "),
    ("+syllabic", "-consonantal +high", " | -tense"),
];

const TONELESS: &str = "-tone -high_tone -low_tone -extreme_tone -rising -falling";

const PROSODY: &[Row] = &[
    ("-syllabic", "", "-stress -long"),
    ("-syllabic -tone", "", TONELESS),
    ("+secondary", "", "+stress"),
    ("-stress", "", "-secondary"),
    ("+long", "", "-half_long -short"),
    ("+high_tone +low_tone +rising +falling", "", "+tone"),
    ("+high_tone", "", "-low_tone"),
    ("+low_tone", "", "-high_tone"),
    ("-high_tone -low_tone", "+tone -high_tone -low_tone", "-extreme_tone -rising -falling"),
    ("-high_tone", "+tone -low_tone", " | +low_tone | -tone"),
    ("-low_tone", "+tone -high_tone", " | +high_tone | -tone"),
    ("+rising", "", " | +low_tone -high_tone -falling"),
    ("+falling", "", " | +high_tone -low_tone -rising"),
];

const WITHOUT_VALUE: &[Row] = &[
    ("", "+sonorant -delayed_release", "!0delayed_release"),
    ("", "+sonorant", "0delayed_release"),
    ("", "-coronal -strident", "!0strident"),
    ("", "-coronal", "0anterior 0distributed 0strident"),
    ("", "-dorsal", "0high 0low 0front 0back 0tense"),
    ("", "+consonantal", "0tense"),
    ("", "+syllabic +low", " | !0tense"),
    // A table that makes `a` non-low, as the partner of `e`, need not make it tense too.
    ("+back -front", "+syllabic -low +tense", " | 0tense"),
];
