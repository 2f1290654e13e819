import subprocess
import time

import pytest


@pytest.fixture
def ended(program):
    """Waits for a process to end, and says whether it did."""

    def wait(pid):
        for _ in range(600):
            command = [program("ps"), "-o", "stat=", "-p", str(pid)]
            if subprocess.run(command, capture_output=True).stdout.strip()[:1] in (b"", b"Z"):
                return True
            time.sleep(0.05)
        return False

    return wait
