"""Keeps the computer from going to sleep while people are playing."""

import logging
from contextlib import ExitStack

from scoring._activity import activity

logger = logging.getLogger(__name__)

AWAKE_FOR = 60 * 60


class Wakefulness:
    def __init__(self, now: float) -> None:
        self._started_at = now
        self._held: ExitStack | None = None

    def tick(self, now: float) -> None:
        wanted = now < max(self._started_at, activity.invited_at, activity.entered_at) + AWAKE_FOR
        if wanted and not self._held:
            self._hold()
        elif self._held and not wanted:
            held, self._held = self._held, None
            held.close()

    def _hold(self) -> None:
        # Loaded here, so that the first page does not wait for it.
        from wakepy import keep

        self._held = ExitStack()
        mode = self._held.enter_context(keep.running(on_fail="pass"))
        if not mode.active and activity.can_stay_awake is None:
            logger.warning("Whist cannot keep this computer awake. Set it not to sleep.")
        activity.can_stay_awake = bool(mode.active)
