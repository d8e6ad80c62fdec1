#!/usr/bin/env python3
"""Times listing, verifying and scanning servers and plugins against as many skills: kinds.py WAGGLE [COUNT]"""
import json, os, pathlib, shutil, statistics, subprocess, sys, tempfile, time

waggle, count = os.path.abspath(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 200
BODY = "Read the file, and say what is in it.\n" * 100


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def skill(folder):
    write(folder / "SKILL.md", f"---\nname: {folder.name}\ndescription: Does a job.\n---\n{BODY}")


def arrange(kind, project, name):
    """Returns the package's lines in the manifest."""
    folder = project.parent / "source" / name
    if kind == "mcp":
        return f'[mcp.{name}]\ncommand = "npx"\nargs = ["-y", "{name}@1.0.0"]\nenv = {{ TOKEN = "${{TOKEN}}" }}\n'
    if kind == "plugin":
        write(folder / ".claude-plugin/plugin.json", json.dumps({"name": name, "description": "Does a job."}))
    skill(folder / "skills" / name if kind == "plugin" else folder)
    return f'[{kind}s.{name}]\npath = "../source/{name}"\n'


for kind in ["skill", "mcp", "plugin"]:
    with tempfile.TemporaryDirectory() as root:
        project = pathlib.Path(root, "project")
        entries = "".join(arrange(kind, project, f"item-{number}") for number in range(count))
        write(project / "waggle.toml", f'agents = ["claude-code", "codex"]\n{entries}')

        def run(command):
            start = time.perf_counter()
            # With no PATH, any attempt to start a process would fail.
            env = {"HOME": root, "PATH": "/nonexistent"}
            subprocess.run([waggle, *command.split()], cwd=project, env=env, check=True, capture_output=True)
            return 1000 * (time.perf_counter() - start)

        run("install --trust")
        shutil.rmtree(f"{root}/source", ignore_errors=True)
        times = {command: statistics.median(run(command) for _ in range(21)) for command in [f"{kind} list", "audit verify", "audit scan"]}
        print(f"{count} x {kind}:", ", ".join(f"{command} {ms:.1f} ms" for command, ms in times.items()))
