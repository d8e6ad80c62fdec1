#!/usr/bin/env python3
"""Compares waggle's git protocol client with its `git fetch` fallback, over loopback HTTPS.

Usage: git_client.py DIRECTORY SKILL
DIRECTORY has skills, and SKILL is the name of one of them. Set WAGGLE to skip building the binary.
"""

import os
import pathlib
import shutil
import statistics
import sys
import tempfile

import harness

RUN_COUNT = 9
# The client starts with `git ls-remote --get-url`, and waggle falls back to `git fetch` if that prints no URL.
GIT_WRAPPER = """#!/bin/sh
case "$FORCE_FETCH $*" in 1*--get-url*) exit 1 ;; esac
exec {git} "$@"
"""


def measure_install(scratch: pathlib.Path, command: list[str], environment: dict[str, str]) -> float:
    """Returns the wall time of `command` in milliseconds, in an empty project with an empty home directory."""
    harness.fresh(scratch / "home", scratch / "project")
    milliseconds, _ = harness.timed(command, scratch / "project", environment)
    return float(milliseconds)


def main() -> None:
    source_directory, skill_name = sys.argv[1:]
    binary = harness.build_waggle()
    with tempfile.TemporaryDirectory() as temp_directory:
        scratch = pathlib.Path(temp_directory)
        shutil.copytree(source_directory, scratch / "source", ignore=shutil.ignore_patterns(".git"), symlinks=True)
        server = harness.GitServer(scratch / "served")
        harness.publish(scratch / "source", server.root / "skills.git")
        harness.write(scratch / "bin/git", GIT_WRAPPER.format(git=shutil.which("git")))
        (scratch / "bin/git").chmod(0o755)
        environment = {
            "HOME": str(scratch / "home"),
            "PATH": f"{scratch / 'bin'}:{os.environ['PATH']}",
            "GIT_SSL_CAINFO": str(server.authority),
        }
        for delay_seconds in (0, 0.05):
            server.delay = delay_seconds
            for flags in (["--skill", skill_name], ["--all", "--force"]):
                command = [binary, "install", f"{server.url}/skills.git", *flags]
                samples: dict[str, list[float]] = {"0": [], "1": []}
                for _ in range(RUN_COUNT):
                    for force_fetch, times in samples.items():
                        times.append(measure_install(scratch, command, {**environment, "FORCE_FETCH": force_fetch}))
                client, fetch = (statistics.median(times) for times in samples.values())
                print(f"{flags[0]}, {delay_seconds} s delay: client {client:.0f} ms, git fetch {fetch:.0f} ms")


if __name__ == "__main__":
    main()
