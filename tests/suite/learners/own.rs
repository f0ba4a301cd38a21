//! The learners on own structures, against equation 3.

use super::equation::{Equation, language, permitted_and_required};
use super::random::{self, naive, own_structure, seeded};
use cnpl::Watch;
use cnpl::formula::Subject;
use cnpl::learn::cnpl::{Data, Logic};
use cnpl::structure::{OwnSignature, Signature, Structure, StructureSet};

#[test]
fn own_structures_are_learned_as_equation_3_says() {
    let watch = Watch::default();
    for seed in 0..100 {
        let random = &mut seeded(seed);
        let relations = [("p", 1), ("edge", 2), if seed % 4 == 0 { ("between", 3) } else { ("q", 1) }];
        let signature = OwnSignature::new(relations).unwrap();
        let logic =
            [Logic::Cnpl, Logic::Cnl, Logic::Cnpl, Logic::Propositional, Logic::Cnf { m: 2 }][seed as usize % 5];
        let learner = random::learner(random, logic, Signature::Own(signature.clone()));
        let mut distinct = StructureSet::default();
        while distinct.as_slice().len() < 2 * learner.tolerance + 1 + seed as usize % 3 {
            distinct.insert(own_structure(random, &signature, 4).0, &watch).unwrap();
        }
        let data: Vec<&Structure> = distinct.as_slice().iter().collect();
        let mut equation = Equation::new(learner.scope.k, learner.scope.bundle, learner.scope.shapes, false);
        let parts: Vec<_> = data.iter().map(|datum| equation.substructures(&naive(datum))).collect();

        let (permitted, required) = permitted_and_required(&parts, 0);
        assert_eq!(learner.scope.substructures(Data::Structures(&data), &watch).unwrap().len(), permitted.len());
        assert_eq!(learner.scope.common(Data::Structures(&data), &watch).unwrap().len(), required.len());

        let formula = learner.learn(Data::Structures(&data), &watch).unwrap().formula;
        let expected = language(logic, &parts, learner.tolerance);
        let pieces = data.iter().map(|datum| datum.restricted_to(&datum.elements().skip(1).collect::<Vec<_>>()));
        let subjects: Vec<Structure> = (0..20).map(|_| own_structure(random, &signature, 3).0).chain(pieces).collect();
        for subject in subjects.iter().chain(data.iter().copied()) {
            let holds = Subject::Structure(subject).judge(&formula, &watch).unwrap().holds;
            assert_eq!(holds, expected(&equation.substructures(&naive(subject))), "seed {seed}");
        }

        // No literal contains another of its sign.
        let literals = formula.conjuncts().into_iter().filter(|_| logic == Logic::Cnpl);
        let literals: Vec<_> =
            literals.filter_map(|literal| Some((literal.positive, naive(literal.structure()?)))).collect();
        for (sign, part) in &literals {
            assert_eq!(literals.iter().filter(|(other, whole)| other == sign && part.is_within(whole)).count(), 1);
        }
    }
}
