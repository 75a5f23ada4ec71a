"""The check of the camera: that it is installed, gives a picture, and has light."""

from contextlib import closing
from pathlib import Path

from companion.camera.photos import check_installed
from companion.camera.watch.news import camera_news
from companion.errors import Fact, Refusal
from companion.files.preferences import load_preferences
from companion.language import tr
from companion.wording.camera import notice_words
from hardware.doctor.findings import Finding, failure

# A camera's first frames are dark, until it has set its exposure.
FRAMES_TO_SETTLE = 10


def check_camera(home: Path) -> Finding:
    if news := camera_news(home):
        if news.notice and news.is_blind:
            return _failed(news.notice)
        return Finding("camera", "ok", tr("It is watching the table now."))
    try:
        if not load_preferences(home).camera:
            return Finding("camera", "skip", tr("It is off in the device's settings."))
        check_installed()
    except Refusal as refusal:
        return failure("camera", refusal)
    return _tried()


def _tried() -> Finding:
    from companion.camera.frames import Outage
    from companion.camera.live import Camera
    from companion.camera.vision.stillness import Stillness

    stillness = Stillness()
    with closing(Camera().frames()) as frames:
        for _, frame in zip(range(FRAMES_TO_SETTLE), frames, strict=False):
            if isinstance(frame, Outage):
                return _failed(Fact(frame.value))
            stillness.take(frame.pixels)
            if not stillness.is_dark:
                size = "{1}x{0}".format(*frame.pixels.shape)
                return Finding("camera", "ok", tr("It gives pictures of {size}.", size=size))
    return _failed(Fact("dark"))


def _failed(notice: Fact) -> Finding:
    told = notice_words(notice)
    return Finding("camera", "fail", told.reason, told.way_on)
