"""A few nights of a small room, as its floor staff would note them, with figures that can be added up by eye."""

from pathlib import Path

TABLE = "ciegas 500/1.000\nbotón Ana\nAna 100.000, Beto 100.000, Íñigo 100.000, Dani 100.000\n"
FOLDS = "Dani, Ana y Beto se tiran\n"
# Of a pot of 21.000 the house may take 1.050.
RAKED = """Dani sube a 10.000, Ana se tira, Beto paga, Íñigo se tira
flop 9h 7c 2d
Beto apuesta 5.000, Dani se tira
comisión {rake}
Beto cobra {paid}
"""
SHORT_RAISE = "mano 2\nAna sube a 1.500, Beto se tira, Íñigo se tira, Dani se tira\n"


def raked(rake):
    return RAKED.format(rake=rake, paid=21_000 - rake)


NIGHTS = {
    "one.txt": f"reglamento CABA\nmesa 3\nfecha 24/12/2026\ncroupier Carla\n{TABLE}{raked(2000)}{SHORT_RAISE}",
    "two.txt": f"reglamento CABA\nmesa 10\nfecha 25/12/2026\ncroupier Carla Ruiz\n{TABLE}{raked(1000)}"
    "mano 2\ncroupier Omar\nAna, Beto e Íñigo se tiran\n",
    "both.txt": f"mesa 03\nfecha 26/12/2026\ncroupier Cárla\n{TABLE}{raked(500)}",
    "november.txt": f"reglamento PBA\nmesa 3\nfecha 30/11/2026\n{TABLE}{FOLDS}",
    "undated.txt": f"reglamento CABA\n{TABLE}{raked(100)}".replace("9h", "Th"),
}


def noted(folder="."):
    """Writes the files, and returns their paths."""
    for name, notes in NIGHTS.items():
        Path(folder, name).write_text(notes, "utf-8")
    return [Path(folder, name) for name in NIGHTS]
