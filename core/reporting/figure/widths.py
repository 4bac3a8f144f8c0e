"""How wide a printed figure may be."""

from contextlib import suppress

from ...base.errors import InputError

WIDTHS = {"single": 89.0, "one-and-a-half": 120.0, "double": 183.0}  # journals' columns, in millimeters
NARROWEST, WIDEST = 50, 250


def width_in_mm(width: str | float) -> float:
    with suppress(ValueError):
        if NARROWEST <= (millimeters := WIDTHS.get(str(width)) or float(str(width).removesuffix("mm"))) <= WIDEST:
            return millimeters
    raise InputError(f"`width` is {', '.join(WIDTHS)}, or {NARROWEST} to {WIDEST} millimeters; not {width!r}.")
