#!/usr/bin/env python3
"""Times the sync of the default catalog, `search` and `suggest`, and a four-word search of 100,000 entries beside rg.

Usage: discovery.py MIRRORS
MIRRORS has a bare clone of each default source at OWNER/NAME, with `uploadpack.allowFilter` set. They are served over
loopback HTTPS. Needs hyperfine and rg. Set WAGGLE to skip building the binary.
"""

import json
import os
import pathlib
import random
import subprocess
import sys
import tempfile
from typing import Any

import harness

DEPENDENCY_COUNT = 2000
ENTRY_COUNT = 100_000
QUERIES = [
    "fix flaky browser tests",
    "convert spreadsheet to charts",
    "kubernetes cost alert dashboard",
    "use when the user",
    "use skill code data",
]


class CountingHandler(harness.GitHandler):  # type: ignore[misc]
    request_count = 0

    def parse_request(self) -> Any:
        CountingHandler.request_count += 1
        return super().parse_request()


class Bench:
    """A home directory and a project in which to run waggle."""

    def __init__(self, directory: pathlib.Path, binary: str) -> None:
        self.binary = binary
        self.home, self.project = directory / "home", directory / "project"
        harness.fresh(self.home, self.project)
        self.environment = {"HOME": str(self.home), "PATH": os.environ["PATH"]}

    def run(self, *command: str) -> str:
        return subprocess.run(
            command, cwd=self.project, env=self.environment, check=True, capture_output=True, text=True
        ).stdout

    def measure_medians(self, *commands: str) -> list[float]:
        """Returns the median wall time of each of `commands`, in milliseconds."""
        report = self.home / "times.json"
        self.run(
            "hyperfine", "-N", "-i", "--output=pipe", "--warmup=5", "--runs=40", f"--export-json={report}", *commands
        )
        return [result["median"] * 1000 for result in json.loads(report.read_text())["results"]]


def measure_sync(bench: Bench, mirrors: pathlib.Path, served: pathlib.Path) -> None:
    server = harness.GitServer(served)
    server.RequestHandlerClass = CountingHandler
    for owner in mirrors.iterdir():
        (served / owner.name).symlink_to(owner)
    harness.write(bench.home / ".gitconfig", f'[url "{server.url}/"]\ninsteadOf = https://github.com/\n')
    bench.environment["GIT_SSL_CAINFO"] = str(server.authority)
    for label in ("first sync", "unchanged sync"):
        CountingHandler.request_count = 0
        milliseconds, megabytes = harness.timed([bench.binary, "marketplace", "sync"], bench.project, bench.environment)
        print(f"{label}: {milliseconds / 1000:.1f} s, {megabytes:.0f} MB, {CountingHandler.request_count} requests")


def measure_suggest(bench: Bench) -> None:
    names = ["react", "next", "stripe", *(f"package-{index}" for index in range(DEPENDENCY_COUNT - 3))]
    harness.write(bench.project / "package.json", json.dumps({"dependencies": dict.fromkeys(names, "1")}))
    for index, name in enumerate(names):
        directory = bench.project / "node_modules" / name
        harness.write(directory / "package.json", '{"version": "1.0.0"}')
        if index % 200 == 0:
            harness.write(directory / "skills/usage/SKILL.md", f"---\nname: {name}\ndescription: Text.\n---\n")
    search, suggest = bench.measure_medians(f"{bench.binary} search {QUERIES[0]}", f"{bench.binary} suggest")
    print(f"default catalog: search {search:.1f} ms, suggest {suggest:.1f} ms ({suggest / search:.1f} searches)")


def measure_large_catalog(bench: Bench, packages: list[dict[str, Any]]) -> None:
    """Makes each entry from the names and the words of `packages`, so that words have their real frequencies."""
    random.seed(1)
    words = [word for package in packages for word in package["description"].split()]
    lines = []
    for index in range(ENTRY_COUNT):
        name = f"{random.choice(packages)['name'][:50].rstrip('-')}-{index}"
        release = {"version": "1.0.0", "archive": f"{name}.tar.gz", "checksum": f"sha256:{index:064x}"}
        description = " ".join(random.choices(words, k=random.randint(10, 40)))
        lines.append(json.dumps({"name": name, "type": "skill", "description": description, "versions": [release]}))
    harness.write(bench.project / "entries.jsonl", "\n".join(lines))
    harness.write(bench.project / "site/index.json", f'{{"waggle-index": 1, "packages": [{",".join(lines)}]}}')
    bench.run(bench.binary, "marketplace", "add", "large", "./site")
    bench.run(bench.binary, "marketplace", "sync", "large")
    for query in QUERIES:
        first, second = query.split()[:2]
        baseline = f"rg -i '{first}.*{second}|{second}.*{first}' entries.jsonl"
        search, rg = bench.measure_medians(f"{bench.binary} search {query}", baseline)
        print(f"{ENTRY_COUNT} entries, `{query}`: search {search:.1f} ms, rg {rg:.1f} ms ({search / rg:.2f})")


def main() -> None:
    mirrors = pathlib.Path(sys.argv[1]).resolve()
    binary = str(harness.build_waggle())
    with tempfile.TemporaryDirectory() as temp_directory:
        scratch = pathlib.Path(temp_directory)
        bench = Bench(scratch / "default", binary)
        measure_sync(bench, mirrors, scratch / "served")
        measure_suggest(bench)
        packages = json.loads(bench.run(binary, "search", "--json", "--limit=100000"))["results"]
        measure_large_catalog(Bench(scratch / "large", binary), packages)


if __name__ == "__main__":
    main()
