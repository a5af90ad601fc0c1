from factaudit.text.tables import find_tables


def test_a_bare_percent_sign_heads_a_share_of_the_column_before_it():
    [table] = find_tables("Mill | Looms | % | Staff (FTE) | %\nTolland | 52 | 40 | 30 | 25", "en")
    assert [column.header for column in table.columns] == ["Mill", "Looms", "Looms %", "Staff (FTE)", "Staff %"]


def test_the_names_may_stand_after_the_figures():
    [table] = find_tables("Cost (£) | Looms | Mill\n900 | 52 | Tolland\n400 | 30 | Sorrel", "en")
    row = table.rows[0]
    assert row.label == "Tolland"
    assert [(cell.figure.value, cell.figure.unit) for cell in row.cells[:2]] == [(900, "GBP"), (52, None)]
