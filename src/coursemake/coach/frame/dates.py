"""The day by which a goal is due, from its own words."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta
from functools import cache

_MONTHS = (
    "january|jan|januar|jänner|enero|janvier|janv|janeiro|январ[ьяю]",
    "february|feb|februar|febrero|février|févr|fevereiro|феврал[ьяю]",
    "march|mar|märz|marzo|mars|março|март[ау]?",
    "april|apr|abril|avril|апрел[ьяю]",
    "may|mai|mayo|maio|ма[йяю]",
    "june|jun|juni|junio|juin|junho|июн[ьяю]",
    "july|jul|juli|julio|juillet|julho|июл[ьяю]",
    "august|aug|agosto|août|август[ау]?",
    "september|sept?|sep?tiembre|septembre|setembro|сентябр[ьяю]",
    "october|oct|oktober|okt|octubre|octobre|outubro|октябр[ьяю]",
    "november|nov|noviembre|novembre|novembro|ноябр[ьяю]",
    "december|dec|dezember|dez|diciembre|décembre|dezembro|декабр[ьяю]",
)
MONTH = "|".join(_MONTHS)
LABEL = (
    r"due(?: date| by| on)?|deadline|target date|fällig(?: am)?|frist|termin|fecha límite|plazo"
    r"|échéance|date limite|prazo|срок|дедлайн|截止(?:日期)?"
)
_BY = r"by|before|until|till|bis|vor|para|antes|hasta|avant|d['’]ici|pour|jusqu['’]au|até|до|к"
_APART = r"^|[(,–—]| -|(?<!ed)(?<!start)(?<!since)(?<!from):"
_BETWEEN = (
    r"(?:[\s:：\ufe0f(]|\b(?:the|end|of|zum|dem|ende|el|del?|fin|finales|le|la|o|dia|конца"
    r"|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,]?)(?![^\W\d])){0,12}$"
)
_NAME = rf"(?P<month>{MONTH})(?![^\W\d])"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º|-?го)?"
_YEAR = r"(?:\.?,? (?:de )?(?P<year>\d{4})(?!\d))?"
_FORMS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)",
    r"(?:(?P<year>\d{4}) ?年 ?)?(?P<month>\d\d?) ?月 ?(?:(?P<day>\d\d?) ?[日号]|底)",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)?(?!\d)",
    r"(?P<day>\d\d?)(?P<slash>[/-])(?P<month>\d\d?)(?:(?P=slash)(?P<year>\d{4}|\d\d))?(?![\d/])",
    rf"{_DAY}\.?[ -]?(?:of |de )?{_NAME}{_YEAR}",
    rf"\b{_NAME}\.? (?:the )?{_DAY}\b(?!:\d){_YEAR}",
    rf"\b{_NAME}{_YEAR}(?! (?-i:[A-Z])|['’]s|\.? \d)",
)
_CLUE = re.compile(rf"\d[-/. ]?\d|月|(?<![^\W\d])(?:{MONTH})(?![^\W\d])", re.I)
_LONGEST = 60
_OVERDUE = timedelta(days=60)
"""How long a day with no year stays overdue, before it means next year's."""
_OLDEST = 5
"""Years. An earlier date is what the goal is about."""


@cache
def _compiled() -> tuple[re.Pattern[str], list[re.Pattern[str]]]:
    cues = rf"(?P<label>(?<![a-z])(?:{LABEL})|📅|🗓|📆)|\b(?P<by>{_BY})|\b(?:on|am)|{_APART}"
    forms = [re.compile(rf"(?<![\d/.-]){form}", re.I) for form in _FORMS]
    return re.compile(f"(?:{cues}){_BETWEEN}", re.I), forms


def due(text: str, today: date) -> date | None:
    """The day that the words set. Raises ValueError for one that is unclear or does not exist."""
    if not _CLUE.search(text):
        return None
    cues, forms = _compiled()
    text = " ".join(text.split())
    dates = sorted((one for form in forms for one in form.finditer(text)), key=re.Match.start)
    mentioned = None
    for found in dates:
        given, after = found.groupdict(), text[found.end() :]
        cue = cues.search(text, max(found.start() - 60, 0), found.start())
        label, by = (cue["label"], (cue["by"] or "").lower()) if cue else ("", "")
        is_set = label or by or after.lstrip().startswith(("前", "之前", "以前", "截止"))
        # "By 1/2" and "by 2.5." are amounts.
        is_amount = not given["year"] and re.fullmatch(r"[\d./-]+", found[0])
        if is_amount and not (label or (by == "bis" and "." in found[0])):
            continue
        if is_set:
            if day := _day(found, today, is_before=by in ("before", "vor", "antes", "avant")):
                return day
        elif cue and given.get("day") and not re.match(r" ?[^\W\d]", after):
            day = _day(found, today, is_before=False)
            mentioned = mentioned or (day if day and day >= today else None)
    return mentioned


def _day(found: re.Match[str], today: date, *, is_before: bool) -> date | None:
    given = found.groupdict()
    names = (n for n, one in enumerate(_MONTHS, 1) if re.fullmatch(one, given["month"], re.I))
    month, day = next(names, 0) or int(given["month"]), int(given.get("day") or 0)
    years = range(today.year - 1, today.year + 5)
    if given["year"]:
        year = int(given["year"]) + 2000 * (len(given["year"]) == 2)
        if year < today.year - _OLDEST:
            return None
        years = range(year, year + 1)
    if given.get("slash") and day != month and max(day, month) <= 12:
        raise ValueError(f"{found[0]} may have the day or the month first; write it as YYYY-MM-DD")
    if given.get("slash") and month > 12:
        day, month = month, day
    for year in years:
        with suppress(ValueError):
            if given.get("day"):
                meant = date(year, month, day)
            elif is_before:
                meant = date(year, month, 1) - timedelta(days=1)
            else:
                meant = date(year, month, monthrange(year, month)[1])
            if given["year"] or meant >= today - _OVERDUE:
                return meant
    raise ValueError(f"there is no such day as {found[0]}")


def is_only_a_date(text: str) -> bool:
    """Whether the words, such as "by 3 March", say when and nothing else."""
    if len(text) > _LONGEST or not _CLUE.search(text):
        return False
    cues, forms = _compiled()
    found = (one for form in forms if (one := form.search(text)))
    return any(
        cues.fullmatch(text[: one.start()]) and not re.search(r"\w\w", text[one.end() :])
        for one in found
    )
