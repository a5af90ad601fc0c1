"""Google Fact Check Tools: fact-checks that others have published, with their ratings."""

from pydantic import BaseModel, Field

from factaudit.net import Service
from factaudit.sources.web.protocol import HITS, Access, AnyDate, AnyText, Hit, Query, Terms

TERMS = Terms(
    "factcheck",
    Service("Google Fact Check", key_name="GOOGLE_FACTCHECK_API_KEY", bad_key=(400, 401, 403)),
    "https://factchecktools.googleapis.com",
    role="fact_checks",
)


class _Review(BaseModel):
    url: AnyText = ""
    title: AnyText = ""
    date: AnyDate = Field(None, alias="reviewDate")
    rating: AnyText = Field("", alias="textualRating")


class _Claim(BaseModel):
    text: AnyText = ""
    reviews: list[_Review] = Field([], alias="claimReview")


class _Reply(BaseModel):
    claims: list[_Claim] = []


def search(query: Query, access: Access) -> list[Hit]:
    params: dict[str, str | int] = {
        "query": query.within(400).replace('"', ""),
        "languageCode": query.language,
        "pageSize": HITS,
        "key": access.key,
    }
    reply = access.http.call(TERMS.service, "GET", f"{access.url}/v1alpha1/claims:search", params=params).parse(_Reply)
    return [
        Hit(url=review.url, title=review.title, snippet=claim.text, date=review.date, rating=review.rating)
        for claim in reply.claims
        for review in claim.reviews
        if claim.text and review.rating
    ]
