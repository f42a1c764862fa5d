"""What labs and other optimisers call the doubt about a reading."""

import re
from typing import Literal

type Kind = Literal["standard error", "standard deviation", "unclear"]

_KINDS: dict[Kind, str] = {
    "standard error": r"s\.?e\.?(m\.?)?|(st|std|standard)\W*err(or)?( of (the )?mean)?",
    "standard deviation": r"s\.?d\.?|std|(st|std|standard)\W*dev(iation)?|sigma|\u03c3|±|\+/?-|unc(ertainty)?",
    # A message, a residual, a square, an interval or a ratio, perhaps.
    "unclear": r"err(or)?|error bars?|noise|var(iance)?|(95\W*)?ci(\W*95)?|rsd|cv",
}
_BETWEEN = r"[\s.,:(\[-]{1,4}"
_FORMS = [
    (kind, re.compile(form, re.IGNORECASE))
    for kind, words in _KINDS.items()
    for form in (
        rf"(?P<name>)(?:{words})",
        rf"(?P<name>.+?)(?:{_BETWEEN}|(?-i:(?<=[a-z])(?=[A-Z±])))(?:{words})[.)\]]?",
        rf"(?:{words}){_BETWEEN}(of )?(?P<name>.+?)[)\]]?",
    )
]


def deviations_in(header: str) -> list[tuple[str, Kind]]:
    """Each way to read a header as a name and a kind of doubt: "yield_sem" gives ("yield", "standard error")."""
    text = header.replace("_", " ").strip()
    return [(found["name"], kind) for kind, form in _FORMS if (found := form.fullmatch(text))]
