"""Charts in the table's colours.

Names go into a chart as data only. Its formatters are fixed, and its tooltips are drawn by the
chart itself and never as HTML, so users' text stays text.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from nicegui import ui

from tischrunde.i18n import Language, Localizable
from tischrunde.lab.fights.intervals import Share
from tischrunde.web.kit import box, heading

COLOURS = ("#dba43f", "#7db7dd", "#f5987a", "#9dd07f", "#c0a8f5", "#f2e9d4")
SYMBOLS = ("circle", "rect", "triangle", "diamond", "emptyCircle", "emptyRect")
DASHES = ("solid", (6, 6), (2, 4), (10, 4, 2, 4))
HEAT = ("#2f5d80", "#3a3226", "#8a5f1a")
INK, IVORY, MUTED, LINE, RAISED = "#17140f", "#f2e9d4", "#b3a78d", "#383023", "#2d261c"
MAX_BARS = 60
ROW_HEIGHT = 24
MAX_LABELLED_CELLS = 64

Series = Sequence[tuple[Localizable, Mapping[Any, Any]]]
"""A chart's series, each with a name and a value for each point of the lower axis."""


def plot(
    say: Language,
    title: Localizable,
    axis: Localizable,
    series: Series,
    kind: Literal["bar", "line"] = "bar",
    *,
    chances: bool = True,
) -> None:
    points = list(dict.fromkeys(point for _name, values in series for point in values))
    crowded = False
    if points and all(isinstance(point, int) for point in points):
        crowded = max(points) - min(points) >= MAX_BARS
        points = [] if crowded else list(range(min(points), max(points) + 1))
    named = not all(isinstance(point, int) for point in points)
    lower = _categories(list(map(say, points)), say(axis), each=named, slant=30 if named else 0)
    if crowded:
        lower |= {"type": "value", "scale": True, "splitLine": {"show": False}}
        lower["axisLabel"][":formatter"] = _formatter(say, chances=False)
    number = _formatter(say, chances)
    options = {
        "tooltip": {**_tooltip(), "trigger": "axis", ":valueFormatter": number},
        "legend": {
            "show": len(series) > 1,
            "type": "scroll",
            "top": 0,
            "textStyle": {"color": IVORY},
            "pageTextStyle": {"color": MUTED},
            "pageIconColor": COLOURS[0],
        },
        "grid": {"left": 8, "right": 12, "top": 36 if len(series) > 1 else 12, "bottom": 44},
        "xAxis": lower,
        "yAxis": {
            "axisLabel": {"color": MUTED, ":formatter": number},
            "splitLine": {"lineStyle": {"color": LINE}},
        },
        "series": [
            {
                "name": say(name),
                "type": "line" if crowded else kind,
                **line_style(index, series),
                "showSymbol": not crowded,
                "barMaxWidth": 48,
                "barGap": "8%",
                "connectNulls": True,
                "data": [[point, float(value)] for point, value in values.items()]
                if crowded
                else [float(values[point]) if point in values else None for point in points],
            }
            for index, (name, values) in enumerate(series)
        ],
    }
    _draw(say(title), options)


def curve_with_interval(
    say: Language,
    title: Localizable,
    axis: Localizable,
    curve: Mapping[float, Share],
    crossings: Sequence[tuple[float, float, float]],
) -> None:
    """Draws chances in the band of their intervals. A crossing is an estimate and its two ends."""
    percent, number = _formatter(say, chances=True), _formatter(say, chances=False)
    unseen = {"type": "line", "symbol": "none", "silent": True, "lineStyle": {"opacity": 0}}
    band = {**unseen, "stack": "interval", "tooltip": {"show": False}}
    marks = {"silent": True, "symbol": "none", "label": {"show": False}}
    options = {
        "tooltip": {
            **_tooltip(),
            "trigger": "axis",
            ":formatter": f"([{{value: [x, y, low, high]}}]) => `${{({number})(x)}}: "
            f"${{({percent})(y)}} (${{({percent})(low)}} – ${{({percent})(high)}})`",
        },
        "grid": {"left": 8, "right": 16, "top": 12, "bottom": 44},
        "xAxis": {
            "type": "value",
            "name": say(axis),
            "nameLocation": "middle",
            "nameGap": 28,
            "nameTextStyle": {"color": MUTED},
            "nameTruncate": {"maxWidth": 280},
            "min": min(curve),
            "max": max(curve),
            "minInterval": 1 if all(value.is_integer() for value in curve) else 0,
            "splitLine": {"show": False},
            "axisLabel": {"color": MUTED, "hideOverlap": True, ":formatter": number},
            "axisLine": {"onZero": False, "lineStyle": {"color": LINE}},
        },
        "yAxis": {
            "min": 0,
            "max": 1,
            "interval": 0.25,
            "axisLine": {"show": False},
            "axisTick": {"show": False},
            "axisLabel": {"color": MUTED, ":formatter": percent},
            "splitLine": {"lineStyle": {"color": LINE}},
        },
        "series": [
            {
                "type": "line",
                "symbol": SYMBOLS[0],
                "symbolSize": 8,
                "data": [[x, share.chance, share.low, share.high] for x, share in curve.items()],
                "markLine": {
                    **marks,
                    "lineStyle": {"color": IVORY, "type": DASHES[1]},
                    "data": [{"yAxis": 0.5}, *({"xAxis": at} for at, _low, _high in crossings)],
                },
                "markArea": {
                    **marks,
                    "itemStyle": {"color": COLOURS[1], "opacity": 0.12},
                    "data": [[{"xAxis": low}, {"xAxis": high}] for _at, low, high in crossings],
                },
            },
            {**band, "data": [[x, share.low] for x, share in curve.items()]},
            {
                **band,
                "areaStyle": {"color": COLOURS[0], "opacity": 0.25},
                "data": [[x, share.high - share.low] for x, share in curve.items()],
            },
        ],
    }
    _draw(say(title), options)


def line_style(index: int, series: Series) -> dict[str, Any]:
    """A line's own style. One that lies on an earlier line lets that show through."""
    turn, place = divmod(index, len(COLOURS))
    points = series[index][1].items()
    covered = sum(2 * len(points & values.items()) > len(points) for _n, values in series[:index])
    return {
        "symbol": SYMBOLS[(place + turn) % len(SYMBOLS)],
        "symbolSize": max(3, 9 - 4 * covered),
        "lineStyle": {"type": DASHES[max(turn, covered) % len(DASHES)], "width": 2},
    }


def heat_map(
    say: Language,
    title: Localizable,
    rows: Sequence[Localizable],
    columns: Sequence[Localizable],
    cells: Sequence[Sequence[Any]],
    *,
    chances: bool = True,
) -> None:
    """Draws a heat map. Chances are coloured around 50 %, other values from least to most."""
    data = [
        [x, y, float(value)]
        for y, row in enumerate(cells)
        for x, value in enumerate(row)
        if value is not None
    ]
    values = [cell[2] for cell in data] or [0]
    reach = max(0.05, *(abs(value - 0.5) for value in values))
    number = _formatter(say, chances)
    options = {
        "tooltip": {**_tooltip(), ":valueFormatter": number},
        "grid": {"left": 8, "right": 8, "top": 8, "bottom": 52, "containLabel": True},
        "xAxis": _categories(list(map(say, columns)), each=True, slant=45),
        "yAxis": {**_categories(list(map(say, rows)), each=True), "inverse": True},
        "visualMap": {
            "min": 0.5 - reach if chances else min(values),
            "max": 0.5 + reach if chances else max(values),
            "calculable": True,
            "orient": "horizontal",
            "left": "center",
            "bottom": 0,
            "itemHeight": 180,
            "itemWidth": 12,
            "inRange": {"color": HEAT},
            "textStyle": {"color": MUTED},
            ":formatter": number,
        },
        "series": [
            {
                "type": "heatmap",
                "name": say(title),
                "data": data,
                "itemStyle": {"borderColor": INK, "borderWidth": 1},
                "label": {
                    "show": len(data) <= MAX_LABELLED_CELLS,
                    "color": IVORY,
                    "fontSize": 11,
                    ":formatter": f"cell => ({_formatter(say, chances, 0)})(cell.value[2])",
                },
            }
        ],
    }
    _draw(say(title), options).style(f"height: {170 + ROW_HEIGHT * len(rows)}px")


def _draw(title: str, options: dict[str, Any]) -> ui.echart:
    look = {"color": COLOURS, "animation": False, "textStyle": {"fontFamily": "Roboto, sans-serif"}}
    with box("card stack", "figure"):
        heading(title, 3)
        chart = ui.echart(look | options, renderer="svg").classes("lab-chart")
        chart.props.update({"role": "img", "aria-label": title})
    return chart


def _formatter(say: Language, chances: bool, digits: int = 1) -> str:
    style, digits = ("percent", digits) if chances else ("decimal", digits + 1)
    settings = f"{{style: '{style}', maximumFractionDigits: {digits}}}"
    return f"n => Number.isFinite(n) ? n.toLocaleString('{say.code}', {settings}) : '–'"


def _tooltip() -> dict[str, Any]:
    return {
        "renderMode": "richText",
        "confine": True,
        "backgroundColor": RAISED,
        "borderColor": LINE,
        "textStyle": {"color": IVORY},
    }


def _categories(
    labels: list[str], name: str = "", *, each: bool = False, slant: int = 0
) -> dict[str, Any]:
    return {
        "type": "category",
        "data": labels,
        "name": name,
        "nameLocation": "middle",
        "nameGap": 28,
        "nameTextStyle": {"color": MUTED},
        "axisLabel": {
            "color": MUTED,
            "width": 150,
            "overflow": "truncate",
            "interval": 0 if each else "auto",
            "rotate": slant,
        },
        "axisLine": {"lineStyle": {"color": LINE}},
    }
