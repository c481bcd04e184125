"""Run the tests on every core, installing what they need into .venv first if need be.

Usage: python scripts/run_tests.py [PYTEST OPTIONS]
"""

import os
import sys

from run import ROOT, hand_over, installed_python

if __name__ == "__main__":
    python = installed_python("[test]")
    os.chdir(ROOT)
    hand_over([str(python), "-m", "pytest", "-n", "auto", "--dist", "worksteal", *sys.argv[1:]])
