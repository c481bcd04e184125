"""Phrases that the race report and the title fight share."""

from fnexx.i18n import _, comma_list


def listed(items: list[str]) -> str:
    if len(items) == 1:
        return items[0]
    return _("{some} and {last}").format(some=comma_list(items[:-1]), last=items[-1])
