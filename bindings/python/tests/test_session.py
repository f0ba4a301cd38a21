"""Sessions: built-ins, errors, files, threads and interruption."""

import _thread
import multiprocessing
import threading
import time

import pytest

import cnpl

LONG_JOB = "use dna; size(generate(true, upto = 30))"
ENDLESS = "alphabet ab = {a b}; count(not <a a a>, length = 30000000)"


def test_built_ins_are_methods_with_help(s):
    assert s.count(s["one"], length=3) == 24
    assert "exact number" in s.count.__doc__
    g = s.learn(s.cnl(k=2, shapes="connected"), ["LĹ", "H́L"])
    assert s.eval(str(g)) == g
    assert g != s["one"]


def test_a_name_does_not_hide_a_method(s):
    s["size"] = ["LĹ", "L"]
    s["count"] = s["one"]
    assert s.size(s["size"]) == 2
    assert s.count(s["count"], 1) == 2


def test_results_are_those_of_json(s):
    [printed, checked] = s.run('size("LĹ"); check one against {"LL"}')
    assert (printed["kind"], printed["value"], str(printed)) == ("value", 2, "2")
    assert (checked["kind"], checked["passed"]) == ("check", False)
    assert printed and not checked


def test_an_error_is_rendered_and_changes_nothing(s):
    with pytest.raises(cnpl.Error, match="did you mean `one`"):
        s.run("let two = 2; use dna; onne")
    with pytest.raises(cnpl.Error, match="FAILED"):
        s.eval("let two = 2; assert two == 3")
    assert list(s) == ["one"]
    assert s.size("LĹ") == 2


def test_a_refusal_says_how_to_raise_the_limit():
    with pytest.raises(cnpl.Error, match=r"Session\(limit=10\)"):
        cnpl.Session().run(LONG_JOB)


def test_sessions_share_nothing(s):
    assert "one" not in cnpl.Session()
    with pytest.raises(cnpl.Error, match="no alphabet"):
        cnpl.Session().run("<L>")


def test_a_file_read_in_one_cell_can_be_written_in_a_later_one(s, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.txt").write_text("LĹ\nLL\n", encoding="utf-8")
    with pytest.raises(cnpl.Error, match="never overwritten"):
        s.run('save(words("list.txt"), "list.txt")')
    s.run('let data = words("list.txt")')
    s.run('save(accepted(one, data), "list.txt")')
    assert s.words(tmp_path / "list.txt") == ["LĹ"]
    s.save(["L"], "list.txt")
    assert s.words("list.txt") == ["L"]


def test_a_saved_value_keeps_its_name(s, tmp_path):
    s.save(s["one"], tmp_path / "kept.cnpl")
    other = cnpl.Session()
    other.run_file(tmp_path / "kept.cnpl")
    assert other["one"] == s["one"]


def test_ctrl_c_interrupts_and_other_threads_run():
    s = cnpl.Session(limit=1e9)
    # The timer's thread runs only if the job has released the GIL.
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        s.run(ENDLESS)
        time.sleep(5)
    assert "ab" not in s
    assert s.eval("1 + 1") == 2


def size_in_a_new_session(word):
    return cnpl.Session().eval(f'use letters; size("{word}")')


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_has_its_own_workers(s):
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map_async(size_in_a_new_session, ["pata"]).get(timeout=60) == [4]


def test_a_method_takes_as_many_arguments_as_its_built_in(s):
    assert s.generate(s.concat("L", "H", "Ĺ"), upto=3) == ["LHĹ"]
