"""The two networks, and what each is trained to make small."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from companion.camera.vision.geometry import CENTRE, CLASSES, FACE, SHAPE


def _layer(given: int, made: int, stride: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(given, made, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True))


def _doubled(maps: Tensor) -> Tensor:
    return functional.interpolate(maps, scale_factor=2.0)


class Finder(nn.Module):
    """Maps of pips and of tiles, for a picture of any size that 16 divides."""

    def __init__(self) -> None:
        super().__init__()
        self.down2 = _layer(3, 16, 2, 4)
        self.down4 = nn.Sequential(_layer(16, 32, 2), _layer(32, 32))
        self.down8 = nn.Sequential(_layer(32, 48, 2), _layer(48, 48))
        self.down16 = nn.Sequential(
            _layer(48, 80, 2), _layer(80, 80), _layer(80, 80), _layer(80, 48, size=1)
        )
        self.up8 = nn.Sequential(_layer(48, 64), _layer(64, 32, size=1))
        self.up4 = _layer(32, 32)
        self.tiles = nn.Conv2d(32, SHAPE.stop, 1)
        # A cell gives four finer cells of the pips' map, at far less cost than a layer there.
        self.pips = nn.Conv2d(32, 4, 3, padding=1)
        nn.init.constant_(self.pips.bias, -3)
        nn.init.constant_(self.tiles.bias[: FACE + 1], -2)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        at4 = self.down4(self.down2(pictures))
        at8 = self.down8(at4)
        at8 = self.up8(at8 + _doubled(self.down16(at8)))
        at4 = self.up4(at4 + _doubled(at8))
        return self.pips(at4), self.tiles(at4)


class Halves(nn.Sequential):
    """What a straightened half shows."""

    def __init__(self) -> None:
        super().__init__(
            _layer(3, 32, 2, 4),
            _layer(32, 48, 2),
            _layer(48, 48),
            _layer(48, 64, 2),
            _layer(64, 64),
            _layer(64, 80, 2),
            nn.Flatten(),
            nn.Linear(80 * 4 * 3, 128),
            nn.ReLU(),
            nn.Linear(128, CLASSES),
        )


def _heat_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """Cross entropy that attends to the cells that are still wrong, since most are empty."""
    entropy = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return (entropy * (logits.sigmoid() - wanted).abs()).sum() / (wanted.sum() + 1)


def finder_loss(made: tuple[Tensor, Tensor], pips: Tensor, maps: Tensor) -> Tensor:
    made_pips, made_maps = (each.float() for each in made)
    near = maps[:, CENTRE] * (maps[:, CENTRE] > 0.1)
    shape_error = (made_maps[:, SHAPE] - maps[:, SHAPE]).abs().sum(1)
    return (
        _heat_loss(made_pips, functional.pixel_unshuffle(pips, 2))
        + _heat_loss(made_maps[:, CENTRE], maps[:, CENTRE])
        + 2 * functional.binary_cross_entropy_with_logits(made_maps[:, FACE], maps[:, FACE])
        + 0.5 * (shape_error * near).sum() / (near.sum() + 1)
    )


def halves_loss(made: Tensor, answers: Tensor) -> Tensor:
    """Any of the right answers will do."""
    chances = made.float().log_softmax(1)
    return -torch.logsumexp(chances - 1e4 * (1 - answers), 1).mean()
