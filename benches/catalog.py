#!/usr/bin/env python3
"""Times sync and search on a generated catalog of 100,000 entries, beside ripgrep.

Usage: benches/catalog.py [WAGGLE] [SEED]. Needs hyperfine, rg and GNU time. Reaches only loopback.
"""
import functools, http.server, itertools, json, os, random, subprocess, sys, tempfile, threading, time

ENTRIES, VOCABULARY = 100_000, 20_000
waggle = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else "target/release/waggle")
random.seed(int(sys.argv[2]) if len(sys.argv) > 2 else 1)

syllables = [c + v for c in "bcdfgklmnprstvz" for v in "aeiou"]
words = list(dict.fromkeys("".join(random.choices(syllables, k=random.randint(3, 4))) for _ in range(VOCABULARY)))
zipf = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))


def draw(count):
    return random.choices(words, cum_weights=zipf, k=count)


def entry(number):
    name = "-".join(draw(2) + [str(number)])
    release = {"version": "1.0.0", "archive": f"{name}.tar.gz", "checksum": f"sha256:{random.getrandbits(256):064x}"}
    description = " ".join(draw(random.randint(10, 30)))
    return {"name": name, "type": "skill", "description": description, "tags": draw(3), "versions": [release]}


class Handler(http.server.SimpleHTTPRequestHandler):
    requests = 0

    def log_request(self, *_):
        Handler.requests += 1


def run(*args):
    return subprocess.run(args, check=True, capture_output=True, text=True)


def milliseconds(*commands):
    run("hyperfine", "-N", "--output=pipe", "--warmup=5", "--runs=60", "--export-json=times.json", *commands)
    return [result["median"] * 1000 for result in json.load(open("times.json"))["results"]]


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.mkdir("home")
    os.environ.update(HOME=f"{folder}/home", WAGGLE_HOME=f"{folder}/home/.waggle", NO_PROXY="127.0.0.1")
    entries = [entry(number) for number in range(ENTRIES)]
    lines = [json.dumps(one, separators=(",", ":")) for one in entries]
    open("entries.jsonl", "w").write("\n".join(lines) + "\n")
    open("index.json", "w").write('{"waggle-index":1,"packages":[\n' + ",\n".join(lines) + "\n]}\n")
    os.utime("index.json", (0, 0))
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()

    for source in json.loads(run(waggle, "marketplace", "list", "--json").stdout)["sources"]:
        run(waggle, "marketplace", "remove", source["name"])
    run(waggle, "marketplace", "add", "big", f"http://127.0.0.1:{server.server_port}")
    for label in "full sync", "unchanged sync":
        Handler.requests, start = 0, time.monotonic()
        peak = int(run("time", "-f", "%M", waggle, "marketplace", "sync").stderr.split()[-1])
        print(f"{label}: {time.monotonic() - start:.2f} s, {peak / 1024:.0f} MB, {Handler.requests} request(s)")

    print(f"{os.path.getsize('entries.jsonl') / 1e6:.0f} MB of JSON Lines; start-up {milliseconds(f'{waggle} --version')[0]:.1f} ms")
    queries = [(60, 300), (30, 90), (15, 45), (3, 150), (0,), (0, 1)]
    for query in ([words[rank] for rank in ranks] for ranks in queries):
        total = json.loads(run(waggle, "marketplace", "search", "--json", *query).stdout)["total"]
        pattern = "|".join(".*".join(order) for order in itertools.permutations(query))
        ours, theirs = milliseconds(f"{waggle} marketplace search {' '.join(query)}", f"rg -i '{pattern}' entries.jsonl")
        print(f"{len(query)} word(s), {total:>6} matches: waggle {ours:5.1f} ms, rg {theirs:5.1f} ms, {theirs / ours:.1f}x")
