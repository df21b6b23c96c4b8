"""Train one of the dice reader's networks on drawn dice, and write it into vision/dice.

    python packaging/dice/train.py finder|namer|speller FOLDER [--minutes N] [--resume]

It needs torch and onnx, which the product does not, and the fonts that pieces.py names.
FOLDER keeps the scenes and the last weights. The scenes and lessons are seeded, but the workers
race and stop by the clock, so no two runs give quite the same weights.
"""

import argparse
import time
from pathlib import Path

import lessons
import numpy as np
import scenes
import torch
from pieces import NO_DIE
from torch import Tensor, nn
from torch.nn import functional

from vision.dice import networks
from vision.dice.kinds import NUMERALS


def layers(*plan: tuple[int, int, int]) -> list[nn.Module]:
    """Stack convolutions, each given as its channels, kernel and stride."""
    stack, before = [], 3
    for channels, kernel, stride in plan:
        convolution = nn.Conv2d(before, channels, kernel, stride, (kernel - 1) // 2, bias=False)
        stack += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return stack


def finder() -> nn.Module:
    body = layers((16, 4, 2), (24, 4, 2), (40, 4, 2), (40, 3, 1), (40, 3, 1))
    return nn.Sequential(*body, nn.Conv2d(40, 4, 1))


def namer() -> nn.Module:
    body = layers((24, 4, 2), (48, 4, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1), (112, 3, 2))
    head = [nn.Linear(112 * 9, 128, bias=False), nn.BatchNorm1d(128), nn.ReLU()]
    return nn.Sequential(*body, nn.Flatten(), *head, nn.Linear(128, NO_DIE + 8))


def speller() -> nn.Module:
    body = layers((20, 3, 1), (40, 4, 2), (40, 3, 1), (56, 4, 2), (56, 3, 2))
    return nn.Sequential(*body, nn.Flatten(), nn.Linear(56 * 9, len(NUMERALS)))


def finder_loss(given: Tensor, wanted: Tensor) -> Tensor:
    nearness = wanted[:, 0]
    misplaced = (given[:, 1:] - wanted[:, 1:]).abs()
    misplaced = (misplaced[:, 0] + misplaced[:, 1] + 2 * misplaced[:, 2]) * nearness
    missed = functional.binary_cross_entropy_with_logits(given[:, 0], nearness)
    return 4 * missed + misplaced.sum() / nearness.sum()


def namer_loss(given: Tensor, wanted: Tensor) -> Tensor:
    """Score the face and the pose. A cube has no way up."""
    labels = wanted[:, 0].long()
    errors = (given[:, NO_DIE + 1 :] - wanted[:, 1:]).abs() * (labels != NO_DIE)[:, None]
    misplaced = errors[:, :5] @ torch.tensor([0.5, 0.5, 1, 1, 1])
    misturned = errors[:, 5:].sum(dim=1) * (labels >= 6) / 2
    misread = functional.cross_entropy(given[:, : NO_DIE + 1], labels)
    return misread + (misplaced + misturned).mean()


COURSES = {
    "finder": (finder, lessons.for_finder, finder_loss, 24),
    "namer": (namer, lessons.for_namer, namer_loss, 96),
    "speller": (speller, lessons.for_speller, functional.cross_entropy, 96),
}


class Orthogonal(torch.optim.Optimizer):
    """Momentum whose steps are made near orthogonal (Muon), for a short training."""

    def __init__(self, weights: list[Tensor], lr: float) -> None:
        super().__init__(weights, {"lr": lr})

    def step(self) -> None:
        (group,) = self.param_groups
        rate = group["lr"]
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            step = weight.grad.lerp(momentum.lerp_(weight.grad, 0.1), 0.9).reshape(len(weight), -1)
            step /= step.norm() + 1e-7
            for _ in range(4):
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            weight.data.mul_(1 - 0.03 * rate).sub_(step.view(weight.shape), alpha=rate)


def learn(net: nn.Module, pool: lessons.Scenes, seed: int, plan: argparse.Namespace) -> None:
    """Improve weights that other processes are improving too, ever more gently until time is up."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng = np.random.default_rng([plan.batches, seed])
    _, lesson, loss_of, count = COURSES[plan.name]
    inner = [weight for weight in net[:-1].parameters() if weight.ndim > 1]
    rest = [weight for weight in net.parameters() if all(weight is not it for it in inner)]
    rates = {Orthogonal(inner, plan.rate): plan.rate, torch.optim.Adam(rest): plan.rate / 5}
    began, losses = time.monotonic(), []
    while (left := 1 - (time.monotonic() - began) / 60 / plan.minutes) > 0:
        pictures, wanted = map(torch.from_numpy, lesson(rng, pool, count))
        loss = loss_of(net(pictures.contiguous(memory_format=torch.channels_last)), wanted)
        net.zero_grad()
        loss.backward()
        losses.append(loss.item())
        for optimiser, rate in rates.items():
            optimiser.param_groups[0]["lr"] = rate * min(len(losses) / 40, 1, 1.2 * left)
            optimiser.step()
        if len(losses) % 200 == 0:
            print(f"worker {seed}, step {len(losses)}: {np.mean(losses[-200:]):.3f}", flush=True)
            torch.save(net.state_dict(), plan.folder / f"{plan.name}.pt")


def export(net: nn.Module, name: str) -> None:
    """Write a network for OpenCV, with 16 bits to a weight, which halves its size."""
    free = {2: "height", 3: "width"} if name == "finder" else {0: "count"}
    side = networks.TOP if name == "speller" else networks.CROP
    torch.onnx.export(
        net.half(),
        (torch.zeros(1, 3, side, side).half(),),
        Path(networks.__file__).with_name(f"{name}.onnx"),
        input_names=["pictures"],
        dynamic_axes={"pictures": free},
        opset_version=13,
        dynamo=False,
    )


def train(plan: argparse.Namespace) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    drawn = [scenes.batch(seed, plan.folder) for seed in range(plan.batches)]
    pool = [pair for each, truths in drawn for pair in zip(np.asarray(each), truths, strict=True)]
    net = COURSES[plan.name][0]().to(memory_format=torch.channels_last).share_memory()
    kept = plan.folder / f"{plan.name}.pt"
    if plan.resume:
        net.load_state_dict(torch.load(kept))
    torch.multiprocessing.start_processes(
        lambda seed: learn(net, pool, seed, plan), nprocs=plan.workers, start_method="fork"
    )
    torch.save(net.state_dict(), kept)
    export(net, plan.name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=COURSES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--batches", type=int, default=64, help="of 250 scenes")
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument("--resume", action="store_true")
    train(parser.parse_args())
