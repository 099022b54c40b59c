"""What every timed encoder offers."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sentences import Batch, Ids, count_pieces, ids_of

CORES = len(os.sched_getaffinity(0))

States = NDArray[np.float32]
Clock = Callable[[], float]


@dataclass(frozen=True)
class Timing:
    seconds: float
    pieces: int


class Runtime(ABC):
    """A loaded encoder."""

    @abstractmethod
    def time(self, batches: list[Batch], passes: int) -> Timing:
        """The fastest pass, once the encoder is warm."""

    @abstractmethod
    def word_states(self, batches: list[Batch]) -> States:
        """A row for each word: the mean of its pieces' last states."""


class Peer(Runtime):
    """A runtime that encodes `streams` batches at once, and releases Python's lock while it does."""

    def __init__(self, streams: int) -> None:
        self.streams = streams

    @abstractmethod
    def encode(self, ids: Ids) -> States:
        """The last states, which may be overwritten by the next call."""

    def warm_ups(self, inputs: list[Ids]) -> list[Ids]:
        """What each stream must have run before it is at full speed."""
        return [max(inputs, key=np.size)]

    def time(self, batches: list[Batch], passes: int, clock: Clock = time.perf_counter) -> Timing:
        inputs, seconds = [ids_of(batch) for batch in batches], []
        with ThreadPoolExecutor(self.streams) as pool:
            for ids in self.warm_ups(inputs):
                list(pool.map(self.encode, [ids] * self.streams))
            for _ in range(passes):
                began = clock()
                list(pool.map(lambda ids: len(self.encode(ids)), inputs))
                seconds.append(clock() - began)
        return Timing(min(seconds), count_pieces(batches))

    def word_states(self, batches: list[Batch]) -> States:
        return np.array(
            [
                states[[owner == word for owner in sentence.owners]].mean(axis=0)
                for batch in batches
                for sentence, states in zip(batch, self.encode(ids_of(batch)))
                for word in range(len(sentence.words))
            ]
        )
