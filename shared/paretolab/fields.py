"""The strict building blocks of every model that crosses the wire."""

import math
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StringConstraints,
    ValidationError,
    model_validator,
)

from paretolab import limits
from paretolab.errors import Invalid

FIRST_FAULT = Field(fail_fast=True)
"""For a list or a dict that may be long: describing a million faults takes gigabytes."""
_MOST_FIELDS = 100


class Model(BaseModel):
    """What a caller sends: unknown fields are refused."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _few_fields(cls, given: Any) -> Any:
        """Each unknown field would be a fault of its own."""
        if isinstance(given, dict) and len(given) > _MOST_FIELDS:
            raise ValueError(f"has {len(given):,} fields, but takes only {', '.join(cls.model_fields)}")
        return given


class Reply(BaseModel):
    """What a service answers: a client ignores the fields that a later release adds."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


def parse[M: BaseModel](model: type[M], document: object) -> M:
    """Check a document against a model, or raise `Invalid` with every fault."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise Invalid.from_pydantic(error) from None


def _bounded(number: float) -> float:
    if not abs(number) <= limits.MAGNITUDE:
        raise ValueError(f"must be a finite number, at most {limits.MAGNITUDE:g} in size")
    return number


def _not_measured(reading: Any) -> Any:
    return None if isinstance(reading, float) and math.isnan(reading) else reading


def _value(value: Any) -> float | str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError("must be a number, or the text of a category")
    return _bounded(value)


def _whole(number: Any) -> Any:
    """A controller with one type of number sends 41 as 41.0."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


def _label(label: Any) -> Any:
    return str(whole) if type(whole := _whole(label)) is int else label


def _printable(text: str) -> str:
    if not text.strip() or any(ord(character) < 32 for character in text):
        raise ValueError("must not be blank or hold control characters")
    return text


Number = Annotated[float, Field(strict=True), AfterValidator(_bounded)]
Positive = Annotated[float, Field(strict=True, gt=0), AfterValidator(_bounded)]
Whole = Annotated[int, Field(strict=True, ge=0, lt=2**31), BeforeValidator(_whole)]
Counting = Annotated[int, Field(strict=True, ge=1, lt=2**31), BeforeValidator(_whole)]
BatchSize = Annotated[int, Field(strict=True, ge=1, le=limits.POINTS_PER_REQUEST), BeforeValidator(_whole)]
Flag = Annotated[bool, Field(strict=True)]
Name = Annotated[str, StringConstraints(strict=True, max_length=limits.NAME_LENGTH), AfterValidator(_printable)]
Label = Annotated[Name, BeforeValidator(_label)]
"""A caller's own id or key. A whole number stands for its digits."""
Expression = Annotated[str, StringConstraints(strict=True, min_length=1, max_length=limits.EXPRESSION_LENGTH)]
Reading = Annotated[Number | None, BeforeValidator(_not_measured)]
"""A measured number. `null` and NaN mean that it was not measured."""
Value = Annotated[int | float | str, PlainValidator(_value, json_schema_input_type=float | str)]
"""The value of one parameter, in lab units."""
Reported = Annotated[Value | None, BeforeValidator(_not_measured)]
"""The same in a result, where `null` and NaN mean that it is not known."""


def jsonable(value: object) -> object:
    """The `default` of `json.dumps`, for what a caller in Python may hand over."""
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_unset=True)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise Invalid(f"a value of type {type(value).__name__} cannot be sent as JSON")
