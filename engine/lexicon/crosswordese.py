"""Why setters use certain letters for certain words, in a few words for a newcomer. The table is model-labelled."""

from functools import cache

from cluewright.engine.words import Words, key_of, singulars

# Letters, the words that they are used for, and why. A star marks an ordinary word, which is no abbreviation.
_TABLE = """
A: one, per = as in "a pound a head"; A: top, best, first, excellent = the top grade; A: key, note = a musical note
AA: motorists, drivers = the Automobile Association; AA: teetotallers, abstainers = Alcoholics Anonymous
AB: sailor, seaman, tar, salt, jack, rating, hand, mariner = able seaman; AC: bill, account = a/c
AC: current, electricity = alternating current
AD: notice, bill, promotion, plug, publicity, commercial, poster = an advert
AD: nowadays, today, now, days, era = Anno Domini; AG: silver = its chemical symbol
AI: road, excellent, fine, first = A1; AL: aluminium = its chemical symbol; AL: gangster, capone = Al Capone
AM: morning = a.m.; AU: gold = its chemical symbol; AS: arsenic = its chemical symbol
*ANT: worker, soldier = the insect; B: second, rate = the second grade; B: bishop = in chess; B: bowled = in cricket
B: key, note = a musical note; BA: graduate, bachelor, degree = Bachelor of Arts; BA: airline = British Airways
BR: railway = British Rail; *BRA: supporter, support = the garment; *BEE: worker = the insect
C: about, around, roughly, approximately = circa; C: hundred, many, ton, 100 = the Roman numeral; C: caught = in cricket
C: charlie = in the radio alphabet; C: cold = as on a tap; C: key, note = a musical note
CA: about, around, roughly = circa; CA: accountant = chartered accountant; CE: church, anglican = Church of England
CH: companion = Companion of Honour; CH: switzerland = its car code; CH: check = in chess
CO: firm, business, company = Co.; CO: officer, commander = commanding officer; CU: copper = its chemical symbol
D: 500, many = the Roman numeral; D: penny, pence, copper, coin = the old penny; D: germany = its car code
D: key, note = a musical note; D: democrat = in US politics; DA: lawyer, prosecutor = district attorney
DC: current, electricity = direct current; DD: theologian, cleric, doctor = Doctor of Divinity; DI: princess = Diana
DI: detective, policeman, inspector, officer, copper = detective inspector; *DO: party, function, event = a do
DO: same, ditto = ditto; DR: doctor = Dr; DS: detective, policeman = detective sergeant
E: drug, ecstasy, tablet = ecstasy; E: spain = its car code; E: point, quarter, direction, bearing = east
E: key, note = a musical note; E: base = of natural logarithms; E: online, electronic = as in e-mail
EC: city = the City of London's postcode; ED: journalist, editor, newsman, hack = editor
EG: say, example, instance = e.g.; EP: record, disc = extended play
ER: queen, monarch, ruler, sovereign, majesty, leader = Elizabeth Regina; *ER: hesitation, hesitate = a hesitant sound
ET: film, alien, movie = E.T.; *EX: former, old, partner, lover, flame, once = an ex
F: loud, loudly, strong = forte, in music; F: key, note = a musical note; F: france = its car code
FF: loud, loudly = fortissimo; FE: iron = its chemical symbol; FR: father, priest = Fr; G: thousand, grand = a grand
G: key, note = a musical note; GI: soldier, private, serviceman = a US soldier; GP: doctor = general practitioner
GR: king = Georgius Rex; *GEN: information, info, news, dope = slang for it; H: hot = as on a tap
H: hotel = in the radio alphabet; H: hard = as on a pencil; H: horse, heroin, drug = heroin
HE: ambassador, governor, excellency = His Excellency; HE: explosive = high explosive
HE: gas, helium = helium's chemical symbol; I: one, 1, single = the Roman numeral; I: current = its symbol in physics
I: india = in the radio alphabet; I: italy = its car code; IC: charge = i/c, in charge; IE: that = i.e.
*IN: home, popular, fashionable, trendy, hip, batting, elected, cool = as in being in; *IT: sex, appeal = dated slang
IT: computing, computers, technology = information technology; K: thousand, grand = as in 10K
K: king = in chess and cards; KO: floor, stun, deck = knock out; L: fifty, 50, many = the Roman numeral
L: student, learner, novice, pupil, beginner, trainee, apprentice = as on an L-plate
L: pound, pounds, money = the £ sign; LA: city = Los Angeles; LA: note = in do-re-mi; LB: pound = the weight
LP: record, album, disc = long player; *LO: look, see, behold = as in "lo and behold"; *LEG: on, side = in cricket
M: thousand, many, 1000 = the Roman numeral; M: maiden = in cricket; M: mike = in the radio alphabet
M: spymaster = James Bond's chief; MA: graduate, master, degree, scholar = Master of Arts
MB: doctor, medic = Bachelor of Medicine; MD: doctor, medic = Doctor of Medicine; MO: doctor, medic = medical officer
*MO: second, moment, instant, tick = half a mo; MI: motorway, road = the M1; MI: note = in do-re-mi
MP: politician, member, representative = Member of Parliament; MP: police, policeman = military police
MS: manuscript, writing, paper = manuscript; N: knight = in chess; N: point, pole, quarter, direction, bearing = north
N: number = as in algebra; NA: sodium = its chemical symbol; NB: note = nota bene
NE: tyneside, newcastle, geordie = the North East; NI: province, ulster = Northern Ireland; NO: number = No.
NT: books, bible, scripture = New Testament; O: love = nil, in tennis; O: duck = nil, in cricket
O: nothing, zero, nil, none, no, nought = a nought; O: ring, circle, round, ball, egg, hole, disc = from its shape
O: over = in cricket; O: oscar = in the radio alphabet; OB: died = obiit; OB: alumnus = old boy
OM: order, honour, award = Order of Merit; *ON: leg, side = in cricket; OP: work = opus
OR: men, soldiers, troops, ranks = other ranks; *OR: gold, yellow = in heraldry
OS: large, huge, big, enormous = outsize; OS: sailor, seaman = ordinary seaman
OT: books, bible, scripture = Old Testament; P: quiet, quietly, soft, softly, piano, gently = piano, in music
P: pawn = in chess; P: parking = as on a sign; PP: quiet, quietly, soft = pianissimo
PA: secretary, assistant = personal assistant; PA: year, annually, yearly = per annum
PC: policeman, copper, officer = police constable; PE: exercise, gym, games, training, sport = physical education
PT: exercise, gym, training = physical training; *PI: good, holy, religious, sanctimonious = pious
PI: detective, investigator = private investigator; PM: afternoon = p.m.; PO: river = in Italy
PR: spin, publicity = public relations; PS: afterthought, note = postscript; R: king = Rex; R: queen = Regina
R: monarch, ruler = Rex or Regina; R: run, runs = in cricket; R: rook, castle = in chess
R: take = recipe, on a prescription; R: romeo = in the radio alphabet
RA: artist, painter, academician = Royal Academician; RA: gunners, artillery, soldiers = Royal Artillery
RA: god = the Egyptian sun god; RC: catholic = Roman Catholic
RE: about, on, concerning, regarding, touching = as in a memo
RE: engineers, soldiers, sappers, engineer, troops = Royal Engineers; RE: note = in do-re-mi
RE: scripture = religious education; RI: scripture = religious instruction; RI: state = Rhode Island
RM: marine, marines, jolly = Royal Marines; RN: navy, sailors, fleet = Royal Navy; RR: bishop = Right Reverend
RU: game, rugby, sport = rugby union; RY: railway, line, lines, track = railway
S: point, pole, quarter, direction, bearing = south; S: bob, shilling = a shilling; SA: sex, it, appeal = sex appeal
SE: kent, counties = the South East; *SH: quiet, silence, mum = shh; SM: sergeant = sergeant major
SN: tin = its chemical symbol; SP: odds = starting price; SS: ship, vessel, steamer, board, liner = steamship
ST: good, man, holy = saint; ST: way, road = street; T: model = the Model T Ford
T: shirt, junction, square = from its shape; T: tango = in the radio alphabet
TA: army, volunteers, reserves, soldiers = Territorial Army; *TA: thanks, cheers = slang
*TAR: sailor, salt, seaman, jack = old slang; TE: note = in do-re-mi; TI: note = in do-re-mi
TT: dry, abstainer, teetotal, sober = teetotal; TT: race, races = the Isle of Man's; TU: union, workers = trade union
U: posh, acceptable, classy, superior, upper, socially = as in U and non-U; U: turn, bend = from its shape
U: uniform = in the radio alphabet; U: all, everyone = the film certificate; UN: peacekeepers = United Nations
*UR: city = an ancient one; *UM: hesitation = a hesitant sound; V: five, 5 = the Roman numeral
V: against, versus, opposing = versus; V: see = vide; V: victor = in the radio alphabet; W: wicket = in cricket
W: point, quarter, direction, bearing = west; W: whiskey = in the radio alphabet; WI: women, ladies = Women's Institute
X: ten, 10 = the Roman numeral; X: kiss, vote, cross, wrong = the mark; X: times, by = in multiplying
X: unknown, variable = as in algebra; XI: team, side, eleven, players = an eleven; Y: unknown, variable = as in algebra
Y: yankee = in the radio alphabet; Z: unknown, variable = as in algebra
"""


@cache
def _entries() -> dict[tuple[str, str], tuple[str, bool]]:
    """For some letters and a word: why, and whether the letters are an ordinary word."""
    table: dict[tuple[str, str], tuple[str, bool]] = {}
    for entry in _TABLE.strip().replace("\n", "; ").split("; "):
        letters, _, rest = entry.partition(": ")
        words, _, reason = rest.partition(" = ")
        table |= {(letters.lstrip("*"), key_of(word)): (reason, letters.startswith("*")) for word in words.split(",")}
    return table


def _entry(phrase: str, letters: str) -> tuple[str, bool] | None:
    keys = [form for key in reversed(Words(phrase).keys) for form in (key, *singulars(key))]
    return next((_entries()[letters, key] for key in keys if (letters, key) in _entries()), None)


def reason_for(phrase: str, letters: str) -> str | None:
    """Such as "able seaman", for "sailor" and AB."""
    entry = _entry(phrase, letters)
    return entry[0] if entry and key_of(entry[0]) != key_of(phrase) else None


def is_shortened(phrase: str, letters: str) -> bool:
    """Of letters that lists call an abbreviation: whether they are one, and not just a short word, as TAR is."""
    if entry := _entry(phrase, letters):
        return not entry[1]
    rest = iter(key_of(phrase))
    return (
        len(letters) <= 2
        or phrase[:1].isdigit()
        or all(letter in rest for letter in letters)
        or not set(letters) & set("AEIOUY")
    )
