import pytest

from fnexx.common.names import short_names

WHOLE = (
    "中嶋悟",
    "選手 12",
    "Carlos Sainz Jr.",
    "Driver 12",
    "Ann",
    "Team B",
    "ネルソン・ピケ・ジュニア",
)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("John Bull Chapman", "Chapman"),
        ("Andrea de Cesaris", "de Cesaris"),
        ("Giedo van der Garde", "van der Garde"),
        ("Jürgen Weißhaupt", "Weißhaupt"),
        ("ジョンブル・チャップマン", "チャップマン"),
        ("ジョンブル チャップマン", "チャップマン"),
        ("J・チャップマン", "チャップマン"),
        ("アイルトン・セナ", "セナ"),
        ("A.セナ", "セナ"),
        ("ｱｲﾙﾄﾝ･ｾﾅ", "ｾﾅ"),
        ("ネルソン＝ピケ", "ピケ"),
        ("ハインツ＝ハラルド・フレンツェン", "フレンツェン"),
        ("ルイス・ペレス＝サラ", "ペレス＝サラ"),
        ("中嶋 悟", "中嶋"),
        ("片山\u3000うきょう", "片山"),
        *((name, name) for name in WHOLE),
    ],
)
def test_a_name_is_shortened_only_to_a_plain_surname(name, short):
    assert short_names([name]) == [short]


@pytest.mark.parametrize(
    "names",
    [
        ["Damon Hill", "Graham Hill"],
        ["Damon Hill", "Hill"],
        ["中嶋 悟", "中嶋 一貴"],
        ["アイルトン・セナ", "ブルーノ・セナ"],
    ],
)
def test_drivers_who_share_a_surname_keep_their_names(names):
    assert short_names(names) == names
