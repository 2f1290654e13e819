"""What a heading, a label or a file's name says of the lines beneath it."""

import re
from functools import cache, lru_cache
from typing import Literal

from coursemake.coach.frame.dates import MONTH
from coursemake.coach.settings import Part
from coursemake.core.text import UNSPACED, unaccented

Name = Part | Literal["done", "inbox", "group", ""]
"""A `group`, such as "This term", only sorts lines. "" is for words that are the person's own."""

# Each is patterns parted by spaces, in which _ is a space. The first part that matches wins.
_PARTS: dict[Part, str] = {
    "off_screen": """off_?screen offline screen_?free no_screens? away_from_(the_|my_)?screens?
        without_(a_)?screens? afk hobbies leisure free_time for_fun ohne_bildschirm hobbys freizeit
        bildschirmfrei\\w* (weg|abseits)_vom_bildschirm sin_pantallas? aficiones tiempo_libre ocio
        (fuera|lejos)_de_las?_pantallas? (hors|sans)_[ée]crans? loin_(des|de_l)_écrans? loisirs
        (fora|longe)_d[ao]s?_(telas?|ecrãs?) sem_(telas?|ecrãs?) lazer (без|вне)_экран\\w*
        оф+лайн хобби досуг 离开屏幕 远离屏幕 屏幕之?外 线下 爱好""",
    "goals": """goals aims objectives resolutions okrs? \\w*ziele \\w*vorsätze metas objec?tivos
        propósitos objectifs buts résolutions цели 目标 目標""",
    "habits": """habits pitfalls traps anti_?patterns failure_modes spirals distractions vices
        weaknesses procrastination \\w*gewohnheiten laster hábitos vicios habitudes pièges привычки
        习惯 習慣""",
    "values": """values principles beliefs what_matters what_i_(value|believe)
        (grund)?werte prinzipien valores principios valeurs principes ценности принципы 价值观
        價值觀 原则""",
    "notes": """notes journal diary log readme ideas thoughts resources links references someday
        reflections why motivation background notizen ideen tagebuch warum notas diario por_qué
        idées pourquoi anotações ideias заметки идеи дневник зачем 笔记 备注 日记 想法""",
}
# These name a part only with nothing of substance beside them: "Build a reading habit" is a goal.
_ALONE: dict[Name, str] = {
    "off_screen": "outside outdoors breaks",
    "goals": """goal aim objective targets? ziel meta objec?tivo objectif цель
        what_i_(want|am_working_on|m_working_on)""",
    "habits": "habit patterns? triggers? avoid gewohnheit hábito habitude привычка",
    "values": "value principle wert valor valeur ценность",
    "notes": "note maybe reason notiz nota заметка",
    "inbox": """inbox captured? templates? eingang posteingang bandeja_de_entrada
        boîte_de_réception caixa_de_entrada входящие 收件箱 收集箱""",
}
# A heading that speaks of its writer, as "Things I keep doing" does. The first that matches wins.
_ASKS = re.compile(
    r"(?:(?:some|the|bad|other) )*(?:things?|stuff|what|where|when|how|why|who|ways)\b"
)
_SPOKEN: dict[Name, str] = {
    "off_screen": "i_enjoy unwind switch_off recharges? relax(es)?",
    "habits": """shouldn_t should_not keep_\\w+ing (stop|quit|avoid|cut_down|give_up)
        not_to_do do_less in_(my|the)_way holds?_me_back trips?_me_up go(es)?_wrong waste[sd]?
        derails? distracts? procrastinate slip regret struggle_with""",
    "values": """cares?_about matters?(_most)?(_to_me)?$ important_to_me stand_for believe live_by
        want_to_be$ i_value""",
    "group": "(want|need|have|plan|hope|like|going)_to to_do done will must should working finish",
    "notes": "i me my myself",
}
_FAULTS = re.compile(
    r"(?:my )?(?:don ts|not to dos?(?: list)?|stop doing(?: list)?|do less(?: of)?|time (?:wasters"
    r"|sinks)|temptations|bad patterns|to (?:stop|quit)(?: doing)?)"
)
_DONE = """done completed? finished achieved accomplished archived? dropped abandoned cancell?ed
    erledigte? fertig erreichte? abgeschlossene? archiv hech[oa]s? completad[oa]s? terminad[oa]s?
    logrados? cumplid[oa]s? archivo faite?s? terminée?s? atteints? archives feit[oa]s?
    concluíd[oa]s? arquivo готово сделано выполнен\\w* завершен\\w* архив 已完成 完成 归档"""
_TIMES = """this last the my our of in for and so_far already recently today tomorrow days? weeks?
    months? years? terms? semesters? quarters? spring summer autumn fall winter q h s
    meine? diese[sn]? woche monat jahr heute mis? est[ae] semana mes año semestre hoy mes mon
    cette ce semaine mois année meus? minhas? ano hoje мои моя эт\\w+ на недел\\w месяц года?
    семестр сегодня 我的 的 本周 本月 本学期 今年 今天 年 月"""
_GROUPS = """now next later soon current active ongoing open upcoming progress doing long short mid
    medium daily weekly monthly yearly main big small top high low priority priorities urgent
    important other
    misc general personal work study studies studying school uni university health life career
    learning academic steps? actions? milestones? plans? planning projects? lists? focus things
    stuff frame me about overview core bad good recurring old new stretch end by before due
    deadlines? i m d a to on at be get want would like need will am are is do what here these that
    have break watch_out working not yet some also myself following
    to_?dos? tasks? aufgaben tareas tâches tarefas задачи 待办
    schritte? nächste[rs]? jetzt später \\w+fristig\\w* schlechte gute für und ich will möchte bis
    pasos? próximos? siguientes? ahora corto largo plazo malos buenos para de y quiero étapes?
    prochaines? court terme mauvaises bonnes pour et je veux passos? curto longo prazo maus bons
    e quero шаги? следующи\\w сейчас планы? \\w+срочные вредные плохие и я хочу
    下一步 步骤 计划 短期 长期 学习 工作 核心 个人 坏 不良 我想 我要"""
_LONGEST = 80


@cache
def _any(patterns: str) -> re.Pattern[str]:
    """Whole words, but for a script that has no spaces."""
    each = [one.replace("_", " ") for one in unaccented(patterns).split()]
    each.sort(key=len, reverse=True)
    edge = rf"(?:\b|(?<=[{UNSPACED}])|(?=[{UNSPACED}]))"
    return re.compile(f"{edge}(?:{'|'.join(each)}){edge}")


def _is_only(said: str, *patterns: str) -> bool:
    for one in patterns:
        said = _any(one).sub(" ", said)
    return not said.strip()


@lru_cache(maxsize=4096)
def named(text: str, *, loosely: bool = False) -> Name:
    """What words stand for. Taken `loosely`, "Sam's values" names a part too."""
    if len(text) > _LONGEST:
        return ""
    said = " ".join(re.findall(r"[^\W\d_]+", unaccented(text)))
    if _any(_DONE).search(said) and _is_only(said, _DONE, _PARTS["goals"], _TIMES, MONTH):
        return "done"
    for part, patterns in _PARTS.items():
        if _any(patterns).search(said) and (
            loosely or _is_only(said, *_PARTS.values(), _TIMES, _GROUPS, MONTH)
        ):
            return part
    for name, patterns in _ALONE.items():
        if _any(patterns).search(said) and _is_only(said, patterns, _TIMES, _GROUPS):
            return name
    if _FAULTS.fullmatch(said):
        return "habits"
    return "group" if _is_only(said, _TIMES, _GROUPS, MONTH, _DONE) else ""


def spoken(text: str) -> Name:
    """What a heading such as "What I care about" or "Where my time goes" stands for."""
    said = " ".join(re.findall(r"[^\W\d_]+", unaccented(text[:_LONGEST])))
    fits = (name for name, patterns in _SPOKEN.items() if _any(patterns).search(said))
    return next(fits, "") if _ASKS.match(said) else ""


def heading(text: str, *, is_title: bool = False) -> Name:
    """As a heading, "Habits that cost time" names a part and "Master absolute values" does not."""
    loose = named(text, loosely=True)
    opening = re.sub(r"(?i)^\W*(?:(?:my|bad|core|things|to|do|\w+['’]s) )*", "", text)
    part = as_part(loose) if loose != "notes" else None
    opens = part and _any(_PARTS[part]).match(unaccented(opening).replace("-", " "))
    is_short = len(text.split()) <= (4 if loose == "goals" else 2 if part else 0)
    return named(text) or (loose if is_title or opens or is_short else "") or spoken(text)


def as_part(name: Name) -> Part | None:
    """The part, if the name is one."""
    return next((part for part in _PARTS if part == name), None)
