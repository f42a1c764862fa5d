"""The numbers of experiments and suggestions. None is given out twice, even by a database that was restored.

A restored database has forgotten the numbers that it gave out after the backup, so two other things tell of them:

- a high-water mark, kept in the user's state folder, which a restore leaves alone;
- the database's identity, which no copy shares. A campaign that finds itself in another database, with no mark to say
  how far it had got, skips more numbers than it can have used.
"""

import hashlib
import logging
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import sqlalchemy as sa
from platformdirs import user_state_path

from paretolab import limits
from paretolab_optimiser.store.transaction import Transaction

log = logging.getLogger(__name__)
_MAY_ASK = sa.text("SELECT has_function_privilege('pg_control_system()', 'EXECUTE')")
_TABLE = "SELECT oid, pg_relation_filenode('campaigns'), {} FROM pg_database WHERE datname = current_database()"
_CLUSTER = "(SELECT system_identifier FROM pg_control_system())"


class Numbers(NamedTuple):
    experiment: int
    suggestion: int


def _highest(*numbers: Numbers) -> Numbers:
    return Numbers(*map(max, zip(Numbers(0, 0), *numbers, strict=True)))


def _short(fact: object) -> str:
    return hashlib.blake2b(str(fact).encode(), digest_size=8).hexdigest()


def _identity(connection: sa.Connection) -> str:
    """The same after a restart, but not in a copy of the data folder or a restored dump."""
    if connection.dialect.name == "sqlite":
        # Copying a file can keep its content, its inode number and its other times, but never this one.
        stamp = Path(f"{connection.engine.url.database}.stamp")
        if not stamp.exists():
            with suppress(FileExistsError):
                stamp.touch(0o600, exist_ok=False)
        return _short(stamp.stat().st_ctime_ns)
    if "identity" not in connection.info:
        connection.info["identity"] = sa.text(_TABLE.format(_CLUSTER if connection.scalar(_MAY_ASK) else 0))
    return _short(tuple(connection.execute(connection.info["identity"]).one()))


@cache
def _address(url: sa.URL) -> str:
    dialect = url.get_backend_name()
    return f"{dialect}-{_short(Path(url.database or '').resolve() if dialect == 'sqlite' else url.render_as_string())}"


class _Signs:
    """What tells of a campaign's numbers from outside its rows. Each transaction looks once."""

    def __init__(self, ledger: Transaction) -> None:
        self._connection, self.address = ledger.connection, _address(ledger.connection.engine.url)
        self.folder: Path | None = None
        self.marks: dict[Path, Numbers] = {}
        """Each is an empty file named `address.experiment.suggestion`, so none is ever half written or needs a lock."""
        with suppress(OSError, RuntimeError):
            self.folder = user_state_path("paretolab-numbers", appauthor=False) / ledger.campaign.id
            for file in self.folder.iterdir():
                with suppress(ValueError, TypeError):
                    self.marks[file] = Numbers(*map(int, file.name.split(".")[1:]))

    @cached_property
    def identity(self) -> str:
        """Only while the transaction is open."""
        return _identity(self._connection)


_SEEN = WeakKeyDictionary[Transaction, _Signs]()


def _signs(ledger: Transaction) -> _Signs:
    return _SEEN.get(ledger) or _SEEN.setdefault(ledger, _Signs(ledger))


def stored_numbers(ledger: Transaction) -> Numbers:
    return Numbers(ledger.campaign.last_experiment, ledger.campaign.last_suggestion)


def leave_mark(ledger: Transaction) -> None:
    """For after the commit, so that a failed transaction leaves no gap. Where it cannot be written, there is none."""
    signs, numbers = _signs(ledger), stored_numbers(ledger)
    if signs.folder is None:
        return
    with suppress(OSError):
        if not signs.marks:
            signs.folder.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            (signs.folder / f"{signs.address}.{numbers.experiment}.{numbers.suggestion}").touch(exist_ok=False)
        for file, mark in signs.marks.items():
            if file.name.startswith(signs.address) and mark != numbers == _highest(mark, numbers):
                file.unlink(missing_ok=True)


def last_numbers(ledger: Transaction) -> Numbers:
    """The highest that may have been given out. This changes nothing in the database."""
    signs = _signs(ledger)
    stored, identity, marks = stored_numbers(ledger), signs.identity, signs.marks
    if ledger.campaign.numbered_in is None:
        stored = stored._replace(suggestion=max(stored.suggestion, ledger.jobs.next_id("suggestion") - 1))
    own = [mark for file, mark in marks.items() if file.name.startswith(signs.address)]
    if ledger.campaign.numbered_in is None or (own and ledger.campaign.numbered_in == identity):
        return _highest(stored, *own)
    highest = _highest(stored, *marks.values())
    # Other machines may have given out numbers of a PostgreSQL database, so its marks are only a lower bound.
    exact = highest in marks.values() and all(file.name.startswith("sqlite") for file in marks)
    if exact or ledger.campaign.numbered_in == identity:
        return highest
    # The gap differs between databases, in case one backup is restored twice.
    gap = limits.EXPERIMENTS + 1000 * (1 + int(identity, 16) % 900)
    return Numbers(*(number // 1000 * 1000 + gap for number in highest))


def _store(ledger: Transaction, last: Numbers, size: int, revision: int) -> None:
    if (skipped := last.experiment - size) > ledger.campaign.skipped:
        extra = {"campaign": ledger.campaign.id, "skipped": skipped - ledger.campaign.skipped}
        log.warning("the campaign was restored, so its numbers skip those that may be in use", extra=extra)
    identity = _signs(ledger).identity
    ledger.update(size=size, skipped=skipped, last_suggestion=last.suggestion, numbered_in=identity, revision=revision)


def start_numbers(ledger: Transaction) -> None:
    """For a new campaign."""
    _store(ledger, Numbers(0, 0), 0, ledger.campaign.revision)
    leave_mark(ledger)


def count_experiments(ledger: Transaction, numbers: list[int], revision: int) -> None:
    """Take in new experiments, whose numbers follow `last_numbers`."""
    if not numbers:
        ledger.update(revision=revision)
        return
    last = last_numbers(ledger)._replace(experiment=max(numbers))
    _store(ledger, last, ledger.campaign.size + len(numbers), revision)


def take_suggestion_number(ledger: Transaction) -> int:
    experiment, suggestion = last_numbers(ledger)
    _store(ledger, Numbers(experiment, suggestion + 1), ledger.campaign.size, ledger.campaign.revision)
    return suggestion + 1
