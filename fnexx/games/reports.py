"""The games' tables: a result, a match and the dice."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, pstdev

from fnexx.common.i18n import _, comma_list, pgettext
from fnexx.common.table import Column, Row, Table
from fnexx.games.dwevo import BAG, Die, Rolled
from fnexx.games.game import Standing
from fnexx.games.in_play import Setup
from fnexx.games.match import Match

MATCH_REPORTS = ("players", "seats", "length", "features")


def result(players: Sequence[str], standings: Sequence[Standing], details: list[Column]) -> Table:
    columns = [
        Column("seat", pgettext("games", "Seat")),
        Column("player", _("Player")),
        *details,
        Column("score", _("Score")),
        Column("winner", "", lambda row: pgettext("games", "wins") if row["winner"] else ""),
    ]
    rows = [
        {"seat": seat, "player": player, "score": s.score, "winner": s.winner, **s.details}
        for seat, (player, s) in enumerate(zip(players, standings, strict=True), 1)
    ]
    return Table(columns, rows)


def match_tables(match: Match, setup: Setup) -> dict[str, Table]:
    shares = [
        _percent("win_share", _("Win share")),
        Column("interval", _("95% interval"), _interval(".1%")),
        _decimal("mean_score", _("Mean score")),
    ]
    advantage = Column("advantage", _("Advantage"), lambda row: f"{row['advantage']:+.1%}")
    length = [
        _decimal("mean_rounds", _("Mean rounds")),
        Column("interval", _("95% interval"), _interval(".1f")),
        _decimal("shortest", _("Shortest")),
        _decimal("longest", _("Longest")),
    ]
    tables = (
        Table([Column("player", _("Player")), *shares], match.player_rows()),
        Table([Column("seat", pgettext("games", "Seat")), *shares, advantage], match.seat_rows()),
        Table(length, match.length_rows()),
        Table(_feature_columns(setup), match.feature_rows()),
    )
    return dict(zip(MATCH_REPORTS, tables, strict=True))


def _feature_columns(setup: Setup) -> list[Column]:
    words, settings = setup.game.words, setup.game.read_settings(setup.settings)
    feature, amount = words.feature_headers()
    return [
        Column("feature", feature, lambda row: words.feature_name(row["feature"], settings)),
        _percent("in_wins", _("In wins")),
        _percent("in_losses", _("In losses")),
        _decimal("mean_in_wins", _("{amount} a win").format(amount=amount)),
        _decimal("mean_in_losses", _("{amount} a loss").format(amount=amount)),
    ]


def dice() -> Table:
    columns = [
        Column("name", _("Die")),
        Column("faces", _("Faces"), lambda row: " ".join(map(str, row["faces"]))),
        *(Column(key, header) for key, header in _face_headers().items()),
        _decimal("mean", _("Mean")),
        Column("deviation", _("Deviation"), lambda row: f"{row['deviation']:.2f}"),
    ]
    rows = [
        {"name": die.name, "faces": list(die.faces), **_face_counts([die])}
        | {"mean": fmean(die.faces), "deviation": round(pstdev(die.faces), 4)}
        for die in BAG
    ]
    return Table(columns, rows)


def face_totals() -> str:
    counts = _face_counts(BAG)
    faces = sum(counts.values())
    shares = [
        f"{name}: {counts[k]} ({counts[k] / faces:.0%})" for k, name in _face_headers().items()
    ]
    return _("Of all {count} faces: {shares}").format(count=faces, shares=comma_list(shares))


def roll(results: Iterable[Rolled]) -> Table:
    rows = [{"name": rolled.die.name, "face": rolled.face} for rolled in results]
    return Table([Column("name", _("Die")), Column("face", _("Shows"))], rows)


def _face_headers() -> dict[str, str]:
    return {"blanks": _("Blanks"), "ones": _("1s"), "twos": _("2s"), "higher": _("3 or more")}


def _face_counts(dice: Iterable[Die]) -> dict[str, int]:
    faces = [min(face, 3) for die in dice for face in die.faces]
    return {key: faces.count(face) for face, key in enumerate(_face_headers())}


def _percent(key: str, header: str) -> Column:
    return Column(key, header, lambda row: f"{row[key]:.1%}")


def _decimal(key: str, header: str) -> Column:
    return Column(key, header, lambda row: f"{row[key]:.1f}")


def _interval(style: str) -> Callable[[Row], str]:
    return lambda row: f"{row['low']:{style}} - {row['high']:{style}}"
