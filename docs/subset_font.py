"""Cut templates/fonts/math-common.woff2 from the whole font, with the MATH table that stretches brackets."""

from pathlib import Path

from fontTools import subset

FONTS = Path(__file__).parents[1] / "templates/fonts"
COMMON = {
    "ASCII, ¬ ¯ ° ± · × ÷ and accents": "20-7E,A0,AC,AF-B1,B7,D7,F7,131,237,2C6,2C7,2D9,2DC,302-308,332,20D7",
    "Greek": "391-3A9,3B1-3C9,3D5,3F5",
    "spaces, bars, dots and primes": "2002-200B,2016,2026,2032,2033,203E,2061-2064,22C5,22EE-22F1",
    "italic letters": "210E,1D434-1D467,1D6FC-1D719",
    "script l, and the sets of numbers": "2113,2115,211D,2124,1D53C",
    "arrows": "2190-2194,21A6,21D2,21D4",
    "operators": "2200,2202,2203,2207-2209,220F,2211,2212,2217,2218,221A,221D,221E,2223,2225,2229-222B,223C",
    "relations": "2248,2260,2261,2264,2265,226A,226B,2282,2286,22A4",
    "brackets and braces": "2308-230B,23DE,23DF,27E8,27E9",
}
subset.main(
    [
        str(FONTS / "math-whole.woff2"),
        f"--unicodes={','.join(COMMON.values())}",
        f"--output-file={FONTS / 'math-common.woff2'}",
        *("--flavor=woff2", "--layout-features=dtls,flac", "--no-hinting"),
    ]
)
