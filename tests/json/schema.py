#!/usr/bin/env python3
"""Checks ToJsonSchema with a real validator. The arguments are the program that writes the files, and `jsonschema`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

program, validator = sys.argv[1:]
with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    subprocess.run([program, folder], check=True)

    def errors(value, stem):
        done = subprocess.run([validator, folder / f"{stem}.schema.json"], input=json.dumps(value), text=True,
                              capture_output=True)
        return done.stderr[-2000:] if done.returncode else ""

    for stem in ("game", "kinds"):
        found = errors(json.loads((folder / f"{stem}.json").read_text(encoding="utf-8")), stem)
        assert not found, found

    assert not errors({"Player": {"Rank": "Knight", "Purse": 0}}, "game")
    for wrong in ({"Titel": ""}, {"Player": {"Rank": "King"}}, {"Player": {"Purse": -1}}, {"Heir": "sample::UPack"},
                  {"Unsigned": [256, 0, 0, 0]}, {"Player": {"Vault": None}}):
        assert errors(wrong, "game"), wrong

    person = json.loads((folder / "game.schema.json").read_text())["definitions"]["sample__APerson"]["properties"]
    assert person["Purse"]["description"] == "What is left (crowns)"
    assert {"const": "Squire", "description": "Carries things"} in person["Rank"]["anyOf"]
