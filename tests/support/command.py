"""The command line as a user meets it, but in this process, where the models are already loaded."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from factaudit.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str


def factaudit(*arguments):
    with (
        patch.object(sys, "argv", ["factaudit", *map(str, arguments)]),
        redirect_stdout(io.StringIO()) as out,
        redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as ending,
    ):
        main()
    return Done(ending.value.code, out.getvalue(), err.getvalue())
