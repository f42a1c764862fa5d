"""The pictures, as Plotly's JSON. None needs WebGL, so that each saves as real SVG and runs under a strict policy.

Plotly reads a little HTML in every label, so users' text goes through `_plain`.
"""

import html
from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from paretolab.pareto import Floats
from paretolab.spec import Objective
from paretolab_metrics.density import density, frame
from paretolab_metrics.indicators import Scored, Yardstick
from paretolab_metrics.runs import Ints, Run, evenly
from paretolab_metrics.text import group_name, shown, titled
from paretolab_metrics.wire import Band, Figure, FrontPoint, Group, Plot, RegretGroup

DOTS = 3_000
LINES = 300
PAIRED = 4
MAP_SIZE = 80
HOVERED = 24
GROUPS_DRAWN = 12
INK, RED, BLUE, GREY = "#1c2733", "#d6336c", "#1c7ed6", "#aab4be"
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6f4fb3", "#555555")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


def _plain(text: str) -> str:
    return html.escape(text, quote=False)


def _axis(title: str, **more: object) -> Plot:
    style = {"gridcolor": "#e9edf1", "linecolor": GREY, "zeroline": False, "automargin": True, "exponentformat": "e"}
    return {"title": {"text": _plain(title), "standoff": 8}, **style, **more}


def _objective_axis(objective: Objective, **more: object) -> Plot:
    aim = {"min": "lower is better", "max": "higher is better", "target": f"target {shown(objective.target)}"}
    return _axis(f"{titled(objective.name, objective.unit)}, {aim[objective.goal]}", **more)


def _bar(title: str) -> Plot:
    return {"title": {"text": title, "side": "right"}, "thickness": 10, "outlinewidth": 0, "exponentformat": "e"}


def _figure(name: str, title: str, caption: str, data: list[Plot], **layout: object) -> Figure:
    base = {
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": INK},
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom"},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "align": "left", "namelength": -1},
        "uirevision": name,
    }
    return Figure(name=name, title=title, caption=caption, data=data, layout=base | layout)


def _dots(name: str, points: Floats, marker: Plot, **more: object) -> Plot:
    x, y = points.T.tolist()
    return {"type": "scatter", "mode": "markers", "name": name, "x": x, "y": y, "marker": marker, **more}


def _known_fronts(yardstick: Yardstick, pair: list[int]) -> list[Plot]:
    """As dots, since a front may be in pieces."""
    fronts = (("Unconstrained front", yardstick.unconstrained, BLUE), ("True front", yardstick.true_front, RED))
    return [
        _dots(name, evenly(points, 600)[:, pair], {"size": 3, "color": colour}, hoverinfo="skip")
        for name, points, colour in fronts
        if len(points)
    ]


def _recipes(front: Sequence[FrontPoint], units: Mapping[str, str]) -> Plot:
    """What makes the marks of a front tell their recipes."""

    def lines(values: Mapping[str, object]) -> list[str]:
        listed = [_plain(f"{name}: {shown(value)} {units.get(name, '')}") for name, value in values.items()]
        return listed if len(listed) <= HOVERED else [*listed[:HOVERED], "Click for the rest"]

    texts = [
        "<br>".join(
            [f"<b>Experiment {one.experiment}</b>", *lines(one.outcomes), "<b>Recipe</b>", *lines(one.parameters)]
        )
        for one in front
    ]
    return {"hovertext": texts, "hoverinfo": "text", "customdata": [one.experiment for one in front]}


def _scatter(scored: Scored, yardstick: Yardstick, pair: list[int], recipes: Plot | None, most: int) -> list[Plot]:
    """One run on two objectives. With one objective, the first axis is the experiment's number."""
    run = scored.run
    values = run.values[:, pair] if len(pair) == 2 else np.column_stack([run.ids, run.values])
    drawn = evenly(np.flatnonzero(np.isfinite(values).all(axis=1)), most)
    # A front point is drawn once: a plain dot beneath it would take its hover.
    ringed = evenly(scored.front, len(recipes["customdata"])) if recipes else scored.front[:0]
    good, bad = np.setdiff1d(drawn[run.feasible[drawn]], ringed), drawn[~run.feasible[drawn]]
    order = _order(run)[1]
    data = _known_fronts(yardstick, pair) if len(pair) == 2 else []
    for name, places, marker in (
        ("Does not count", bad, {"symbol": "x-thin", "size": 6, "line": {"width": 1.2, "color": GREY}}),
        ("Experiments", good, {"color": order[good].tolist(), "coloraxis": "coloraxis", "size": 7, "opacity": 0.8}),
    ):
        if len(places):
            labels = [f"Experiment {number}" for number in run.ids[places].tolist()]
            data.append(_dots(name, values[places], marker, hovertext=labels, hoverinfo="text+x+y"))
    if recipes and len(ringed):
        ring = {"color": order[ringed].tolist(), "coloraxis": "coloraxis", "size": 11}
        data.append(_dots("On the front", values[ringed], ring | {"line": {"width": 1.5, "color": INK}}, **recipes))
    return data


def _order(run: Run) -> tuple[str, Ints]:
    return ("batch", run.batches) if run.batches[-1] > 1 else ("experiment", run.ids)


def _trajectory(scored: Scored, yardstick: Yardstick, recipes: Plot | None, title: str, name: str) -> Figure:
    objectives = yardstick.objectives
    caption = "Each experiment, from the first (dark) to the last (bright)."
    caption += " Hover over or click a ringed point for its recipe." if recipes else ""
    most = DOTS if len(objectives) <= 2 else DOTS // 4
    caption += f" An even sample of {most:,} is drawn." if len(scored.trace) > most else ""
    noun, order = _order(scored.run)
    bar = _bar(noun) | ({"dtick": 1} if order[-1] < 8 else {})
    shades = {"colorscale": "Viridis", "cmin": int(order[0]), "cmax": max(int(order[-1]), 2), "colorbar": bar}
    if len(objectives) <= 2:
        data = _scatter(scored, yardstick, list(range(len(objectives))), recipes, most)
        across = _objective_axis(objectives[0]) if len(objectives) == 2 else _axis("experiment")
        return _figure(
            name, title, caption, data, xaxis=across, yaxis=_objective_axis(objectives[-1]), coloraxis=shades
        )
    count = min(len(objectives), PAIRED)
    caption += f" These are the first {count} objectives." if count < len(objectives) else ""
    data, axes = [], dict[str, Plot]()
    for column, row in combinations(range(count), 2):
        x, y = (str(number) if number > 1 else "" for number in (column + 1, row))
        for trace in _scatter(scored, yardstick, [column, row], recipes, most):
            data.append(
                trace | {"xaxis": f"x{x}", "yaxis": f"y{y}", "showlegend": row == 1, "legendgroup": trace["name"]}
            )
        axes[f"xaxis{x}"] = _axis(titled(objectives[column].name, objectives[column].unit))
        axes[f"yaxis{y}"] = _axis(titled(objectives[row].name, objectives[row].unit))
    grid = {"rows": count - 1, "columns": count - 1, "xgap": 0.14, "ygap": 0.14}
    return _figure(name, title, caption, data, grid=grid, coloraxis=shades, **axes)


def _parallel(scored: Scored, yardstick: Yardstick, recipes: Plot, title: str, name: str) -> Figure:
    run, objectives = scored.run, yardstick.objectives
    places = evenly(scored.front, len(recipes["customdata"])) if recipes else scored.front
    chosen = evenly(np.arange(len(places)), LINES)
    values = run.values[places[chosen]]
    losses = yardstick.losses(values)
    span = np.ptp(losses, axis=0)
    heights = np.where(span > 0, (losses.max(axis=0) - losses) / np.where(span > 0, span, 1), 0.5)
    across = [*range(len(objectives)), None]
    line: Plot = {"type": "scatter", "mode": "lines+markers", "x": across * len(chosen), "hoverinfo": "skip"}
    line |= {"y": [height for row in heights.tolist() for height in (*row, None)]}
    line |= {"line": {"width": 1, "color": "rgba(0,114,178,0.4)"}, "marker": {"size": 5, "color": PALETTE[0]}}
    if recipes:
        line |= {key: [recipes[key][one] for one in chosen for _ in across] for key in ("hovertext", "customdata")}
        line["hoverinfo"] = "text"
    ends = [
        {"x": column, "y": height, "text": shown(float(values[row, column]), 4), "showarrow": False, "bgcolor": "white"}
        for height, rows in ((1.08, losses.argmin(axis=0)), (-0.08, losses.argmax(axis=0)))
        for column, row in enumerate(rows)
    ]
    names = [_plain(titled(one.name, one.unit)) for one in objectives]
    xaxis = _axis("", tickvals=across[:-1], ticktext=names, gridcolor=GREY, range=[-0.3, len(names) - 0.7])
    caption = "A line for each experiment on the front. The best value of each objective is at the top."
    caption += f" An even sample of {LINES} is drawn." if len(scored.front) > LINES else ""
    yaxis = {"visible": False, "range": [-0.12, 1.12]}
    return _figure(name, title, caption, [line], xaxis=xaxis, yaxis=yaxis, annotations=ends)


def _plane(members: Sequence[Scored]) -> Floats:
    values = np.vstack([one.run.values[:, :2] for one in members])
    return values[np.isfinite(values).all(axis=1)]


def _map(points: Floats, bounds: Floats, yardstick: Yardstick, title: str, name: str) -> Figure:
    # A kernel narrower than a cell could fall between the nodes.
    found = density(points, bounds, MAP_SIZE, least_width=1 / MAP_SIZE)
    heat = {"type": "heatmap", "x": found.x.tolist(), "y": found.y.tolist(), "zsmooth": "best", "hoverinfo": "skip"}
    heat |= {"z": (found.values / (found.values.max() or 1)).round(3).tolist(), "colorscale": "Viridis"}
    heat |= {"colorbar": _bar("density, as a share of the peak")}
    xaxis, yaxis = (
        _objective_axis(objective, range=limits.tolist())
        for objective, limits in zip(yardstick.objectives, bounds, strict=False)
    )
    caption = f"Gaussian kernel density of {len(points):,} experiments, feasible or not. Brighter is more often."
    return _figure(name, title, caption, [heat, *_known_fronts(yardstick, [0, 1])], xaxis=xaxis, yaxis=yaxis)


def _frame(points: Floats, yardstick: Yardstick) -> Floats:
    return frame(np.vstack([points, yardstick.true_front[:, :2]]))


def _progress_caption(yardstick: Yardstick, *, rough: bool) -> str:
    reference = ", ".join(f"{name} {shown(value, 4)}" for name, value in yardstick.stated.items())
    return f"{'Approximate. ' if rough else ''}Reference point: {reference}."


def of_campaign(
    scored: Scored, yardstick: Yardstick, front: Sequence[FrontPoint], units: Mapping[str, str]
) -> list[Figure]:
    if not np.isfinite(scored.run.values).any():
        return []
    recipes, width = _recipes(front, units), len(yardstick.objectives)
    figures = [_trajectory(scored, yardstick, recipes, "The front, and the way there", "trajectory")]
    if width > 2 and front:
        figures.append(_parallel(scored, yardstick, recipes, "The front in parallel coordinates", "parallel"))
    steps = evenly(np.arange(len(scored.trace)), DOTS)
    ends = evenly(np.flatnonzero(np.diff(scored.run.batches, append=0)), LINES)
    for name, title, label, curve in (
        ("hypervolume", "Hypervolume", "hypervolume", scored.trace),
        ("gap", "Gap to the true front", "log10 of the hypervolume gap", yardstick.log10_gap(scored.trace)),
    ):
        if curve is not None:
            points, colour = np.column_stack([np.arange(1, len(curve) + 1), curve]), {"color": PALETTE[0]}
            data = [
                _dots("By experiment", points[steps], {}, mode="lines", line=colour | {"shape": "hv"}),
                _dots("End of a batch", points[ends], colour | {"size": 6}),
            ]
            caption = _progress_caption(yardstick, rough=scored.rough_trace)
            figures.append(_figure(name, title, caption, data, xaxis=_axis("experiments"), yaxis=_axis(label)))
    if width > 1 and len(points := _plane([scored])):
        figures.append(_map(points, _frame(points, yardstick), yardstick, "Where the experiments went", "density"))
    return figures


def _band(name: str, x: list[int], band: Band, colour: str, dash: str) -> list[Plot]:
    common = {"type": "scatter", "mode": "lines", "name": name, "legendgroup": name}
    area = {"fill": "toself", "fillcolor": colour, "opacity": 0.15, "line": {"width": 0}, "showlegend": False}
    return [
        common | area | {"x": x + x[::-1], "y": band.high + band.low[::-1], "hoverinfo": "skip"},
        common | {"x": x, "y": band.mean, "line": {"color": colour, "dash": dash}, "showlegend": True},
    ]


def _bands(groups: Sequence[Group], bands: Sequence[Band]) -> list[Plot]:
    labels, data = list(dict.fromkeys(group.label for group in groups)), list[Plot]()
    for place, (group, band) in enumerate(zip(groups, bands, strict=True)):
        colour, dash = PALETTE[place % len(PALETTE)], DASHES[labels.index(group.label) % len(DASHES)]
        data += _band(_plain(group_name(group, groups)), group.experiments, band, colour, dash)
    return data


def of_regret(experiments: list[int], groups: Sequence[RegretGroup], random_search: Band, objectives: int) -> Figure:
    data = _band("random search", experiments, random_search, INK, "dot")
    for place, group in enumerate(groups):
        name = f"{group.strategy}, batches of {group.batch_size}"
        data += _band(name, experiments, group.regret, PALETTE[place % len(PALETTE)], "solid")
    caption = (
        "The share of the table's hypervolume that is still missing."
        if objectives > 1
        else "How far the best so far is from the table's best, as a share of its range."
    )
    caption += " Mean over runs, with its 95% interval."
    top = 1.05 * max(max(band.mean) for band in (random_search, *(group.regret for group in groups)))
    yaxis = _axis("regret, lower is better", range=[0, top or 1])
    return _figure("regret", "Against random search", caption, data, xaxis=_axis("experiments"), yaxis=yaxis)


def _dimensions(groups: Sequence[Group]) -> list[Figure]:
    """Mean hypervolume by dimension and budget, on one colour scale."""
    series: dict[tuple[str, int | None], list[Group]] = {}
    for group in groups:
        if group.dimension:
            series.setdefault((group.label, group.batch_size), []).append(group)
    means = np.concatenate([group.hypervolume.mean for group in groups])
    low, high = np.quantile(means, [0.05, 1]).tolist()
    figures: list[Figure] = []
    for (label, size), rows in series.items():
        if len(rows) > 1:
            x = max((row.experiments for row in rows), key=lambda steps: steps[-1])
            z = [
                np.interp([n for n in x if n <= row.experiments[-1]], row.experiments, row.hypervolume.mean).tolist()
                for row in rows
            ]
            heat = {"type": "heatmap", "x": x, "y": [str(row.dimension) for row in rows], "z": z, "zmin": low}
            heat |= {"zmax": high, "colorscale": "Viridis", "colorbar": _bar("mean hypervolume"), "hoverinfo": "x+y+z"}
            title = f"Dimension against budget: {label}" + (f", batches of {size}" if size else "")
            caption = "The sooner a row turns bright, the fewer experiments that many inputs need."
            axes = {"xaxis": _axis("experiments"), "yaxis": _axis("inputs", type="category")}
            figures.append(_figure(f"dimensions-{len(figures) + 1}", title, caption, [heat], **axes))
    return figures


def of_groups(scored_groups: Sequence[tuple[Group, list[Scored]]], yardstick: Yardstick) -> list[Figure]:
    measured = [pair for pair in scored_groups if any(np.isfinite(one.run.values).any() for one in pair[1])]
    if not measured:
        return []
    groups, figures = [group for group, _ in measured], []
    caption = "Mean over runs, with its 95% interval. "
    caption += _progress_caption(yardstick, rough=any(group.approximate for group in groups))
    for name, title, label, bands in (
        ("gap", "Convergence", "log10 of the hypervolume gap", [one.log10_gap for one in groups if one.log10_gap]),
        ("hypervolume", "Hypervolume", "hypervolume", [one.hypervolume for one in groups]),
    ):
        if bands:
            axes = {"xaxis": _axis("experiments"), "yaxis": _axis(label)}
            figures.append(_figure(name, title, caption, _bands(groups, bands), **axes))
    figures += _dimensions(groups)
    width = len(yardstick.objectives)
    everything = _plane([one for _, members in measured for one in members])
    for place in evenly(np.arange(len(measured)), GROUPS_DRAWN):
        group, members = measured[place]
        name, longest = group_name(group, groups), max(members, key=lambda one: len(one.trace))
        figures.append(_trajectory(longest, yardstick, None, f"One run: {name}", f"trajectory-{place + 1}"))
        if width > 2 and len(longest.front):
            figures.append(_parallel(longest, yardstick, {}, f"Its front: {name}", f"parallel-{place + 1}"))
        if width > 1 and len(points := _plane(members)):
            bounds = _frame(everything, yardstick)
            figures.append(_map(points, bounds, yardstick, f"All runs: {name}", f"density-{place + 1}"))
    return figures
