#!/usr/bin/env python3
"""Reads ureflect's binary format 1, from docs/binary-format.md alone, and checks the sample files against game.json.

Usage: read_binary.py FOLDER
"""
import json
import struct
import sys
from pathlib import Path

SCALARS = "BbhiqBHIQfd"
BOOL, TEXT, REFERENCE, ANY, BINDINGS = 0, 11, 12, 13, 14
ENUM, STRUCT, SPARSE, ARRAY, TUPLE, LIST, MAP, OPTIONAL, SHARED, VARIANT, NAMED = range(15, 26)
MASK = 2**64 - 1
P1, P2, P3, P4, P5 = 0x9E3779B185EBCA87, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0x85EBCA77C2B2AE63, 0x27D4EB2F165667C5


def xxh64(data, seed):
    def rotate(x, bits): return ((x & MASK) << bits | (x & MASK) >> 64 - bits) & MASK
    def mix(lane, word): return rotate(lane + word * P2, 31) * P1 & MASK

    source, h = Reader(data), seed + P5
    if len(data) >= 32:
        lanes = [seed + P1 + P2, seed + P2, seed, seed - P1]
        while source.left() >= 32:
            lanes = [mix(lane, source.fixed("Q")) for lane in lanes]
        h = sum(map(rotate, lanes, (1, 7, 12, 18)))
        for lane in lanes:
            h = (h ^ mix(0, lane)) * P1 + P4
    h += len(data)
    while source.left() >= 8: h = rotate(h ^ mix(0, source.fixed("Q")), 27) * P1 + P4
    while source.left() >= 4: h = rotate(h ^ source.fixed("I") * P1, 23) * P2 + P3
    while source.left(): h = rotate(h ^ source.fixed("B") * P5, 11) * P1
    for shift, factor in (33, P2), (29, P3), (32, 1):
        h &= MASK
        h = (h ^ h >> shift) * factor
    return h


def require(condition, problem):
    if not condition: raise ValueError(problem)


class Reader:
    def __init__(self, data, types=None):
        self.data, self.at, self.types = data, 0, types

    def left(self): return len(self.data) - self.at
    def fixed(self, code): return struct.unpack("<" + code, self.take(struct.calcsize("<" + code)))[0]
    def text(self): return self.take(self.varint()).decode(errors="surrogateescape")
    def many(self, read): return [read() for _ in range(self.varint())]
    def pairs(self): return self.many(lambda: (self.text(), self.varint()))
    def sized(self, read): return Reader(self.take(self.varint()), self.types).whole(read)

    def take(self, size):
        require(size <= self.left(), "the data is cut short")
        self.at += size
        return self.data[self.at - size:self.at]

    def whole(self, read):
        result = read(self)
        require(not self.left(), "bytes are left over")
        return result

    def flag(self):
        require((byte := self.fixed("B")) <= 1, "a flag is neither 0 nor 1")
        return bool(byte)

    def varint(self):
        number = 0
        for shift in range(0, 64, 7):
            number |= ((byte := self.fixed("B")) & 127) << shift
            if byte < 128: break
        require(byte < 128 and number <= MASK, "a varint has over 64 bits")
        return number

    def schema(self): return [(id, None) for id in range(ENUM)] + self.many(self.definition), self.varint()

    def definition(self):
        tag = self.fixed("B")
        if tag == ENUM: return tag, (self.text(), self.varint(), self.flag(), self.pairs())
        if tag in (STRUCT, SPARSE): return tag, (self.text(), self.pairs(), self.pairs())
        if tag in (ARRAY, MAP): return tag, (self.varint(), self.varint())
        if tag in (LIST, OPTIONAL, SHARED): return tag, self.varint()
        if tag == TUPLE: return tag, self.many(self.varint)
        if tag == VARIANT: return tag, self.pairs()
        require(tag == NAMED, f"unknown tag {tag}")
        return tag, (self.text(), self.varint())

    def value(self, id):
        tag, rest = self.types[id]
        if tag == BOOL: return self.flag()
        if tag < TEXT: return self.fixed(SCALARS[tag])
        if tag == TEXT: return self.text()
        if tag == REFERENCE: return self.varint()
        if tag == BINDINGS: return self.many(lambda: (self.varint(), self.text()))
        if tag == LIST: return self.many(lambda: self.value(rest))
        if tag == MAP: return self.many(lambda: [self.value(part) for part in rest])
        if tag == OPTIONAL: return [self.value(rest)] if self.flag() else None
        if tag == VARIANT: return self.named(*rest[self.varint()])
        if tag == ENUM: return self.enum(*rest[1:])
        if tag in (STRUCT, SPARSE): return self.record(rest[2], tag == SPARSE)
        if tag == ARRAY: return [self.value(rest[1]) for _ in range(rest[0])] or self.empty([])
        if tag == TUPLE: return [self.value(part) for part in rest] or self.empty([])
        require(tag != NAMED, "a Named has no value")
        if not (number := self.varint()): return None
        if tag == SHARED: return [self.value(rest)] if number == 1 else number - 1
        require(self.types[number][0] == NAMED, "an Any refers to what is no Named")
        return self.named(*self.types[number][1])

    def named(self, name, id): return {"$type": name, "$value": self.value(id)}

    def empty(self, result):
        require(not self.flag(), "an empty value isn't a zero byte")
        return result

    def enum(self, underlying, is_flags, names):
        number = self.value(underlying)
        exact = [name for name, bits in names if bits == number & MASK]
        parts = {name: bits for name, bits in names if is_flags and bits.bit_count() == 1 and bits & number}
        return exact[0] if exact else "|".join(parts) if parts and sum(parts.values()) == number else number

    def record(self, fields, is_sparse):
        if not fields: return self.empty({})
        present = int.from_bytes(self.take((len(fields) + 7) // 8), "little") if is_sparse else -1
        return {name: self.value(id) for bit, (name, id) in enumerate(fields) if present >> bit & 1}

    def entry(self):
        require((form := self.fixed("B")) <= 4, f"unknown form {form}")
        if form == 2: return {"$path": self.text()}
        id = self.varint()
        if form == 3: return {"$value": self.value(id)}
        head = {"$class": self.types[id][1][0], "$subobject" if form == 4 else "$name": self.text()}
        head |= {"$outer": self.varint(), "$owned": form == 1}
        return head | self.value(id)

    def file(self):
        """Gives the root value, and the entries by number. A reference, or a value in an entry, is that number."""
        require(self.take(4) == b"\x89URB" and self.fixed("H") == 1 and self.fixed("H") <= 1, "a bad header")
        require(self.fixed("Q") == xxh64(self.data[16:], int.from_bytes(self.data[:8], "little")), "a bad checksum")
        require(self.fixed("Q") == len(self.data), "a bad size")
        self.types, root = self.sized(Reader.schema)
        entries = [None] + self.many(lambda: self.sized(Reader.entry))
        return self.value(root), entries


def check(root, entries, expected):
    game, objects = expected["$value"], expected["$objects"]
    for key in "Title", "Realm", "bHard", "Signed", "Unsigned", "Seen", "Ranks", "Oath", "Note", "Heir", "Rumour":
        assert root[key] == game[key], key
    assert struct.pack("<4f", *root["Reals"]) == struct.pack("<4f", *map(float, game["Reals"]))
    assert root["Loot"][:2] == game["Loot"][:2] and root["Loot"][2]["$value"] == {"Slots": [8, 9]}
    assert root["Home"] == root["Goal"] and entries[root["Home"]] == objects["FSpot"]
    wart = entries[root["Player"]]
    ector = entries[wart["$outer"]]
    for person, name in (wart, "Wart"), (ector, "Ector"):
        saved, pack = objects[name], entries[person["Pack"]]
        assert (person["$name"], person["$class"]) == (saved["$name"], saved["$class"])
        assert (pack["$subobject"], pack["$class"]) == (saved["Pack"]["$subobject"], saved["Pack"]["$class"])
        assert entries[pack["$outer"]] is person and dict(pack.get("Goods", [])) == saved["Pack"]["Goods"]
    assert all(wart[key] == objects["Wart"][key] for key in ("Skills", "bMounted", "Purse"))
    assert entries[wart["Blade"]] == objects["Wart"]["Blade"]
    assert ector["$outer"] == 0 and ector["OnPaid"] == [(root["Player"], "Receive")]
    assert dict(entries[ector["Vault"]]["Goods"]) == objects["Ector"]["Vault"]["Goods"]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    expected = json.loads((folder / "game.json").read_bytes())
    for name in "game.sav", "changes.sav":
        check(*Reader((folder / name).read_bytes()).whole(Reader.file), expected)
        print(name, "agrees with game.json")
