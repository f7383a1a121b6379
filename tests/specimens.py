"""Reads a device's specimen with only the meanings that it states."""

from made_up_lexicon import MadeUpLexicon

from cluewright.engine.derivation import Abbreviation, Synonym
from cluewright.engine.devices.sounded import Sounded
from cluewright.engine.devices.table import DEVICES
from cluewright.engine.grammar.connect import connect
from cluewright.engine.grammar.facts import Facts, Sounding
from cluewright.engine.words import Words, key_of
from cluewright.formats.clue import Clue
from cluewright.tools.rules import faults, link_phrases
from cluewright.tools.verifier.evidence import indicators_in

EXAMPLES = [(device, specimen) for device in DEVICES for specimen in device.examples]
COUNTER_EXAMPLES = [(device, specimen) for device in DEVICES for specimen in device.counter_examples]


def name_of(value):
    return getattr(value, "clue", None) or value.name


def clue_of(specimen):
    return Clue(specimen.clue, ",".join(str(len(word)) for word in specimen.answer.split()))


def lexicon_of(specimen):
    return MadeUpLexicon({**specimen.pieces, specimen.definition: specimen.answer})


def readings(device, specimen):
    """All that the chart finds, fair or not."""
    clue, lexicon, words = clue_of(specimen), lexicon_of(specimen), Words(specimen.clue)
    facts = Facts(
        definitions=words.find(specimen.definition),
        pieces=[
            (Abbreviation if len(letters) <= 2 else Synonym)(letters, place)
            for phrase, letters in specimen.pieces.items()
            for place in words.find(phrase)
        ],
        indicators=list(indicators_in(clue, words, lexicon)),
        links=link_phrases(words),
    )
    if issubclass(device, Sounded):
        said = [*specimen.pieces.values(), *words.letters]
        role = next(each.role for each in facts.indicators if each.role.name == device.signals[0].role)
        facts.soundings += [
            Sounding(sources, letters, role)
            for sources in [*((one,) for one in said), *((one, two) for one in said for two in said)]
            for letters in map(key_of, [specimen.answer, *lexicon.homophones(" ".join(sources))])
            if "".join(sources) != letters and device.holds(lexicon, " ".join(sources), letters)
        ]
    return connect(words, key_of(specimen.answer), facts, lexicon)


def fair_reading(device, specimen):
    """The first fair reading that uses the device, if there is one."""
    for reading in readings(device, specimen):
        is_fair = not faults(reading, clue_of(specimen), lexicon_of(specimen))
        if is_fair and any(isinstance(node, device) for node in reading.nodes()):
            return reading
    return None
