//! The search for natural classes and their parents, against every bundle of small random tables.

use cnpl::alphabet::{LabelTable, LazyLattice, ListedLattice};
use cnpl::{Watch, bits};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::{BTreeMap, BTreeSet};

const LABELS: usize = 5;

#[test]
fn classes_have_shortest_bundles_and_least_parents() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for size in [1, 4, 9, 70, 140] {
        let having: Vec<Vec<u64>> = (0..LABELS).map(|_| bits::of(size, (0..size).filter(|_| rng.random()))).collect();
        let has_all = |member, labels: &[u64]| bits::members(labels).all(|it| bits::contains(&having[it], member));
        let mut shortest = BTreeMap::<Vec<u64>, usize>::new();
        for labels in (0..1 << LABELS).map(|block| [block]) {
            let class = bits::of(size, (0..size).filter(|&member| has_all(member, &labels)));
            let length = shortest.entry(class).or_insert(LABELS);
            *length = bits::count(&labels).min(*length);
        }
        shortest.retain(|class, _| !bits::is_empty(class));

        let table = LabelTable::new(bits::of(size, 0..size), having.clone());
        let classes = table.classes(&table.all_labels(), LABELS, &Watch::default()).unwrap();
        assert_eq!(shortest, classes.iter().map(|(class, bundle)| (class.clone(), bundle.len())).collect());
        assert!(table.first_classes(LABELS, 3).iter().eq(classes.iter().take(3)));

        let is_within = |part: &[u64], whole: &[u64]| part != whole && bits::is_subset(part, whole);
        let listed = ListedLattice::new(&classes);
        let mut lazy = LazyLattice::new(&table);
        for (number, (class, bundle)) in classes.iter().enumerate() {
            let larger = || shortest.keys().filter(|other| is_within(class, other));
            let least = larger().filter(|other| !larger().any(|between| is_within(between, other)));
            let parents: BTreeSet<Vec<u64>> = least.cloned().collect();
            assert_eq!(parents, listed.parents(number).iter().map(|&it| listed.class(it).to_vec()).collect());
            let lazy_number = lazy.number_of(&bits::of(LABELS, bundle.iter().copied()));
            assert_eq!(parents, lazy.parents(lazy_number).iter().map(|&it| lazy.class(it).to_vec()).collect());
        }
    }
}
