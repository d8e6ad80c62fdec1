"""Measures how often `waggle search` has a right answer among its first results.

    waggle marketplace sync
    python3 benches/search_quality.py target/release/waggle benches/queries/held-out.tsv

Each line of a `.tsv` file is a query, a tab, and the names of its right answers, separated by commas. Each line of any
other file is a query that should find nothing. The queries in `benches/queries` are model-labelled.
"""

import argparse
import json
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

RESULT_COUNT = 5


def search_names(binary: Path, query: str) -> list[str]:
    """Returns the names of the first results for `query`, in a project that has no sources of its own."""
    with tempfile.TemporaryDirectory() as project:
        command = [str(binary), "search", "--json", f"--limit={RESULT_COUNT}", "--", query]
        output = subprocess.run(command, cwd=project, check=True, capture_output=True).stdout
    return [result["name"] for result in json.loads(output)["results"]]


def evaluate_file(binary: Path, path: Path, prints_misses: bool) -> None:
    rows = [line.partition("\t") for line in path.read_text(encoding="utf-8").splitlines() if line]
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda row: search_names(binary, row[0]), rows))
    first_count = top_count = 0
    for (query, _, labels), names in zip(rows, results, strict=True):
        expected = set(labels.split(","))
        is_right = bool(expected & set(names)) if labels else not names
        first_count += bool(expected & set(names[:1]))
        top_count += is_right
        if prints_misses and not is_right:
            print(f"{query}\n  expected: {labels or 'nothing'}\n  found:    {','.join(names) or 'nothing'}")
    if path.suffix == ".tsv":
        print(f"{path.name}: {len(rows)} queries, {first_count} right at rank 1, ", end="")
        print(f"{top_count} in the first {RESULT_COUNT} ({top_count / len(rows):.1%})")
    else:
        print(f"{path.name}: {len(rows)} queries, {top_count} found nothing")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--misses", action="store_true", help="print each query without a right answer")
    arguments = parser.parse_args()
    for path in arguments.files:
        evaluate_file(arguments.binary.resolve(), path, arguments.misses)


if __name__ == "__main__":
    main()
