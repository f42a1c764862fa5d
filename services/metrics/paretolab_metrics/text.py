"""Numbers and names as people read them."""

from collections.abc import Sequence

from paretolab_metrics.wire import Group


def shown(value: object, digits: int = 6) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if 10**digits <= abs(value) < 1e9 else f"{value:.{digits}g}"
    return "\N{EN DASH}" if value is None else str(value)


def titled(name: str, unit: str | None) -> str:
    return f"{name} ({unit})" if unit else name


def group_name(group: Group, groups: Sequence[Group]) -> str:
    """Its label, and whatever else tells it from the others."""
    parts = [group.label]
    if group.batch_size and len({one.batch_size for one in groups}) > 1:
        parts.append(f"batches of {group.batch_size}")
    if group.dimension and len({one.dimension for one in groups}) > 1:
        parts.append(f"{group.dimension} inputs")
    return ", ".join(parts)
