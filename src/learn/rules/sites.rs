//! Every site of some forms, with the tests that each passes, as bits. A condition is then tried on 64 sites at once.

use super::class::Seen;
use super::data::Forms;
use super::place::{PLACES, Place, Site, View};
use super::sounds::Sounds;

pub const BLOCK: usize = u64::BITS as usize;

pub struct Sites {
    pub view: View,
    pub are_gaps: bool,
    /// Each site's form and index. They are sorted by symbol, so that a change touches few blocks.
    pub indices: Vec<(usize, usize)>,
    /// For each block of sites, a row. It has a column for each place and test, and a last one for twins.
    bits: Vec<u64>,
    tests: usize,
}

impl Sites {
    pub fn new(forms: &Forms, view: &View, are_gaps: bool, sounds: &Sounds) -> Self {
        let mut by_symbol = vec![Vec::new(); sounds.attested.len() + 1];
        for form in 0..forms.len() {
            let word = forms.get(form);
            for at in (0..=word.len()).filter(|&at| view.has_site(word, at, are_gaps)) {
                if are_gaps || !sounds.is_silent(word[at]) {
                    by_symbol[word.get(at).map_or(sounds.attested.len(), |&it| sounds.rank(it))].push((form, at));
                }
            }
        }
        let mut sites = Self {
            view: view.clone(),
            are_gaps,
            indices: by_symbol.concat(),
            bits: Vec::new(),
            tests: sounds.tests.len(),
        };
        let width = sites.width();
        let mut bits = vec![0; sites.indices.len().div_ceil(BLOCK) * width];
        for (block, row) in sites.indices.chunks(BLOCK).zip(bits.chunks_mut(width)) {
            let site = |&(form, at): &(usize, usize)| Site {
                word: forms.get(form),
                at,
                is_gap: are_gaps,
                view,
                vowels: &sounds.vowels,
            };
            fill(row, &block.iter().map(site).collect::<Vec<_>>(), sounds);
        }
        sites.bits = bits;
        sites
    }

    pub fn width(&self) -> usize {
        PLACES * self.tests + 1
    }

    pub fn column(&self, place: Place, test: usize) -> usize {
        place.number() * self.tests + test
    }

    pub fn twins_column(&self) -> usize {
        self.width() - 1
    }

    #[inline]
    pub fn row(&self, block: usize) -> &[u64] {
        &self.bits[block * self.width()..][..self.width()]
    }
}

fn fill(row: &mut [u64], block: &[Site<'_>], sounds: &Sounds) {
    let edge = sounds.attested.len();
    let mut sites_by_rank = vec![0_u64; edge + 1];
    for (place, columns) in Place::all().zip(row.chunks_mut(sounds.tests.len())) {
        if matches!(place, Place::Vowel(..)) && sounds.vowels.is_empty() {
            continue;
        }
        for (bit, site) in block.iter().enumerate() {
            match site.read(place) {
                Seen::Symbol(symbol) => sites_by_rank[sounds.rank(symbol)] |= 1 << bit,
                Seen::Edge => sites_by_rank[edge] |= 1 << bit,
                Seen::Nothing => {}
            }
        }
        for (rank, sites) in sites_by_rank.iter_mut().enumerate().filter(|(_, sites)| **sites != 0) {
            sounds.passed_by(rank).iter().for_each(|&test| columns[test] |= *sites);
            *sites = 0;
        }
    }
    row[row.len() - 1] = block.iter().enumerate().map(|(bit, site)| u64::from(site.has_twins()) << bit).sum();
}
