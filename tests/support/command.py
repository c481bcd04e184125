"""Running `fnexx` from a test, as its user would."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from fnexx.cli.root import app

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "fnexx"]


class Fnexx:
    """`fnexx("add drivers 'Ann Lee'", path)`: the line is split as a shell would, the rest not."""

    def run(self, line, *args, input=None):
        words = [*shlex.split(line), *map(str, args)]
        return CliRunner().invoke(app, words, input, catch_exceptions=False, prog_name="fnexx")

    def __call__(self, line, *args, input=None):
        """The standard output of a command that must succeed."""
        result = self.run(line, *args, input=input)
        assert result.exit_code == 0, result.output
        return result.stdout

    def json(self, line, *args, input=None):
        return json.loads(self(line, *args, "--format", "json", input=input))

    def refuses(self, line, *args, input=None):
        """The message of a command that must be refused."""
        result = self.run(line, *args, input=input)
        assert result.exit_code == 1, result.output
        return result.stderr

    def process(self, line, *args, env=None, **options):
        """Run in a process of its own, for what cannot be seen in this one. Output is bytes."""
        words = [*COMMAND, *shlex.split(line), *map(str, args)]
        return subprocess.run(words, capture_output=True, env=os.environ | (env or {}), **options)

    def on_a_full_disk(self, line, room):
        """Like `process`, where no file can grow past `room` bytes."""
        import resource

        return self.process(
            line,
            # Python would cache its bytecode cut short, and every later run would fail on it.
            env={"PYTHONDONTWRITEBYTECODE": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
