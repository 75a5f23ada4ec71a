"""The pages that phones open. They are drawn here; their script only posts and swaps."""

from starlette.routing import BaseRoute, Route

from companion.web.desk import Desk
from companion.web.pages.camera import Aiming
from companion.web.pages.drawing import static_file
from companion.web.pages.keeping import Keeping
from companion.web.pages.past import Past
from companion.web.pages.photos import Photos
from companion.web.pages.watching import Watching


def routes(desk: Desk) -> list[BaseRoute]:
    watching = Watching(desk)
    return [
        Route("/static/{edition}/{name}", static_file),
        *watching.routes(),
        *Keeping(desk, watching).routes(),
        *Past(desk).routes(),
        *Photos(desk).routes(),
        *Aiming(desk.table.home).routes(),
    ]
