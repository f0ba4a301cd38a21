"""Values on their way between Python and the language."""

import pickle
import random
import re
from collections import Counter

import pandas
import pytest

import cnpl


def test_numbers_truths_words_and_collections_are_plain(s):
    s["data"] = ["LĹ", "H́L"]
    assert s.eval("size(data)") == 2
    assert s.eval("1.5 + 1") == 2.5
    assert s.eval('"LĹ" |= one') is True
    assert s.eval("counterexample(one, true)") == ""
    assert s["data"] == ["LĹ", "H́L"]
    assert s.eval("use dna; count(true, length = 10000)") == 4**10000


def test_accepts_agrees_with_regular_expressions():
    s = cnpl.Session()
    f = s.eval("alphabet abc = {a b c}; not <a .. b> and not <c c>")
    draw = random.Random(1)
    words = ["".join(draw.choices("abc", k=draw.randrange(7))) for _ in range(50_000)]
    assert f.accepts(words) == [not re.search("a.*b|cc", word) for word in words]
    assert f.accepts("ba") is True
    assert f.accepts(pandas.Series(["a b", "b a"])) == [False, True]


def test_a_stray_symbol_in_a_list_is_an_error(s):
    with pytest.raises(cnpl.Error, match="q"):
        s["one"].accepts(["LĹ"] * 30_000 + ["Lq"])


def test_functions_are_callable_and_grammars_score():
    s = cnpl.Session()
    s.run("alphabet ab = {a b}; rule r = b -> a / _ #; weights g = { 2: not <a a>; 0.5: <b>; -1: not <b #> }")
    assert s["r"]("abb") == "aba"
    assert s["r"](["ab", "ba"]) == [("ab", "aa"), ("ba", "ba")]
    assert s["g"].score("ab") == pytest.approx(-0.8747, abs=1e-4)
    assert s["g"].score(["ab", "aa", "ab"]) == pytest.approx([-0.8747, -4.3747, -0.8747], abs=1e-4)


def test_marks_and_counts_survive_the_round_trip():
    s = cnpl.Session()
    data = s.eval('use letters; {"pa", "pa", *"bn"}')
    assert data.counts == [2, 1]
    assert s.tokens(data) == 3
    assert s.bad(data[::-1]) == ["bn"]
    assert s.bad(pickle.loads(pickle.dumps(data))) == ["bn"]
    data[0] = cnpl.IllFormed("pa")
    assert s.good(data) == []
    assert s.tokens(Counter({"pa": 2, "ta": 1.5})) == 3.5


def test_pairs_come_from_tuples_mappings_and_data_frames():
    s = cnpl.Session()
    rule = s.eval("use letters; (d -> t / _ #)")
    frame = pandas.DataFrame({"input": ["rad", "da"], "output": ["rat", "da"]})
    for pairs in [[("rad", "rat"), ("da", "da")], {"rad": "rat", "da": "da"}, frame]:
        assert s.accepted(rule, pairs) == [("rad", "rat"), ("da", "da")]
    assert s.check(rule, [cnpl.IllFormedPair(("rad", "rat"))])["passed"] is False


def test_a_missing_value_is_no_word(s):
    with pytest.raises(ValueError, match="missing value"):
        s["data"] = pandas.Series(["LĹ", float("nan")])


def test_tables_become_data_frames():
    s = cnpl.Session()
    frame = s.eval('use letters; {"pa", "pa", *"bn"}').to_pandas()
    assert frame.to_dict("list") == {"word": ["pa", "bn"], "count": [2, 1], "ill_formed": [False, True]}
    assert list(s.eval('matches(<a>, {"banana"})').to_pandas()["word"]) == ["banana"] * 3
    derivations = s.eval('rule devoice = d -> t / _ #; derive(devoice, {"rad", "da"})')
    assert list(derivations.to_pandas()["/rad/"]) == ["rat", "[rat]"]
    assert "<table" in derivations._repr_html_()


def test_values_draw_themselves_and_text_stays_text():
    s = cnpl.Session()
    page = s.eval("alphabet odd = {`<b>` a}; not <`<b>` a>")._repr_html_()
    assert "<svg" in page
    assert "<b>" not in page


def test_counts_survive_changes_and_data_frames():
    s = cnpl.Session()
    s.run("use letters")
    s["data"] = {"ba": 5, "ab": 2, cnpl.IllFormed("aab"): 9}
    data = s["data"]
    data.sort()
    data.remove("ab")
    assert data.counts == [9, 5]
    assert (s.tokens(data), s.tokens(data.to_pandas())) == (14, 14)
    assert s.bad(data.to_pandas()) == ["aab"]
    assert s.size(pandas.Series(["a", "b", "a"]).value_counts()) == 2
    assert s.tokens(pandas.Series(["a", "b", "a"]).value_counts()) == 3
