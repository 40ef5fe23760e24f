"""A cache from which no code may run still serves the native tier."""

import json
import subprocess

import pytest
from program import SANITIZED, run

# Mounting takes privileges, so this refuses what the kernel would: to run a file under $NOEXEC.
NOEXEC = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
void* dlopen(const char* name, int flags) {
    void* (*next)(const char*, int) = dlsym(RTLD_NEXT, "dlopen");
    return name && strstr(name, getenv("NOEXEC")) ? 0 : next(name, flags);
}
"""
RULES = "M = 1\ndef moves(n):\n    yield from range(max(0, n - M), n)\n"


@pytest.mark.skipif(SANITIZED, reason="the sanitizers have to be loaded first")
def test_native_code_is_run_from_memory(tmp_path):
    shim = tmp_path / "noexec.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-xc", "-", "-o", shim], input=NOEXEC.encode(), check=True
    )
    (tmp_path / "game.py").write_text(RULES)
    cache = str(tmp_path / "cache")
    env = {"LD_PRELOAD": str(shim), "NOEXEC": cache, "XDG_CACHE_HOME": cache}
    words = [tmp_path / "game.py", 23, "--print", "grundy", "--native", "--json"]
    for origin in ("compiled", "cached"):
        found = json.loads(run(["solve", *words, "-p", "M=4", "--stats"], env=env).out)
        assert (found["grundy"], found["stats"]["native-code"]) == (3, origin)
    table = json.loads(run(["table", *words, "-p", "M=2..5"], env=env).out)
    assert [entry["grundy"] for entry in table["entries"]] == [23 % (m + 1) for m in range(2, 6)]
