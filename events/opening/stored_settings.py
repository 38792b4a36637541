"""Settings that are stored with a session, and can gain a field without changing any id, salt or head."""

from typing import TypeVar

from msgspec import NODEFAULT, Struct, field
from msgspec.structs import force_setattr

_T = TypeVar("_T")


def always_stored(default: _T) -> _T:
    """For the fields of format 1, which wrote every one. msgspec never leaves out what comes from a factory."""
    return field(default_factory=lambda: default)


class StoredSettings(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A field with a plain default is left out while it has that value, so it must mean "as before"."""

    def __post_init__(self) -> None:
        # msgspec leaves out only the default itself, and would write an equal value that came from a file.
        for name, default in zip(reversed(self.__struct_fields__), reversed(self.__struct_defaults__), strict=False):
            if default is not NODEFAULT and getattr(self, name) == default:
                force_setattr(self, name, default)
