"""Say, before anything is installed, why the pinned packages cannot be. It runs on any Python 3."""

import platform
import sys


def obstacle(python, system, machine, macos=""):
    if not (3, 11) <= python < (3, 15):
        return "factaudit needs Python 3.11 to 3.14; onnxruntime has no wheel for 3.15. Try: make PYTHON=python3.12"
    if system == "Darwin" and (machine != "arm64" or int(macos.partition(".")[0]) < 14):
        return (
            "On a Mac, the pinned onnxruntime needs Apple silicon, an arm64 Python and macOS 14 or later. "
            "`pip install .` with Python 3.11 to 3.13 takes an older one, which is untested: see docs/models.md."
        )
    return None


if __name__ == "__main__":
    sys.exit(obstacle(sys.version_info[:2], platform.system(), platform.machine(), platform.mac_ver()[0]))
