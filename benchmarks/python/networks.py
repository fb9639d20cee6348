"""The PyTorch networks that are timed, beside torchvision's."""

import torch
from torch import nn
from torch.nn import functional


def mlp(*widths: int) -> nn.Module:
    layers: list[nn.Module] = []
    for before, after in zip(widths, widths[1:]):
        layers += [nn.Linear(before, after), nn.ReLU()]
    return nn.Sequential(*layers[:-1])


def two_convolutions() -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(1, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2),
        nn.Conv2d(32, 64, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2),
        nn.Flatten(), mlp(64 * 7 * 7, 128, 10))


class Layer(nn.Module):
    """Attention and a feed-forward net, each after a norm."""

    def __init__(self, width: int, heads: int, causal: bool) -> None:
        super().__init__()
        self.heads, self.causal = heads, causal
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.join = nn.Linear(width, width)
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        heads = [part.unflatten(2, (self.heads, -1)).transpose(1, 2) for part in self.project(x).chunk(3, 2)]
        mixed = functional.scaled_dot_product_attention(*heads, is_causal=self.causal)
        x = x + self.join(mixed.transpose(1, 2).flatten(2))
        return x + self.feed(x)


class Transformer(nn.Module):
    """Four layers. A causal one scores the next token at each position; another scores 10 classes."""

    VOCABULARY = 8192

    def __init__(self, length: int, width: int, causal: bool) -> None:
        super().__init__()
        self.causal = causal
        self.tokens = nn.Embedding(self.VOCABULARY, width)
        self.positions = nn.Parameter(0.1 * torch.randn(length, width))
        self.layers = nn.Sequential(*(Layer(width, width // 64, causal) for _ in range(4)), nn.LayerNorm(width))
        self.head = nn.Linear(width, self.VOCABULARY if causal else 10)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        x = self.layers(self.tokens(ids) + self.positions)
        return self.head(x if self.causal else x.mean(1))


class Segmenter(nn.Module):
    """Keeps the main output of one of torchvision's segmentation models."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.model(x)["out"]


def as_if_trained(network: nn.Module, example: torch.Tensor) -> nn.Module:
    """Gives constant parameters some noise, so that none is merged, and batch norms real statistics."""
    with torch.no_grad():
        for parameter in network.parameters():
            if parameter.min() == parameter.max():
                parameter += 0.05 * torch.randn_like(parameter)
        norms = [layer for layer in network.modules() if isinstance(layer, nn.BatchNorm2d)]
        for norm in norms:
            norm.momentum = None
        if norms:
            network.train()(torch.randn(4, *example.shape[1:]))
        for norm in norms:
            norm.momentum = 0.1
    return network
