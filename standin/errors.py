"""The ways a request fails: Discord's refusals to the bot, and the stand-in's to a test."""

from fnmatch import fnmatchcase

import msgspec


class Impossible(Exception):
    """The test asked for something that Discord's client would not let a person do."""


class Unanswered(Exception):
    """The bot did not do what the test was waiting for."""


class Late(Unanswered):
    """The bot's first response came after the deadline, and was refused."""


class Fault(msgspec.Struct, frozen=True):
    """What happens to a request. With no status it is only delayed, then served."""

    status: int | None = None
    code: int = 0
    message: str = ""
    delay: float = 0
    retry_after: float = 0
    takes_effect: bool = False
    """Serve the request and fail only its response, as when a proxy times out."""


RATE_LIMITED = Fault(429, message="You are being rate limited.", retry_after=0.05)
SERVER_ERROR = Fault(500, message="500: Internal Server Error")
RESPONSE_LOST = Fault(502, message="502: Bad Gateway", takes_effect=True)
UNAUTHORIZED = Fault(401, message="401: Unauthorized")
NOT_FOUND = Fault(404, message="404: Not Found")
UNKNOWN_CHANNEL = Fault(404, 10003, "Unknown Channel")
UNKNOWN_MESSAGE = Fault(404, 10008, "Unknown Message")
UNKNOWN_USER = Fault(404, 10013, "Unknown User")
UNKNOWN_WEBHOOK = Fault(404, 10015, "Unknown Webhook")
UNKNOWN_INTERACTION = Fault(404, 10062, "Unknown interaction")
TOO_LARGE = Fault(413, 40005, "Request entity too large")
ALREADY_ANSWERED = Fault(400, 40060, "Interaction has already been acknowledged.")
MISSING_ACCESS = Fault(403, 50001, "Missing Access")
EMPTY_MESSAGE = Fault(400, 50006, "Cannot send an empty message")
CLOSED_DMS = Fault(403, 50007, "Cannot send messages to this user")
MISSING_PERMISSIONS = Fault(403, 50013, "Missing Permissions")
EXPIRED_TOKEN = Fault(401, 50027, "Invalid Webhook Token")
INVALID_BODY = Fault(400, 50035, "Invalid Form Body")


class Refused(Exception):
    """Ends a REST request with one of Discord's errors."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Injection:
    """A fault that waits for requests whose method and path match its glob patterns."""

    def __init__(self, method: str, path: str, fault: Fault, times: int | None) -> None:
        self.method, self.path, self.fault, self.times = method, path, fault, times
        self.hits = 0

    def strikes(self, method: str, path: str) -> bool:
        if self.hits == self.times or not (fnmatchcase(method, self.method) and fnmatchcase(path, self.path)):
            return False
        self.hits += 1
        return True

    def lift(self) -> None:
        self.times = self.hits
