# Generated from the table in src/builtins/: CNPL_UPDATE_DOCS=1 cargo test the_page_of_builtins
"""A method for each built-in of the language."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal

from ._values import Value


class Builtins(ABC):
    @abstractmethod
    def _call(self, builtin: str, values: Mapping[str, object], choices: Mapping[str, str | None], *more: object) -> Any: ...

    def words(
        self,
        path: str | PathLike[str],
        column: int | str | None = None,
        counts: int | str | None = None,
        label: int | str | None = None,
        bad: str | int | Iterable[str | int] | None = None,
        ignore: str | Iterable[str] | Value | None = None,
        unknown: Literal["error", "skip"] | None = None,
        header: bool | None = None,
        sheet: int | str | None = None,
        where: str | int | Iterable[str | int] | None = None,
        spaces: Literal["symbols", "words"] | None = None,
        encoding: str | None = None,
    ) -> Any:
        """The words of a file: one a line, a table's word column, or FASTA.

        In a script: use letters; words("lexicon.csv", column = "word", counts = "frequency")
        """
        return self._call("words", {"path": path, "column": column, "counts": counts, "label": label, "bad": bad, "ignore": ignore, "header": header, "sheet": sheet, "where": where, "encoding": encoding}, {"unknown": unknown, "spaces": spaces})

    def pairs(
        self,
        path: str | PathLike[str],
        input: int | str | None = None,
        output: int | str | None = None,
        counts: int | str | None = None,
        label: int | str | None = None,
        bad: str | int | Iterable[str | int] | None = None,
        ignore: str | Iterable[str] | Value | None = None,
        unknown: Literal["error", "skip"] | None = None,
        header: bool | None = None,
        sheet: int | str | None = None,
        where: str | int | Iterable[str | int] | None = None,
        spaces: Literal["symbols", "words"] | None = None,
        encoding: str | None = None,
    ) -> Any:
        """The pairs in a file's input and output columns.

        In a script: use letters; pairs("lexicon.csv", input = "underlying", output = "word")
        """
        return self._call("pairs", {"path": path, "input": input, "output": output, "counts": counts, "label": label, "bad": bad, "ignore": ignore, "header": header, "sheet": sheet, "where": where, "encoding": encoding}, {"unknown": unknown, "spaces": spaces})

    def ratings(
        self,
        path: str | PathLike[str],
        column: int | str | None = None,
        rating: int | str | None = None,
        ignore: str | Iterable[str] | Value | None = None,
        unknown: Literal["error", "skip"] | None = None,
        header: bool | None = None,
        sheet: int | str | None = None,
        where: str | int | Iterable[str | int] | None = None,
        spaces: Literal["symbols", "words"] | None = None,
        encoding: str | None = None,
    ) -> Any:
        """The words of a file with a number each, for `correlation`. A repeated word gets the mean of its ratings.

        In a script: features kelu = table("kelu-features.tsv"); size(ratings("kelu-ratings.tsv"))
        """
        return self._call("ratings", {"path": path, "column": column, "rating": rating, "ignore": ignore, "header": header, "sheet": sheet, "where": where, "encoding": encoding}, {"unknown": unknown, "spaces": spaces})

    def table(
        self,
        path: str | PathLike[str],
        only: str | Iterable[str] | Value | None = None,
        extra: str | Iterable[str] | Value | None = None,
        sheet: int | str | None = None,
        without: str | Iterable[str] | Value | None = None,
        transposed: bool | None = None,
        encoding: str | None = None,
    ) -> Any:
        """A feature table from a text file or workbook, with its symbols as rows or as columns.

        In a script: table("vowels.csv", only = "i u a", extra = ".")
        """
        return self._call("table", {"path": path, "only": only, "extra": extra, "sheet": sheet, "without": without, "transposed": transposed, "encoding": encoding}, {})

    def symbols(
        self,
        path: str | PathLike[str],
        column: int | str | None = None,
        output: int | str | None = None,
        ignore: str | Iterable[str] | Value | None = None,
        header: bool | None = None,
        sheet: int | str | None = None,
        unknown: Literal["error", "skip"] | None = None,
        where: str | int | Iterable[str | int] | None = None,
        spaces: Literal["symbols", "words"] | None = None,
        encoding: str | None = None,
    ) -> Any:
        """The symbols of a word file, or of a table, class or loaded data, as an alphabet without features.

        In a script: symbols("lexicon.csv", column = "word")
        """
        return self._call("symbols", {"path": path, "column": column, "output": output, "ignore": ignore, "header": header, "sheet": sheet, "where": where, "encoding": encoding}, {"unknown": unknown, "spaces": spaces})

    def ipa(
        self,
        symbols: str | Iterable[str] | Value | None = None,
        file: str | PathLike[str] | None = None,
        extra: str | Iterable[str] | Value | None = None,
        column: int | str | None = None,
        output: int | str | None = None,
        ignore: str | Iterable[str] | Value | None = None,
        header: bool | None = None,
        sheet: int | str | None = None,
        unknown: Literal["error", "skip"] | None = None,
        where: str | int | Iterable[str | int] | None = None,
        spaces: Literal["symbols", "words"] | None = None,
        encoding: str | None = None,
    ) -> Any:
        """A feature table for IPA symbols, diacritics included: those given, or those of a file of symbols or words.

        In a script: ipa("p t kʰ t͡ʃ a ã aː")
        """
        return self._call("ipa", {"symbols": symbols, "file": file, "extra": extra, "column": column, "output": output, "ignore": ignore, "header": header, "sheet": sheet, "where": where, "encoding": encoding}, {"unknown": unknown, "spaces": spaces})

    def structures(
        self,
        path: str | PathLike[str],
        over: Value | None = None,
    ) -> Any:
        """The structures of a `.cnpl` or `.json` file, as `save` writes them.

        In a script: structures("syllables.json")
        """
        return self._call("structures", {"path": path, "over": over}, {})

    def save(
        self,
        x: object,
        path: str | PathLike[str],
    ) -> Any:
        """Writes a value by extension: .cnpl, .txt, .tsv, .csv, .json, .att, or a picture as .dot, .svg, .tex or .html.

        In a script: use letters; save(generate(<# a b>, upto = 3), "saved-words.txt")
        """
        return self._call("save", {"x": x, "path": path}, {})

    def size(
        self,
        x: object,
    ) -> Any:
        """The distinct items of a collection, symbols of a class, alphabet or word, elements of a structure or bare pattern, literals of a formula, rules of a sequence, or rows of a weighted grammar.

        In a script: use stress; size({"LĹ", "H́", "LĹ"})
        """
        return self._call("size", {"x": x}, {})

    def tokens(
        self,
        data: Iterable[Any] | Value,
    ) -> Any:
        """The items' counts added up.

        In a script: use stress; tokens({"LĹ", "H́", "LĹ"})
        """
        return self._call("tokens", {"data": data}, {})

    def good(
        self,
        data: Iterable[Any] | Value,
    ) -> Any:
        """The items that are not marked ill-formed.

        In a script: use letters; good({"blick", *"bnick"})
        """
        return self._call("good", {"data": data}, {})

    def bad(
        self,
        data: Iterable[Any] | Value,
    ) -> Any:
        """The items that are marked ill-formed, with their marks.

        In a script: use letters; bad({"blick", *"bnick"})
        """
        return self._call("bad", {"data": data}, {})

    def take(
        self,
        data: Iterable[Any] | Value,
        n: int,
    ) -> Any:
        """The first n distinct items.

        In a script: use stress; take(generate(<[stress]>, upto = 3), 4)
        """
        return self._call("take", {"data": data, "n": n}, {})

    def shuffle(
        self,
        data: Iterable[Any] | Value,
        seed: int = 1,
    ) -> Any:
        """The items in a random order, the same for the same seed.

        In a script: use stress; shuffle(generate(true, upto = 1), seed = 7)
        """
        return self._call("shuffle", {"data": data, "seed": seed}, {})

    def inputs(
        self,
        pairs: Iterable[Any] | Value,
    ) -> Any:
        """The pairs' inputs, as words.

        In a script: use letters; inputs({"rad" -> "rat"})
        """
        return self._call("inputs", {"pairs": pairs}, {})

    def outputs(
        self,
        pairs: Iterable[Any] | Value,
    ) -> Any:
        """The pairs' outputs, as words.

        In a script: use letters; outputs({"rad" -> "rat"})
        """
        return self._call("outputs", {"pairs": pairs}, {})

    def minimal_pairs(
        self,
        data: Iterable[Any] | Value,
        first: Value,
        second: Value,
    ) -> Any:
        """The pairs of words that differ only in having `first` or `second` at one place.

        In a script: use letters; minimal_pairs({"sip", "zip", "sap"}, "s", "z")
        """
        return self._call("minimal_pairs", {"data": data, "first": first, "second": second}, {})

    def environments(
        self,
        sound: Value,
        data: Iterable[Any] | Value,
        tier: Value | None = None,
    ) -> Any:
        """A table of what stands before and after a symbol, or each symbol of a class.

        In a script: use letters; environments("n", {"anta", "na", "anda"})
        """
        return self._call("environments", {"sound": sound, "data": data, "tier": tier}, {})

    def complementary(
        self,
        first: Value,
        second: Value,
        data: Iterable[Any] | Value,
        tier: Value | None = None,
    ) -> Any:
        """Whether two sounds never stand between the same neighbours, with the environment of each or a clash.

        In a script: features f = ipa("n ŋ t k a"); complementary("n", "ŋ", {"anta", "aŋka", "na"})
        """
        return self._call("complementary", {"first": first, "second": second, "data": data, "tier": tier}, {})

    def cooccurrence(
        self,
        first: Value,
        second: Value,
        data: Iterable[Any] | Value,
        tier: Value | None = None,
        show: Literal["ratio", "observed", "expected"] | None = None,
    ) -> Any:
        """The table of observed over expected for adjacent symbols of two classes, with expected counts from its margins.

        In a script: use letters; class V = {a i}; cooccurrence(V, V, {"tata", "titi", "kiti", "tika"}, tier = V)
        """
        return self._call("cooccurrence", {"first": first, "second": second, "data": data, "tier": tier}, {"show": show})

    def bundles(
        self,
        class_: Value,
    ) -> Any:
        """The shortest bundles that pick out exactly a class, as texts; none if it is no natural class.

        In a script: features f = ipa("p t k m n a"); bundles(class {m n})
        """
        return self._call("bundles", {"class": class_}, {})

    def accepted(
        self,
        f: Value | bool,
        data: Iterable[Any] | Value,
    ) -> Any:
        """The words or structures that satisfy a formula, or the pairs that a function gets right.

        In a script: use letters; accepted(not <# b n>, {"blick", "bnick"})
        """
        return self._call("accepted", {"f": f, "data": data}, {})

    def rejected(
        self,
        f: Value | bool,
        data: Iterable[Any] | Value,
    ) -> Any:
        """The words or structures that do not satisfy a formula, or the pairs that a function gets wrong.

        In a script: use letters; rejected(not <# b n>, {"blick", "bnick"})
        """
        return self._call("rejected", {"f": f, "data": data}, {})

    def matches(
        self,
        pattern: Value | bool,
        data: Iterable[Any] | Value,
    ) -> Any:
        """Each match of a pattern in the distinct words, with its positions; overlapping ones too. The pattern may be `on` a tier.

        In a script: use letters; matches(<a n a>, {"banana"})
        """
        return self._call("matches", {"pattern": pattern, "data": data}, {})

    def occurrences(
        self,
        pattern: Value | bool,
        data: Iterable[Any] | Value,
    ) -> Any:
        """The number of matches of a pattern in the distinct words.

        In a script: use letters; occurrences(<a .. n>, {"banana"})
        """
        return self._call("occurrences", {"pattern": pattern, "data": data}, {})

    def generate(
        self,
        f: Value | bool,
        upto: int,
    ) -> Any:
        """Every word of a formula with at most `upto` symbols, shortest first.

        In a script: use stress; generate(<[stress] #>, upto = 2)
        """
        return self._call("generate", {"f": f, "upto": upto}, {})

    def counterexample(
        self,
        f: Value | bool,
        g: Value | bool,
    ) -> Any:
        """A shortest word on which two formulas or two functions differ, the first in alphabet order.

        In a script: use letters; counterexample(<a b>, <a .. b>)
        """
        return self._call("counterexample", {"f": f, "g": g}, {})

    def required(
        self,
        f: Value | bool,
    ) -> Any:
        """The positive literals of a CNPL formula.

        In a script: use stress; required(<[stress]> and not <[heavy] .. [stress]>)
        """
        return self._call("required", {"f": f}, {})

    def forbidden(
        self,
        f: Value | bool,
    ) -> Any:
        """The negative literals of a CNPL formula.

        In a script: use stress; forbidden(<[stress]> and not <[heavy] .. [stress]>)
        """
        return self._call("forbidden", {"f": f}, {})

    def fragment(
        self,
        f: Value | bool,
    ) -> Any:
        """The logic in which a formula is written: "CNL", "CNPL", "2-CNF", …, "propositional", "FO" or "MSO".

        In a script: use stress; fragment(<[stress]> and not <[heavy] .. [stress]>)
        """
        return self._call("fragment", {"f": f}, {})

    def model(
        self,
        word: str,
        signature: Value | None = None,
    ) -> Any:
        """A word's model: the structure that a signature gives it.

        In a script: alphabet abc = {a b c}; model("cabb", signature { precedence, symbols })
        """
        return self._call("model", {"word": word, "signature": signature}, {})

    def is_word(
        self,
        structure: Value,
        signature: Value | None = None,
    ) -> Any:
        """Whether a structure is the model of some word.

        In a script: alphabet abc = {a b c}; is_word(structure { a(x), b(y) }, signature { successor, symbols })
        """
        return self._call("is_word", {"structure": structure, "signature": signature}, {})

    def substructures(
        self,
        x: object,
        signature: Value | None = None,
        k: int = 2,
        bundle: int | None = None,
        shapes: Literal["chains", "connected", "all"] | None = None,
    ) -> Any:
        """The sub-structures of at most k elements that a word or structure has, or that some datum has.

        In a script: use stress; substructures("LĹ", signature { precedence, features }, k = 2)
        """
        return self._call("substructures", {"x": x, "signature": signature, "k": k, "bundle": bundle}, {"shapes": shapes})

    def common(
        self,
        data: Iterable[Any] | Value,
        signature: Value | None = None,
        k: int = 2,
        bundle: int | None = None,
        shapes: Literal["chains", "connected", "all"] | None = None,
    ) -> Any:
        """The sub-structures of at most k elements that every datum has.

        In a script: use stress; common({"LLĹ", "H́HL"}, signature { precedence, features }, k = 2)
        """
        return self._call("common", {"data": data, "signature": signature, "k": k, "bundle": bundle}, {"shapes": shapes})

    def cnpl(
        self,
        signature: Value | None = None,
        k: int = 2,
        bundle: int | None = None,
        shapes: Literal["chains", "connected", "all"] | None = None,
        tolerance: int = 0,
        trace: bool = False,
    ) -> Any:
        """A learner that bans each sub-structure of at most k elements that no datum has, and requires each that all have.

        In a script: use stress; learn g = cnpl(signature { precedence, features }, k = 2) from {"LLĹ", "H́HL", "H́", "LH́"}
        """
        return self._call("cnpl", {"signature": signature, "k": k, "bundle": bundle, "tolerance": tolerance, "trace": trace}, {"shapes": shapes})

    def cnl(
        self,
        signature: Value | None = None,
        k: int = 2,
        bundle: int | None = None,
        shapes: Literal["chains", "connected", "all"] | None = None,
        tolerance: int = 0,
        trace: bool = False,
    ) -> Any:
        """A learner of bans only: SL languages under successor, SP under precedence, TSL on a tier.

        In a script: alphabet abc = {a b c}; learn g = cnl(k = 2) from {"abc", "aab", "b"}
        """
        return self._call("cnl", {"signature": signature, "k": k, "bundle": bundle, "tolerance": tolerance, "trace": trace}, {"shapes": shapes})

    def cnf(
        self,
        signature: Value | None = None,
        k: int = 2,
        m: int = 2,
        bundle: int | None = None,
        shapes: Literal["chains", "connected", "all"] | None = None,
        tolerance: int = 0,
        trace: bool = False,
    ) -> Any:
        """Valiant's learner, which keeps each clause of at most m literals that all the data satisfy.

        In a script: alphabet abc = {a b c}; learn g = cnf(k = 1, m = 2) from {"a", "b", "abc"}
        """
        return self._call("cnf", {"signature": signature, "k": k, "m": m, "bundle": bundle, "tolerance": tolerance, "trace": trace}, {"shapes": shapes})

    def propositional(
        self,
        signature: Value | None = None,
        k: int = 2,
        bundle: int | None = None,
        shapes: Literal["chains", "connected", "all"] | None = None,
        tolerance: int = 0,
        trace: bool = False,
    ) -> Any:
        """A learner that accepts exactly the sets of sub-structures that it saw: LT and PT languages.

        In a script: alphabet ab = {a b}; learn g = propositional(k = 2) from {"aab", "b"}
        """
        return self._call("propositional", {"signature": signature, "k": k, "bundle": bundle, "tolerance": tolerance, "trace": trace}, {"shapes": shapes})

    def derive(
        self,
        f: Value,
        word: Iterable[Any] | Value,
    ) -> Any:
        """A function's output for a word, with the form after each rule. For several words, a table with a column for each.

        In a script: use letters; rule r = e -> ∅ / _ # then d -> t / _ #; derive(r, "fade")
        """
        return self._call("derive", {"f": f, "word": word}, {})

    def syllabify(
        self,
        onset: object | None = None,
        nucleus: Value | None = None,
    ) -> Any:
        """The rule that puts `.` between each two nuclei, before the longest allowed onset. `onset` is a pattern, or words whose first clusters are the onsets, and by default one consonant. `nucleus` is `[+syllabic]` by default.

        In a script: features f = ipa("p t r a i ."); syllabify(onset = <{p t} (r)>)("patri")
        """
        return self._call("syllabify", {"onset": onset, "nucleus": nucleus}, {})

    def sosfia(
        self,
        k: int | None = None,
        by: Literal["features", "symbols"] | None = None,
        direction: Literal["rightward", "leftward"] | None = None,
        skeleton: Value | None = None,
    ) -> Any:
        """The learner that fills a transducer's outputs from pairs, with one machine for each feature or one over symbols.

        In a script: alphabet s = {t d a}; rule r = d -> t / _ #; learn f = sosfia() from r(generate(true, upto = 3))
        """
        return self._call("sosfia", {"k": k, "skeleton": skeleton}, {"by": by, "direction": direction})

    def reads(
        self,
        f: Value,
        feature: str,
    ) -> Any:
        """The input features that one feature's machine reads, in a function that `sosfia` learned.

        In a script: use stress; rule r = H -> [stress] / # _; learn f = sosfia() from r(generate(true, upto = 3)); reads(f, "stress")
        """
        return self._call("reads", {"f": f, "feature": feature}, {})

    def needed(
        self,
        f: Value,
    ) -> Any:
        """The inputs that the sample of a function learned by `sosfia` lacks to be characteristic.

        In a script: alphabet s = {t d a}; learn f = sosfia() from {"" -> "", "a" -> "a", "d" -> "t"}; needed(f)
        """
        return self._call("needed", {"f": f}, {})

    def minimal_sample(
        self,
        learner: Value,
        data: Iterable[Any] | Value,
    ) -> Any:
        """A part of the data from which a learner gets the same result, and from which no item can go.

        In a script: alphabet s = {t d a}; rule r = d -> t / _ #; minimal_sample(sosfia(k = 2), r(generate(true, upto = 3)))
        """
        return self._call("minimal_sample", {"learner": learner, "data": data}, {})

    def automaton(
        self,
        path: str | PathLike[str],
        symbols: str | PathLike[str] | None = None,
        start: int | None = None,
    ) -> Any:
        """An automaton from AT&T text, which goes wherever a formula does. `symbols` is an OpenFst symbol table, and `start` the start state.

        In a script: alphabet ab = {a b}; "abab" |= automaton("even-a.att")
        """
        return self._call("automaton", {"path": path, "symbols": symbols, "start": start}, {})

    def transducer(
        self,
        path: str | PathLike[str],
        symbols: str | PathLike[str] | None = None,
        start: int | None = None,
    ) -> Any:
        """A function from AT&T text. `symbols` is an OpenFst symbol table, and `start` the start state.

        In a script: alphabet ab = {a b}; let swap = transducer("swap.att"); swap("aab")
        """
        return self._call("transducer", {"path": path, "symbols": symbols, "start": start}, {})

    def states(
        self,
        f: Value | bool,
        feature: str | None = None,
    ) -> Any:
        """The states of a formula's minimal automaton, without the dead one; or of a function's machine, or of one feature's.

        In a script: use stress; states(<[stress]> and not <[heavy] .. [stress]>)
        """
        return self._call("states", {"f": f, "feature": feature}, {})

    def count(
        self,
        f: Value | bool,
        length: int,
    ) -> Any:
        """The exact number of a formula's words of this length.

        In a script: use dna; count(not <C G>, length = 100)
        """
        return self._call("count", {"f": f, "length": length}, {})

    def sample(
        self,
        f: Value,
        n: int,
        length: int = 8,
        seed: int = 1,
    ) -> Any:
        """`n` independent draws from a formula's words of this length, each word as likely as any other; or from a weighted grammar, which if learned has lengths of its own.

        In a script: use dna; sample(not <C G>, 3, length = 12)
        """
        return self._call("sample", {"f": f, "n": n, "length": length, "seed": seed}, {})

    def simplify(
        self,
        f: Value | bool,
    ) -> Any:
        """An equivalent formula from which no literal can go.

        In a script: use letters; simplify(not <a b> and not <a .. b>)
        """
        return self._call("simplify", {"f": f}, {})

    def concat(
        self,
        f: Value | bool,
        g: Value | bool,
        *more: object,
    ) -> Any:
        """The formula of a word of `f` followed by a word of `g`, and so on. Any of them may be one word.

        In a script: alphabet ab = {a b}; concat(<# a #>, <b #>) == (<# a> and <b #>)
        """
        return self._call("concat", {"f": f, "g": g}, {}, *more)

    def star(
        self,
        f: Value | bool,
    ) -> Any:
        """The formula of any number of words of `f` in a row, none too. `f` may be one word.

        In a script: alphabet ab = {a b}; generate(star("ab"), upto = 4)
        """
        return self._call("star", {"f": f}, {})

    def reverse(
        self,
        f: Value | bool,
    ) -> Any:
        """The formula of the words of `f` written backwards.

        In a script: alphabet ab = {a b}; reverse(<# a b>) == <b a #>
        """
        return self._call("reverse", {"f": f}, {})

    def language(
        self,
        words: Iterable[Any] | Value,
    ) -> Any:
        """The formula of just these words, without any that are marked ill-formed.

        In a script: alphabet ab = {a b}; states(language({"ab", "b"}))
        """
        return self._call("language", {"words": words}, {})

    def preimage(
        self,
        r: Value,
        f: Value | bool,
    ) -> Any:
        """The formula of the inputs for which `r` has an output that satisfies `f`, or that is the word `f`.

        In a script: alphabet tda = {t d a}; rule r = d -> t / _ #; generate(preimage(r, "at"), upto = 2)
        """
        return self._call("preimage", {"r": r, "f": f}, {})

    def classify(
        self,
        f: Value | bool,
    ) -> Any:
        """The classes of a language or a function, the least first, with least k and tier; and the signatures under which a language is CNL or CNPL.

        In a script: use stress; classify(<[stress]> and not <[stress] .. [stress]>)
        """
        return self._call("classify", {"f": f}, {})

    def belongs(
        self,
        f: Value | bool,
        name: str,
        k: int | None = None,
    ) -> Any:
        """Whether a language or a function is in a class, such as "SL", "FO2" or "ISL", perhaps with this `k`; if not, a witness.

        In a script: use letters; belongs(<a b>, "SL")
        """
        return self._call("belongs", {"f": f, "name": name, "k": k}, {})

    def constraints(
        self,
    ) -> Any:
        """The learner of a short formula from a natural word list, with no settings.

        In a script: features f = table("kelu-features.tsv"); learn g = constraints() from words("kelu-words.txt")
        """
        return self._call("constraints", {}, {})

    def maxent(
        self,
        f: Value | None = None,
    ) -> Any:
        """The learner of a weighted grammar from a word list. It weighs the conjuncts or rows of `f`, or else finds its own.

        In a script: features f = table("kelu-features.tsv"); learn g = maxent(not <s .. ʃ> and not <m .. p>) from words("kelu-words.txt")
        """
        return self._call("maxent", {"f": f}, {})

    def rules(
        self,
    ) -> Any:
        """The learner of a short sequence of rules from natural pairs, with no settings.

        In a script: features f = table("kelu-features.tsv"); learn r = rules() from pairs("kelu-pairs.tsv")
        """
        return self._call("rules", {}, {})

    def evidence(
        self,
        f: Value | bool,
        data: Iterable[Any] | Value,
    ) -> Any:
        """For each literal, its matches or the words that break it: how many in the data, and how many in random words.

        In a script: features f = table("kelu-features.tsv"); evidence(not <s .. ʃ>, words("kelu-words.txt"))
        """
        return self._call("evidence", {"f": f, "data": data}, {})

    def cross_validate(
        self,
        learner: Value,
        data: Iterable[Any] | Value,
        folds: int = 5,
    ) -> Any:
        """The percentage of items that come out right when the learner has not seen them.

        In a script: features f = table("kelu-features.tsv"); cross_validate(constraints(), words("kelu-words.txt"))
        """
        return self._call("cross_validate", {"learner": learner, "data": data, "folds": folds}, {})

    def learning_curve(
        self,
        learner: Value,
        data: Iterable[Any] | Value,
    ) -> Any:
        """The percentage of held-out items that come out right, by sample size.

        In a script: features f = table("kelu-features.tsv"); learning_curve(rules(), pairs("kelu-pairs.tsv"))
        """
        return self._call("learning_curve", {"learner": learner, "data": data}, {})

    def paradigms(
        self,
        path: str | PathLike[str],
        ignore: str | Iterable[str] | Value | None = None,
        sheet: int | str | None = None,
        encoding: str | None = None,
    ) -> Any:
        """A file's table of inflected forms, with a row for each stem and a header that names the inflections.

        In a script: features f = ipa("p t k b d ɡ s z m n l r i e a o u"); paradigms("tavi-nouns.tsv")
        """
        return self._call("paradigms", {"path": path, "ignore": ignore, "sheet": sheet, "encoding": encoding}, {})

    def analysis(
        self,
    ) -> Any:
        """The learner of stems, affixes and ordered rules from paradigms, with no settings.

        In a script: features f = ipa("p t k b d ɡ s z m n l r i e a o u"); learn a = analysis() from paradigms("tavi-nouns.tsv"); size(a)
        """
        return self._call("analysis", {}, {})

    def stem(
        self,
        a: Value,
        row: int,
    ) -> Any:
        """The underlying form of the stem in a row of an analysis, counted from 1.

        In a script: features f = ipa("p t k b d ɡ s z m n l r i e a o u"); learn a = analysis() from paradigms("tavi-nouns.tsv"); stem(a, 1)
        """
        return self._call("stem", {"a": a, "row": row}, {})

    def prefix(
        self,
        a: Value,
        column: int | str,
    ) -> Any:
        """The underlying prefix of an inflection, given by its header or its number.

        In a script: features f = ipa("p t k b d ɡ s z m n l r i e a o u"); learn a = analysis() from paradigms("tavi-nouns.tsv"); prefix(a, "plural")
        """
        return self._call("prefix", {"a": a, "column": column}, {})

    def suffix(
        self,
        a: Value,
        column: int | str,
    ) -> Any:
        """The underlying suffix of an inflection, given by its header or its number.

        In a script: features f = ipa("p t k b d ɡ s z m n l r i e a o u"); learn a = analysis() from paradigms("tavi-nouns.tsv"); suffix(a, "plural")
        """
        return self._call("suffix", {"a": a, "column": column}, {})

    def underlying(
        self,
        a: Value,
    ) -> Any:
        """The pairs of underlying and surface forms that an analysis derives, with the missing forms predicted.

        In a script: features f = ipa("p t k b d ɡ s z m n l r i e a o u"); learn a = analysis() from paradigms("tavi-nouns.tsv"); underlying(a)
        """
        return self._call("underlying", {"a": a}, {})

    def penalty(
        self,
        g: Value,
        word: str,
    ) -> Any:
        """The sum of weight times violations, with the rows that the word violates.

        In a script: use letters; weights g = { 2: not <a a>; -0.5: not <b #> }; penalty(g, "aaab")
        """
        return self._call("penalty", {"g": g, "word": word}, {})

    def probability(
        self,
        g: Value,
        word: str,
    ) -> Any:
        """exp(−penalty), divided by the exact sum of that over all words of the same length.

        In a script: alphabet ab = {a b}; weights g = { 2: not <a a> }; probability(g, "ab")
        """
        return self._call("probability", {"g": g, "word": word}, {})

    def score(
        self,
        g: Value,
        words: Iterable[Any] | Value,
    ) -> Any:
        """The natural log of a word's probability, plus that of its length if the grammar was learned. Several words give a table.

        In a script: alphabet ab = {a b}; weights g = { 2: not <a a> }; score(g, "aab")
        """
        return self._call("score", {"g": g, "words": words}, {})

    def violations(
        self,
        g: Value,
        words: Iterable[Any] | Value,
    ) -> Any:
        """A tableau: how often each word violates each row, and its penalty.

        In a script: use letters; weights g = { 2: not <a a>; 0.5: <b> }; violations(g, {"aaa", "ab"})
        """
        return self._call("violations", {"g": g, "words": words}, {})

    def correlation(
        self,
        g: Value,
        ratings: Value,
    ) -> Any:
        """Spearman's ρ between the scores of words and their ratings. `save` draws the scatter plot, or writes its points.

        In a script: features kelu = table("kelu-features.tsv"); weights g = { 3: not <[-syllabic] [-syllabic]> }; correlation(g, ratings("kelu-ratings.tsv"))
        """
        return self._call("correlation", {"g": g, "ratings": ratings}, {})

    def separation(
        self,
        g: Value,
        data: Iterable[Any] | Value,
    ) -> Any:
        """Of all pairs of a well-formed and an ill-formed word, the percentage in which the first scores higher.

        In a script: use letters; weights g = { 3: not <# b n> }; separation(g, {"blik", *"bnik", *"bzik"})
        """
        return self._call("separation", {"g": g, "data": data}, {})

    def surprisal(
        self,
        g: Value,
        words: Iterable[Any] | Value,
    ) -> Any:
        """The bits that the grammar needs for each symbol of these words, the end of each word counted as one.

        In a script: alphabet ab = {a b}; weights g = { 2: not <a a> }; surprisal(g, {"abab", "bba"})
        """
        return self._call("surprisal", {"g": g, "words": words}, {})
