import datetime as dt
from email import policy
from email.message import EmailMessage

import pytest

from factaudit.errors import InputError
from factaudit.intake import parse_pages
from factaudit.settings import Settings

FROM = "From: Renée Orr <renee@mill.example>"
OWN, ASKED = "We ground 40 sacks for £90.", "Did you grind 30 sacks?"
WROTE = "On 3 March 2021, Tam Hale <tam@post.example> wrote:"


def mail(text, subtype="plain", **encoding):
    message = EmailMessage(policy.SMTP)
    message["From"], message["Subject"] = FROM.removeprefix("From: "), "Re: Größe"
    message["Date"] = "Thu, 4 Mar 2021 23:30:00 -0800"
    message.set_content(text, subtype, **encoding)
    return message


def read(message, **more):
    return parse_pages(message.as_bytes(), Settings(), name="a.eml", **more)


@pytest.mark.parametrize(
    "encoding", [{}, {"charset": "windows-1252", "cte": "quoted-printable"}, {"charset": "gb18030", "cte": "base64"}]
)
def test_sender_date_and_subject(encoding):
    [page] = read(mail("We ground 40 sacks\nfor £90.", **encoding))
    assert (page.text, page.title, page.date) == (f"{FROM}\n\n{OWN}", "Re: Größe", dt.date(2021, 3, 4))


@pytest.mark.parametrize(
    ("subtype", "text"),
    [
        ("plain", f"{OWN}\n\n{WROTE}\n> Did you grind 30\n> sacks?\n"),
        ("plain", f"{OWN}\n\nOn 3 March 2021, Tam Hale <tam@post.example>\nwrote:\n\n> {ASKED}\n>\n"),
        ("plain", f"{OWN}\n\n> {WROTE}\n> \n> {ASKED}\n"),
        ("plain", f"{OWN}\n\n{WROTE}\n\n{ASKED}\n"),
        (
            "plain",
            f"{OWN}\n\n-----Original Message-----\nFrom: Tam Hale <tam@post.example>\nSent: 3 March 2021\n"
            f"To: Renée Orr\nSubject: Sacks\n\n{ASKED}\n",
        ),
        (
            "plain",
            f"{OWN}\n\n________________\nVon: Tam Hale <tam@post.example>\nGesendet: 3 March 2021\nAn: Renée\n"
            f"Betreff: Säcke\n\n{ASKED}\n",
        ),
        (
            "html",
            f"<div>{OWN}</div><div class=gmail_quote><div>{WROTE.replace('<', '&lt;')}</div>"
            f"<blockquote class=gmail_quote>{ASKED}</blockquote></div>",
        ),
        (
            "html",
            f"<p class=MsoNormal>{OWN}<o:p></o:p></p><hr><div><b>From:</b> Tam Hale &lt;tam@post.example&gt;<br>"
            f"<b>Sent:</b> 3 March 2021<br><b>To:</b> Renée<br><b>Subject:</b> Sacks</div><p>{ASKED}</p>",
        ),
    ],
    ids=["Thunderbird", "Gmail", "Apple", "unmarked", "Outlook", "German Outlook", "Gmail HTML", "Outlook HTML"],
)
def test_an_earlier_message_is_kept_apart(subtype, text):
    assert read(mail(text, subtype))[0].text.split("\n\n") == [FROM, OWN, WROTE, f"> {ASKED}"]


@pytest.mark.parametrize("line_end", [b"\n", b"\r", b"  \r\n"])
def test_a_mail_that_an_editor_saved_again(line_end):
    content = mail(f"{OWN} " * 3 + OWN, cte="quoted-printable").as_bytes().replace(b"\r\n", line_end)
    content = content.replace(b"\n  \r\n", b"\n\r\n")
    assert parse_pages(b"\xef\xbb\xbf" + content, Settings(), name="a.eml")[0].text.count(OWN) == 4


def test_an_answer_under_its_question_is_the_senders():
    assert read(mail(f"{WROTE}\n> {ASKED}\n\n{OWN}"))[0].text.split("\n\n") == [FROM, WROTE, f"> {ASKED}", OWN]


def test_struck_text_and_tables_come_from_the_html_copy():
    message = mail("We ground 30 40 sacks.\nRye\n7")
    message.add_alternative("<p>We ground <s>30</s> 40 sacks.</p><table><tr><td>Rye<td><td>7</table>", "html")
    assert read(message)[0].text.split("\n\n") == [FROM, "We ground 40 sacks.", "Rye |  | 7"]


def test_attachments_become_pages():
    message, warnings = mail(OWN), []
    message.add_attachment("Grain,Sacks\nRye,40\n", "csv", filename="stock.csv")
    message.add_attachment(mail("It shut."))
    message.add_attachment(b"%PDF-1.7", "application", "pdf", filename="cut.pdf")
    message.add_attachment(b"\x89PNG", "image", "png", disposition="inline")
    _, stock, forwarded = read(message, warn=warnings.append)
    assert (stock.id, stock.text) == ("a.eml:stock.csv", "Grain | Sacks\n\nRye | 40")
    assert forwarded.text == f"{FROM}\n\nIt shut."
    assert ["a.eml:cut.pdf is cut short" in warning for warning in warnings] == [True]


def test_a_bad_mail_says_why():
    message = mail(OWN)
    message.add_attachment("Rye " * 200, filename="notes.txt")
    locked = b"From: a@mill.example\nContent-Type: application/pkcs7-mime; smime-type=enveloped-data\n\nMIAG"
    for content, cause in ((message.as_bytes()[:-300], "cut short"), (b"\x01\x02 rye", "damaged"), (locked, "locked")):
        with pytest.raises(InputError, match=cause):
            parse_pages(content, Settings(), name="a.eml")
