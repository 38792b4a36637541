"""However a file was saved, it has the same lines."""

import codecs
import io
from random import Random

import pytest

from tallador.histories import detect
from tallador.histories.record import Unreadable
from tallador.histories.source import lines_of

SAVED = {
    **{name: (b"", name) for name in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "utf-16-be, marked": (codecs.BOM_UTF16_BE, "utf-16-be"),
}
WORDS = ["Ñandú", "José", "Iñaki", "Agüero", "MUÑOZ", "“JOSÉ”", "¿sube?", "1º", "€50", "botón", "As Kd", "{}", "50.000"]


def read(data):
    return [line for _, line in lines_of(io.BytesIO(data))]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_short_notes_keep_their_names(saved, end):
    mark, encoding = SAVED[saved]
    chance = Random(1)
    for _ in range(60):
        lines = [" ".join(["A", *chance.sample(WORDS, chance.randint(1, 3))]) for _ in range(chance.randint(1, 4))]
        assert read(mark + end.join(lines).encode(encoding)) == lines


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_first_accent_may_come_late(encoding):
    assert read(("A folds\n" * 50_000 + "Lucía pasa").encode(encoding))[-1] == "Lucía pasa"


def test_files_joined_end_to_end_keep_each_its_encoding():
    data = "Muñoz\n".encode("cp1252") + "Muñoz ♠ 李\n".encode("utf-8-sig") + b"Mu\xf1oz \x80 \x81\n\x1a"
    assert read(data) == ["Muñoz", "Muñoz ♠ 李", "Muñoz € \ufffd", ""]


@pytest.mark.parametrize("before", range(2044, 2049))
def test_an_emoji_may_fall_anywhere(before):
    line = "a" * before + "😀 pasa"
    assert read(line.encode("utf-16")) == [line]


@pytest.mark.parametrize("data", [b"%PDF-1.7", bytes(100), Random(1).randbytes(5000), b"A folds\0\nB folds, C folds\n"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Unreadable) as refused:
        read(data)
    assert "not a text file" in refused.value.cause.say("en")


def test_a_fault_in_a_reader_is_not_blamed_on_the_file(tmp_path, monkeypatch):
    def faulty(source, start, lines):
        raise ValueError("a reader's own fault")

    (tmp_path / "hand.txt").write_text("ciegas 1/2", "utf-8")
    monkeypatch.setattr(detect, "records_in", faulty)
    with pytest.raises(ValueError, match="own fault"):
        list(detect.read_files([tmp_path / "hand.txt"]))


def test_a_name_that_no_file_can_have_cannot_be_read():
    (unread,) = detect.read_files(["a\0b"])
    assert "cannot be read" in unread.cause.say("en")
