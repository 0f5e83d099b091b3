"""Puts the binary in the wheel. It is built for GOOS and GOARCH, which default to this machine's."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# .ci/release builds without cgo, so its binary for Linux needs no particular C library.
_PLATFORMS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


class BinaryHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        target = f"{self._go('env', 'GOOS')}/{self._go('env', 'GOARCH')}"
        if target not in _PLATFORMS:
            raise ValueError(f"there is no wheel for {target}, only for {', '.join(_PLATFORMS)}")
        self._folder = tempfile.TemporaryDirectory()
        binary = Path(self._folder.name, "patois" + self._go("env", "GOEXE"))
        self._go("build", "-o", str(binary), "./cmd/patois")
        build_data["force_include"][str(binary)] = f"patois_wrapper/bin/{binary.name}"
        build_data["tag"] = f"py3-none-{_PLATFORMS[target]}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()

    def _go(self, *arguments: str) -> str:
        module = Path(self.root, "..", "..")
        return subprocess.check_output(["go", *arguments], cwd=module, text=True).strip()
