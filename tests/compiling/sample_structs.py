from msgspec import Struct, field
from msgspec.structs import force_setattr


class Base(Struct, frozen=True, kw_only=True, gc=False):
    inferred: bool = False


class Move(Base, frozen=True):
    seat: int


class Raise(Move, frozen=True):
    to: int
    all_in: bool = False


class Other(Base, frozen=True):
    @property
    def seat(self) -> int:
        return 9


class Listed(Base, frozen=True):
    seats: tuple[int, ...] = field(default_factory=lambda: (1, 2))


class Checked(Base, frozen=True):
    seat: int

    def __post_init__(self) -> None:
        force_setattr(self, "seat", self.seat % 10)
