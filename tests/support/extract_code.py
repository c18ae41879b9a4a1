#!/usr/bin/env python3
"""Turns the code in a Markdown page into one program: `cpp` blocks go at file scope, and `cpp run` blocks in main."""

import re
import sys
from pathlib import Path

page, output = map(Path, sys.argv[1:])
text = page.read_text(encoding="utf-8")
declarations, statements = [], []
for block in re.finditer(r"^```cpp( run)?\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
    line = text.count("\n", 0, block.start(2)) + 1
    (statements if block[1] else declarations).append(f'#line {line} "{page.as_posix()}"\n{block[2]}')

if not declarations:
    sys.exit(f"{page} has no code")
source = "".join(declarations)
if "int main(" not in source:
    headers = ("cassert", "chrono", "iostream", "map", "memory", "vector", "ureflect/ureflect.hpp")
    prelude = "".join(f"#include <{header}>\n" for header in headers) + "using namespace ureflect;\n"
    source = f"{prelude}{source}int main() {{\n{''.join(statements)}}}\n"
output.write_text(source, encoding="utf-8")
