"""Checking a certificate."""

import os
from dataclasses import dataclass, field
from typing import Literal, Unpack

from ._call import Call, number
from ._fields import File, Limits, limit_fields, path, watcher
from ._theorem import Theorem, lender_of, uncommented


@dataclass(frozen=True)
class Claim:
    """What a certificate proves. Read `text` and `comments` to see which puzzle it is about.

    `value` is None unless `status` is "optimal". The numbers of optimal `boards` and of their
    `classes` are None unless it proves them.
    """

    text: str
    status: Literal["optimal", "infeasible", "bounds", "theorem"]
    value: int | None
    lower: int | None = field(repr=False)
    upper: int | None = field(repr=False)
    boards: int | None = field(repr=False)
    classes: int | None = field(repr=False)
    comments: str = field(repr=False)


def check(
    certificate: File | bytes, *, theorem: Theorem | None = None, **limits: Unpack[Limits]
) -> Claim:
    """Runs the trusted checker on a certificate: its text, or its file.

    Raises RejectedError unless it proves its claim. It may cite your `theorem`, or a built-in one,
    which is then verified too: that can take minutes, once in each process.
    """
    if isinstance(certificate, str) and "\n" in certificate:
        certificate = certificate.encode(errors="surrogatepass")
    if isinstance(certificate, bytes):
        given = "certificate", certificate
    elif isinstance(certificate, str | os.PathLike):
        given = path("certificate-file", certificate)
    else:
        raise TypeError(f"{certificate!r} is no certificate; ask for one with certificate=True")
    records = Call("check", [given, *limit_fields(limits)], lender_of(theorem)).run(watcher(limits))
    told = records["claim"]
    lower, upper = number(told, "lower"), number(told, "upper")
    status: Literal["optimal", "infeasible", "bounds", "theorem"] = "bounds"
    if "theorem" in told:
        status = "theorem"
    elif lower == upper:
        status = "infeasible" if lower is None else "optimal"
    return Claim(
        text=told["text"],
        status=status,
        value=lower if status == "optimal" else None,
        lower=lower,
        upper=upper,
        boards=number(told, "boards"),
        classes=number(told, "classes"),
        comments=uncommented(told["comments"]),
    )
