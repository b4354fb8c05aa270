"""Standard output."""

import sys


def write_out(*lines: str) -> None:
    # UTF-8 whatever the locale, as the input is.
    sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))
    sys.stdout.buffer.flush()
