"""What a script's statements yield."""

import json
from typing import Any

from . import _native


class Result(dict[str, Any]):
    """One result, with the fields that `cnpl --json` gives it. `str` is the text that the command prints."""

    def __init__(self, outcome: _native.Outcome, session: _native.Session) -> None:
        super().__init__(json.loads(outcome.json()))
        self._outcome = outcome
        self._session = session

    def __bool__(self) -> bool:
        """False for a `check` or `assert` that failed."""
        return bool(self.get("passed", True))

    def __str__(self) -> str:
        return self._outcome.text()

    def _repr_html_(self) -> str:
        return self._outcome.html(self._session)

    def __reduce__(self) -> tuple[type[dict[str, Any]], tuple[dict[str, Any]]]:
        """A copy, or what another process gets, is a plain dict."""
        return dict, (dict(self),)
