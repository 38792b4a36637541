"""`python -m tallador`, for a Windows whose PATH lacks the scripts folder."""

from tallador.cli.main import run

if __name__ == "__main__":
    run()
