"""Serving the match to the table's phones."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from companion.cli.context import Context
from companion.cli.help_text import command
from companion.cli.usage import Number
from companion.errors import Refusal
from companion.language import any_of, tr, tr_later
from companion.text import quoted
from companion.views.layout import wrapped
from companion.web import addresses

if TYPE_CHECKING:
    from companion.web.links import Links

# Bright white on black, so that a code is dark on light whatever the terminal's colours.
_INK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


@command(
    tr_later("Serve the match to the table's phones."),
    tr_later("It prints two links: one that keeps the score, and one that only watches."),
    examples=["serve --lan", "serve --port 0", "serve --lan --new-keys --links"],
)
@click.option(
    "--port",
    type=Number(0, 65535),
    default=addresses.DEFAULT_PORT,
    metavar="N",
    help=tr_later("The port, 8066 unless given; 0 picks a free one."),
)
@click.option("--lan", is_flag=True, help=tr_later("Serve the network, not this machine alone."))
@click.option(
    "--address",
    metavar="ADDRESS",
    help=tr_later("Like --lan, with this address of the machine in the links."),
)
@click.option("--new-keys", is_flag=True, help=tr_later("Make new links, and end the old ones."))
@click.option(
    "--links",
    "only_links",
    is_flag=True,
    help=tr_later("Only print the links, for a server that is running."),
)
@click.pass_obj
def serve(
    context: Context, port: int, lan: bool, address: str | None, new_keys: bool, only_links: bool
) -> None:
    context.check_settings()
    lan = lan or address is not None
    host = _on_the_network(address) if lan else addresses.LOOPBACK
    if only_links:
        _print_links(context, host, port, new_keys)
    else:
        # Ctrl-C is how it is meant to end.
        with suppress(KeyboardInterrupt):
            _serve(context, host, port, lan, new_keys)


def _on_the_network(wanted: str | None) -> str:
    own = addresses.own_addresses()
    if own and wanted is not None and wanted not in own:
        reason = tr("Phones cannot reach this machine at {address}.", address=quoted(wanted))
        raise Refusal("usage", reason, tr("Give --address {addresses}.", addresses=any_of(own)))
    if own and (address := wanted or addresses.lan_address()):
        return address
    way_on = tr("Join the Wi-Fi or a phone's hotspot, or leave out --lan.")
    raise Refusal("not-serving", tr("This machine is on no network."), way_on)


def _serve(context: Context, host: str, port: int, lan: bool, new_keys: bool) -> None:
    from companion.web.server import Server

    server = Server(context.home, port, lan, new_keys)
    if lan:
        reach = tr("Phones on this network can scan these. Ctrl-C stops serving.")
    else:
        reach = tr("These open on this machine alone: add --lan for phones. Ctrl-C stops serving.")
    _invite(context, server.links(host), "", *wrapped([reach]))
    server.serve_home()


def _print_links(context: Context, host: str, port: int, new_keys: bool) -> None:
    from companion.web.keys import KeyFile
    from companion.web.links import Links

    if port == 0:
        way_on = tr("Give the port that the server has.")
        raise Refusal("usage", tr("--links cannot pick a port."), way_on)
    _invite(context, Links.at(host, port, KeyFile(context.home, renew=new_keys).keys))


def _invite(context: Context, links: "Links", *more: str) -> None:
    lines = []
    if not context.json:
        lines += [tr("To keep the score:"), links.keep, *_code(links.keep), ""]
        lines += [tr("To watch:"), links.watch, *_code(links.watch), *more]
    context.answer(links._asdict(), "\n".join(lines))


def _code(link: str) -> list[str]:
    from companion.web.links import qr_lines

    lines = qr_lines(link)
    try:
        "".join(lines).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return []
    return [f"{_INK}{line}{_PLAIN}" for line in lines] if sys.stdout.isatty() else lines
