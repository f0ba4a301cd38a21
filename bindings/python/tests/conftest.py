from pathlib import Path

import pytest

import cnpl


@pytest.fixture
def project():
    return Path(__file__).resolve().parents[3]


@pytest.fixture
def s():
    session = cnpl.Session()
    session.run("use stress; formula one = <[stress]> and not <[stress] .. [stress]>")
    return session
