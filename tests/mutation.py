"""Seeded damage to text, to bytes, and to the values that TOML and JSON hold."""

import copy

NUMBERS = [0, 1, -1, 2, 7, 255, 256, 1000, 2**31, 2**53, 2**63, -(2**63), 10**30]
NUMBERS += [0.0, 0.5, -0.5, 1e-9, 1e-300, 1e6, 1e9, 1e300, float("inf"), float("nan")]
WORDS = ["", " ", "x", "{", "{ANA}", "{nothing}", "\0", "\x1b[31m", "界\n😀", "../a", "a" * 5000, "xw=nan"]
OTHERS = [True, [], {}, [[]], [{}], [""], [0, 0, 0, 0], [1, 2, 3], [[0, 0, 0, 0]] * 4, [1e9] * 4, {"a": 1}]


def damaged_bytes(data, rng):
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice([0, 1, 1, 1, 4, 40, len(data)])
    elsewhere = data[rng.randrange(len(data) + 1) :][: rng.randrange(60)]
    filler = rng.choice([b"", rng.randbytes(1), rng.randbytes(4), bytes(8), elsewhere])
    return data[:start] + filler + data[end:]


def damaged_value(value, rng):
    """A copy with one or two of its parts, at any depth, replaced, removed or repeated."""
    root = copy.deepcopy(value)
    for _ in range(rng.choice([1, 1, 2])):
        if not root:
            break
        holder, key = _any_part(root, rng)
        old = holder[key]
        roll = rng.random()
        if roll < 0.12:
            del holder[key]
        elif roll < 0.2 and isinstance(holder, list):
            holder += [copy.deepcopy(old)] * rng.choice([1, 1, 30])
        elif roll < 0.3:
            other, name = _any_part(root, rng)
            holder[key] = copy.deepcopy(other[name])
        elif roll < 0.45:
            holder[key] = copy.deepcopy(rng.choice(NUMBERS + WORDS + OTHERS))
        else:
            holder[key] = _like(old, rng)
    return root


def _any_part(holder, rng):
    key = rng.choice(list(holder)) if isinstance(holder, dict) else rng.randrange(len(holder))
    part = holder[key]
    goes_deeper = part and isinstance(part, list | dict) and rng.random() < 0.85
    return _any_part(part, rng) if goes_deeper else (holder, key)


def _like(old, rng):
    """Another value of the same type, which gets further into a reader than a wrong type does."""
    match old:
        case bool():
            return not old
        case int() | float():
            return rng.choice([rng.choice(NUMBERS), -old, old + 1, old * 10, old * 0])
        case bytes():
            return damaged_bytes(old, rng)
        case str() if rng.random() < 0.7:
            return damaged_bytes(old.encode(), rng).decode(errors="ignore")
        case str():
            return rng.choice(WORDS)
    return copy.deepcopy(rng.choice(OTHERS))
