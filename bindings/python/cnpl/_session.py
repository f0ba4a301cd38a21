"""A session: the names and the current alphabet that scripts build up."""

import json
import math
import os
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from . import _native
from ._builtins import Builtins
from ._results import Result
from ._values import Value, evaluate, from_native, from_outcome, to_native


class Session(Builtins):
    """Runs scripts and holds their names. Every built-in of the language is a method. Sessions share nothing.

    An error raises `cnpl.Error` and leaves the names as they were. `limit` multiplies the limits on work.
    """

    def __init__(self, limit: float = 1.0) -> None:
        if not 0 < limit < math.inf:
            raise ValueError("`limit` is a number above 0")
        self._native = _native.Session(limit)
        # Each change starts from the names that the last one left.
        self._changing = threading.RLock()

    def run(self, script: str) -> list[Result]:
        """Runs a script. A `check` or `assert` that fails is a result, and no error."""
        with self._changing:
            return self._results(self._native.run(script))

    def run_file(self, path: str | os.PathLike[str]) -> list[Result]:
        """Runs a script whose paths are relative to its own file."""
        with self._changing:
            return self._results(self._native.run_file(path))

    def eval(self, script: str) -> Any:
        """Runs a script, and gives the last value that it prints or learns. A failed `check` or `assert` is an error."""
        with self._changing:
            outcomes = self._native.run(script, strict=True)
        values = [outcome for outcome in outcomes if outcome.value() is not None]
        return from_outcome(values[-1], self._native) if values else None

    def learn(self, learner: Value, data: object) -> Any:
        """What a learner, such as `s.cnl(k=2)`, learns from the data. Its `reason` is the learner's report."""
        return evaluate(self._native, "learn learned = learner from data", {"learner": learner, "data": data})

    def check(self, subject: Value, data: object) -> Result:
        """Checks a formula against words or structures, or a function against pairs."""
        names = [("f", to_native(subject, self._native)), ("data", to_native(data, self._native))]
        return self._results(self._native.run_with("check f against data", names))[0]

    def __getitem__(self, name: str) -> Any:
        return from_native(self._native.lookup(name), self._native, name)

    def __setitem__(self, name: str, value: object) -> None:
        native = to_native(value, self._native)
        with self._changing:
            self._native.define(name, native)

    def __contains__(self, name: str) -> bool:
        return name in self._native.names()

    def __iter__(self) -> Iterator[str]:
        return iter(self._native.names())

    def _results(self, outcomes: list[_native.Outcome]) -> list[Result]:
        return [Result(outcome, self._native) for outcome in outcomes]

    def _call(self, builtin: str, values: Mapping[str, object], choices: Mapping[str, str | None], *more: object) -> Any:
        """Writes the call as a script would, so that an error points at its argument. `None` leaves one out."""
        names: dict[str, object] = {}
        arguments = []
        for parameter, value in values.items():
            if value is not None:
                name = _name_for(value, parameter, taken={builtin, *values, *names})
                names[name] = value
                arguments.append(f"{parameter} = {name}")
        arguments += [f"{parameter} = {json.dumps(word)}" for parameter, word in choices.items() if word is not None]
        extra = {f"more_{number}": value for number, value in enumerate(more, start=1)}
        names |= extra
        arguments += extra
        return evaluate(self._native, f"{builtin}({', '.join(arguments)})", names)


def _name_for(value: object, parameter: str, taken: set[str]) -> str:
    """A value keeps the name that it had in a script, under which `save` declares it."""
    if isinstance(value, Value) and value._name is not None and value._name not in taken:
        return value._name
    return f"my_{parameter}"
