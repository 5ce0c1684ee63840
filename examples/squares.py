#!/usr/bin/env python3
"""Proves, counts and checks the first square boards of a rule: squares.py RULE LAST_SIDE."""

import sys

import gridcert


def main(rule: str, last_side: int) -> None:
    for side in range(1, last_side + 1):
        tally = gridcert.count(side, side, rule=rule, certificate=True)
        if tally.certificate is None:
            sys.exit(f"{side}x{side}: between {tally.lower} and {tally.upper}: {tally.reason}")
        # The library has checked it already. This is what a reader of the certificate would do.
        claim = gridcert.check(tally.certificate)
        optimum = "none" if claim.value is None else claim.value
        print(f"{side}x{side}: optimum {optimum}, optimal boards {claim.boards or 0}")


if __name__ == "__main__":
    if len(sys.argv) != 3 or not sys.argv[2].isdecimal():
        sys.exit(__doc__)
    try:
        main(sys.argv[1], int(sys.argv[2]))
    except gridcert.Error as error:
        sys.exit(str(error))
