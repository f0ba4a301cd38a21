"""Times the package beside Python's `re`, and prints the table of docs/performance.md. Run it on an idle machine."""

import random
import re
import string
import timeit

import cnpl

draw = random.Random(1)
LETTERS = string.ascii_lowercase
WORDS = ["".join(draw.choices(LETTERS, k=draw.randint(4, 12))) for _ in range(1_000_000)]


def seconds(job, number=1, repeat=5):
    return min(timeit.repeat(job, number=number, repeat=repeat)) / number


def race(title, bans, is_distant, aim):
    """A ban is a list of slots, and a slot is a string of letters."""
    slots = [[f"{{{' '.join(slot)}}}" for slot in ban] for ban in bans]
    formula = " and ".join(f"not <{(' .. ' if is_distant else ' ').join(ban)}>" for ban in slots)
    grammar = cnpl.Session().eval(f"use letters; {formula}")
    search = re.compile("|".join((".*" if is_distant else "").join(f"[{slot}]" for slot in ban) for ban in bans)).search
    start = timeit.default_timer()
    expected = [search(word) is None for word in WORDS]
    theirs = timeit.default_timer() - start
    assert grammar.accepts(WORDS) == expected
    ours = seconds(lambda: grammar.accepts(WORDS))
    print(f"| `accepts`, 1,000,000 strings, {title} | {ours * 1e3:.0f} ms | {theirs:.2f} s | {theirs / ours:.1f} | {aim} |")


print("| job in Python | cnpl | `re` | times faster | aim |\n|---|--:|--:|--:|--:|")
race("2 long-distance bans", [["aou", "eiy"], ["eiy", "aou"]], is_distant=True, aim=5)
local = [["".join(draw.sample(LETTERS, 2)) for _ in range(3)] for _ in range(500)]
race("500 local bans", local, is_distant=False, aim=50)
s = cnpl.Session()
one = s.eval("use letters; not <a b>")
for title, call in [("`accepts`, one word", lambda: one.accepts("pata")), ("`s.size(word)`", lambda: s.size("pata"))]:
    print(f"| {title} | {seconds(call, number=1000) * 1e6:.0f} µs | | | |")
