"""A request with a key acts once. A short digest says whether it has the content that the key was first used with."""

import hashlib
import json
import struct
from collections.abc import Iterable

from paretolab.errors import key_reused
from paretolab.results.indexes import digest_of
from paretolab.results.reports import Take, Upload, take_upload
from paretolab.wire import Receipt, Result
from paretolab_optimiser.store.ledger import Ledger
from paretolab_optimiser.store.rows import ReceiptRow


def content_digest(document: object) -> str:
    """The same for 1 and 1.0, and for any order of keys."""
    return digest_of(json.dumps(json.loads(json.dumps(document), parse_int=float), sort_keys=True))


def results_digest(results: Iterable[Result]) -> str:
    """Like `content_digest`. Numbers are taken as bytes, since a large upload has millions and text is slow to make."""
    numbers: list[float] = []
    words: list[object] = []
    for one in results:
        words += one.experiment, one.external_id, one.status, one.metadata and content_digest(one.metadata)
        for part in (one.parameters, one.outcomes, one.sd):
            names = sorted(part)
            words.append(names)
            for name in names:
                if (value := part[name]) is None or isinstance(value, str):
                    words.append({name: value})
                else:
                    numbers.append(value)
    packed = struct.pack(f"<{len(numbers)}d", *numbers)
    return digest_of(json.dumps(words) + hashlib.blake2b(packed).hexdigest())


def take_once[R: Receipt](ledger: Ledger, upload: Upload, receipt: type[R], take: Take[R]) -> R:
    """Take the upload, unless its key has a receipt already."""
    identity = {"endpoint": receipt.__name__, "station": upload.station or "", "key": upload.key or ""}
    digest = results_digest(result for _, result in upload.rows) if upload.key else ""
    if upload.key and (known := ledger.receipts.first(**identity)):
        if known.digest != digest:
            raise key_reused(upload.key)
        return receipt.model_validate_json(known.reply)
    reply = take_upload(ledger, upload, take)
    if upload.key and not upload.dry_run:
        ledger.receipts.add([ReceiptRow(**identity, digest=digest, reply=reply.model_dump_json())])
    return reply
