"""The ways in which a request fails, told apart because each means something else for a link or a claim."""

from factaudit.errors import LimitError, ServiceError


class BadAddress(ServiceError):
    """The address is malformed, or is not http or https."""


class Refused(ServiceError):
    """The address guard, or `offline`, forbids the address. Nothing was sent to it."""


class NoSuchHost(ServiceError):
    """The name does not exist, while other names resolve."""


class Unreachable(ServiceError):
    """No whole answer came. That says nothing about whether the page exists."""


class NoNameService(Unreachable):
    """No name can be looked up: the fault lies with this machine's network, not with the host."""


class Dropped(Unreachable):
    """The connection broke off, which another try may mend."""


class TimedOut(Unreachable):
    """The request, with its redirects and its body, took longer than `timeout`."""


class TlsFailure(Unreachable):
    """The certificate or the handshake was bad."""


class RedirectLoop(Unreachable):
    """There were more redirects than `max_redirects`."""


class RateLimited(ServiceError):
    """A service's next turn is further off than is worth waiting for."""


class NoTurn(RateLimited):
    """factaudit held the request back to keep a service's rate. The service itself has not failed."""


class ServiceStopped(ServiceError):
    """A service refused the key, or the quota is spent. Asking again will not help."""


class TooLarge(LimitError):
    """The body is larger than `max_megabytes`."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status
