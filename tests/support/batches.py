from tallador.simulator.batch.runner import Watcher


class Following(Watcher):
    """Keeps what it hears of a batch, and calls `then` with the number of stretches stored so far."""

    def __init__(self, then=lambda stretches: None, cancel_after=None):
        self.progress, self.notices = [], []
        self._then, self._cancel_after = then, cancel_after

    def advance(self, done, total):
        self.progress.append((done, total))
        self._then(len(self.progress))

    def notice(self, said):
        self.notices.append(said.say("en"))

    def cancelled(self):
        return len(self.progress) == self._cancel_after
