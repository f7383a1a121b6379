"""Letters that a phrase stands for by a rule, which no table could list in full. The tables here are model-labelled."""

import re
from collections.abc import Callable, Sequence
from string import ascii_uppercase

from cluewright.engine.words import singulars

LONGEST_ALLUSION = 4  # words
_NUMERALS = [(1000, "M"), (900, "CM"), (500, "D"), (400, "CD"), (100, "C"), (90, "XC"), (50, "L"), (40, "XL")]
_NUMERALS += [(10, "X"), (9, "IX"), (5, "V"), (4, "IV"), (1, "I")]
_SMALL = "ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN FOURTEEN FIFTEEN SIXTEEN"
_NUMBERS = {word: number for number, word in enumerate(_SMALL.split(), 1)}
_NUMBERS |= {"NINETEEN": 19, "TWENTY": 20, "THIRTY": 30, "FORTY": 40, "FIFTY": 50, "SIXTY": 60, "NINETY": 90}
_NEIGHBOUR = re.compile(
    "(?P<owner>[A-Z]) S (?P<noun>SUCCESSOR|FOLLOWER|PREDECESSOR|FORERUNNER|NEIGHBOUR)"
    "|(?:LETTER|CHARACTER|ONE) (?P<side>AFTER|FOLLOWING|BEFORE|PRECEDING) (?P<letter>[A-Z])"
)
_STEPS = {"SUCCESSOR": [1], "FOLLOWER": [1], "AFTER": [1], "FOLLOWING": [1], "NEIGHBOUR": [-1, 1]}
_SEVERAL = re.compile(
    "(?:(?P<two>TWO|(?:A )?(?:COUPLE|PAIR|BRACE) OF)|(?P<three>THREE|(?:A )?TRIO OF)) (?P<noun>[A-Z]+)"
)

# For each language: the words that signal it, and what it makes of the commonest English ones.
_LANGUAGES = {
    "FRENCH FRANCE PARIS PARISIAN NICE CALAIS LYON CANNES MARSEILLE DIEPPE TOURS NANCY LILLE BORDEAUX": """
        THE LE LA LES, A UN UNE, ONE UN UNE, AND ET, OF DE, FROM DE, OFTHE DU DES, SOME DES, IS EST, YOU TU VOUS, I JE,
        HE IL, SHE ELLE, ME MOI, MY MON MA MES, YOUR TA TON TES, HIS SON SA SES, HER SON SA SES, THIS CE, THAT QUE,
        WHO QUI, WHERE OU, OR OU, IN EN DANS, ON SUR, WITH AVEC, WITHOUT SANS, FOR POUR, TOTHE AU AUX, YES OUI, NO NON,
        NOT PAS, VERY TRES, GOOD BON, WELL BIEN, HERE ICI, FRIEND AMI AMIE, SEA MER, WATER EAU, STREET RUE, ROAD RUE,
        KING ROI, SUMMER ETE, WINE VIN, GOLD OR, LIFE VIE, NAME NOM, WORD MOT, ISLAND ILE, BED LIT, STATE ETAT,
        MOTHER MERE, FATHER PERE, HEAD TETE, THANKS MERCI, NOTHING RIEN, LOVE AMOUR, MAN HOMME, DAY JOUR, TEA THE""",
    "GERMAN GERMANY BERLIN BONN MUNICH HAMBURG COLOGNE FRANKFURT VIENNA": """
        THE DER DIE DAS, A EIN EINE, ONE EIN EINE EINS, AND UND, WITH MIT, YES JA, NO NEIN, I ICH, YOU DU SIE, HE ER,
        IS IST, OF VON, FROM VON, GOOD GUT, MAN HERR MANN, WOMAN FRAU, WIFE FRAU, SONG LIED, THREE DREI""",
    "SPANISH SPAIN MADRID BARCELONA SEVILLE TOLEDO MEXICO MEXICAN": """
        THE EL LA LOS LAS, A UN UNA, ONE UN UNO UNA, AND Y, OF DE, WITH CON, YES SI, RIVER RIO, SUN SOL, SEA MAR,
        FRIEND AMIGO, HOUSE CASA, GOODBYE ADIOS, TWO DOS, THREE TRES, MAN SENOR HOMBRE""",
    "ITALIAN ITALY ROME MILAN VENICE FLORENCE NAPLES TURIN": """
        THE IL LA LO, A UN UNA, ONE UN UNO UNA, AND E ED, OF DI, WITH CON, YES SI, THREE TRE, TWO DUE, GOODBYE CIAO""",
}
_FOREIGN = {
    place: {english: words for english, *words in map(str.split, entries.split(","))}
    for places, entries in _LANGUAGES.items()
    for place in places.split()
}


def alluded(keys: Sequence[str], abbreviations: Callable[[str], list[str]]) -> list[str]:
    """`abbreviations` gives what one word usually stands for."""
    if len(keys) > LONGEST_ALLUSION:
        return []
    text = " ".join(keys)
    return [*_numerals(keys), *_neighbours(text), *_several(text, abbreviations), *_translations(keys)]


def _numerals(keys: Sequence[str]) -> list[str]:
    """In Roman numerals; and ones and noughts as they look."""
    digits = "".join(keys)
    if len(keys) == 1 and digits.isdecimal() and len(digits) <= 4:
        return [
            *_roman(int(digits)),
            *([digits.replace("1", "I").replace("0", "O")] if set(digits) <= set("01") else []),
        ]
    numbers = [_NUMBERS.get(key, 0) for key in keys]
    is_number = len(numbers) == 1 or len(numbers) == 2 and numbers[0] >= 20 and 0 < numbers[1] < 10
    return _roman(sum(numbers)) if is_number else []


def _roman(number: int) -> list[str]:
    letters = ""
    for value, numeral in _NUMERALS if number < 4000 else ():
        times, number = divmod(number, value)
        letters += numeral * times
    return [letters] if letters else []


def _neighbours(text: str) -> list[str]:
    if not (named := _NEIGHBOUR.fullmatch(text)):
        return []
    place = ascii_uppercase.index(named["owner"] or named["letter"])
    steps = _STEPS.get(named["noun"] or named["side"], [-1])
    return [ascii_uppercase[place + step] for step in steps if 0 <= place + step < len(ascii_uppercase)]


def _several(text: str, abbreviations: Callable[[str], list[str]]) -> list[str]:
    """ "Two daughters" is DD."""
    if not (named := _SEVERAL.fullmatch(text)):
        return []
    usual = [letters for noun in singulars(named["noun"]) for letters in abbreviations(noun)[:3] if len(letters) <= 2]
    return [letters * (2 if named["two"] else 3) for letters in usual]


def _translations(keys: Sequence[str]) -> list[str]:
    """ "The French", "one in Berlin", "Rome's the"."""
    for place in _FOREIGN.keys() & keys:
        at = keys.index(place)
        before, after = list(keys[:at]), list(keys[at + 1 :])
        if before in ([], ["IN"], ["FROM"]) and after:
            return _FOREIGN[place].get("".join(after[after[0] == "S" :]), [])
        if not after:
            return _FOREIGN[place].get(
                "".join(before[:-1] if len(before) > 1 and before[-1] in ("IN", "FROM") else before), []
            )
    return []
