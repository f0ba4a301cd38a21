//! Signs and letters that are typed by name, as `\alpha`.

/// Each name, a space, and what it stands for.
const ESCAPES: &str = "\
    not ¬,neg ¬,and ∧,wedge ∧,or ∨,vee ∨,implies →,to →,iff ↔,models ⊨,nmodels ⊭,ne ≠,le ≤,ge ≥,sqsubseteq ⊑,\
    exists ∃,forall ∀,succ ◁,triangleleft ◁,in ∈,notin ∉,empty ∅,emptyset ∅,rtimes ⋊,ltimes ⋉,\
    alpha α,beta β,gamma γ,delta δ,epsilon ε,zeta ζ,eta η,theta θ,iota ι,kappa κ,lambda λ,mu μ,nu ν,xi ξ,pi π,\
    rho ρ,sigma σ,tau τ,upsilon υ,phi φ,chi χ,psi ψ,omega ω,\
    schwa ə,rhoticschwa ɚ,ae æ,ash æ,oe œ,oslash ø,opene ɛ,openo ɔ,scripta ɑ,turneda ɐ,turnedscripta ɒ,turnedv ʌ,\
    turnedm ɯ,smalli ɪ,smally ʏ,horseshoe ʊ,bari ɨ,baru ʉ,baro ɵ,ramshorn ɤ,reversedopene ɜ,\
    esh ʃ,ezh ʒ,tesh t͡ʃ,dezh d͡ʒ,eth ð,eng ŋ,meng ɱ,palataln ɲ,palatall ʎ,barj ɟ,ccedilla ç,curlyc ɕ,curlyz ʑ,curlyj ʝ,\
    glottal ʔ,pharyngeal ʕ,barh ħ,hookh ɦ,scriptg ɡ,velargamma ɣ,bilabialphi ɸ,scriptv ʋ,tap ɾ,turnedr ɹ,turnedh ɥ,\
    turnedw ʍ,invertedr ʁ,smallr ʀ,smallg ɢ,smalln ɴ,beltl ɬ,lezh ɮ,darkl ɫ,hookb ɓ,hookd ɗ,hookg ɠ,\
    retroflext ʈ,retroflexd ɖ,retroflexn ɳ,retroflexs ʂ,retroflexz ʐ,retroflexl ɭ,retroflexr ɽ,\
    aspirated ʰ,breathy ʱ,labialized ʷ,palatalized ʲ,velarized ˠ,pharyngealized ˤ,ejective ʼ,long ː,halflong ˑ,\
    stress ˈ,secondary ˌ,toneone ˩,tonetwo ˨,tonethree ˧,tonefour ˦,tonefive ˥,\
    acute \u{301},grave \u{300},tilde \u{303},macron \u{304},umlaut \u{308},caron \u{30c},circumflex \u{302},\
    voiceless \u{325},syllabic \u{329},dental \u{32a},tie \u{361}";

/// Each name, without its backslash, and what it stands for.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    ESCAPES.split(',').filter_map(|entry| entry.split_once(' '))
}

/// The name that is being typed at the end of a text. In a string, `\\` is a backslash and starts none.
pub fn name_at_end(text: &str, is_string: bool) -> Option<&str> {
    let (before, name) = text.rsplit_once('\\')?;
    let is_escaped = is_string && (before.len() - before.trim_end_matches('\\').len()) % 2 == 1;
    (!is_escaped && name.bytes().all(|letter| letter.is_ascii_alphabetic())).then_some(name)
}

/// The first name in a text that was typed out but never turned into its sign.
pub fn unexpanded(text: &str) -> Option<(&'static str, &'static str)> {
    let mut names =
        text.split('\\').skip(1).filter_map(|rest| rest.split(|letter: char| !letter.is_alphabetic()).next());
    names.find_map(|typed| all().find(|(name, _)| *name == typed))
}
