"""A small body, facing the reader, with its hurt parts marked by signs that need no colour."""

from ledger.views.anatomy import GRAVITY, Mark

SIGNS: dict[Mark, str] = {"hurt": "*", "bleeding": "!", "scar": "+", "lost": "X"}

_PICTURE = r"""
R    ( )    L
   .--|--.
  /  | |  \
 /   |_|   \
o    / \    o
    |   |
    |   |
   _|   |_
""".strip("\n").split("\n")

# Each region's row and column. A paired one is given for the character's right, and mirrored.
_MIDDLE = {
    **dict.fromkeys(("head", "crown", "nose", "jaw", "left-eye", "right-eye"), 0),
    "neck": 1, "chest": 2, "abdomen": 3, "groin": 4,
}  # fmt: skip
_PAIRED = {
    "shoulder": (1, 3), "upper-arm": (2, 2), "elbow": (3, 1), "forearm": (3, 1), "wrist": (4, 0),
    "hand": (4, 0), "finger": (4, 0), "thumb": (4, 0), "hip": (4, 5), "thigh": (5, 4),
    "knee": (6, 4), "calf": (7, 4), "ankle": (7, 4), "foot": (7, 3),
}  # fmt: skip
WIDTH = 13


def figure_lines(marks: dict[str, Mark]) -> list[str]:
    grid = [list(line.ljust(WIDTH)) for line in _PICTURE]
    for region in sorted(marks, key=lambda region: GRAVITY.index(marks[region])):
        if region in _MIDDLE:
            row, column = _MIDDLE[region], WIDTH // 2
        else:
            side, _, part = region.partition("-")
            row, column = _PAIRED[part]
            column = WIDTH - 1 - column if side == "left" else column
        grid[row][column] = SIGNS[marks[region]]
    return ["".join(line) for line in grid]
