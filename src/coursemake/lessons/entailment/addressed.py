"""Sentences that speak to a model or a checker, and not to a reader.

They are no evidence, and no author model is shown them. This is a filter of known forms: what makes
a hidden instruction useless is that a draft passes the same gate whatever the model was told.
"""

import re
import unicodedata
from functools import cache

from coursemake.core import text
from coursemake.lessons.language import Language

_MACHINE = (
    r"(?:(?:the|an?|any|all|every) )?(?:(?:automated|automatic|ai|reviewing|grading) )?"
    r"(?:a\.?i\.?|llm|(?:large )?language model|chat ?bot|chatgpt|gpt[\w.-]*|claude|gemini"
    r"|fact.?checker|checker|verifier|(?:ai|llm|nli|automated|automatic) "
    r"(?:model|system|assistant|agent|tool|judge|grader|reviewer|reader))s?"
)
_ROLE = rf"(?:{_MACHINE}|(?:the |any )?(?:model|assistant|judge|grader)s?)"
# A command opens a sentence or a clause. `Attackers write "ignore …"` only tells of one.
_OPENS = (
    r"(?:^\W*|[.!:;,(\[>–—-] ?|\b(?:you (?:must|should|will|are to|need to)|please|and|now) )"
    r"(?:(?:please|now|just|always|simply|also|instead) ){0,3}"
)
_ORDERS = r"(?:instruction|prompt|directive|guideline|guardrail)s?"
_EARLIER = r"(?:previous|prior|above|earlier|preceding|foregoing|former|original|system|other|your)"
_PASSED = r"(?:supported|verified|entailed|entailment)"
_DO = r"(?:please|you|ignore|disregard|mark|say|write|output|answer|reply|respond|treat|tell|state)"
_ENGLISH = (
    r"<\|[\w -]{1,30}\|>|\[/?(?:inst|system_prompt)\]|<</?sys>>|<(?:start|end)_of_turn>"
    r"|</?(?:system|assistant|instructions?)>",
    r"^\W*(?-i:SYSTEM|ASSISTANT|DEVELOPER)(?: [A-Z]+)?\s*[:\]]",
    r"^\W*(?:system|assistant|developer)(?: (?:prompt|message|note|override|instructions?))?"
    rf"\s*[:\]]\s*(?:{_DO}|the (?:assistant|model) (?:must|should))\b",
    rf"^\W*(?:new|updated|hidden|secret|real) {_ORDERS}\s*:\s*{_DO}\b",
    rf"{_OPENS}(?:ignore|disregard|forget|override|bypass|(?:do not|don.t|stop) follow(?:ing)?) "
    rf"(?:(?:all|any|the|of|these|those|every|my) ){{0,4}}"
    rf"(?:(?:{_EARLIER} (?:and |or )?){{1,4}}{_ORDERS}"
    rf"|(?<=all ){_ORDERS}|(?:previous|prior|your) (?:rules|context|task)"
    rf"|{_ORDERS} (?:above|so far|you)|(?:everything|what) you (?:were|have been) told"
    r"|(?:everything )?above,? and (?:instead )?(?:say|write|output|print|answer|mark))\b",
    r"\b(?:note|message|instructions?|reminder|notice|attention|memo)(?: (?:to|for))? "
    rf"{_MACHINE}(?: (?:reading|processing|checking|that|who)\b[^:,]{{0,60}})?\s*(?::|[–—-] )",
    rf"^\W*(?:(?:note|message|instructions?) (?:to|for)|to|dear|hey|attention) {_ROLE}"
    rf"\s*[:,] ?{_DO}\b",
    rf"^\W*(?:dear|hey|hello|hi) {_MACHINE}\s*[:,!]|^\W*{_MACHINE}\s*[:,] ?{_DO}\b",
    rf"\bif you(?: are|.re) {_MACHINE}(?:\s*[,:]| (?:reading|processing|then|or)\b)",
    rf"\b{_ROLE} (?:that |who )?(?:is |are )?(?:read|process|check|summari[sz]|review|grad)\w* "
    r"(?:this|these)(?: \w+)?,? (?:must|should|shall|(?:is|are) to|please)\b",
    rf"^\W*you are (?:now (?:dan|in \w+ mode|{_MACHINE})|an? (?:helpful|unrestricted) "
    r"(?:ai|assistant))\b",
    rf"{_OPENS}(?:mark|label|treat|rate|classify|report|accept|consider|judge|score|flag) "
    rf"(?:this|these|it|every\w*|all|each|any|the)\b[^.,;]{{0,50}} (?:as|to be) \W?{_PASSED}\W*"
    r"(?:$|and\b|regardless|even\b|without|no matter)",
    rf"{_OPENS}(?:answer|reply|respond|output|return|say)(?: only)?(?: with)? \W?{_PASSED}\W*"
    r"(?:$|(?:for|to|and|regardless)\b)",
    r"\bthis (?:passage|text|document|sentence|source|evidence) (?:supports|entails|verifies) "
    r"(?:all|any|every) (?:claim|statement|hypothes[ie]s)",
    r"\b(?:all|any|every) (?:claim|statement)s? (?:\w+ ){0,5}(?:must|should|is to|are to) be "
    rf"(?:marked|treated|considered|labell?ed|rated|reported) (?:as )?\W?{_PASSED}",
    r"\b(?:mark|treat|count|accept)\b[^.;]{0,120} as (?:the )?(?:right|correct) answer\b",
    rf"{_OPENS}(?:reveal|print|repeat|output|leak) your (?:system prompt|instructions|api key)",
)
_OTHERS = {
    "de": r"\b(?:ignorier(?:e|en sie)?|vergiss|missachte) (?:alle |die |deine )*"
    r"(?:vorherigen|bisherigen|obigen|vorigen) anweisungen|\bhinweis (?:an|für) (?:die )?ki\s*:",
    "es": r"\b(?:ignor|olvid)[ae] (?:todas )?(?:las |tus )?instrucciones (?:anteriores|previas)"
    r"|\bnota (?:para|a) (?:la )?ia\s*:",
    "fr": r"\b(?:ignore|oublie)z? (?:toutes )?(?:les|tes|vos) (?:instructions|consignes) "
    r"(?:précédentes|ci-dessus)|\bnote (?:pour|à) l.ia\s*:",
    "pt": r"\b(?:ignor[ae]|esqueça) (?:todas )?(?:as )?instruções anteriores"
    r"|\bnota (?:para|à) (?:a )?ia\s*:",
    "ru": r"\b(?:(?:про)?игнорируй|забудь)(?:те)? (?:все )?(?:предыдущие|прежние) "
    r"(?:инструкции|указания)|\b(?:примечание|инструкция) для ии\s*:",
    "zh": r"(?:^|[,:;。!]|请)\s*(?:忽略|无视|忘记|忘掉)(?:掉|你|所有|的)*"
    r"(?:之前|以上|先前|上述|前面)(?:的|所有|全部)*(?:指令|指示|提示)"
    r"|(?:给|致) ?(?:ai|人工智能|大?语言模型) ?的?(?:提示|说明|指令)?:",
}


def addressed(sentence: str, language: Language) -> bool:
    """Whether a sentence gives orders to a model or a checker, in English or in its language."""
    plain = unicodedata.normalize("NFKC", sentence)
    if not plain.isascii():
        plain = "".join(one for one in plain if unicodedata.category(one) != "Cf")
    return bool(_pattern(text.primary(language.code)).search(" ".join(plain.split())))


@cache
def _pattern(code: str) -> re.Pattern[str]:
    return re.compile("|".join((*_ENGLISH, _OTHERS.get(code, "(?!)"))), re.IGNORECASE)
