"""One family of errors. Each has a stable `code` and an HTTP status, and travels as an RFC 9457 problem document."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Self

from pydantic import BaseModel, JsonValue, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

from paretolab import limits

SHOWN_FAULTS = 3
SHOWN_CHARACTERS = 200
_BOUNDS = {
    "expected": "",
    "gt": "above",
    "ge": "at least",
    "lt": "below",
    "le": "at most",
    "min_length": "a length of at least",
    "max_length": "a length of at most",
}


def fault_at(field: str, detail: str) -> PydanticCustomError:
    """For a check of a whole model to raise, when it knows which field is at fault."""
    return PydanticCustomError("value_error", "{error}", {"error": detail, "field": field})


class Fault(BaseModel):
    """One thing that is wrong with a request."""

    detail: str
    code: str = "invalid"
    field: str | None = None
    given: JsonValue = None
    allowed: JsonValue = None
    row: int | None = None
    """Counted from 1; in a sheet, the number that a spreadsheet shows."""

    def __str__(self) -> str:
        place = [] if self.row is None else [f"row {self.row}"]
        return ": ".join(filter(None, [*place, self.field, self.detail]))

    @classmethod
    def from_pydantic(cls, error: ErrorDetails) -> Self:
        """Describe a failed check. Only a short, plain `given` is echoed: the input may be a whole document."""
        given = error.get("input")
        if isinstance(given, str):
            given = given[:SHOWN_CHARACTERS].encode(errors="replace").decode()
        elif isinstance(given, float) and given - given != 0:
            given = str(given)
        elif not isinstance(given, int | float) or abs(given) > 1e308:
            given = None
        context = error.get("ctx", {})
        allowed = ", ".join(f"{words} {context[key]}".strip() for key, words in _BOUNDS.items() if key in context)
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"]).lstrip(".")
        detail = "unknown field" if error["type"] == "extra_forbidden" else error["msg"].removeprefix("Value error, ")
        return cls(detail=detail, field=context.get("field", path or None), given=given, allowed=allowed or None)


class Problem(BaseModel):
    """The body of every refusal. `field`, `given` and `allowed` are those of the first of `errors`."""

    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str
    field: str | None = None
    given: JsonValue = None
    allowed: JsonValue = None
    errors: list[Fault] = []


class ParetolabError(Exception):
    """A refusal or a failure, with what a caller needs to put it right."""

    status = 500
    code = "internal"

    def __init__(
        self,
        detail: str,
        *,
        code: str | None = None,
        field: str | None = None,
        given: JsonValue = None,
        allowed: JsonValue = None,
    ) -> None:
        self.code = code or self.code
        self.faults = [Fault(detail=detail, code=self.code, field=field, given=given, allowed=allowed)]
        super().__init__(str(self.faults[0]))

    @classmethod
    def listing(cls, faults: Sequence[Fault]) -> Self:
        """One error for several faults."""
        more = [f"and {len(faults) - SHOWN_FAULTS} more"] if len(faults) > SHOWN_FAULTS else []
        error = cls("; ".join([*map(str, faults[:SHOWN_FAULTS]), *more]), code=faults[0].code)
        error.faults = list(faults)
        return error

    def in_row(self, row: int) -> list[Fault]:
        return [fault.model_copy(update={"row": row}) for fault in self.faults]

    def problem(self) -> Problem:
        first = self.faults[0]
        return Problem(
            title=HTTPStatus(self.status).phrase,
            status=self.status,
            code=self.code,
            detail=str(self),
            field=first.field,
            given=first.given,
            allowed=first.allowed,
            errors=self.faults,
        )

    @staticmethod
    def from_problem(problem: Problem) -> ParetolabError:
        """The error that a service raised, rebuilt on the other side of the wire."""
        kinds = {kind.status: kind for kind in ParetolabError.__subclasses__()}
        error = kinds.get(problem.status, ParetolabError)(problem.detail, code=problem.code)
        error.status, error.faults = problem.status, problem.errors or error.faults
        return error


class Unauthorised(ParetolabError):
    status, code = 401, "unauthorised"


class Forbidden(ParetolabError):
    status, code = 403, "forbidden"


class NotFound(ParetolabError):
    status, code = 404, "not_found"


class Conflict(ParetolabError):
    status, code = 409, "conflict"


class TooLarge(ParetolabError):
    status, code = 413, "too_large"


class Invalid(ParetolabError):
    status, code = 422, "invalid"

    @classmethod
    def from_pydantic(cls, error: ValidationError) -> Self:
        return cls.listing([Fault.from_pydantic(one) for one in error.errors()])


class Busy(ParetolabError):
    status, code = 429, "busy"


class Unavailable(ParetolabError):
    status, code = 503, "unavailable"


def refuse_many(faults: Sequence[Fault]) -> None:
    """For a reader of rows to call as it goes: millions of faults would fill the memory, and help nobody."""
    if len(faults) > limits.FAULTS:
        raise Invalid.listing([Fault(detail=f"more than {limits.FAULTS:,} values are bad"), *faults[: limits.FAULTS]])


def key_reused(key: str | None) -> Conflict:
    return Conflict("this key was used with other content", code="key_reused", field="key", given=key)
