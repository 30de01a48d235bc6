"""Unlimited undo and redo, of anything that never changes once it is made."""

from dataclasses import dataclass
from typing import Generic, Self, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Timeline(Generic[T]):
    past: tuple[T, ...]  # the last is the present
    future: tuple[T, ...] = ()

    @property
    def can_undo(self) -> bool:
        return len(self.past) > 1

    def then(self, entry: T) -> Self:
        return type(self)((*self.past, entry))

    def undo(self) -> Self:
        return type(self)(self.past[:-1], (self.past[-1], *self.future)) if self.can_undo else self

    def redo(self) -> Self:
        return type(self)(self.past + self.future[:1], self.future[1:])
