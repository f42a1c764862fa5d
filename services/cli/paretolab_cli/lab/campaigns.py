"""Commands on whole campaigns."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
lazy from pydantic import BaseModel

from paretolab_cli.lab.options import Campaign, Commands, Json, Url, connect, opened
from paretolab_cli.printing import say, say_json, say_table, shown, titled
from paretolab_cli.writing import Force, check_writable
lazy from paretolab import wire
lazy from paretolab.drafts import drafting
lazy from paretolab.files import load_document, read_file

NewName = Annotated[str | None, typer.Option(help="The campaign's name, in place of the file's.")]


def create(
    file: Annotated[Path, typer.Argument(help="The campaign, in YAML or JSON.")],
    name: NewName = None,
    learn_from: Annotated[list[str] | None, typer.Option(help="An earlier campaign to learn from. Repeatable.")] = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Create a campaign from a file. With no name, it takes the file's."""
    document = load_document(file) | ({"learn_from": learn_from} if learn_from else {})
    with connect(url) as client:
        info = client.create(document, name=name or document.get("name") or file.stem).info
    if as_json:
        say_json(info)
    else:
        say(_standing(info))


def list_campaigns(
    archived: Annotated[bool, typer.Option("--archived", help="With the archived ones.")] = False,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """List the campaigns."""
    with connect(url) as client:
        campaigns = client.campaigns(archived=archived)
    if as_json:
        say_json(campaigns)
    else:
        rows = [(one.name, one.id, one.status, one.strategy, _counts(one)) for one in campaigns]
        say_table(["name", "id", "status", "strategy", "experiments"], rows)


def show(campaign: Campaign, as_json: Json = False, url: Url = None) -> None:
    """Show what a campaign states, and where it stands."""
    with opened(campaign, url) as remote:
        info = remote.info
    if as_json:
        say_json(info)
        return
    say(_standing(info))
    settings = {"strategy": info.strategy, "seed": info.seed, "budget": info.budget, "pool": info.pool_size or None}
    say(f"Experiments: {_counts(info)}. Settings: {_pairs(settings)}.")
    rows: list[tuple[str, str, str]] = [(one.type, titled(one), _details(one)) for one in info.parameters]
    rows += [("constraint", "", constraint) for constraint in info.constraints]
    rows += [("objective", titled(one), _details(one)) for one in info.objectives]
    rows += [("outcome constraint", titled(one), _details(one)) for one in info.outcome_constraints]
    rows += [("learns from", name, "") for name in info.learn_from]
    say_table(["kind", "name", "details"], rows)


def edit(
    campaign: Campaign,
    file: Annotated[Path | None, typer.Argument(help="The fields to change, in YAML or JSON.")] = None,
    strategy: Annotated[str | None, typer.Option(help="qnehvi, unsga3, sobol or qnehvi-botorch.")] = None,
    budget: Annotated[int | None, typer.Option(help="The most experiments to spend.")] = None,
    url: Url = None,
) -> None:
    """Change a campaign, keeping all its data. Parameters and objectives are merged by name."""
    changes = load_document(file) if file else {}
    changes |= {name: value for name, value in (("strategy", strategy), ("budget", budget)) if value is not None}
    if not changes:
        raise typer.BadParameter("give a file of changes, --strategy or --budget")
    _edit(campaign, url, changes)


def versions(campaign: Campaign, as_json: Json = False, url: Url = None) -> None:
    """List the edits of a campaign."""
    with opened(campaign, url) as remote:
        history = remote.versions()
    if as_json:
        say_json(history)
        return
    rows = []
    for before, after in zip([None, *history], history, strict=False):
        changed = [name for name, value in after.spec if before and getattr(before.spec, name) != value]
        rows.append((after.version, after.at.isoformat(" ", "seconds"), after.by, ", ".join(changed) or "created"))
    say_table(["version", "at", "by", "changed"], rows)


def pause(campaign: Campaign, url: Url = None) -> None:
    """Stop suggesting. Results are still taken."""
    _edit(campaign, url, {"status": "paused"})


def resume(campaign: Campaign, url: Url = None) -> None:
    """Make a paused or archived campaign active again."""
    _edit(campaign, url, {"status": "active"})


def archive(campaign: Campaign, url: Url = None) -> None:
    """Put a campaign away. Nothing is deleted."""
    _edit(campaign, url, {"status": "archived"})


def export(
    campaign: Campaign,
    file: Annotated[Path, typer.Argument(help="Such as films.json.gz.", dir_okay=False)],
    force: Force = False,
    url: Url = None,
) -> None:
    """Save a whole campaign to one file, for `import`."""
    check_writable(file, force=force)
    with opened(campaign, url) as remote, drafting(file, private=True) as stream:
        stream.write(remote.export())
    say(f"Wrote {file}.")


def import_campaign(
    file: Annotated[Path, typer.Argument(help="A file from `export`.")], name: NewName = None, url: Url = None
) -> None:
    """Load a campaign that was exported here or elsewhere."""
    with connect(url) as client:
        say(_standing(client.import_campaign(read_file(file), name=name).info))


def _edit(campaign: str, url: str | None, changes: dict[str, object]) -> None:
    with opened(campaign, url) as remote:
        say(_standing(remote.edit(**{str(name): value for name, value in changes.items()})))


def _standing(info: wire.Campaign) -> str:
    title = f"{info.name} (id {info.id})" if info.name else info.id
    return f"Campaign {title} is {info.status}, at version {info.version}."


def _counts(info: wire.Campaign) -> str:
    return ", ".join(f"{count} {status}" for status, count in info.counts.items() if count) or "none"


def _details(part: BaseModel) -> str:
    return _pairs(part.model_dump(exclude_defaults=True, exclude={"name", "type", "unit", "descriptors"}))


def _pairs(fields: Mapping[str, object]) -> str:
    return ", ".join(
        name if value is True else f"{name} {shown(value)}" for name, value in fields.items() if value is not None
    )


COMMANDS: Commands = {
    "create": create,
    "list": list_campaigns,
    "show": show,
    "edit": edit,
    "versions": versions,
    "pause": pause,
    "resume": resume,
    "archive": archive,
    "export": export,
    "import": import_campaign,
}
