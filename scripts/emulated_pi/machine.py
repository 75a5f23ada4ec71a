"""The parts of the emulated Pi that outlast a run: QEMU, the kernel and a root with Python."""

import hashlib
import lzma
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from scripts.emulated_pi import debian

# The root is Bookworm's because Debian has no lgpio, and its makers' wheels stop at Python 3.12.
PYTHON_VERSION = "3.11"
ROOT_PACKAGES = ("busybox-static", "python3", "python3-spidev", "libgcc-s1")
TOOL_PACKAGES = ("qemu-system-arm", "device-tree-compiler", "cpio")
MODULES = ("i2c-bcm2835", "i2c-dev", "spi-bcm2835")

_SPI, _I2C = "/soc/spi@7e204000", "/soc/i2c@7e804000"
_PANEL = f"{_SPI}/panel@0"
# Each is fdtput's option, then its words.
_TREE_EDITS = (
    # What a Pi's firmware would add: the buses' numbers, and the revision that gpiozero reads.
    ("-ts", "/aliases", "i2c1", _I2C),
    ("-ts", "/aliases", "spi0", _SPI),
    ("-c", "/system"),
    ("-tx", "/system", "linux,revision", "a02082"),
    # SPI on, with spidev at CE0.
    ("-ts", _SPI, "status", "okay"),
    ("-c", _PANEL),
    ("-ts", _PANEL, "compatible", "rohm,dh2228fv"),
    ("-tu", _PANEL, "reg", "0"),
    # What QEMU lacks. Bluetooth would also take the console's serial port.
    ("-d", _SPI, "dmas", "dma-names"),
    ("-d", "/soc/serial@7e201000/bluetooth", "compatible"),
    ("-ts", "/soc/watchdog@7e100000", "status", "disabled"),
)


class Machine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._tools = folder / "tools"
        self._kernel, self._tree = folder / "kernel", folder / "pi3.dtb"
        self._root = folder / "root.cpio"

    def assemble(self, mirror: str | None) -> None:
        """Unless this very recipe has been followed already."""
        recipe = Path(__file__).read_bytes() + Path(debian.__file__).read_bytes()
        stamp, wanted = self.folder / "assembled", hashlib.sha256(recipe).hexdigest()
        if stamp.exists() and stamp.read_text() == wanted:
            return
        debian.require_apt()
        mirror = mirror or debian.own_mirror()
        print(f"Assembling the machine in {self.folder}. This takes a minute or two, once.")
        if self.folder.exists():
            shutil.rmtree(self.folder)
        self.folder.mkdir(parents=True)
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            # apt downloads as a user of its own.
            scratch.chmod(0o755)
            self._add_tools(scratch, mirror)
            self._add_root(scratch, mirror, self._add_kernel(scratch, mirror))
        stamp.write_text(wanted)

    def _add_tools(self, scratch: Path, mirror: str) -> None:
        architecture = debian.output("dpkg", "--print-architecture").strip()
        archive = debian.Archive(scratch / "apt-tools", mirror, "trixie", architecture)
        archive.fetch_with_dependencies(*TOOL_PACKAGES)
        archive.unpack(self._tools)

    def _add_kernel(self, scratch: Path, mirror: str) -> Path:
        """Returns the folder of its modules."""
        archive = debian.Archive(scratch / "apt-kernel", mirror, "trixie", "arm64")
        archive.fetch(archive.first_dependency("linux-image-arm64"))
        archive.unpack(unpacked := scratch / "kernel")
        shutil.copy(next(unpacked.glob("boot/vmlinuz-*")), self._kernel)
        shutil.copy(next(unpacked.rglob("bcm2837-rpi-3-b.dtb")), self._tree)
        for option, *words in _TREE_EDITS:
            subprocess.run([*self._tool("fdtput"), option, self._tree, *words], check=True)
        return unpacked / "usr/lib/modules"

    def _add_root(self, scratch: Path, mirror: str, modules: Path) -> None:
        archive = debian.Archive(scratch / "apt-root", mirror, "bookworm", "arm64")
        archive.fetch_with_dependencies(*ROOT_PACKAGES)
        archive.unpack(root := scratch / "root")
        (root / "modules").mkdir()
        for name in MODULES:
            packed = next(modules.rglob(f"{name}.ko.xz"))
            (root / "modules" / packed.stem).write_bytes(lzma.decompress(packed.read_bytes()))
        self._root.write_bytes(self._cpio(root))

    def _tool(self, name: str) -> list[Path | str]:
        """A program of Trixie's, on Trixie's libraries rather than this machine's."""
        loader = next(self._tools.glob("usr/lib/*/ld-linux*.so.*"))
        return [loader, "--library-path", loader.parent, self._tools / "usr/bin" / name]

    def _cpio(self, folder: Path) -> bytes:
        names = b"\0".join(os.fsencode(p.relative_to(folder)) for p in sorted(folder.rglob("*")))
        options = ["--create", "--null", "--quiet", "--format=newc", "--owner=+0:+0"]
        return subprocess.check_output([*self._tool("cpio"), *options], input=names, cwd=folder)

    def boot_command(self, additions: Path, initramfs: Path) -> list[Path | str]:
        """Writes `initramfs`: the root, with the folder `additions` laid over it."""
        initramfs.write_bytes(self._root.read_bytes() + self._cpio(additions))
        kernel_options = "earlycon=pl011,0x3f201000 console=ttyAMA0,115200 iomem=relaxed"
        return [
            *self._tool("qemu-system-aarch64"),
            *("-machine", "raspi3b", "-nic", "none", "-no-user-config"),
            *("-display", "none", "-monitor", "none", "-serial", "stdio"),
            # Its clock counts instructions, so a busy host cannot turn a tap into a hold.
            *("-icount", "shift=0,sleep=off"),
            *("-kernel", self._kernel, "-dtb", self._tree, "-initrd", initramfs),
            # Only emergencies: the kernel reports each part that QEMU lacks as an error.
            *("-append", f"{kernel_options} loglevel=1"),
            # Another controller than ours, but it acknowledges bytes at the Bonnet's address.
            *("-device", "ssd0303,bus=i2c-bus.1,address=0x3c"),
        ]
