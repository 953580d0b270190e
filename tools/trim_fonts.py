"""Cut the two fonts that every page loads down to the weights and features that the styles use.

    pip install fonttools brotli
    python tools/trim_fonts.py FOLDER

FOLDER holds the Latin variable fonts as Fontsource publishes them, under the names below. Every character
stays. Their licence allows this, since neither has a reserved name; Creepster has one, so it is left whole.
"""

import sys
from pathlib import Path

from fontTools.subset import Options, Subsetter  # type: ignore[import-not-found]
from fontTools.ttLib import TTFont  # type: ignore[import-not-found]
from fontTools.varLib.instancer import instantiateVariableFont  # type: ignore[import-not-found]

FONTS = Path(__file__).parents[1] / "static/vendor/fonts"
WEIGHTS = {"inter-5.3.2": (400, 900), "oswald-5.3.0": (400, 700)}
FEATURES = ["calt", "ccmp", "kern", "liga", "locl", "mark", "mkmk", "tnum"]


def trim(source: Path, weights: tuple[int, int]) -> None:
    font = TTFont(source, recalcTimestamp=False)
    subsetter = Subsetter(Options(layout_features=FEATURES, name_IDs=["*"], notdef_outline=True))
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    instantiateVariableFont(font, {"wght": weights}).save(FONTS / f"{source.stem}-trimmed.woff2")


if __name__ == "__main__":
    for name, weights in WEIGHTS.items():
        trim(Path(sys.argv[1]) / f"{name}.woff2", weights)
