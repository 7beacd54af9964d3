"""Joining two edits of one text, such as notes that were typed on two devices."""

from difflib import SequenceMatcher


def merge_edits(base: str, mine: str, theirs: str) -> str:
    """Both edits of `base`, line by line. Where both changed a line, both versions stay."""
    if theirs in (base, mine):
        return mine
    old, own, other = base.split("\n"), mine.split("\n"), theirs.split("\n")
    in_own, in_other = _unchanged(old, own), _unchanged(old, other)
    anchors = [(i, in_own[i], in_other[i]) for i in in_own if i in in_other]
    merged: list[str] = []
    a = b = c = 0
    for i, j, k in (*anchors, (len(old), len(own), len(other))):
        merged += _merge_lines(old[a:i], own[b:j], other[c:k]) + old[i : i + 1]
        a, b, c = i + 1, j + 1, k + 1
    return "\n".join(merged)


def _unchanged(old: list[str], new: list[str]) -> dict[int, int]:
    """For each old line that is still there, its new place."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {i + step: j + step for i, j, size in blocks for step in range(size)}


def _merge_lines(old: list[str], own: list[str], other: list[str]) -> list[str]:
    if other in (old, own):
        return own
    if own == old:
        return other
    removed = set(old) - (set(own) & set(other))
    merged = [line for line in other if line not in removed]
    known, place = removed.union(other), 0
    for line in own:
        if line in known:
            continue
        # A line that was sent while it was still being typed gives way to its longer self.
        if place < len(merged) and merged[place] and line.startswith(merged[place]):
            merged[place] = line
        elif not (place < len(merged) and line and merged[place].startswith(line)):
            merged.append(line)
        place += 1
    return merged
