"""A tiny set of made-up clues, lists and dictionaries, in the formats that training reads."""

import gzip
import json
import random
from itertools import permutations

from cluewright.engine.training import dictionaries
from cluewright.engine.training.sources import Sources

PIECES = "car vehicle, pet dog, ant worker, ram sheep, page leaf, ham meat, let permit, bar pub, gain profit, sea ocean"
PIECES += ", son child, rat rodent, her woman, cab taxi, pal friend, ace expert, tar sailor, get obtain, con swindle"
PIECES += (
    ", test trial, par norm, rot decay, cat feline, kin family, pan pot, try attempt, man fellow, age era, ore mineral"
)
ANSWERS = (
    "car+pet rug, ram+page riot, ham+let village, bar+gain deal, sea+son winter, rat+her somewhat, pal+ace mansion"
)
ANSWERS += (
    ", tar+get goal, con+test match, par+rot bird, cat+kin flower, pan+try larder, man+age cope, car+rot vegetable"
)
ANSWERS += (
    ", par+son vicar, ram+ble walk, page+ant show, bar+man server, sea+man mariner, ore+gon state, test+ate willed"
)
MEANINGS = dict(each.replace("+", "").split() for each in f"{PIECES}, {ANSWERS}".split(", "))
LINKS = "for", "gives", "makes", "in", "is", "getting"
SHUFFLES = "broken", "wild", "mixed", "ruined"
WORDS = [*MEANINGS, *MEANINGS.values(), *LINKS, *SHUFFLES, "and", "with", "a", "of", "kind", "rams", "tea"]


def clues():
    generator = random.Random(0)
    for parts, meaning in (each.split() for each in ANSWERS.split(", ")):
        answer, (first, second) = parts.replace("+", ""), (MEANINGS.get(part) for part in parts.split("+"))
        for link in LINKS:
            wordplays = [f"{generator.choice(SHUFFLES)} {''.join(generator.sample(answer, len(answer)))}" for _ in "ab"]
            wordplays += [f"{first} {joint} {second}" for joint in ("and", "with") if second]
            for wordplay in wordplays:
                text = generator.choice([f"{wordplay} {link} {meaning}", f"{meaning} {link} {wordplay}"])
                row = {"clue": text.capitalize(), "enumeration": str(len(answer)), "answer": answer.upper()}
                if link == "for":
                    one, two = parts.upper().split("+")
                    charade, anagram = f"{one} ({first}) + {two} ({second})", f"({wordplay.split()[1].upper()})*"
                    row |= {"wordplay": anagram if wordplay.startswith(SHUFFLES) else charade, "definition": [meaning]}
                yield row


def write_sources(folder):
    pairs = list(MEANINGS.items())
    rows = list(clues())
    random.Random(1).shuffle(rows)
    plain = [f"{clue}\t{word.upper()}\t3" for word, meaning in pairs for clue in (meaning, f"Kind of {meaning}")]
    tables = "anagram hidden homophone reversal container deletion charade selection abbreviation abbreviation2".split()  # noqa: SIM905
    files = {
        "cryptic-train.jsonl.gz": "\n".join(map(json.dumps, rows)),
        "plain-clues.tsv.gz": "\n".join(["clue\tanswer\tcount", *plain]),
        "glosses.tsv.gz": "header\nram\tnoun\ta sheep\twiktionary\ncarpeted\tverb\tpast tense of carpet\twiktionary",
        "lists/spreadthewordlist.txt.gz": "carpet;50\nwildcat;50",
        "lists/UKACD.txt": "notice\n-----\n" + "\n".join(WORDS),
        **{f"lists/cryptlight_{name}.tsv": "header" for name in tables},
        "lists/cryptlight_anagram.tsv": "\n".join(["header", *SHUFFLES]),
        "lists/cryptlight_abbreviations.txt": "time T 3",
        "lists/deits_abbreviations.json": '{"son": ["s"]}',
        "lists/jholdstock_charades.tsv": "header\nworker\tANT",
        "lists/jholdstock_indicators.tsv": "header\nReversal\tback",
        "lists/georgeho_indicators.tsv": "header\nhidden\tsome\t5",
    }
    references = {
        "wordnet noun": "\n".join(
            f"{at:08} 00 n 02 {word} 0 {meaning} 0 001 @ 00000000 n 0000 | a kind of {meaning}"
            for at, (word, meaning) in enumerate(pairs)
        ),
        **dict.fromkeys(("wordnet verb", "wordnet adj", "wordnet adv", *dictionaries.FILES), ""),
        "wordnet counts": "carpet%1:06:00:: 1 3",
        "trans-de-en": "Teppich :: carpet; rug",
        "thesaurus": "\n".join(map(",".join, pairs)),
        "bigrams": "\n".join(f"{one} {two} 9000000" for one, two in permutations(WORDS[:3], 2)),
        "silver pronunciations": '{"sea": "siː"}',
        "gold pronunciations": '{"tea": "tiː"}',
        "countries": '{"FR": {"name": "France", "capital": "Paris"}}',
        "cities": "{}",
        "first names": "name,relation,nickname\nthomas,has_nickname,tom",
    }
    zipped = {name for name, (path, _) in dictionaries.FILES.items() if path.suffix == ".dz"}
    (folder / "lists").mkdir(parents=True)
    for name, text in (files | references).items():
        (folder / name).write_bytes(gzip.compress(text.encode()) if name in zipped or ".gz" in name else text.encode())
    return Sources(folder, {name: folder / name for name in references})


def write_encoder(folder):
    """A sentence encoder with random weights, which reads a letter at a time."""
    from transformers import BertConfig, BertModel, BertTokenizer, set_seed

    letters = "abcdefghijklmnopqrstuvwxyz"
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    BertTokenizer(vocab={token: at for at, token in enumerate(tokens)}).save_pretrained(folder)
    set_seed(0)
    sizes = {"hidden_size": 48, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 48}
    BertModel(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(folder)
    return str(folder)
