"""Dwevo Profit TYCOON as it is read and typed."""

import re
from collections.abc import Iterable

from fnexx.common.errors import Invalid, NotAllowed, NotFound
from fnexx.common.i18n import N_, _, comma_list, ngettext, translate
from fnexx.common.names import nearest
from fnexx.common.table import Column
from fnexx.games import dwevo
from fnexx.games.dwevo import Rolled
from fnexx.games.game import Names, Words, grid, items, plain
from fnexx.games.tycoon import rules
from fnexx.games.tycoon.rules import BailedOut, Bought, Purchase, Skill, Tycoon, TycoonSettings

_NAMES = {
    Skill.BAILOUT: N_("Bailout"),
    Skill.PICK: N_("Pick a die"),
    Skill.MONEY1: N_("Money boost 1"),
    Skill.BP1: N_("BP boost 1"),
    Skill.MONEY2: N_("Money boost 2"),
    Skill.COPY: N_("Copy and paste"),
    Skill.SALE: N_("Sale"),
    Skill.BAG: N_("Lucky bag"),
    Skill.MONEY3: N_("Money boost 3+"),
}
_TYPED = {Skill.BAILOUT: "", Skill.PICK: "pick Z", Skill.COPY: "copy K"}


class TycoonWords(Words[Tycoon, Purchase, BailedOut | Bought]):
    def rules(self, settings: TycoonSettings) -> str:
        summary = _(
            "Dwevo Profit TYCOON is by 刺身夜行, for the dice of 珍ぬ.\n"
            "Start with {money} G. Whoever ends a turn with more than {target} G wins.\n"
            "In a turn, pay BP for any skills, each at most once. Buy 1 to 29 dice from\n"
            "the bag at 1 G each and roll them. Gain 1 G a pip and 1 BP a blank.\n"
            "Dice outside a full bundle cost 1 G each.\n"
            "House rules: a copied die stays out of the bag and counts as a die bought.\n"
            "Sale and Lucky bag combine, at the cheapest price."
        ).format(money=settings.starting_money, target=settings.target)
        return f"{summary}\n\n{_skill_table(settings, Skill)}"

    def help(self, view: Tycoon) -> str:
        return _(
            "Type how many dice to buy, then any skills. The number includes a picked or\n"
            "copied die, and `max` is as many as you can pay for. For example:\n"
            "  5\n"
            "  max money1 pick Z\n"
            "  1 money3 copy A"
        )

    def screen(self, view: Tycoon, names: Names) -> str:
        settings = view.settings
        purses = grid(
            [Column("seat", _("Player")), Column("money", "G"), Column("bp", "BP")],
            [
                {"seat": name, "money": purse.money, "bp": purse.bp}
                for name, purse in zip(names, view.purses, strict=True)
            ],
        )
        parts = [purses]
        if skills := [skill for skill in Skill if _in_reach(view, skill)]:
            parts.append(_skill_table(settings, skills))
        if Skill.COPY in skills:
            parts.append(_("Dice to copy: {dice}").format(dice=_faces(view.showing)))
        question = _("More than {target} G wins. How many dice (or max), and which skills?")
        return "\n\n".join([*parts, question.format(target=settings.target)])

    def parse(self, line: str, view: Tycoon) -> Purchase:
        words = _words(line)
        counts = [word for word in words if re.fullmatch(r"-?[0-9]{1,9}|max|all", word)]
        purchase = _with_skills([word for word in words if word not in counts], view)
        if len(counts) != 1:
            raise Invalid(_("Give one number of dice, or max. For example: 5 money1"))
        if counts[0].isalpha():
            affordable = rules.affordable(view.settings, purchase, view.purse.money)
            return purchase._replace(dice=max(affordable, default=purchase.fewest_dice))
        return purchase._replace(dice=int(counts[0]))

    def spell(self, move: Purchase) -> str:
        dice = _named_dice(move)
        return " ".join(
            [f"buy {move.dice}", *(skill + dice.get(skill, "") for skill in move.skills)]
        )

    def describe(
        self, event: BailedOut | Bought, state: Tycoon, names: Names, viewer: int | None
    ) -> str:
        who = names[event.seat]
        if isinstance(event, BailedOut):
            return _("{who} is bailed out: 1 G for {bp} BP.").format(who=who, bp=event.bp)
        purchase = event.purchase
        bought = ngettext(
            "{who} buys {count} die for {price} G.",
            "{who} buys {count} dice for {price} G.",
            purchase.dice,
        ).format(who=who, count=purchase.dice, price=event.price)
        if purchase.skills:
            dice = _named_dice(purchase)
            used = [_(_NAMES[skill]) + dice.get(skill, "") for skill in purchase.skills]
            bought += " " + _("Skills: {skills}.").format(skills=comma_list(used))
        result = _("+{money} G, +{bp} BP. Now {total} G, {total_bp} BP.").format(
            money=event.income[0],
            bp=event.income[1],
            total=event.balance[0],
            total_bp=event.balance[1],
        )
        return f"{bought}\n  {_faces(event.results)}\n  {result}"

    def columns(self) -> list[Column]:
        return [Column("bp", "BP")]

    def feature_headers(self) -> tuple[str, str]:
        return _("Skill"), _("Uses")

    def feature_name(self, feature: str, settings: TycoonSettings) -> str:
        return _(_NAMES[Skill(feature)])


def _words(line: str) -> list[str]:
    """The line's words, with each skill as its key however it was spaced or named."""
    line = line.removeprefix("buy")
    for skill, name in _NAMES.items():
        for spelling in (name, translate(name, "ja")):
            pattern = r"\s*".join(map(re.escape, plain(spelling).split()))
            line = re.sub(pattern, f" {skill} ", line)
    line = re.sub(r"(money|bp)\s*([1-3])(?![0-9])", r" \1\2 ", line)
    line = re.sub(r"pick|copy", r" \g<0> ", line)
    return items(re.sub(r"\+|個|\b(?:dice|die)\b", " ", line))


def _with_skills(words: list[str], view: Tycoon) -> Purchase:
    purchase = Purchase(1)
    remaining = iter(words)
    for word in remaining:
        skill = _skill(word)
        if skill in purchase.skills:
            cause = _("{skill} can be used only once a turn.")
            raise NotAllowed(cause.format(skill=_(_NAMES[skill])))
        if skill not in (Skill.PICK, Skill.COPY):
            purchase = purchase._replace(extras=purchase.extras | {skill})
        elif not (name := next(remaining, "")):
            raise Invalid(_("Name the die by its letter: {example}").format(example=_TYPED[skill]))
        elif skill == Skill.PICK:
            purchase = purchase._replace(pick=dwevo.named(name))
        else:
            purchase = purchase._replace(copy=_showing(name, view))
    return purchase


def _skill(word: str) -> Skill:
    typed = [skill.value for skill in Skill if skill != Skill.BAILOUT]
    if word in typed:
        return Skill(word)
    if word == Skill.BAILOUT:
        raise NotAllowed(_("Bailout happens by itself, and only when a turn starts at 0 G."))
    message = _('"{word}" is neither a number of dice nor a skill.').format(word=word)
    if guess := nearest(word, typed):
        raise NotFound(message + " " + _('Did you mean "{name}"?').format(name=guess))
    raise NotFound(message + " " + _("Type help for examples."))


def _showing(typed: str, view: Tycoon) -> Rolled:
    # A die may be typed as it is shown, with its face.
    die = dwevo.named(typed.partition(":")[0])
    for rolled in view.showing:
        if rolled.die == die:
            return rolled
    raise NotAllowed(_("Only a die of the previous player's turn can be copied."))


def _in_reach(view: Tycoon, skill: Skill) -> bool:
    if skill == Skill.COPY:
        costs = [rules.copy_cost(view.settings, rolled.face) for rolled in view.showing]
        return any(cost <= view.purse.bp for cost in costs)
    return skill != Skill.BAILOUT and view.settings.cost(skill) <= view.purse.bp


def _named_dice(purchase: Purchase) -> dict[Skill, str]:
    dice = {Skill.PICK: purchase.pick, Skill.COPY: purchase.copy.die if purchase.copy else None}
    return {skill: f" {die.name}" for skill, die in dice.items() if die}


def _faces(results: Iterable[Rolled]) -> str:
    ordered = sorted(results, key=lambda rolled: -rolled.face)
    return " ".join(f"{rolled.die.name}:{rolled.face}" for rolled in ordered)


def _skill_table(settings: TycoonSettings, skills: Iterable[Skill]) -> str:
    bonus = settings.bonuses
    offer = _("{dice} dice for {price} G (bundles a turn: {bundles})")
    effects = {
        Skill.BAILOUT: _("1 G, forced when a turn starts at 0 G"),
        Skill.PICK: _("choose one of the dice that you buy"),
        Skill.MONEY1: _("+{bonus} G for each 1").format(bonus=bonus.money1),
        Skill.BP1: _("+{bonus} BP for each 1").format(bonus=bonus.bp1),
        Skill.MONEY2: _("+{bonus} G for each 2").format(bonus=bonus.money2),
        Skill.COPY: _("buy a die just rolled; 3+ adds its pips in BP"),
        Skill.SALE: offer.format(**settings.sale._asdict()),
        Skill.BAG: offer.format(**settings.bag._asdict()),
        Skill.MONEY3: _("one die only; 3+ adds {bonus} G a pip").format(bonus=bonus.money3),
    }
    columns = [
        Column("skill", _("Skill"), lambda row: _(_NAMES[row["skill"]])),
        Column("typed", _("Type in"), lambda row: _TYPED.get(row["skill"], row["skill"].value)),
        Column("bp", "BP"),
        Column("effect", _("Effect")),
    ]
    rows = [{"skill": s, "bp": settings.cost(s), "effect": effects[s]} for s in skills]
    return grid(columns, rows)
