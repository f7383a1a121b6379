"""Model-labelled indicators, for the words that published lists lack or have in only one inflection."""

from collections.abc import Iterator

from cluewright.engine.devices.roles import Role
from cluewright.engine.meaning.fact_features import adverb_twin
from cluewright.engine.training.vocabulary import inflect_word

_HOLDING = """absorb, accommodate, acquire, admit, adopt, amass, apprehend, arrest, assimilate, bag, beset, besiege,
    blanket, bookend, bottle, bracket, bridge, bury, cage, capture, circle, circumscribe, clasp, clench, clinch, cloak,
    clothe, clutch, coat, cocoon, collar, collect, conceal, confine, consume, corner, corral, cradle, cuddle, detain,
    devour, digest, embody, embrace, encapsulate, encase, encircle, enclose, encompass, enfold, engulf, enshrine,
    enshroud, ensnare, entertain, enthral, entomb, entrap, envelop, flank, frame, gather, gird, girdle, gobble, grab,
    grasp, grip, guard, gulp, guzzle, harbour, hoard, hog, host, house, hug, imbibe, import, impound, imprison,
    incarcerate, incorporate, ingest, inhale, inject, inspire, intern, internalise, jail, kidnap, lasso, mask, nab, net,
    nick, nurse, obscure, orbit, overwhelm, pen, pinch, pocket, preserve, protect, quaff, restrain, restrict, retain,
    safeguard, sandwich, scoff, screen, secrete, seize, sheathe, shelter, shield, shroud, skirt, slurp, smother,
    smuggle, snaffle, snare, snatch, snort, span, squeeze, stash, stifle, stock, stockpile, stomach, store, stow,
    straddle, subsume, sup, suppress, surround, swaddle, swallow, swamp, swathe, swig, trap, trouser, veil, welcome,
    wolf, wrap, take in, take on board, scoop up, soak up, mop up, lap up, hoover up, sweep up, suck in, suck up,
    gobble up, snap up, swallow up, bottle up, lock up, lock in, lock away, box in, fence in, hem in, rein in, pull in,
    draw in, bring in, let in, shut in, tuck away, put away, knock back, wolf down, cover up, round up, pack in,
    cram in, reel in, rope in, usher in, breathe in, wrap up"""
_ENTERING = """bisect, block, board, breach, cleave, crack, cut, disrupt, divide, enter, fill, gatecrash, impale,
    infect, infest, infiltrate, inhabit, intercept, interrupt, intersect, invade, line, occupy, part, penetrate,
    perforate, permeate, pervade, pierce, plug, populate, probe, punctuate, puncture, separate, skewer, spear, split,
    stab, stop, stuff"""
_GOING_IN = """barge, bite, bore, break, burrow, burst, climb, crash, creep, cut, delve, dig, dip, dive, drill, drop,
    eat, fall, fit, get, jump, move, nip, plunge, pop, push, sink, slide, slip, slot, sneak, squeeze, step, stray, tuck,
    wade, wander"""
_LOSING = """abandon, abolish, avoid, axe, ban, banish, bin, bypass, cancel, chuck, cull, delete, discard, discharge,
    dismiss, ditch, dodge, drop, dump, eject, eliminate, emit, erase, eschew, evict, excise, exclude, exile, expel,
    expunge, forget, forgo, forsake, ignore, jettison, lose, mislay, neglect, omit, oust, overlook, purge, reject,
    relinquish, remove, renounce, sack, sacrifice, scrap, scratch, shed, shun, skip, snub, spurn, surrender, waive,
    cast off, cast out, chuck out, cut out, give away, give up, kick out, leave out, leave behind, miss out, shake off,
    shrug off, spit out, strike out, take away, take out, throw away, throw out, wipe out"""
_MIXING = """adapt, addle, adjust, agitate, alter, amend, arrange, batter, bewilder, blend, botch, buckle, bungle,
    cavort, churn, collapse, concoct, confound, confuse, contort, convert, convulse, cook, corrupt, crash, crumble,
    crumple, crush, damage, dance, deform, demolish, deploy, derange, destroy, devastate, disintegrate, dislocate,
    dismantle, disorganise, disperse, disrupt, dissolve, distort, distress, distribute, disturb, doctor, edit, engineer,
    erupt, evolve, explode, fabricate, falsify, ferment, fiddle, flail, flounder, fluctuate, fluster, flutter, fracture,
    fragment, frolic, fudge, fumble, gambol, garble, grind, gyrate, hack, jiggle, jive, juggle, jumble, knead,
    liquidise, malfunction, mangle, manipulate, mar, mash, massage, maul, melt, mince, misbehave, mishandle, misspell,
    mistreat, misuse, modify, morph, mould, muddle, mutate, mutilate, overhaul, perturb, pervert, pulp, pulverise,
    puree, ransack, rattle, ravage, reassemble, reboot, rebuild, recast, reconfigure, reconstruct, recycle, redesign,
    redevelop, redraft, refashion, reform, refurbish, regenerate, rehash, rejig, remake, remix, remodel, renovate,
    reorder, reorganise, repackage, reprogram, repurpose, reshape, reshuffle, restructure, restyle, revamp, revise,
    rework, rewrite, riot, ripple, ruffle, ruin, sabotage, scatter, scramble, scupper, shake, shatter, shimmy, shred,
    shuffle, smash, splinter, spoil, squirm, stagger, stew, stir, stumble, swirl, tangle, thrash, toss, totter,
    transfigure, transform, translate, transmute, trash, tumble, tweak, twerk, twist, twitch, unravel, unsettle,
    vandalise, waltz, wander, warp, weave, whip, whirl, whisk, wiggle, wobble, wreck, wriggle, writhe, mess up, mix up,
    muck up, foul up, screw up, shake up, stir up, whip up, break up, blow up, smash up, tear up, chop up, cook up,
    act up, play up, fall apart, mess about, muck about, run amok, run riot, run wild, go wrong, go wild, go mad,
    go crazy, go haywire, freak out, sort out"""
_DISORDERED = """abnormal, absurd, abysmal, anarchic, appalling, artificial, atrocious, awkward, bizarre, boisterous,
    careless, chaotic, clumsy, crazy, creative, criminal, crooked, crude, curious, dangerous, defective, delirious,
    desperate, devious, disastrous, disgraceful, dizzy, dreadful, drunken, eccentric, erratic, erroneous, excited,
    exotic, extraordinary, false, fanciful, fantastic, feverish, flexible, foolish, frantic, freakish, frenetic,
    frenzied, furious, giddy, grotesque, haphazard, hectic, hideous, hopeless, horrendous, horrible, hysterical,
    imperfect, improper, inaccurate, incorrect, inept, insane, irregular, ludicrous, manic, messy, mischievous,
    mysterious, nasty, naughty, nervous, outlandish, outrageous, peculiar, perverse, playful, preposterous, random,
    reckless, restless, ridiculous, riotous, rowdy, scruffy, shabby, shaky, shambolic, shocking, shoddy, sloppy,
    suspicious, tipsy, tortuous, turbulent, uncertain, unconventional, uneasy, unexpected, unnatural, unpredictable,
    unreliable, unsteady, untidy, unusual, vague, vigorous, violent, wacky, wanton, weird, wicked, woeful, wretched"""
_OTHERS = {
    Role.ANAGRAM: """bananas, barking, barmy, batty, bonkers, crackers, cuckoo, daft, dodgy, doolally, dotty, funky,
    gaga, glitchy, haywire, iffy, janky, kinky, kooky, loco, loopy, nuts, nutty, potty, quirky, rubbish, screwy,
    skew-whiff, wonky, zany, bladdered, blotto, hammered, legless, paralytic, pickled, pie-eyed, plastered, sloshed,
    smashed, sozzled, squiffy, stoned, tanked up, tiddly, trolleyed, wasted, all over the place, all at sea, in a mess,
    in a muddle, in a state, in a spin, in a tizzy, in a whirl, in disarray, in tatters, in turmoil, in ruins, in flux,
    in pieces, in bits, on the blink, on the fritz, on the rampage, out of control, out of order, out of sorts,
    out of whack, after a makeover, given a makeover, in a new way, in a different way, in another way, in new form""",
    Role.HOMOPHONE: """according to hearsay, aloud, as some say, as spoken, as they say, audibly, aurally,
    by all accounts, by word of mouth, for the audience, for the listener, for listeners, in a podcast, on a podcast,
    on podcast, in audiobook, in conversation, in discussion, in recital, in speech, in voicemail, on the airwaves,
    on the blower, on the phone, on the wireless, on air, orally, out loud, over the phone, over the tannoy,
    phonetically, so to speak, some might say, to an audience, to the ear, verbally, vocally, when read out,
    when spoken, you might hear""",
    Role.REVERSE: """back to front, backtracking, backpedalling, facing the other way, facing west, from behind,
    from right to left, from the back, from the east, from the rear, going the other way, going the wrong way,
    heading west, in a mirror, in the mirror, in retreat, in retrospect, in reverse, making a comeback, mirrored,
    on reflection, on the rebound, on the way back, rewound, right to left, the other way, the other way round,
    the wrong way, the wrong way round, to the left, to the west, turning tail, westbound""",
    Role.ALTERNATE: """at regular intervals, every now and again, every now and then, every so often, from time to time,
    here and there, in turns, now and again, on a regular basis, on regular basis, on alternate days, sporadically,
    regular bits of, regular parts of, regular pieces of, regular characters in, regularly missing,
    regularly ignored""",
    Role.GOES_INSIDE: """deposited in, embedded in, ensconced in, immersed in, implanted in, inserted in, installed in,
    lodged in, mired in, nestling in, planted in, steeped in, stuck in, submerged in, wedged in, deposited, embedded,
    implanted, inserted, installed, in the clutches of, in the grip of, in the heart of, in the midst of""",
}
_ACTIVE = "VBZ", "VBG"


def own_indicators() -> Iterator[tuple[str, Role]]:
    for verbs, active, passive, prepositions in (
        (_HOLDING, Role.GOES_OUTSIDE, Role.GOES_INSIDE, ("by", "in")),
        (_ENTERING, Role.GOES_INSIDE, Role.GOES_OUTSIDE, ("by", "with")),
        (_LOSING, Role.DELETE, Role.LEAVE, ("by", "from")),
    ):
        yield from ((phrase, active) for phrase in _inflected(verbs, *_ACTIVE))
        yield from ((f"to {verb}", active) for verb in _listed(verbs))
        yield from ((f"{phrase} {word}", passive) for phrase in _inflected(verbs, "VBN") for word in prepositions)
    yield from ((f"after {phrase}", Role.DELETE) for phrase in _inflected(_LOSING, "VBG"))
    yield from ((f"{phrase} into", Role.GOES_INSIDE) for phrase in _inflected(_GOING_IN, *_ACTIVE))
    adverbs = map(adverb_twin, _listed(_DISORDERED.upper()))
    for phrase in (*_listed(_MIXING), *_inflected(_MIXING, *_ACTIVE, "VBN"), *_listed(_DISORDERED), *adverbs):
        yield phrase, Role.ANAGRAM
    yield from ((phrase, role) for role, phrases in _OTHERS.items() for phrase in _listed(phrases))


def _listed(table: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in table.split(",")]


def _inflected(verbs: str, *tags: str) -> Iterator[str]:
    for verb, *rest in map(str.split, _listed(verbs)):
        yield from (" ".join([form, *rest]) for tag in tags for form in inflect_word(verb, tag, True))
