"""Lloyd's algorithm as the fast GPU engines run it: a float16 product on tensor cores, fused with the minimum.

It stands in for them where only PyTorch and Triton are at hand. Its labels are approximate.
"""

from typing import Any

import torch
import triton
import triton.language as tl
from numpy.typing import NDArray

LARGEST_TILE = 256
TILES = [(128, 128, 4, 3), (128, 256, 8, 3), (256, 128, 8, 3)]


@triton.autotune(
    [triton.Config({"height": h, "width": w}, num_warps=warps, num_stages=stages) for h, w, warps, stages in TILES],
    key=["k", "d"],
)
@triton.jit
def nearest(
    x: tl.tensor,
    c: tl.tensor,
    norms: tl.tensor,
    labels: tl.tensor,
    k: tl.constexpr,
    d: tl.constexpr,
    height: tl.constexpr,
    width: tl.constexpr,
) -> None:
    depth: tl.constexpr = d if d <= 128 else 64
    rows = tl.program_id(0).to(tl.int64) * height + tl.arange(0, height)
    row_values = x + rows[:, None] * d + tl.arange(0, depth)[None, :]
    whole_rows = tl.load(row_values)
    least = tl.full([height], float("inf"), tl.float32)
    label = tl.zeros([height], tl.int32)
    for first in range(0, k, width):
        clusters = first + tl.arange(0, width)
        centroid_values = c + clusters[None, :] * d + tl.arange(0, depth)[:, None]
        if d == depth:
            products = tl.dot(whole_rows, tl.load(centroid_values))
        else:
            products = tl.zeros([height, width], tl.float32)
            for column in range(0, d, depth):
                products = tl.dot(tl.load(row_values + column), tl.load(centroid_values + column), products)
        score, place = tl.min(tl.load(norms + clusters)[None, :] - 2 * products, 1, return_indices=True)
        label = tl.where(score < least, first + place, label)
        least = tl.minimum(score, least)
    tl.store(labels + rows, label)


def padded_halves(values: torch.Tensor) -> torch.Tensor:
    n, d = values.shape
    columns = max(16, triton.next_power_of_2(d)) if d <= 128 else triton.cdiv(d, 64) * 64
    padded = values.new_zeros((triton.cdiv(n, LARGEST_TILE) * LARGEST_TILE, columns), dtype=torch.float16)
    padded[:n, :d] = values
    return padded


def assign(halves: torch.Tensor, centroids: torch.Tensor) -> torch.Tensor:
    rounded = padded_halves(centroids)
    norms = rounded.float().square().sum(1)
    norms[len(centroids) :] = float("inf")
    labels = halves.new_empty(len(halves), dtype=torch.int32)
    nearest[lambda tile: (len(halves) // tile["height"],)](
        halves, rounded, norms, labels, len(centroids), halves.shape[1]
    )
    return labels


def fit(points: NDArray[Any], start: NDArray[Any], iterations: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Returns the centroids and the labels, from host memory to host memory."""
    x, centroids = torch.from_numpy(points).cuda(), torch.from_numpy(start).cuda()
    halves = padded_halves(x)
    for _ in range(iterations):
        labels = assign(halves, centroids)[: len(x)]
        sizes = torch.bincount(labels, minlength=len(start))[:, None]
        sums = torch.zeros_like(centroids).index_add_(0, labels, x)
        centroids = torch.where(sizes > 0, sums / sizes, centroids)
    return centroids.cpu().numpy(), assign(halves, centroids)[: len(x)].cpu().numpy()
