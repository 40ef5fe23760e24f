import os
import shutil
from collections import Counter

import pytest
from manual import RELEASED
from program import SANITIZED


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """No test reads or fills the cache of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def released(tmp_path):
    """A copy of tests/released to work in."""
    return shutil.copytree(RELEASED, tmp_path / "released")


def pytest_collection_modifyitems(items):
    """A process is slow to start under the sanitizers, so there a test takes every third case."""
    if SANITIZED and not os.environ.get("BOUTON_ALL_CASES"):
        seen = Counter()

        def is_kept(item):
            seen[item.function] += 1
            return seen[item.function] % 3 == 1

        items[:] = filter(is_kept, items)
