"""The camera's watcher, beside the device."""

import sys
from functools import cached_property

from companion.camera.photos import can_read
from companion.camera.watch.news import News, camera_news
from companion.errors import Fact
from hardware.sidecar import Sidecar

COMMAND = [sys.executable, "-P", "-m", "companion.camera.watch"]


class CameraWatcher(Sidecar):
    @property
    def command(self) -> list[str]:
        return COMMAND

    @cached_property
    def _is_installed(self) -> bool:
        return can_read()

    def follow(self, wanted: bool) -> None:
        super().follow(wanted and self._is_installed)

    def news(self, wanted: bool) -> News | None:
        """From whichever watcher the home has. `domino watch` will do as well as ours."""
        found = camera_news(self._home)
        if found or not wanted:
            return found
        return News(Fact("starting" if self._is_installed else "no-camera-extra"))
