"""What labs and other optimisers (Ax, Optuna, Hyperopt, SMAC, MLflow) call a run that gave no final reading."""

import re
from functools import lru_cache

from paretolab.wire import Status

_WORDS: dict[Status, str] = {
    "completed": "completed complete done finished ok success succeeded successful",
    "error": "error errored fail failed failure crashed timeout timedout memoryout",
    "infeasible": "infeasible",
    "excluded": "excluded",
    "cancelled": "cancelled canceled abandoned aborted killed pruned stopped earlystopped stale",
    "pending": "pending running waiting queued scheduled staged candidate started inprogress",
}
_STATUSES = {word: status for status, words in _WORDS.items() for word in words.split()}
_STATE_HEADER = re.compile(r"(trial|run|job|arm|exp|experiment|task|result|measurement|sample)?(status|state)")
# A column of yes and no, and the answers in it that mean a failure.
_YES, _NO = {"true", "yes", "y", "1", "x"}, {"false", "no", "n", "0"}
_FLAGS = {"failed": _YES, "isfailed": _YES, "success": _NO, "succeeded": _NO, "successful": _NO}


@lru_cache(4096)
def _word(text: str) -> str:
    """Optuna's own `TrialState.FAIL` is "fail"."""
    return re.sub(r"^[a-z]+\.(?=[a-z])|\.0$|[\W_]", "", text.casefold())


def tells_state(header: str) -> bool:
    return _word(header) in _FLAGS or bool(_STATE_HEADER.fullmatch(_word(header.replace(".", " "))))


def status_of(header: str, value: object) -> Status | None:
    """The status that a value stands for, in a column that `tells_state`. None for any other word, such as "solid"."""
    word = _word(str(value)[:60])
    if (failures := _FLAGS.get(_word(header))) is not None:
        return "error" if word in failures else None
    return _STATUSES.get(word)
