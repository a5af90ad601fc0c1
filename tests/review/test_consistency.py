import datetime as dt

import pytest

from factaudit.models import load_models
from factaudit.review.consistency import check_consistency, check_timeline, consistency_score
from factaudit.review.consistency.arithmetic import miscalculations
from factaudit.review.consistency.plausibility import implausible_figures
from factaudit.review.own_words import statements_of
from factaudit.settings import Settings
from tests.support.drafts import draft, marked

TODAY = dt.date(2025, 6, 18)

WRONG_SUMS = """
Membership grew from 320 to 400, a rise of 40 percent.
Membership grew by 40% last year, from 320 to 400.
The fare went from £2.00 to £2.50, a 50% increase.
Complaints fell from 500 to 400, a drop of 35 per cent.
Complaints fell 35% to 400 from 500.
The fair drew 6,000 visitors, up 50 percent from 5,000.
The fair drew 6,000 visitors this year, compared with 5,000 in 2023, an increase of 35%.
Output went from 4 million to 5 million tonnes. That is an increase of 80 percent.
Turnover doubled from €3.1 million to €4.0 million.
The backlog rose from 900 to 700 cases.
The pass rate rose from 60% to 66%, an increase of 12 percentage points.
The pass rate rose by 6 percent, from 30% to 36%.
The herd grew by 30, from 120 to 140.
Of the 250 tenants who replied, 50 want to move, or 35 percent.
Only 30 of the 120 lifts (40%) were inspected.
We surveyed 800 cyclists. Of these, 200 wear a helmet, which is 45 percent.
Of the 600 anglers surveyed, 150 (40 percent) own a boat.
About 60 percent of the seats, or 90 of 300, were empty.
One in five drivers (35%) failed the test.
The zoo keeps 70 birds: 30 parrots, 20 owls and 10 storks.
The refit cost £12,000 in total: £5,000 for wiring, £4,000 for paint and £6,000 for floors.
The fleet has 12 trams, 30 buses and 8 ferries, a total of 60 vehicles.
The jury of 15 (9 women and 8 men) sat for a week.
In the ballot, 58 percent voted in favour and 52 percent against.
The budget is split three ways: 50% for wages, 40% for rent and 30% for stock.
Some 70% chose tea, 25% coffee and the remaining 15% water.
The parish bought 12 benches at £500 each, a total of £7,000.
Die Zahl der Gäste stieg von 400 auf 500, ein Plus von 40 Prozent.
Die Miete ist um 30 Prozent gestiegen, von 800 auf 880 Euro.
Der Verbrauch sank von 2.000 auf 1.500 Liter. Das entspricht einem Rückgang von 40 Prozent.
Die Zahl der Unfälle ist von 90 auf 120 gesunken.
Nur 30 der 150 Betriebe, also 45 Prozent, bilden aus.
Von 600 Mitgliedern kamen 150 (40 Prozent).
Das Heim hat insgesamt 80 Plätze: 30 für Kinder, 25 für Jugendliche und 15 für Mütter.
Dafür stimmten 62 Prozent, dagegen 48 Prozent.
会员人数由400人增至500人，增幅达40%。
票价从50元降到40元，下降了35%。
今年销量为600台，比去年的500台增长了50%。
在200名受访者中，有50人选择步行，占40%。
全校共有教师90人，其中小学部40人，初中部25人，高中部15人。
一期投入300万元，二期投入200万元，合计600万元。
赞成的占65%，反对的占45%。
"""
RIGHT_SUMS = """
Membership grew from 320 to 400, a rise of 25 percent.
Turnover rose from $1.2 million to $1.5 million, up 28 percent.
Visits went from 310 to 415, an increase of about a third.
The pass rate rose from 30% to 36%, an increase of 20 percent.
The pass rate rose by 6 percentage points, from 30% to 36%.
Prices rose 3% a year from 100 to 134.
Wages rose from £400 to £500, an increase of 8 percent in real terms.
Sales rose 5% while staff numbers went from 40 to 60.
Turnover more than doubled from €3 million to €9 million.
The club rose from 12 to 4 in the rankings.
The shop opens from 9 to 5 and gives students 10% off.
Of the 90 runners, 30 gave up, or about 33 percent.
Of 400 pupils, 200 sat the exam and 50 of them failed, or 25 percent.
The zoo keeps 70 birds, including 30 parrots and 20 owls.
The zoo keeps 70 birds: 30 parrots, 20 owls and many others.
The college has 900 students, of whom 500 are women and 600 live on campus.
The hall cost £2.4 million: £1.3 million for the shell and £1.2 million for the rest.
Some 70% like tea, 65% like coffee and 40% like cocoa.
In the poll, 60% of men were in favour and 55% of women against.
"It grew from 320 to 400, a rise of 40 percent," the mayor claimed.
Die Zahl der Gäste stieg von 400 auf 500, ein Plus von 25 Prozent.
Von 600 Mitgliedern kamen 150, also ein Viertel.
Das Heim hat 80 Plätze, darunter 30 für Kinder und 25 für Jugendliche.
会员人数由400人增至500人，增幅达25%。
产量从100吨增加到300吨，增长了2倍。
全校共有教师90人，其中女教师60人，硕士45人。
"""
WRONG_TIMES = """
The lease ends on 30 February 2027.
The bridge opened on February 29, 2023.
Entries close on June 31.
The fete is on Monday, 21 June 2025.
The fete was held on Sunday, June 14.
The sculptor was born in 1931 in Leith and died in 1913.
Born in 1931, Edda Marsh died in 1913.
Edda Marsh was born in 1931. She died in 1913.
The mill was built in 1902 and demolished in 1887.
Work began on 5 May 2021 and was completed on 2 March 2021.
She served as treasurer from 2019 to 2014.
Edda Marsh (1931–1913) carved the font.
The firm moved in 2018, three years after it was founded in 2021.
He was born in 1940 and died in 2010 at the age of 82.
The dam was finished in 1990, ten years ago.
The library opened on 3 May 2031.
Die Frist endet am 31. November 2025.
Das Fest findet am Montag, dem 21. Juni 2025, statt.
Die Mühle wurde 1902 erbaut und 1887 abgerissen.
Der Bau begann im Mai 2021 und endete im März 2020.
Von 2019 bis 2014 führte sie die Kasse.
报名截止日期为2025年2月30日。
展览于2025年6月21日（星期一）开幕。
他出生于1931年，1913年在家乡去世。
大桥于2021年开工，2018年竣工。
"""
RIGHT_TIMES = """
The bridge opened on February 29, 2020.
The fete is on Saturday, 21 June 2025.
In 1944 the fleet sailed. It landed on Tuesday, June 6.
The target was brought forward from 2040 to 2035.
The halt closed in 1966 and opened again in 1994.
She was born in 1931, and her grandfather died in 1913.
He was born in 1940 and died in 2010 at the age of 69.
The dam was finished in 1990, 35 years ago.
The library will be opened on 3 May 2031.
He claimed to have been born "on 31 June 1950".
Sie wurde 1931 geboren, und 1913 starb ihr Großvater.
Das Ziel wurde von 2040 auf 2035 vorgezogen.
展览于2025年6月21日（星期六）开幕。
他出生于1931年，他的祖父1913年去世。
"""
IMPLAUSIBLE = """
Fully 120% of our customers would order again.
The coating cuts heat loss by 140 percent.
The new bulbs use 200% less power.
Turnout was 112 percent.
Nurses work 30 hours a day.
A 160-year-old woman cut the ribbon.
The app is used by 12 billion people.
Inspectors failed 45 of the 30 kitchens.
Ganze 130 Prozent der Befragten sind zufrieden.
Die Folie kann den Wärmeverlust um 140 Prozent senken.
调查显示，125%的受访者感到满意。
这种涂料能让能耗降低150%。
"""
PLAUSIBLE = """
Orders rose by 240 percent.
Debt stands at 130% of GDP.
The prison runs at 140 percent of capacity.
Net profit fell by 120 percent.
The firm cut prices and sales rose by 150 percent.
A 160-year-old oak shades the yard.
Die Auslastung stieg um 140 Prozent.
销量增长了150%。
"""
CONTRADICTIONS = """
Dogs are allowed on the ferry. The crossing takes an hour. Dogs are not allowed on the ferry.
The orchard's harvest increased in 2024. Pickers came from afar. In 2024 the orchard's harvest fell sharply.
The Ashby viaduct is 240 metres long. Trains cross it hourly. The Ashby viaduct is 310 metres long, and a landmark.
The dairy was founded in 1988 by two sisters. It has a shop. The dairy was established in 1995.
The council approved the bypass. Farmers watched. The council rejected the bypass.
Nobody was injured in the fire. Crews stayed overnight. Two people were injured in the fire.
The museum is open on Mondays. It has a café. The museum is closed on Mondays.
Hunde sind auf der Fähre erlaubt. Die Fahrt dauert lange. Hunde sind auf der Fähre verboten.
Die Molkerei Brandt beschäftigt 40 Mitarbeiter. Sie liegt am Fluss. Die Molkerei Brandt beschäftigt 65 Mitarbeiter.
Die Molkerei wurde 1988 gegründet. Sie liegt am Fluss. Gegründet wurde die Molkerei im Jahr 1995.
市立博物馆对学生免费开放。馆内设有咖啡厅。市立博物馆不对学生免费开放。
2024年果园的产量大幅增长。采摘工来自各地。2024年果园的产量明显下降。
松川大桥全长240米。每天都有火车经过。松川大桥全长310米，是当地的地标。
"""
NO_CONTRADICTIONS = """
The harvest rose in 2021. The harvest fell in 2024.
The harvest in Kent rose. The harvest in Devon fell.
Sales of apples rose. Sales of pears fell.
The museum is open on Mondays. The museum is closed on Sundays.
The owner said that the ferry is safe. The ferry is not safe.
Dogs were once allowed on the ferry. Dogs are now banned on the ferry.
The viaduct is 240 metres long. The viaduct is 31 metres high.
The viaduct is 243 metres long. The viaduct is about 240 metres long.
Adult tickets cost £12. Child tickets cost £5.
Entry is free for children. Entry is not free for adults.
Die Ernte ist 2021 gestiegen. Die Ernte ist 2024 gesunken.
Der Absatz von Äpfeln ist gestiegen. Der Absatz von Birnen ist gesunken.
果园的苹果产量大幅增长。果园的梨子产量明显下降。
The college was founded in 1950. The college choir was founded in 1998.
一号厂房建于1996年。二号厂房建于2004年。
"""


def cases(wrong: str, right: str) -> list[tuple[str, int]]:
    return [(line, count) for lines, count in ((wrong, 1), (right, 0)) for line in lines.strip().splitlines()]


@pytest.mark.parametrize(("text", "count"), cases(WRONG_SUMS, RIGHT_SUMS))
def test_arithmetic(text, count):
    assert len(list(miscalculations(statements_of(draft(text))))) == count


@pytest.mark.parametrize(("text", "count"), cases(WRONG_TIMES, RIGHT_TIMES))
def test_timeline(text, count):
    assert len(check_timeline(draft(text, date=TODAY))) == count


@pytest.mark.parametrize(("text", "count"), cases(IMPLAUSIBLE, PLAUSIBLE))
def test_plausibility(text, count):
    assert len(list(implausible_figures(statements_of(draft(text))))) == count


@pytest.mark.slow
@pytest.mark.parametrize(("text", "count"), cases(CONTRADICTIONS, NO_CONTRADICTIONS))
def test_contradictions(text, count):
    findings = check_consistency(draft(text), load_models(Settings()))
    assert [(finding.kind, finding.severity) for finding in findings] == [("contradiction", "error")] * count


@pytest.mark.slow
def test_a_contradiction_has_both_spans_in_the_source_however_far_apart():
    filler = "".join(f"Stall {n} sells jam number {n}.\n\n" for n in range(150))
    prose = draft(f"# Ferry\n\nDogs are **allowed** on the ferry.\n\n{filler}Dogs are not allowed\non the ferry.")
    [finding] = check_consistency(prose, load_models(Settings()))
    assert marked(prose, finding) == "Dogs are not allowed\non the ferry."
    assert prose.document.text[slice(*finding.related[0])] == "Dogs are **allowed** on the ferry."


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "Founded in 1988, the dairy makes cheese. The dairy was founded in 1995.",
        "The dairy is based in Truro. The dairy is based in Exeter.",
    ],
)
def test_a_looser_contradiction_only_warns(text):
    [finding] = check_consistency(draft(text), load_models(Settings()))
    assert (finding.kind, finding.severity) == ("contradiction", "warning")


def test_a_wrong_sum_names_the_right_one():
    prose = draft("Intro.\n\nMembership grew from *320* to 400, a rise of 40 percent.")
    [finding] = miscalculations(statements_of(prose))
    assert finding.message == "From 320 to 400 is a rise of 25%, not 40 percent."
    assert marked(prose, finding).endswith("320* to 400, a rise of 40 percent")
    assert finding.severity == "error"


def test_a_guessed_year_gives_only_a_warning_and_weighs_less():
    sure, guessed = (
        check_timeline(draft(f"It rained on Sunday, June 14{year}.", date=TODAY)) for year in (", 2025", "")
    )
    assert [finding.severity for finding in (*sure, *guessed)] == ["error", "warning"]
    assert consistency_score(sure) < consistency_score(guessed) < consistency_score([]) == 1
