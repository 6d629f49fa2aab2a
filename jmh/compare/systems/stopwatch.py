"""Runs the command in its arguments, and prints its figures as JSON.

It is a small process of its own, since Linux counts the memory of whatever starts a command in that command's peak.
"""

import json
import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    started = time.perf_counter()
    code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    json.dump(
        {"seconds": seconds, "cpu_seconds": used.ru_utime + used.ru_stime, "peak_mb": used.ru_maxrss >> 10}, sys.stdout
    )
    sys.exit(code)
