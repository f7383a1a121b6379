"""The commands and everyday phrases that the chat knows. Each leads to an action, which is a method of `Desk`."""

_OWN_NAMES = "solve hint check explain proof verify letters reject anagrams pattern synonyms abbreviations"
COMMANDS = {
    **{name: name for name in f"{_OWN_NAMES} load grid clues enter fill status help".split()},
    **{"answer": "solve", "reveal": "solve", "guess": "check", "why": "explain", "else": "other"},
    **{"anagram": "anagrams", "synonym": "synonyms", "entry": "status", "new": "forget"},
}

# In these patterns, the first group that matches is the action's argument.
WORDS = r"['\"]?([^\W\d_](?:[^\W\d_]|[ '-])*?)['\"]?"
HINT = r"(?:hints?|nudges?|tips?|pointers?)"
_BLANKS = r"((?=\S*[?_.*])[a-z?_.*-]{2,}(?: [a-z]*[?_.*][a-z?_.*]*)*)"
_ASK = (
    r"(?:(?:can|could|may) (?:i|we) (?:have|get) |i(?: need| want|'d like) "
    r"|(?:(?:can|could|would|will) you )?(?:give|tell|show)(?: me)? )?"
)
_WHAT = rf"(?:{_ASK}|what(?:'s| is| are) |find )(?:the |an? |any )?"

# Matched with its punctuation, since a question mark may be a blank.
PATTERN_PHRASES = [
    ("pattern", rf"(?:what (?:words )?(?:fits?|match(?:es)?)|pattern|match|find):? {_BLANKS}"),
    ("pattern", rf"(?:find )?words? (?:matching|fitting|that (?:fits?|match)|like):? {_BLANKS}"),
    ("letters", rf"(?:i have|i've got|i got|(?:the |known )?letters(?: are)?|crossers(?: are)?):? {_BLANKS}"),
    ("blanks", rf"(?![a-z]+[?.]$|[a-z]{{3,}}[?.]+$|[a-z]+\.[a-z]+$){_BLANKS}"),
]

# The first that matches the whole message wins.
PHRASES = [
    ("help", r"help|what can you do|commands|how does this work|hi|hello|hey"),
    ("thanks", r"thanks?(?: you)?|cheers|ta|great|nice|cool|ok(?:ay)?"),
    ("fill", r"(?:solve|fill(?: in)?|finish) (?:it all|all|everything|the (?:whole )?(?:puzzle|grid|crossword|rest))"),
    ("grid", rf"{_ASK}(?:the )?(?:grid|puzzle)"),
    ("clues", rf"{_ASK}(?:list )?(?:the )?clues|what's left"),
    ("check", r"check(?: (?:it|this|all|the (?:grid|puzzle)|my answers?))?"),
    ("load", r"(?:load|open)(?: (?:the )?(?:puzzle|file))? (\S.*\.\w+['\"]?)"),
    ("solve", r"give (?:up|in)|i give (?:up|in)(?:[,.!;]| -| on th).*|i give (?:up|in)"),
    ("solve", rf"{_WHAT}(?:answer|solution)|tell me|what is it|i surrender|reveal(?: it| the answer)?|solve(?: it)?"),
    ("hint", rf"{_ASK}(?:hint )?(?:hint|level) (\d)"),
    ("hint", rf"{_ASK}(?:(?:an?|another|one|more|the|next|small|little|bigger|further|gentle|only) )*(?:{HINT}|clue)"),
    ("hint", r"another(?: one)?|(?:one |tell me )?more|next|go on|keep going|(?:i'm |i am )?(?:still )?stuck|help me"),
    ("definition", rf"(?:{_WHAT}|(?:which|where)(?:'s| is| word is| part is) the )definition"),
    ("device", r"(?:what|which) (?:(?:kind|sort|type) of (?:clue|wordplay)|device)(?: is (?:it|this))?"),
    ("device", r"is (?:it|this) an? (?:anagram|charade|container|homophone|reversal|hidden word|double definition)"),
    ("first_letter", rf"{_WHAT}first letter|what does it (?:start|begin) with"),
    ("other", r"(?:what|anything|something) else(?: could it be| fits| is there)?|(?:any )?(?:others|alternatives)"),
    ("other", r"(?:any )?other (?:ideas|answers|options|candidates)|runners.up|try again"),
    ("proof", rf"{_WHAT}proof|prove it"),
    ("status", r"where (?:were|are) we|status|recap|what(?:'s| is| was) the clue"),
    ("explain", r"why|how(?: so| come)?|explain(?: it| that| this)?|(?:how|why) does (?:it|that) work|i don't get it"),
    ("anagrams", rf"{_WHAT}anagrams?(?: of| for)?:? {WORDS}|unscramble {WORDS}"),
    ("synonyms", rf"{_WHAT}(?:synonyms?(?: of| for)?|(?:another word|other words|words) for):? (.+)"),
    ("abbreviations", rf"{_WHAT}abbreviations? (?:of|for) {WORDS}|what (?:can|does|could) {WORDS} stand for"),
    ("reject", r"no|nope|wrong|(?:no,? )?(?:that's|that is|it's) (?:wrong|not (?:it|right))|not that"),
    ("reject", rf"(?:no,? )?(?:it's not|it is not|it isn't|it can't be|not(?! sure)) {WORDS}|{WORDS} is wrong"),
    ("check", rf"(?:is it|is the answer|(?:could|would|might|can) it be|(?:what|how) about|maybe|perhaps|try) {WORDS}"),
    ("check", rf"(?:why not|why isn't it|why can't it be|check|(?:my )?guess(?: is|:)?|the answer is) {WORDS}"),
    ("check", rf"(?:i think )?(?:it's|it is|it must be) {WORDS}|(?:is|does) {WORDS} (?:right|correct|fit|work)"),
    ("explain", rf"(?:why(?: is it)?|explain) {WORDS}"),
]

POLITENESS = (
    r"^(?:(?:ok(?:ay)?|please|pls|just|and|so|hmm+|well|right|oh|then|now|actually|thanks|wait),? )+"
    r"|(?:,? (?:please|pls|thanks|then|now))+(?=\W*$)"
)
NO_SPOILERS = (
    r"\b(?:hints?(?! of\b)|nudges?|spoilers?|(?:don't|do not) (?:tell|give|reveal|spoil|want the answer)"
    r"|(?:any|a) (?:tips?|pointers?)(?= for| on|[?:])|(?:help|point|steer) me"
    r"|i'm stuck|the definition|a clue (?:for|on)"
    r"|without (?:telling|giving|revealing|spoiling|the answer))\b"
)

# A request before a clue is made of these words, and has at least one of the first kind.
REQUEST_WORDS = (
    rf"{HINT}|solve|explain|help|stuck|answer|spoil\w*|clue|check|definition|(?:what|how) about|next|another|try"
)
FILLER_WORDS = (
    "a|an|the|i|i'm|i'd|am|me|you|can|could|would|will|may|have|get|give|need|want|like|love|just|only|please|pls"
    "|small|little|tiny|gentle|quick|first|one|this|that|new|for|on|with|to|is|here's|what|what's|no|not|don't|do|it"
    "|any|some|hey|in|of|but|tell|reveal|without|hi|ok|now"
)
# Requests that need no punctuation or capital after them to be told from the start of a clue.
PLAIN_REQUESTS = (
    rf"(?i:.+ (?:{HINT}|help|stuck|answer) (?:please )?(?:for|on|with|to) |(?:.* you|please) (?:solve|explain) )"
    r"|(?i:(?:just )?(?:a )?hint,? please,? )|hint for |(?:hint|solve|explain) (?!of |for )"
)

ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"),
    *("eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth"),
)
_PLACE = rf"{'|'.join(ORDINALS)}|last|final|\d\d?(?:st|nd|rd|th)"
_LETTER = r"(?:an? )?['\"]?([a-z])(?!'?\w)"
# Each alternative has two groups: where, and which letters.
LETTER_FACTS = (
    rf"\b({_PLACE})(?: letter| one)?(?: is|'s| =|:| must be| should be)? {_LETTER}"
    rf"|\bletter (\d\d?)(?: is| =|:) {_LETTER}"
    r"|\b(start|begin|end)(?:s|ing|ning) (?:with|in) (?:an? |the )?(?:letter )?['\"-]?([a-z]+)"
)
