"""The pictures in ASCII, for terminals with few colours or none.

Beside each drawing is its key. A digit there names the turn that adds or takes the character.
"""

_GALLOWS = r"""
   .________.       |
   | /      :       |
   |/      (_)      |           111
   |      \_|_/     |          55266
   |        |       |            3
   |       / \      |           4 7
   |     _/   \_    |         44   77
  _|____________    |
 |______________|   |
"""
_BALLOONS = r"""
    (_) (_) (_)     |    333 777 444
 (_) (_) | (_) (_)  | 111 555 7 666 222
   `-. \ | / .-'    |   111 5 7 6 222
      `-\|/-'       |      1157622
     o___o          |
     (^.^)/         |
     /( )           |
      " "           |
 ~~~~~~~~~~~~~~~~~  |
"""
_FLOWER = r"""
        (_)         |        111
    (_) .-. (_)     |    777     222
  (_)  (^_^)  (_)   |  666         333
     (_)'-'(_)      |     555   444
         |          |
      (\ | /)       |
       `\|/'        |
         |          |
 ~~~~~~~~~~~~~~~~~  |
"""
_SKETCHES = {"gallows": _GALLOWS, "balloons": _BALLOONS, "flower": _FLOWER}
_WIDTH = 20


def sketch(picture: str, used: int) -> list[str]:
    """The lines of a picture, all of one width. The gallows gains parts; the others lose them."""
    gains = picture == "gallows"
    lines = []
    for line in _SKETCHES[picture].strip("\n").split("\n"):
        drawing, key = line[:_WIDTH], line[_WIDTH + 1 :].ljust(_WIDTH)
        shown = (turn == " " or (int(turn) <= used) == gains for turn in key)
        lines.append("".join(it if show else " " for it, show in zip(drawing, shown, strict=False)))
    return lines
