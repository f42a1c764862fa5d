"""How to call a paretolab service over HTTP: what the Python client and the dashboard share."""

import ssl

import httpx
from pydantic import BaseModel, ValidationError

from paretolab.errors import Invalid, ParetolabError, Problem


def tls_context(url: str | httpx.URL) -> ssl.SSLContext:
    """It trusts `SSL_CERT_FILE` or `SSL_CERT_DIR`, which httpx reads only where it also reads the proxy variables."""
    if httpx.URL(url).scheme != "https":
        # Loading the certificates is a tenth of a command's start. This context trusts none, and is never used.
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        raise Invalid(f"its certificates cannot be read: {error.strerror}", field="SSL_CERT_FILE") from None


def key_header(key: str | None) -> dict[str, str]:
    """Empty if there is no key, or it holds characters that no key has."""
    return {"Authorization": f"Bearer {key}"} if key and key.isascii() and key.isprintable() else {}


def read_reply[M: BaseModel](model: type[M], response: httpx.Response, otherwise: ParetolabError) -> M:
    """Raises `otherwise` for a reply of another form, which is not paretolab's."""
    try:
        return model.model_validate_json(response.content)
    except ValidationError as cause:
        raise otherwise from cause


def refusal_in(response: httpx.Response) -> ParetolabError | None:
    """The error that the service raised. None if something else answered, such as a proxy."""
    try:
        return ParetolabError.from_problem(Problem.model_validate_json(response.content))
    except ValidationError:
        return None
