from tests.support.printed import at, stored


def test_each_table_is_a_titled_page_with_a_filter(small):
    small("set drivers Ann --name #N/A")
    points = {row["driver"]: row["points"] for row in small.json("race")}
    small("export records --paper letter -o records.xlsx")
    workbook = stored("records.xlsx")
    for sheet in workbook:
        assert sheet["A1"].value == sheet.title
        assert (sheet.print_title_rows, sheet.page_setup.paperSize) == ("$1:$2", 1)
    careers = workbook["Drivers' careers"]
    assert careers.auto_filter.ref == "A2:G8"
    assert {name: at(careers, name, "Points").value for name in points} == points
    assert workbook["Longest streaks"]["A3"].value == "Nothing to list yet."
