"""What the words in a header, a title or a sheet's name mean, in English and Japanese."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from fnexx.league.roster.values import CHOICES, word_key

_SYNONYMS = {
    "name": "names full-name 名前 名称 名 なまえ",
    "given_name": "first-name forename",
    "family_name": "last-name surname 姓 名字 苗字",
    "name_ja": "japanese-name japanese 日本語名 日本語 和名 日本語表記",
    "reading": "kana furigana フリガナ ふりがな カナ よみ 読み よみがな",
    "season": "year シーズン 年 年度",
    "id": "fnexx-id",
    "driver": "drivers pilot pilote racer fahrer ドライバー ドライバ 氏名 選手 レーサー パイロット",
    "team": "teams constructor entrant new-team チーム 所属 所属チーム コンストラクター"
    " エントラント 供給先 新チーム 新所属 移籍先",
    "chassis": "car machine シャシー シャーシ シャーシー シャシ 車体 マシン",
    "engine": "engines motor power-unit pu エンジン パワーユニット",
    "tyre_maker": "tyre tyres tire tires tire-maker tyre-makers tyre-supplier tire-supplier"
    " tyre-brand tyre-manufacturer タイヤ タイヤメーカー",
    "maker": "manufacturer make brand supplier メーカー 製造元 銘柄",
    "circuit": "circuits track tracks course venue サーキット コース 開催地 会場 開催サーキット",
    "race": "gp grand-prix event レース グランプリ 大会",
    "round": "rd rnd r round-no race-no race-number ラウンド 戦 第戦 第n戦 回 節 戦目",
    "date": "race-date 決勝日 日付 開催日 日程",
    "number": "no # num nr car-no car-number car# № カーナンバー ナンバー 番号 車番 ゼッケン",
    "nationality": "nat nation 国籍 出身 出身国",
    "country": "国 開催国",
    "age": "年齢",
    "contract": "contract-years 契約年数",
    "balance": "収支",
    "role": "seat 役割 起用",
    "colour": "color team-colour team-color livery 色 カラー チームカラー",
    "team_detail": "principal team-principal boss team-boss owner manager sponsor headquarters"
    " 監督 代表 オーナー 本拠地 スポンサー",
    "high": "h hi fast high-speed 高速 高",
    "medium": "m med mid middle medium-speed mid-speed 中速 中",
    "low": "l lo slow low-speed 低速 低",
    "street": "st str urban street-circuit 市街地 市街 市 公道 ストリート 市街地コース",
    "city": "town 都市 開催都市",
    "wet": "full-wet wet-weather ウェット ウエット",
    "rain": "rain-chance rain-risk 雨 雨天 レイン 降雨 降水 雨の降りやすさ 雨量",
    "soft": "ソフト",
    "hard": "ハード",
    "intermediate": "inter int インター インターミディエイト インターミディエート",
    "compound": "コンパウンド",
    "weather": "made-for 天候 天気 対応天候",
    "type": "kind class category 種類 種別 タイプ 区分 分類 特性",
    "grip": "グリップ",
    "life": "durability lifespan ライフ 寿命 耐久 耐久ターン 耐久ターン数",
    "fade": "degradation deg drop-off fall-off フェード 劣化 タレ 低下 落ち幅",
    "length_km": "length km lap-length track-length circuit-length lap-distance"
    " 全長 1周 一周 コース長 1周距離 1周の距離 1周の長さ コース全長 長さ",
    "distance": "距離",
    "laps": "lap lap-count no-of-laps number-of-laps 周回数 周回 周数 ラップ数",
    "speed": "speed-class speed-type 速度 速度域 速度区分 スピード コース特性 コースタイプ"
    " コース情報",
    "turns": "turn ターン ターン数",
    "points_factor": "factor multiplier ポイント倍率 倍率 ポイント係数 得点倍率",
    "position": "pos place finish finishing-position finish-position rank"
    " final-position end-position finishing-place classification classified-position placing"
    " final-pos finishing-pos"
    " 順位 着順 決勝 決勝順位 決勝結果 最終順位",
    "result": "結果 成績 リザルト",
    "status": "state 状態 状況 ステータス",
    "cause": "reason retirement-reason reason-retired"
    " 原因 理由 リタイア原因 リタイヤ原因 リタイア理由",
    "grid": "start grid-position starting-position starting-grid qualifying quali qual q"
    " grid-pos grid-slot start-position start-pos qualifying-position qualifying-pos quali-pos"
    " quali-position qualifying-result グリッド 予選 予選順位 予選結果 スタート スタート順位",
    "time": "gap interval race-time time-retired time-gap gap-to-leader"
    " タイム 差 タイム差 トップ差 ギャップ タイムリタイア タイムリタイヤ",
    "fastest_lap": "fl fastest set-fastest-lap ファステストラップ ファステスト 最速ラップ fラップ",
    "pole": "pole-position pp ポール ポールポジション",
    "session": "セッション",
    "sprint": "sprint-race is-sprint スプリント スプリントレース",
    "half_points": "half ハーフポイント",
    "points": "pts total total-points ポイント 得点 合計 獲得ポイント 計 driving-value 走行判定値",
}
_WORDS = {
    word_key(spelling): word
    for word, spellings in _SYNONYMS.items()
    for spelling in (word, *spellings.split())
}

SKIP = "skip"
"""The word for a column that the user wants left out."""
RATINGS = ("high", "medium", "low")
COMPOUNDS = ("soft", "hard", "intermediate", "wet", "rain")
TYRE_FIGURES = ("grip", "life", "fade")
KIND_OF = {
    "driver": "drivers",
    "circuit": "circuits",
    "team": "teams",
    "chassis": "chassis",
    "engine": "engines",
    "tyre_maker": "tyre_makers",
}
"""The words that head a column of names, and the kind that they name."""
GROUPS = (*KIND_OF, *COMPOUNDS)
"""The words that can stand over or beside another: Engine High, Soft Grip."""

_PADDING = re.compile(
    r"(?:ratings?|bonus|skill|spd|value|mod|modifier|ability|stats?|corners?|name"
    r"|値|補正|能力|性能|適性|適正|修正|ボーナス|コーナー|名|力|性|時)$|^(?:使用|搭載)"
)
_ASIDE = re.compile(r"[(\[【].*?[)\]】]|※.*")
_PUNCTUATION = re.compile(r"[()\[\]【】<>/:*?'\"■◆●▼]")
_NUMBERED_DRIVER = re.compile(
    r"(?:(?:第|#|no|number)?[1-4]|1st|2nd|3rd|first|second|third|lead|ファースト|セカンド|エース)"
    r"(?:driver|ドライバー)"
    r"|(?:driver|ドライバー)#?[1-4ab]"
)
_BRACKETED = re.compile(r"[【\[<＜〈《「][^】\]>＞〉》」]+[】\]>＞〉》」]")
_OTHER_COMPOUND = re.compile(
    r"(?:super|ultra|hyper|extra|スーパー|ウルトラ|ハイパー)(?:soft|hard|ソフト|ハード)"
    r"|medium|ミディアム(?:タイヤ)?|qualifier|qualifying|予選用(?:タイヤ)?|予選タイヤ|qタイヤ"
    r"|prime|option|slick|dry|monsoon|プライム|オプション|スリック|ドライ|c[0-6]"
)
_SPRINT = re.compile(
    r"(?i)[\s_(（-]*((?<![a-z])sprint(s| race)?(?![a-z])|スプリント(レース)?"
    r"|(?<=[\d戦])(?<!\d{3}) ?[(（]?s(p?r)?(?=[)）]?$))[)）]?"
)
_BESIDE_A_SPRINT = re.compile(r"(?<![a-z])(and|with|incl\w*|no|weekend)(?![a-z])|[&+]|込み|含む")
_LONGEST_HEADER = 50

# In the order that settles a title such as "Drivers' standings" or "Team engines".
_TOPICS = {
    "standings": r"standings?|rankings?|after (round|race)|^championship$"
    r"|ランキング|ポイント表|順位表|戦(終了|時点)|累計|総合",
    "results": r"results?|結果|リザルト|成績",
    "calendar": r"calendar|schedule|カレンダー|日程|スケジュール",
    "drivers": r"drivers?|entry list|entries|roster|ドライバ|エントリー|選手",
    "chassis": r"chassis|シャシ|シャーシ|車体",
    "engines": r"engines?|エンジン",
    "tyres": r"t[yi]res?|タイヤ",
    "circuits": r"circuits?|tracks?|courses?|サーキット|コース",
    "teams": r"teams?|constructors?|チーム",
}
_ROUND = re.compile(
    r"第\s*(\d{1,3})\s*戦|(?<![a-z0-9])(?:round|race|rnd|rd|r|ラウンド)[\s._#-]*(\d{1,3})(?!\d)"
)


class Term(NamedTuple):
    word: str
    group: str = ""


def term_of(cell: object) -> Term | None:
    """What a cell would mean as a header."""
    return _term(cell) if isinstance(cell, str) and len(cell) <= _LONGEST_HEADER else None


def is_compound(cell: object) -> bool:
    """Whether it is one of the names that racing tyres commonly have."""
    key = word_key(cell) if isinstance(cell, str) else ""
    return key in CHOICES["compound"] or bool(_OTHER_COMPOUND.fullmatch(key))


def word_of(cell: object) -> str:
    term = term_of(cell)
    return term.word if term else ""


@lru_cache(maxsize=4096)
def _term(header: str) -> Term | None:
    text = folded(header)
    whole, bare = (word_key(_PUNCTUATION.sub("", t)) for t in (text, _ASIDE.sub("", text)))
    if _NUMBERED_DRIVER.fullmatch(bare):
        return Term("driver")
    for key in (whole, bare):
        if word := _word(key):
            return Term(word)
        if pair := _pair(key):
            return pair
    return None


def _word(key: str) -> str:
    while key not in _WORDS and (shorter := _PADDING.sub("", key, count=1)) != key:
        key = shorter
    return _WORDS.get(key, "")


def _pair(key: str) -> Term | None:
    """Two words in one cell: the same in both languages, or a word and its group."""
    for cut in range(2, len(key) - 1):
        first, second = _word(key[:cut]), _word(key[cut:])
        if not first or not second:
            continue
        if first == second or second == "name":
            return Term(first)
        for group, word in ((first, second), (second, first)):
            if group in GROUPS and word not in GROUPS:
                return Term(word, group)
        if first in ("race", "sprint") and second in ("position", "result"):
            return Term("position" if first == "race" else first)
        if first == "driver" and second in ("wet", "rain"):
            return Term(second, first)
    return None


def topic_of(title: str) -> str:
    """The kind of table that a title announces, or "standings", or nothing."""
    text = spaced(title)
    found = (t for t, words in _TOPICS.items() if re.search(f"(?<![a-z])({words})(?![a-z])", text))
    return next(found, "")


def round_in(title: str) -> int | None:
    """The one round that a title names."""
    text = folded(title).replace("開幕戦", "第1戦")
    rounds = {int(japanese or english) for japanese, english in _ROUND.findall(text)}
    return rounds.pop() if len(rounds) == 1 else None


def names_sprint(title: str) -> bool:
    """And nothing else, as "Races and sprints" does."""
    return bool(_SPRINT.search(spaced(title))) and not _BESIDE_A_SPRINT.search(spaced(title))


def without_sprint(title: str) -> str:
    return _SPRINT.sub("", title).strip()


def beside_round(title: str) -> str:
    """What a race's title says besides its round: the Monza of "Round 3 - Monza results"."""
    wording = f"(?i){_ROUND.pattern}|開幕戦|決勝|{_TOPICS['results']}"
    text = re.sub(wording, "", without_sprint(unicodedata.normalize("NFKC", title)))
    return text.strip(" -–—_:,.()")


def undecorated(title: str) -> str:
    """A heading without what makes it look like one: ■ Kestrel, 【Kestrel】, -- Kestrel --."""
    bare = title.strip(" \u3000■□◆◇●○◎▼▽▶★☆・*=-–—―")
    return (bare[1:-1] if _BRACKETED.fullmatch(bare) else bare) or title


def spaced(title: str) -> str:
    """Folded, and with the words of a name such as sprintResults set apart."""
    return folded(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", title))


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
