"""`%load_ext cnpl` gives `%%cnpl` cells, which share the session that Python knows as `cnpl_session`."""

from typing import Any

from ._native import Error
from ._session import Session


def load_ipython_extension(ipython: Any) -> None:
    from IPython.core.error import UsageError
    from IPython.display import display

    ipython.user_ns.setdefault("cnpl_session", Session())

    def cnpl(line: str, cell: str) -> None:
        """Runs the cell as a script in `cnpl_session`, or in the session that is named after `%%cnpl`."""
        name = line.strip() or "cnpl_session"
        session = ipython.user_ns.get(name)
        if not isinstance(session, Session):
            raise UsageError(f"`{name}` is no session; make one with `{name} = cnpl.Session()`")
        try:
            results = session.run(cell)
        except Error as error:
            # IPython shows these lines in place of a traceback through this package.
            lines = str(error).splitlines()
            error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
            raise
        for result in results:
            display({"text/plain": str(result), "text/html": result._repr_html_()}, raw=True)  # type: ignore[no-untyped-call]

    ipython.register_magic_function(cnpl, magic_kind="cell")
