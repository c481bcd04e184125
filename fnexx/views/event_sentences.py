"""The sentence for each event. `events.describe` fills in the placeholders."""

from typing import assert_never

from fnexx.common.i18n import _
from fnexx.race import events


def sentence_for(event: events.Event) -> str:
    match event:
        case events.WeatherRoll():
            return _("Weather: {dice} + rain rating {rain} = {sum}, {weather}.")
        case events.WeatherCheck(was="fine"):
            return _("Weather check: {dice} + rain rating {rain} = {sum}, {weather}.")
        case events.WeatherCheck():
            return _("Weather check in {was}: {dice}, {weather}.")
        case events.Attempt(attempt=events.PRE_QUALIFYING, failed=True):
            return _("{driver}, pre-qualifying: {faces}, a failed attempt. No time.")
        case events.Attempt(attempt=events.PRE_QUALIFYING):
            return _("{driver}, pre-qualifying on {compound} tyres: {roll}.")
        case events.KnockedOut(part=events.PRE_QUALIFYING):
            return _("Out in pre-qualifying: {cars}.")
        case events.Attempt(failed=True):
            return _("{driver}, attempt {attempt}: {faces}, a failed attempt. No time.")
        case events.Attempt():
            return _("{driver}, attempt {attempt} on {compound} tyres: {roll}.")
        case events.KnockedOut():
            return _("Out after part {part}: {cars}.")
        case events.GridSet(squares=[]):
            return _("No car is running.")
        case events.GridSet(not_qualified=[_car, *_more]):
            return _("The grid is set, with {leader} on pole. Not qualified: {not_qualified}.")
        case events.GridSet():
            return _("The grid is set, with {leader} on pole.")
        case events.StartingTyres(age=age) if age:
            return _("{driver} starts on used {compound} tyres (age {age}): driving value {value}.")
        case events.StartingTyres():
            return _("{driver} starts on new {compound} tyres: driving value {value}.")
        case events.TurnEnd(squares=[]):
            return _("No car is running.")
        case events.TurnEnd():
            return _("End of the turn: {front}. Cars running: {running}.")
        case events.RulingMade(squares=squares) if squares < 0:
            return _("The referee moves {driver} back {squares}.")
        case events.RulingMade(action="weather"):
            return _("The referee sets the weather: {weather}.")
        case events.RulingMade(action="safety-car"):
            return _("The referee calls the safety car.")
        case events.RulingMade(action="move"):
            return _("The referee moves {driver} up {squares}.")
        case events.RulingMade(action="safety-car-in"):
            return _("The referee brings the safety car in.")
        case events.RulingMade(action="tyres"):
            return _("The referee gives {driver} new {compound} tyres.")
        case events.RulingMade(action="life"):
            return _("The referee sets the life of {driver}'s tyres to {amount}.")
        case events.RulingMade(action="body-damage"):
            return _("The referee sets {driver}'s body damage to {amount}.")
        case events.RulingMade(action="mechanical-damage"):
            return _("The referee sets {driver}'s mechanical damage to {amount}.")
        case events.RulingMade(action="note"):
            return _("Note: {reason}")
        case events.RulingMade(action="penalise"):
            return _("The referee penalises {driver}.")
        case events.RulingMade():
            return _("The referee takes {driver} out of the race.")
        case events.FastestLap():
            return _("Fastest lap: {driver}, with a total of {total}.")
        case events.ChequeredFlag(finishers=0):
            return _("The race ends with no car running. Nobody scores.")
        case events.ChequeredFlag():
            return _("Chequered flag: {driver} wins.")
        case events.StartRoll(earned=0):
            return _("{driver} at the start: {roll}. Stays.")
        case events.StartRoll(earned=int(earned), squares=int(squares)) if squares < earned:
            return _(
                "{driver} at the start: {roll}. Earns {earned}, but is blocked and moves {squares}."
            )
        case events.StartRoll(result="trouble"):
            return _("{driver} at the start: {roll}. Double {die}: trouble.")
        case events.StartRoll(result="flying-lap"):
            return _("{driver} at the start: {roll}. Double {die}: a flying lap.")
        case events.StartRoll():
            return _("{driver} at the start: {roll}. Moves up {squares}.")
        case events.LeaderRoll(result="trouble"):
            return _("{driver} in the lead: {roll}. Double {die}: trouble.")
        case events.LeaderRoll(result="flying-lap"):
            return _("{driver} in the lead: {roll}. Double {die}: a flying lap.")
        case events.LeaderRoll(squares=0):
            return _("{driver} in the lead: {roll}. Stays.")
        case events.LeaderRoll():
            return _("{driver} in the lead: {roll}. Pulls away {squares}.")
        case events.Hold():
            return _("{driver} holds behind {other} at margin {margin}.")
        case events.ChallengeRoll(result="trouble"):
            return _("{driver} challenges {other}: {roll}. Double {die}: trouble.")
        case events.ChallengeRoll(result="flying-lap"):
            return _("{driver} challenges {other}: {roll}. Double {die}: a flying lap.")
        case events.ChallengeRoll(result="wait"):
            return _("{driver} looks at {other} from margin 0: {roll}. Waits.")
        case events.ChallengeRoll(result="close"):
            return _(
                "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
                "Closes {squares}."
            )
        case events.ChallengeRoll(result="lose"):
            return _(
                "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
                "The margin grows by {squares}."
            )
        case events.ChallengeRoll(result="no-change"):
            return _(
                "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
                "No change."
            )
        case events.ChallengeRoll(result="duel"):
            return _(
                "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
                "They are side by side: a duel."
            )
        case events.ChallengeRoll():
            return _(
                "{driver} chases {other} at margin {margin}: {roll} against {reply}. "
                "Double {other_die}: trouble for the leader."
            )
        case events.BattleRoll(other_dice=None):
            return _("{driver} battles {other}: {roll}. Double {die}: an accident.")
        case events.BattleRoll(result="pass"):
            return _("{driver} battles {other}: {roll} against {reply}, {lead}. Overtakes.")
        case events.BattleRoll(result="no-change"):
            return _("{driver} battles {other}: {roll} against {reply}, {lead}. No change.")
        case events.BattleRoll(result="lose"):
            return _(
                "{driver} battles {other}: {roll} against {reply}, {lead}. "
                "The margin grows by {squares}."
            )
        case events.BattleRoll(result="escape"):
            return _(
                "{driver} battles {other}: {roll} against {reply}. "
                "Double {other_die}: the margin grows by {squares}."
            )
        case events.BattleRoll():
            return _(
                "{driver} battles {other}: {roll} against {reply}. Double {other_die}: an accident."
            )
        case events.DuelRoll(result="pass"):
            return _("{driver} duels {other}: {dice} against {other_dice}. Overtakes.")
        case events.DuelRoll(result="no-change"):
            return _("{driver} duels {other}: {dice} against {other_dice}. Stays behind.")
        case events.DuelRoll(result="tie"):
            return _("{driver} duels {other}: {dice} against {other_dice}. A tie: roll again.")
        case events.DuelRoll():
            return _("{driver} duels {other}: {dice} against {other_dice}. An accident.")
        case events.FlyingLap():
            return _("{driver} moves up {squares}.")
        case events.Overtake():
            return _("{driver} passes {other} for P{position}.")
        case events.TeamOrder():
            return _("Team orders: {other} lets {driver} past for P{position}.")
        case events.LappingRoll(result="clear"):
            return _("{driver} laps {other}: {dice} = {sum}. A clean pass.")
        case events.LappingRoll(result="held"):
            return _("{driver} laps {other}: {dice} = {sum}. Held up: drops {squares}.")
        case events.LappingRoll():
            return _("{driver} laps {other}: {dice} = {sum}. An accident.")
        case events.Blame():
            return _("Blame: {dice}, so {driver} caused the accident with {other}.")
        case events.TroubleRoll():
            return _("Trouble for {driver}: {faces} is row {row}, {cause}.")
        case events.PileUp():
            return _("The pile-up takes every car within {squares}: {cars}.")
        case events.DamageTaken(body=True):
            return _("{driver} takes body damage {amount}, {damage} in all: driving value {value}.")
        case events.DamageTaken():
            return _(
                "{driver} takes mechanical damage {amount}, {damage} in all: driving value {value}."
            )
        case events.Drop():
            return _("{driver} drops {squares} and loses {places}.")
        case events.TyreWear():
            return _("{driver}'s tyres age by {amount} to {age}: driving value {value}.")
        case events.Burst():
            return _("{driver} goes to the back and needs new tyres.")
        case events.BurstCheck(result=True):
            return _("{driver} limps on a burst tyre: {dice}. The car gives up.")
        case events.BurstCheck():
            return _("{driver} limps on a burst tyre: {dice}. The car keeps going.")
        case events.PenaltyCheck(result=True):
            return _("Penalty for {driver} on {needs} or more: {dice}. Yes.")
        case events.PenaltyCheck():
            return _("Penalty for {driver} on {needs} or more: {dice}. No.")
        case events.SafetyCarCheck(result=True):
            return _("Safety car on {needs} or more: {dice}. Yes.")
        case events.SafetyCarCheck():
            return _("Safety car on {needs} or more: {dice}. No.")
        case events.PenaltyGiven():
            return _("{driver} is given a drive-through penalty ({owed} to serve).")
        case events.Retirement():
            return _("{driver} retires from P{position}: {cause}.")
        case events.SafetyCarCalled():
            return _("The safety car comes out: {dice}, so it stays for {turns}.")
        case events.SafetyCarTurn():
            return _("The field closes up behind the safety car.")
        case events.PitQueue():
            return _("{driver} must wait: the crew is working on {other}.")
        case events.PitStop():
            return _(
                "{driver} stops for {compound} tyres: crew {dice}, {loss} = {squares}, "
                "losing {places}. Driving value {value}."
            )
        case events.DriveThrough():
            return _("{driver} serves a drive-through: drops {squares} and loses {places}.")
        case events.UnservedPenalty():
            return _(
                "{driver} still owes a penalty at the flag: drops {squares} and loses {places}."
            )
    assert_never(event)
