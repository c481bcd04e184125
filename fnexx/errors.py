"""The one error that a user is meant to see."""


class Refusal(Exception):
    """A request that cannot be met. The message names the cause and the way out."""
