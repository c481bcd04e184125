"""The sentence for each kind of event. `events.describe` fills in the placeholders."""

from fnexx.i18n import N_

BY_KIND = {
    "weather": N_("Weather: {dice} + rain rating {rain} = {sum}, {weather}."),
    "knocked_out": N_("Out after part {part}: {cars}."),
    "grid": N_("The grid is set, with {leader} on pole."),
    "attempt": N_("{driver}, attempt {attempt} on {compound} tyres: {roll}."),
    "starting_tyres": N_("{driver} starts on new {compound} tyres: driving value {value}."),
    "hold": N_("{driver} holds behind {other} at margin {margin}."),
    "flying_lap": N_("{driver} moves up {squares}."),
    "overtake": N_("{driver} passes {other} for P{position}."),
    "blame": N_("Blame: {dice}, so {driver} caused the accident with {other}."),
    "trouble": N_("Trouble for {driver}: {faces} is row {row}, {cause}."),
    "pile_up": N_("The pile-up takes every car within {squares}: {cars}."),
    "damage": N_(
        "{driver} takes mechanical damage {amount}, {damage} in all: driving value {value}."
    ),
    "drop": N_("{driver} drops {squares} and loses {places}."),
    "tyre_wear": N_("{driver}'s tyres age by {amount} to {age}: driving value {value}."),
    "burst": N_("{driver} goes to the back and needs new tyres."),
    "penalty": N_("{driver} is given a drive-through penalty ({owed} to serve)."),
    "retirement": N_("{driver} retires from P{position}: {cause}."),
    "safety_car": N_("The safety car comes out: {dice}, so it stays for {turns}."),
    "safety_car_turn": N_("The field closes up behind the safety car."),
    "pit_queue": N_("{driver} must wait: the crew is working on {other}."),
    "pit_stop": N_(
        "{driver} stops for {compound} tyres: crew {dice}, {loss} = {squares}, "
        "losing {places}. Driving value {value}."
    ),
    "drive_through": N_("{driver} serves a drive-through: drops {squares} and loses {places}."),
    "unserved_penalty": N_(
        "{driver} still owes a penalty at the flag: drops {squares} and loses {places}."
    ),
    "turn_end": N_("End of the turn: {front}. Cars running: {running}."),
    "fastest_lap": N_("Fastest lap: {driver}, with a total of {total}."),
    "flag": N_("Chequered flag: {driver} wins."),
}

# Where the words depend on how the event turned out.
BY_OUTCOME: dict[tuple[str, object], str] = {
    ("weather_check", "fine"): N_("Weather check: {dice} + rain rating {rain} = {sum}, {weather}."),
    ("weather_check", "raining"): N_("Weather check in {was}: {dice}, {weather}."),
    ("grid", "cut"): N_("The grid is set, with {leader} on pole. Not qualified: {not_qualified}."),
    ("grid", "empty"): N_("No car is running."),
    ("attempt", "failed"): N_("{driver}, attempt {attempt}: {faces}, a failed attempt. No time."),
    ("starting_tyres", "used"): N_(
        "{driver} starts on used {compound} tyres (age {age}): driving value {value}."
    ),
    ("start", "trouble"): N_("{driver} at the start: {roll}. Double {die}: trouble."),
    ("start", "flying-lap"): N_("{driver} at the start: {roll}. Double {die}: a flying lap."),
    ("start", "stay"): N_("{driver} at the start: {roll}. Stays."),
    ("start", "move"): N_("{driver} at the start: {roll}. Moves up {squares}."),
    ("start", "blocked"): N_(
        "{driver} at the start: {roll}. Earns {earned}, but is blocked and moves {squares}."
    ),
    ("challenge", "trouble"): N_("{driver} challenges {other}: {roll}. Double {die}: trouble."),
    ("challenge", "flying-lap"): N_(
        "{driver} challenges {other}: {roll}. Double {die}: a flying lap."
    ),
    ("challenge", "wait"): N_("{driver} looks at {other} from margin 0: {roll}. Waits."),
    ("challenge", "close"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
        "Closes {squares}."
    ),
    ("challenge", "lose"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
        "The margin grows by {squares}."
    ),
    ("challenge", "no-change"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. No change."
    ),
    ("challenge", "duel"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}, {lead}. "
        "They are side by side: a duel."
    ),
    ("challenge", "leader-trouble"): N_(
        "{driver} chases {other} at margin {margin}: {roll} against {reply}. "
        "Double {other_die}: trouble for the leader."
    ),
    ("battle", "pass"): N_("{driver} battles {other}: {roll} against {reply}, {lead}. Overtakes."),
    ("battle", "no-change"): N_(
        "{driver} battles {other}: {roll} against {reply}, {lead}. No change."
    ),
    ("battle", "lose"): N_(
        "{driver} battles {other}: {roll} against {reply}, {lead}. The margin grows by {squares}."
    ),
    ("battle", "escape"): N_(
        "{driver} battles {other}: {roll} against {reply}. "
        "Double {other_die}: the margin grows by {squares}."
    ),
    ("battle", "accident"): N_(
        "{driver} battles {other}: {roll} against {reply}. Double {other_die}: an accident."
    ),
    ("battle", "own-accident"): N_("{driver} battles {other}: {roll}. Double {die}: an accident."),
    ("duel", "pass"): N_("{driver} duels {other}: {dice} against {other_dice}. Overtakes."),
    ("duel", "no-change"): N_("{driver} duels {other}: {dice} against {other_dice}. Stays behind."),
    ("duel", "tie"): N_("{driver} duels {other}: {dice} against {other_dice}. A tie: roll again."),
    ("duel", "accident"): N_("{driver} duels {other}: {dice} against {other_dice}. An accident."),
    ("damage", "body"): N_(
        "{driver} takes body damage {amount}, {damage} in all: driving value {value}."
    ),
    ("burst_check", True): N_("{driver} limps on a burst tyre: {dice}. The car gives up."),
    ("burst_check", False): N_("{driver} limps on a burst tyre: {dice}. The car keeps going."),
    ("penalty_check", True): N_("Penalty for {driver} on {needs} or more: {dice}. Yes."),
    ("penalty_check", False): N_("Penalty for {driver} on {needs} or more: {dice}. No."),
    ("safety_car_check", True): N_("Safety car on {needs} or more: {dice}. Yes."),
    ("safety_car_check", False): N_("Safety car on {needs} or more: {dice}. No."),
    ("lapping", "clear"): N_("{driver} laps {other}: {dice} = {sum}. A clean pass."),
    ("lapping", "held"): N_("{driver} laps {other}: {dice} = {sum}. Held up: drops {squares}."),
    ("lapping", "accident"): N_("{driver} laps {other}: {dice} = {sum}. An accident."),
    ("ruling", "weather"): N_("The referee sets the weather: {weather}."),
    ("ruling", "safety-car"): N_("The referee calls the safety car."),
    ("ruling", "move"): N_("The referee moves {driver} up {squares}."),
    ("ruling", "move-back"): N_("The referee moves {driver} back {squares}."),
    ("ruling", "penalise"): N_("The referee penalises {driver}."),
    ("ruling", "retire"): N_("The referee takes {driver} out of the race."),
    ("turn_end", "empty"): N_("No car is running."),
    ("flag", "empty"): N_("The race ends with no car running. Nobody scores."),
}
