"""Make the reader's weights again: `python3 scripts/start.py train`.

Every scene and every step has its own seed, so the number of workers does not change the result.
"""

import multiprocessing
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
import torch
from numpy.random import Generator, default_rng

from companion.camera.vision.geometry import HALF_SIZE, Array, as_input
from scripts.training import examples, networks
from scripts.training.learner import Learner
from scripts.training.paint import pick
from scripts.training.scenes import Scene, training_scene

SEED = 1
SCENES = 30_000
FINDER_STEPS, FINDER_BATCH = 11_000, 24
HALVES_STEPS, HALVES_BATCH = 10_000, 96
WEIGHTS = Path(__file__).parents[2] / "companion" / "camera" / "vision" / "weights"


def draw(number: int) -> Scene:
    return training_scene(default_rng([SEED, 0, number]))


def fit(
    network: Any,
    loss_of: Callable[..., Any],
    example: Callable[[Generator], Sequence[Array]],
    steps: int,
    batch: int,
) -> None:
    network.to(memory_format=torch.channels_last)
    learner = Learner(network, steps)
    started, losses = time.monotonic(), []
    for step in range(1, steps + 1):
        rng = default_rng([SEED, 1, step])
        pictures, *wanted = map(np.stack, zip(*(example(rng) for _ in range(batch)), strict=True))
        with torch.autocast("cpu", torch.bfloat16):
            made = network(torch.from_numpy(as_input(pictures)))
        loss = loss_of(made, *map(torch.from_numpy, wanted))
        learner.learn(loss)
        losses.append(loss.item())
        if step % 250 == 0:
            name, seconds = type(network).__name__, time.monotonic() - started
            click.echo(f"{name} {step}/{steps}: loss {np.mean(losses[-250:]):.3f}, {seconds:.0f} s")


def save(
    network: Any, file: Path, size: tuple[int, int], free: dict[int, str], *outputs: str
) -> None:
    torch.onnx.export(
        network.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 3, *size[::-1]),),
        file,
        input_names=["pictures"],
        output_names=list(outputs),
        dynamic_axes=dict.fromkeys(("pictures", *outputs), free),
        opset_version=11,
        dynamo=False,
    )


def train_finder(scenes: list[Scene], share: float, folder: Path) -> None:
    torch.manual_seed(SEED)
    finder = networks.Finder()

    def example(rng: Generator) -> Sequence[Array]:
        return examples.finder_example(rng, pick(rng, scenes))

    fit(finder, networks.finder_loss, example, round(FINDER_STEPS * share), FINDER_BATCH)
    save(finder, folder / "finder.onnx", (128, 128), {2: "height", 3: "width"}, "pips", "tiles")


def train_halves(scenes: list[Scene], share: float, folder: Path) -> None:
    torch.manual_seed(SEED)
    network, halves = networks.Halves(), examples.readable_halves(scenes)
    empty = [scene for scene in scenes if not scene.tiles]

    def example(rng: Generator) -> Sequence[Array]:
        if rng.random() < 0.08:
            return examples.stray_example(rng, pick(rng, empty))
        return examples.half_example(rng, *pick(rng, halves))

    fit(network, networks.halves_loss, example, round(HALVES_STEPS * share), HALVES_BATCH)
    save(network, folder / "halves.onnx", HALF_SIZE, {0: "halves"}, "classes")


@click.command()
@click.option("--to", type=click.Path(file_okay=False, path_type=Path), default=WEIGHTS)
@click.option(
    "--share", type=click.FloatRange(0.002), default=1.0, help="Of the work, for a trial."
)
@click.option("--workers", type=click.IntRange(1), default=2)
def main(to: Path, share: float, workers: int) -> None:
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    to.mkdir(parents=True, exist_ok=True)
    # Forked workers share the scenes, which take some gigabytes.
    forking = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, forking) as pool:
        scenes = list(pool.map(draw, range(round(SCENES * share)), chunksize=100))
    click.echo(f"Drew {len(scenes)} scenes.")
    jobs = [
        forking.Process(target=train, args=(scenes, share, to))
        for train in (train_finder, train_halves)
    ]
    for job in jobs:
        job.start()
        if workers == 1:
            job.join()
    for job in jobs:
        job.join()
    if any(job.exitcode for job in jobs):
        raise click.ClickException("Training failed.")


if __name__ == "__main__":
    main()
