"""Boards: their files, their wiring, and the sheets that help to build one."""

from hardware.boards.loader import DEFAULT_BOARD, is_path, load_board
from hardware.boards.wiring import Board

__all__ = ["DEFAULT_BOARD", "Board", "is_path", "load_board"]
