"""Leaving out genes until a figure fits."""

from collections.abc import Callable

from ...base.errors import InputError
from .drawing import POINTS_PER_MM, Drawing
from .panels import TALLEST, FigurePlan
from .widths import WIDTHS

PAGE_HEIGHT = 247 * POINTS_PER_MM
SHARES = (1, 0.75, 0.55, 0.4, 0.25, 0.1, 0)


def fitted(plan_of: Callable[[float], FigurePlan], *, on_a_page: bool = True) -> Drawing:
    """The fullest figure that fits. `plan_of` gets the share of the genes to keep, and keeps one a panel at 0.

    One gene always has room in its panel, so this fails only for what was asked for: too many panels or named genes.
    """
    for share in SHARES:
        plan = plan_of(share)
        # What is narrower than a column may have a column's area.
        page = PAGE_HEIGHT * max(1, WIDTHS["single"] * POINTS_PER_MM / plan.width)
        if drawing := plan.draw(page if on_a_page and share else TALLEST):
            return drawing
    raise InputError("That does not fit on a page. Choose fewer `islands`, `labels` or `marks`, or a larger `width`.")
