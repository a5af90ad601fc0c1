"""The Gemini CLI as a subprocess, with every tool and extension denied, in an empty folder."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from factaudit.errors import ServiceError
from factaudit.llm.clients import price_of
from factaudit.llm.messages import Request, Turn
from factaudit.llm.providers import Target
from factaudit.run import Run

_DENY_ALL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n'
_EXITS = {41: "it is not signed in. Set GEMINI_API_KEY", 52: "its settings are invalid. Run `gemini` to see why"}


def send(target: Target, request: Request, run: Run) -> Turn:
    if request.tools:
        raise ServiceError("it has no tool calling. Use `gemini` in its place")
    if (program := shutil.which("gemini")) is None:
        raise ServiceError("there is no `gemini` on PATH. Install the Gemini CLI")
    # Other services' keys are none of its business.
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_API_KEY")}
    environment |= {name: key for name in ("GEMINI_API_KEY", "GOOGLE_API_KEY") if (key := run.settings.key(name))}
    with tempfile.TemporaryDirectory() as folder:
        policy, prompt, empty = (Path(folder) / name for name in ("policy.toml", "prompt", "empty"))
        policy.write_text(_DENY_ALL)
        prompt.write_text(_transcript(request), encoding="utf-8", errors="replace")
        empty.mkdir()
        command = [program, "-m", target.model, "-o", "json", "-e", "none", "--policy", str(policy), "--skip-trust"]
        with (
            prompt.open("rb") as stdin,
            subprocess.Popen(
                [*command, "-p", "Reply now."],
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=empty,
                env=environment,
                start_new_session=True,
            ) as process,
        ):
            output = _wait(process, request.timeout, run)
    if process.returncode:
        raise ServiceError(_EXITS.get(process.returncode, f"it exited with status {process.returncode}"))
    return _turn(output, target)


def _transcript(request: Request) -> str:
    """The CLI runs input that begins with `/` as a command, and reads the file at any `@path` into the prompt."""
    earlier = [f"You replied: {turn.text}\n\n{' '.join(answers)}" for turn, answers in request.history]
    return "\n\n".join(["Instructions:", request.system, request.prompt, *earlier]).replace("@", "\\@")


def _wait(process: subprocess.Popen[bytes], timeout: float, run: Run) -> bytes:
    deadline = time.monotonic() + timeout
    try:
        while time.monotonic() < deadline:
            try:
                return process.communicate(timeout=0.2)[0]
            except subprocess.TimeoutExpired:
                run.stop_if_cancelled()
        raise ServiceError(f"no reply within {timeout:g} seconds. Raise `llm_timeout`")
    finally:
        if process.poll() is None and os.name == "posix":
            os.killpg(process.pid, signal.SIGKILL)  # it relaunches itself as a child
        process.kill()


def _turn(output: bytes, target: Target) -> Turn:
    try:
        reply = json.loads(output[output.index(b"{") :])
        counts = [model["tokens"] for model in reply.get("stats", {}).get("models", {}).values()]
        read = sum(count.get("prompt", 0) for count in counts)
        written = sum(count.get("candidates", 0) + count.get("thoughts", 0) for count in counts)
        text = reply["response"].replace("\\@", "@")
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ServiceError("its output holds no response") from None
    return Turn(text=text, input_tokens=read, output_tokens=written, dollars=price_of(target, read, written))
