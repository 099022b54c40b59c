"""Put the sentigraph command in the wheel, which installs it beside python.

The command is compiled with Go, unless a release hands over one that is:
SENTIGRAPH_WHEEL_BINARY is its path, and SENTIGRAPH_WHEEL_TARGET one of PLATFORMS.
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

# The binary is static, so any C library will do. Go 1.26 needs macOS 12.
PLATFORMS = {
    "linux_amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux_arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin_amd64": "macosx_12_0_x86_64",
    "darwin_arm64": "macosx_12_0_arm64",
    "windows_amd64": "win_amd64",
    "windows_arm64": "win_arm64",
}


def compile_command(root: Path, output: Path) -> None:
    go = shutil.which("go")
    if not go:
        raise SystemExit(
            "Installing sentigraph from its source needs Go 1.26 or later on the PATH "
            "(https://go.dev/dl). A wheel needs no Go."
        )
    environment = os.environ | {"CGO_ENABLED": "0", "GOOS": "", "GOARCH": ""}
    flags = ["-trimpath", "-ldflags=-s -w"]  # as in a release
    command = [go, "build", *flags, "-o", str(output), "./cmd/sentigraph"]
    subprocess.run(command, cwd=root, env=environment, check=True)


class CommandHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self.folder = tempfile.TemporaryDirectory()
        terms = sorted(root.glob("models/pretrained/*.md"))  # the models' cards
        built = os.environ.get("SENTIGRAPH_WHEEL_BINARY")
        if built:
            platform = PLATFORMS[os.environ["SENTIGRAPH_WHEEL_TARGET"]]
            terms += root.glob(".archive-extras/THIRD_PARTY_NOTICES.txt")
        else:
            platform = next(iter(platform_tags()))
        name = "sentigraph.exe" if platform.startswith("win") else "sentigraph"
        binary = Path(built or Path(self.folder.name, name)).resolve()
        if not built:
            compile_command(root, binary)
        build_data["tag"] = f"py3-none-{platform}"
        build_data["pure_python"] = False
        build_data["shared_scripts"] = {str(binary): name}
        build_data["extra_metadata"] = {str(path): path.name for path in terms}

    def finalize(self, version: str, build_data: dict[str, Any], path: str) -> None:
        self.folder.cleanup()
