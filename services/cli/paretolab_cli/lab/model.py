"""Commands that ask what the model has learned."""

from typing import Annotated

import typer

from paretolab_cli.lab.options import Campaign, Commands, Json, Url, opened
from paretolab_cli.pairs import recipe_of
from paretolab_cli.printing import outcomes_of, say, say_json, say_table, titled


def predict(
    campaign: Campaign,
    recipe: Annotated[list[str], typer.Argument(metavar="NAME=VALUE...", help="The value of each parameter.")],
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Predict the outcomes of a recipe, and its chance of success."""
    with opened(campaign, url) as remote:
        [prediction] = remote.predict([recipe_of(remote.info, recipe)])
    if as_json:
        say_json(prediction)
        return
    estimates = [(titled(one), prediction.predicted.get(one.name)) for one in outcomes_of(remote.info)]
    say_table(["outcome", "mean", "sd"], [(title, one.mean, one.sd) for title, one in estimates if one])
    say(f"Chance that it works and meets every outcome constraint: {prediction.success:.0%}.")


def importance(campaign: Campaign, as_json: Json = False, url: Url = None) -> None:
    """Show which parameters move each outcome, and how well the model fits."""
    with opened(campaign, url) as remote:
        insights = remote.insights()
    if as_json:
        say_json(insights)
        return
    outcomes = insights.outcomes.values()
    rows: list[list[object]] = [
        [parameter.name, *(f"{one.importance.get(parameter.name, 0):.0%}" for one in outcomes)]
        for parameter in remote.info.parameters
    ]
    rows.append(["(results)", *(one.results for one in outcomes)])
    rows.append(["(leave-one-out R2)", *(None if one.r2 is None else round(one.r2, 2) for one in outcomes)])
    rows.append(["(leave-one-out RMSE)", *(one.rmse for one in outcomes)])
    for name in remote.info.learn_from:
        shares = (one.likeness.get(name) for one in outcomes)
        rows.append([f"(likeness of {name})", *(None if one is None else round(one, 2) for one in shares)])
    say_table(["parameter", *insights.outcomes], rows)


def advice(campaign: Campaign, as_json: Json = False, url: Url = None) -> None:
    """Say whether to stop, and why."""
    with opened(campaign, url) as remote:
        advised = remote.advice()
    if as_json:
        say_json(advised)
    else:
        say(f"{'Stop' if advised.stop else 'Go on'}: {advised.reason}")


COMMANDS: Commands = {"predict": predict, "importance": importance, "advice": advice}
