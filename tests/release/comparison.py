"""Compares an answer with the release's, allowing for what docs/compatibility.md does not promise.

Each format is read into lists and dictionaries, in which a tsv column has its number for a key. The
release's answer is the pattern: a dictionary may gain keys, and a list must stay as it is.
"""
import json
import re

RELEASED_TAGS = {"ok", "err", "board", "word", "length", "initial", "tile", "found", "missing",
                 "dict", "skipped", "rule", "verdict", "player", "missed", "stat", "verb", "key"}
# The lines of these tags, and the arrays of these JSON keys, are listings that may grow.
GROWING_TAGS = {"rule", "stat", "verb", "key"}
GROWING_ARRAYS = {"rules", "stats", "names"}
NAMES_COMMENT = "# The daemon's own: "  # a printed rules file has that listing of names too
# These describe the build, or are for people. Only their presence and type are promised.
UNPROMISED = {"message", "version", "kernel", "bytes", "state"}

# A case names what else is free in its answer, by field or by tsv column.
TIED_PATHS = {"path", "wild", "swapped", 2}
BOARDS_MET = {"board", "class", "words", "boards", "run", 0, 2}
COUNTERS = {"value", "le", "requests", "errors", "connections", 1}


class Listing(list):
    """Entries that must all be there, in any order and among others."""


def read_row(line):
    if line.startswith(NAMES_COMMENT):
        return {"names": Listing(line.removeprefix(NAMES_COMMENT).split(","))}
    return dict(enumerate(line.split("\t")))


def read_tsv(text):
    """The empty row after the last newline is kept, so that a missing newline shows."""
    return [read_row(line) if line else "" for line in text.split("\n")]


def read_json(text):
    def with_listings(entries):
        return {key: Listing(value) if key in GROWING_ARRAYS and isinstance(value, list) else value
                for key, value in entries.items()}

    return [json.loads(line, object_hook=with_listings) if line else ""
            for line in text.split("\n")]


def read_line(line):
    tag, *words = line.split(" ")
    if tag in ("err", "verb", "key"):  # free text follows the name
        return {"tag": tag, tag: words[0]}
    entries = {"tag": tag} if tag == "ok" else {"tag": tag, tag: words.pop(0)}
    entries.update(word.split("=", 1) for word in words)
    if "names" in entries:
        entries["names"] = Listing(entries["names"].split(","))
    return entries


def read_reply(lines):
    if lines[-1].startswith("err "):  # it voids the lines before it
        lines = lines[-1:]
    known = [read_line(line) for line in lines if line.split(" ")[0] in RELEASED_TAGS]
    return {"lines": [line for line in known if line["tag"] not in GROWING_TAGS],
            "listing": Listing(line for line in known if line["tag"] in GROWING_TAGS)}


def kind(value):
    """What is left to compare of a value that is free."""
    if isinstance(value, str):
        return "numbers" if re.fullmatch(r"[\d.]+(,\d+)*", value) else "text" if value else "empty"
    if isinstance(value, list):
        return sorted({kind(item) for item in value})
    return "number" if type(value) in (int, float) else type(value).__name__


def differences(old, new, free=frozenset(), where="answer"):
    """Yields a sentence for each way in which `new` breaks a program written for `old`."""
    if type(old) is not type(new):
        yield f"{where} is {new!r}, but was {old!r}"
    elif isinstance(old, dict):
        for key, value in old.items():
            if key in free and key in ("wild", "swapped"):  # another path may need neither
                continue
            if key not in new:
                yield f"{where} has lost {key!r}: it is {new!r}, but was {old!r}"
            elif key not in free and key not in UNPROMISED:
                yield from differences(value, new[key], free, f"{where}[{key!r}]")
            elif not is_same_kind(key, value, new[key]):
                yield f"{where}[{key!r}] is {new[key]!r}, which is unlike {value!r}"
    elif isinstance(old, Listing):
        for entry in old:
            if all(any(differences(entry, candidate, free)) for candidate in new):
                yield f"{where} has lost {entry!r}"
    elif isinstance(old, list):
        if len(old) != len(new):
            yield f"{where} has {len(new)} entries, but had {len(old)}"
        for index, pair in enumerate(zip(old, new)):
            yield from differences(*pair, free, f"{where}[{index}]")
    elif old != new:
        yield f"{where} is {new!r}, but was {old!r}"


def is_same_kind(key, old, new):
    return type(old) is type(new) if key in UNPROMISED else kind(old) == kind(new)


def reply_differences(old, new, free=frozenset()):
    return list(differences(read_reply(old), read_reply(new), free))


def output_differences(command, form, old, new, free=frozenset()):
    """`form` is tsv, json, text, or exact for an output that leaves room for nothing."""
    if form == "text":
        return list(differences(bool(old), bool(new), where="that there is text"))
    if form == "json":
        return list(differences(read_json(old), read_json(new), free))
    if form == "exact" or command == "score":
        return list(differences(old.split("\n"), new.split("\n")))
    rows = Listing if command in ("rules", "stats") else list
    if command == "ping":
        free = {1}
    return list(differences(rows(read_tsv(old)), rows(read_tsv(new)), free))
