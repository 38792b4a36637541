"""The replay page's data for a stored session."""

from collections.abc import Sequence

from tallador.audit.hands.log_audit import audit_log
from tallador.events.base import Event
from tallador.events.dispute import Dispute
from tallador.pages.marks import dispute_marks, finding_marks
from tallador.pages.replay_frames import check_length, replay_frames
from tallador.text.words import Lang
from tallador.views.playback import span
from tallador.views.scene import Json
from tallador.views.wording.session_words import session_facts


class Replay:
    """`log` is already masked for whoever will look. The findings come from it alone, so they give nothing away."""

    def __init__(self, session: str, log: Sequence[Event], hand: int | None, disputes: Sequence[Dispute]) -> None:
        self._session = session
        self._log = log
        self._disputes = disputes
        self._versions = span(log, hand, None)
        check_length(self._versions)
        self._audits = list(audit_log(session, log[: self._versions[-1]]))

    def as_json(self, lang: Lang, *, reasons: bool) -> Json:
        marks = [*finding_marks(self._audits, lang), *dispute_marks(self._disputes, self._log, lang, reasons=reasons)]
        facts = [(label.say(lang), value) for label, value in session_facts(self._log, lang)]
        return {"session": self._session, "facts": facts, **replay_frames(self._log, self._versions, lang, marks)}
