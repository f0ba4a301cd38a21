"""The command, the examples, the manual's page and the notebook, through the installed package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat

import cnpl

COMMAND = Path(sys.executable).with_name("cnpl")


def test_the_command_is_installed():
    script = "1 + 1; assert 1 == 2"
    done = subprocess.run([COMMAND, "eval", script], check=False, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "2")


def test_every_example_prints_what_the_command_does(project, tmp_path, monkeypatch, capsys):
    (tmp_path / "docs/images").mkdir(parents=True)
    monkeypatch.chdir(shutil.copytree(project / "examples", tmp_path / "examples"))
    scripts = sorted(Path().rglob("*.cnpl"))
    assert len(scripts) > 10
    for script in scripts:
        printed = "".join(f"{result}\n" for result in cnpl.Session().run_file(script)) + capsys.readouterr().err
        snapshot = project / "tests/suite/snapshots" / ("-".join(script.with_suffix("").parts) + ".snap")
        assert printed.strip() == snapshot.read_text(encoding="utf-8").split("---\n", 2)[2].strip(), script


def test_the_snippets_of_the_manual_run(project, monkeypatch):
    monkeypatch.chdir(project / "docs")
    for page in ["docs/python.md", "bindings/python/README.md"]:
        snippets = re.findall(r"```python\n(.*?)```", (project / page).read_text(encoding="utf-8"), re.DOTALL)
        assert snippets
        exec("\n".join(snippets), {})  # noqa: S102


def executed(notebook, folder, **options):
    nbclient.NotebookClient(notebook, timeout=600, resources={"metadata": {"path": folder}}, **options).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_example_notebook_draws_and_plots(project):
    outputs = executed(nbformat.read(project / "examples/experiment.ipynb", as_version=4), project / "examples")
    shown = [output.get("data", {}) for output in outputs]
    assert any("<svg" in data.get("text/html", "") for data in shown)
    assert any("image/png" in data for data in shown)


def test_an_error_in_a_cell_shows_only_the_diagnostic(tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in ["%load_ext cnpl", "%%cnpl\nsizee(1)"]]
    [error] = executed(nbformat.v4.new_notebook(cells=cells), tmp_path, allow_errors=True)
    shown = "\n".join(error["traceback"])
    assert "did you mean `size`" in shown
    assert "_notebook.py" not in shown
