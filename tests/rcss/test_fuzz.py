import os
import subprocess
import sys
from pathlib import Path


def test_damaged_input_never_crashes_or_reads_out_of_bounds(tmp_path):
    """In a process of its own, because the kernels must be compiled again with bounds checks."""
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "tests.rcss.fuzz", "1000"]
    result = subprocess.run(command, env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert len(result.stdout.splitlines()) == 4, "some input of each kind is read, and some refused"
