"""How a variant is drawn. This is plain data, so the Snakefile can read the lists of variants."""

from typing import NamedTuple

# Okabe and Ito's palette, which stays distinct under colour blindness.
BLUE, ORANGE, GREEN = "#0072B2", "#E69F00", "#009E73"
RED, PINK, SKY = "#D55E00", "#CC79A7", "#56B4E9"
BLACK, GREY = "#000000", "#777777"


class Line(NamedTuple):
    """A colour, and Matplotlib's codes for a marker and a line style."""

    colour: str = SKY
    marker: str = "P"
    style: str = "-"
