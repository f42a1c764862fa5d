"""Campaigns as a file: the export of one, or the backup of all, from either database to either.

The file is gzipped JSON lines: a header, then `[table, row]` for each campaign followed by its rows, then an end mark.
"""

import gzip
import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby, islice
from typing import IO, Any

import sqlalchemy as sa
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from paretolab import limits
from paretolab.errors import Invalid, TooLarge
from paretolab.ledger.rows import CampaignRow
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.table import CHUNK

FORMAT = 2
END = ["end", None]


def write_archive(file: IO[bytes], ledgers: Iterable[Ledger]) -> None:
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0) as packed, io.BufferedWriter(packed) as lines:
        lines.writelines(to_json(line) + b"\n" for line in _lines(ledgers))


def _lines(ledgers: Iterable[Ledger]) -> Iterator[object]:
    yield {"paretolab": FORMAT}
    for ledger in ledgers:
        yield ["campaigns", vars(ledger.campaign)]
        for name, table in ledger.tables.items():
            # Other jobs are a cache.
            yield from ([name, vars(row)] for row in table.stream() if name != "jobs" or row.kind == "suggestion")
    yield END


def damaged(cause: str) -> Invalid:
    return Invalid(f"this is not a whole paretolab archive: {cause}", code="bad_archive", field="body")


def _documents(file: IO[bytes], limit: float) -> Iterator[Any]:
    try:
        with gzip.GzipFile(fileobj=file) as lines:
            while line := lines.readline(limits.UNPACKED_BYTES + 1):
                if lines.tell() > limit:
                    detail = f"an archive may unpack to at most {limit / 2**20:.0f} MB; `paretolab restore` takes more"
                    raise TooLarge(detail, allowed=limit)
                yield from_json(line, allow_inf_nan=False)
    except (OSError, EOFError, zlib.error, ValueError) as error:
        raise damaged(str(error)) from None


def _entries(file: IO[bytes], limit: float) -> Iterator[tuple[str, object]]:
    documents = _documents(file, limit)
    header = next(documents, None)
    if not isinstance(header, dict) or not isinstance(header.get("paretolab"), int):
        raise damaged("it has no header")
    if header["paretolab"] > FORMAT:
        raise Invalid("the archive is from a newer release: upgrade paretolab", code="archive_newer", allowed=FORMAT)
    for document in documents:
        if document == END:
            # Reading on to the end is what checks the checksum.
            if next(documents, None) is not None:
                raise damaged("something follows its end")
            return
        if not (isinstance(document, list) and len(document) == 2 and isinstance(document[0], str)):
            raise damaged("a line is not a row")
        yield document[0], document[1]
    raise damaged("it stops before its end")


@cache
def _adapter(row: Any) -> TypeAdapter[Any]:
    return TypeAdapter(row)


def read_archive(file: IO[bytes], place: Callable[[CampaignRow], Ledger], limit: float = float("inf")) -> list[Ledger]:
    """Copy an archive's rows into the ledgers that `place` makes for its campaigns."""
    ledgers: list[Ledger] = []
    try:
        for name, entries in groupby(_entries(file, limit), key=lambda entry: entry[0]):
            documents = (document for _, document in entries)
            if name == "campaigns":
                ledgers += [place(_adapter(CampaignRow).validate_python(one)) for one in documents]
                continue
            if not ledgers or name not in ledgers[-1].tables:
                raise damaged(f"it has rows of {name[:50]!r} out of place")
            table = ledgers[-1].tables[name]
            while chunk := [_adapter(table.row).validate_python(one) for one in islice(documents, CHUNK)]:
                table.add(chunk)
    except ValidationError as error:
        raise damaged(str(Invalid.from_pydantic(error))) from None
    except sa.exc.IntegrityError:
        raise damaged("it holds a row twice") from None
    return ledgers
