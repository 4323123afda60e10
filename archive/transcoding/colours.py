"""A frame's colours, and the filters that bring wide or HDR ones to an ordinary screen.

FFmpeg's own tone mapping takes seconds to start, and shows the white of paper as grey.
"""

from typing import NamedTuple

import av

Filter = tuple[str, str]

_BT709, _UNSTATED, _BT601, _RGB = 1, 2, 6, 0
_LIMITED_RANGE = 1
_FROM_P3 = "1.2249:-0.2249:0:0:-0.0421:1.0421:0:0:-0.0196:-0.0786:1.0982"
_FROM_BT2020 = "1.6605:-0.5876:-0.0729:0:-0.1246:1.1329:-0.0083:0:-0.0182:-0.1006:1.1188"
_GAMUTS = {9: _FROM_BT2020, 11: _FROM_P3, 12: _FROM_P3}
_PQ = "10000*pow(max(pow(V,1/78.84375)-0.8359375,0)/(18.8515625-18.6875*pow(V,1/78.84375)),1/0.1593017578)"
_HLG = "1000*pow(if(lt(V,0.5),V*V/3,(exp((V-0.55991073)/0.17883277)+0.28466892)/12),1.2)"
_NITS = {16: _PQ, 18: _HLG}
_WHITE_NITS = 203
_ROLLED_OFF = "if(lt(ld(0),0.6),ld(0),1-0.16/(ld(0)-0.2))"
"""Light up to 0.6 of white is kept, and all above it is squeezed into the rest."""


class Colours(NamedTuple):
    """By the numbers of ITU-T H.273."""

    matrix: int = _BT709
    range: int = _LIMITED_RANGE
    primaries: int = _BT709
    transfer: int = _BT709

    @classmethod
    def of(cls, frame: av.VideoFrame) -> "Colours":
        matrix = frame.colorspace
        if matrix in (_UNSTATED, _RGB):
            # As players guess it.
            matrix = _BT709 if min(frame.width, frame.height) >= 720 else _BT601
        span = _LIMITED_RANGE if frame.format.is_rgb else frame.color_range or _LIMITED_RANGE
        return cls(matrix, span, frame.color_primaries, frame.color_trc)

    def to_ordinary(self) -> list[Filter]:
        """None for colours that are ordinary already."""
        if self.primaries not in _GAMUTS and self.transfer not in _NITS:
            return []
        light = f"st(0,{_NITS[self.transfer]}/{_WHITE_NITS});{_ROLLED_OFF}" if self.transfer in _NITS else "pow(V,2.4)"
        mixer = [("colorchannelmixer", _GAMUTS[self.primaries])] if self.primaries in _GAMUTS else []
        return [("format", "gbrp16le"), _curve(light), *mixer, _curve("pow(V,1/2.4)")]


def _curve(formula: str) -> Filter:
    scaled = f"'maxval*({formula.replace('V', '(val/maxval)')})'"
    return "lutrgb", f"r={scaled}:g={scaled}:b={scaled}"
