"""Scores a checkpoint on the validation split, or on the test sets once it has been chosen."""

import argparse
from pathlib import Path

from .checkpoints import load_network
from .data.sources import load_sources, load_test_sources
from .scoring import score_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="the image sets; see docs/training.md")
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--test", action="store_true", help="LOL eval15, Empa and Kodak24")
    arguments = parser.parse_args()
    root = arguments.images
    sources = load_test_sources(root) if arguments.test else load_sources(root, "validation")
    print(score_table(load_network(arguments.checkpoint), sources))


if __name__ == "__main__":
    main()
