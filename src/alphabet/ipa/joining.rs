//! Several letters as one segment: an affricate, a diphthong, a click with its accompaniment, and the like.
//!
//! One letter of each two is the head, whose features the whole starts from. The other adds to them, and so do its marks.

use super::bundle::Bundle;
use super::letters::ROUNDED;
use super::marks::PALATALIZED;
use super::spelling::Letter;

const PLACE: &str = "labial round labiodental coronal anterior distributed strident dorsal high low front back";

/// The whole is plus for these if either letter is.
const SHARED: &str = "long nasal stress spread_glottis constricted_glottis";

/// The marks of a letter that is not the head say nothing of the whole's manner.
const MANNER: &str = "sonorant approximant delayed_release";

/// Nor do those of a diphthong's glide say anything of its nucleus.
const VOWEL_QUALITY: &str = "syllabic high low front back labial round";

const GLOTTAL_STOP: &str = "+constricted_glottis -labial -coronal -dorsal";
const STOP: &str = "-sonorant -continuant";

/// An articulator, the place that its plain letters have, and the features that tell its places apart.
/// People write the plain letter for whichever place the other letter shows, as in `ʈs` and `ɴɡ`.
const PLAIN_PLACES: [(&str, &str, &str); 3] = [
    ("+labial", "+labial -labiodental", "labiodental"),
    ("+coronal", "+coronal +anterior -distributed", "anterior distributed"),
    ("+dorsal", "+dorsal +high 0back", "high low front back"),
];

/// The features of one or more letters together, or why they are not one segment.
pub(super) fn joined(letters: &[Letter], is_tied: bool) -> Result<Bundle, &'static str> {
    let plain_letters = letters.iter().map(|letter| letter.plain);
    let stops =
        plain_letters.filter(|plain| plain.is(STOP) && !plain.is("+constricted_glottis") && !plain.is("+click"));
    if stops.count() > 2 {
        return Err("it has more than two stops");
    }
    let mut whole = letters.last().ok_or("it has no letter")?.features();
    for pair in letters.windows(2).rev() {
        let first = pair[0].features();
        let is_doubled = pair[0].plain == pair[1].plain && first.sign("syllabic") == whole.sign("syllabic");
        whole = if is_doubled {
            whole.with_mark("+long").with_marks_of(&first, MANNER)
        } else if is_vocoid(&first) && is_vocoid(&whole) {
            diphthong(first, whole)
        } else {
            let consonant = complex_consonant(&first, &whole).ok_or("its letters are not one segment")?;
            if !is_tied && is_cluster(&first, &whole) {
                return Err("it is a cluster, unless a tie bar joins its letters");
            }
            consonant.with_marks_of(&first, MANNER).with_marks_of(&whole, MANNER)
        };
    }
    Ok(whole)
}

fn is_vocoid(letter: &Bundle) -> bool {
    letter.is("-consonantal +sonorant")
}

fn share_place(first: &Bundle, second: &Bundle) -> bool {
    let places = ["+labial", "+coronal", "+dorsal", "-labial -coronal -dorsal"];
    places.into_iter().any(|place| first.is(place) && second.is(place))
}

/// Whether two consonants are read as two unless they are tied: `pl`, `ks` and `pt`, but not `ts`, `nd` or `kp`.
fn is_cluster(first: &Bundle, second: &Bundle) -> bool {
    let is_oral = |letter: &Bundle| letter.is("+consonantal") && !letter.is("+click");
    if !is_oral(first) || !is_oral(second) || second.is(GLOTTAL_STOP) {
        return false;
    }
    let is_labial_velar = first.is("+dorsal") && second.is("+labial -continuant");
    let is_released = first.is("-sonorant") && second.is("+sonorant");
    is_released || !share_place(first, second) && !is_labial_velar
}

/// A diphthong is its syllabic part, the first if both are, and says where its glide lies.
fn diphthong(first: Bundle, second: Bundle) -> Bundle {
    let kind = if second.is("+diphthong") { "+diphthong +triphthong" } else { "+diphthong" };
    let rises = first.is("-syllabic") && second.is("+syllabic");
    let (nucleus, glide) = if rises { (second.with("+onglide"), first) } else { (first, second) };
    let mut whole = nucleus.with_marks_of(&glide, VOWEL_QUALITY).with(kind);
    let glide_features =
        [("high", "glide_high"), ("low", "glide_low"), ("front", "glide_front"), ("round", "glide_round")];
    for (feature, of_glide) in glide_features {
        whole.set(of_glide, glide.sign(feature));
    }
    whole
}

/// Two letters as one consonant, if they can be.
fn complex_consonant(first: &Bundle, second: &Bundle) -> Option<Bundle> {
    if first.is("-syllabic") && second.is(GLOTTAL_STOP) {
        Some(first.clone().with_mark("+constricted_glottis"))
    } else if first.is("+click") && second.is("-syllabic") {
        Some(accompanied(first, second).with_pluses_of(second, "delayed_release"))
    } else if second.is("+click") && first.is("+consonantal") {
        Some(accompanied(second, first))
    } else if first.is("+consonantal") {
        let marked = |mark| first.clone().with_mark(mark);
        as_mark(first, second).map(marked).or_else(|| headed_by_second(first, second))
    } else {
        None
    }
}

/// A click takes its voicing and nasality from the other letter. Its rear closure is velar unless that is uvular.
fn accompanied(click: &Bundle, other: &Bundle) -> Bundle {
    let whole = click.clone().with_pluses_of(other, SHARED).with_pluses_of(other, "voice");
    if other.is("+dorsal -high") { whole.with_values_of(other, "dorsal high low front back") } else { whole }
}

/// The mark that the second letter stands for, as in `ph`, `kw`, `tj` and `t͡l`.
fn as_mark(first: &Bundle, second: &Bundle) -> Option<&'static str> {
    let is_release = first.is(STOP) && second.is("+consonantal +sonorant");
    let readings = [
        (second.is("-consonantal -syllabic +spread_glottis -dorsal"), "+spread_glottis"),
        (second.is("-consonantal -syllabic +round +front"), "+labial +round +dorsal +high -low +front -back"),
        (second.is("-consonantal -syllabic +round"), ROUNDED),
        (second.is("-consonantal -syllabic +front"), PALATALIZED),
        (is_release && second.is("+lateral"), "+lateral_release"),
        (is_release && second.is("+nasal"), "+nasal_release"),
        (is_release, "+rhotic_release"),
    ];
    readings.into_iter().find_map(|(fits, mark)| fits.then_some(mark))
}

/// A prenasalized obstruent, an affricate, or a stop or nasal with two closures.
fn headed_by_second(first: &Bundle, second: &Bundle) -> Option<Bundle> {
    let at_one_place = || at_place_of(first, second.clone()).with_pluses_of(first, SHARED);
    let at_both_places = || {
        let whole = second.clone().with_pluses_of(first, PLACE).with_pluses_of(first, SHARED);
        whole.with_gaps_filled_from(first)
    };
    let merged = || if share_place(first, second) { at_one_place() } else { at_both_places() };
    let are_closures = first.is("-continuant") && second.is("-continuant");
    if first.is("+nasal +sonorant") && second.is("-sonorant") {
        Some(at_one_place())
    } else if first.is(STOP) && second.is("-continuant +delayed_release") {
        // A stop before an affricate only lengthens it.
        Some(at_one_place().with("+long"))
    } else if first.is(STOP) && second.is("-sonorant +continuant") {
        Some(merged().with("-continuant"))
    } else if are_closures && first.sign("sonorant") == second.sign("sonorant") {
        Some(merged())
    } else {
        None
    }
}

/// The head, moved to the other letter's place if its own is the plain one of the same articulator.
fn at_place_of(other: &Bundle, mut head: Bundle) -> Bundle {
    for (articulator, plain_place, features) in PLAIN_PLACES {
        if other.is(articulator) && head.is(plain_place) {
            head = head.with_values_of(other, features);
        }
    }
    head
}
