"""Deck B: 64 words to tell tales with, one copy of each. `wording.inflect` explains the forms."""

from app.engine.freddy.card import Card, Kind
from app.engine.freddy.wording import inflect

EFFECT = "A word for your tales, in any form."


def _word(name: str, roots: str, clause: str) -> Card:
    return Card(name.lower(), name, Kind.WORD, inflect(roots), clause, EFFECT)


def _adjective(name: str, roots: str, clause: str) -> Card:
    return Card(name.lower(), name, Kind.WORD, inflect(roots), clause, EFFECT, name.lower())


FACES = (
    _adjective("Ghostly", "ghost/nv, ghostly/a, ghosty, ghostish", "a ghostly figure stood on the stairs"),
    _adjective("Eerie", "eerie/a, eery/a", "an eerie green light seeped under the door"),
    _adjective("Rusty", "rust/nv, rusty/a", "a rusty hinge gave way"),
    _adjective("Bloody", "blood/nv, bloody/av, bleed/v, bled", "bloody handprints climbed the wallpaper"),
    _adjective("Slimy", "slime/nv, slimy/a, slimey", "the doorknob was slimy and warm"),
    _adjective("Rotten", "rot/nv+, rotten/a", "the rotten floorboards sagged under me"),
    _adjective("Twisted", "twist/nv, twisted/a, twisty/a", "the staircase twisted back on itself"),
    _adjective("Pale", "pale/av, palish, pallid, pallor", "something pale ducked out of sight"),
    _adjective("Hollow", "hollow/nva", "the floor rang hollow wherever I stood"),
    _adjective("Wicked", "wicked/a", "the portraits all wore the same wicked look"),
    _adjective("Frozen", "freeze/v, froze, frozen/a", "my feet were frozen to the spot"),
    _adjective("Dusty", "dust/nv, dusty/a", "the dusty sheets rose off the furniture"),
    _adjective("Hideous", "hideous/a", "a hideous smell came up through the floor"),
    _adjective("Broken", "break/nv, broke, broken/a, breakable, breakage/n", "I trod on broken glass"),
    _adjective("Dark", "dark/na, darken/v, darkish", "the whole house went dark"),
    _adjective("Silent", "silent/a, silence/nv", "even the crickets fell silent"),
    _adjective("Hungry", "hunger/nv, hungry/a", "the house itself seemed hungry"),
    _adjective("Burnt", "burn/nv, burnt", "the air tasted of burnt wool"),
    _adjective("Cursed", "curse/nv, cursed/a, accursed", "I cursed the day we moved here"),
    _adjective("Damp", "damp/nva, dampen/v, dampish", "a damp stain spread into the shape of a man"),
    _word("Face", "face/nv, facial/na", "a ~face pressed against the window"),
    _word("Laughter", "laugh/nv, laughter/n, laughable, laughably", "~laughter bubbled up the drain"),
    _word("Shadow", "shadow/nv, shadowy/a", "a ~shadow peeled itself off the ceiling"),
    _word("Skull", "skull/nv", "a ~skull rolled to a stop at my feet"),
    _word("Candle", "candle/nv, candlelight, candlelit, candlestick/n", "a ~candle blew itself out"),
    _word("Doll", "doll/nv, dolly/n, dollish", "a ~doll turned her head to follow me"),
    _word("Claw", "claw/nv", "a ~claw closed round my ankle"),
    _word("Fog", "fog/nv+, foggy/a", "a ~fog came in through the keyhole"),
    _word("Moon", "moon/nv, moony, moonlight/n, moonlit", "a ~moon hung far too close to the roof"),
    _word("Grave", "grave/na, graveyard/n, gravestone/n", "a ~grave had been dug in the carpet"),
    _word("Bone", "bone/nv, bony/a, boney", "~bones rattled inside the piano"),
    _word("Tooth", "tooth/nv, teeth, teethe/v, toothy/a", "I found a ~tooth in my pocket"),
    _word("Eye", "eye/nv, eyeing, eyeball/nv", "a ~eye opened in the wallpaper"),
    _word("Clock", "clock/nv, clockwork, clockwise", "a ~clock struck thirteen"),
    _word("Chain", "chain/nv", "~chains swung with no wind to move them"),
    _word("Cobweb", "cobweb/nv+, cobwebby", "~cobwebs caught in my hair"),
    _word("Footstep", "footstep/n, foot step/n", "~footsteps stopped whenever mine did"),
    _word("Lullaby", "lullaby/nv", "children were singing a ~lullaby"),
    _word("Coffin", "coffin/nv", "a ~coffin stood open, just my size"),
    _word("Mask", "mask/nv, unmask/v", "a ~mask winked at me from its hook"),
    _word("Smoke", "smoke/nv, smoky/a, smokey", "~smoke curled between the boards"),
    _word("Nightmare", "nightmare/n, nightmarish/a", "a ~nightmare from my childhood sat waiting"),
    _word("Scream", "scream/nv, screamy", "a ~scream was cut off halfway"),
    _word("Whisper", "whisper/nv, whispery", "a ~whisper asked me to turn around"),
    _word("Chill", "chill/nva, chilly/a", "a ~chill walked down my spine"),
    _word("Howl", "howl/nv", "a ~howl came down the chimney"),
    _word("Grin", "grin/nv+", "a ~grin floated past with nobody behind it"),
    _word("Storm", "storm/nv, stormy/a", "a ~storm beat on the shutters"),
    _word("Creep", "creep/nv, crept, creepy/a", "a ~shape crept along behind the sofa"),
    _word("Crawl", "crawl/nv, crawly/na", "a ~thing crawled across the ceiling"),
    _word("Drip", "drip/nv+, drippy/a", "something warm dripped on my neck"),
    _word("Scratch", "scratch/nv, scratchy/a", "~nails scratched at the other side of the door"),
    _word("Creak", "creak/nv, creaky/a", "a ~rocking chair creaked"),
    _word("Shiver", "shiver/nv, shivery", "I shivered until my knees knocked"),
    _word("Vanish", "vanish/v", "the way I had come vanished"),
    _word("Stumble", "stumble/nv, stumbly", "I stumbled over a ~bundle that sighed"),
    _word("Hide", "hide/nv, hid, hidden/a", "I hid behind a ~curtain"),
    _word("Sleep", "sleep/nv, slept, sleepy/a, asleep, sleepless/a", "I fought not to fall asleep"),
    _word("Flicker", "flicker/nv, flickery", "a ~bulb flickered overhead"),
    _word("Lurk", "lurk/v", "a ~stranger lurked among the coats"),
    _word("Slam", "slam/nv+", "every door slammed at once"),
    _word("Ooze", "ooze/nv, oozy/a", "black syrup oozed from the light switch"),
    _word("Stare", "stare/nv", "a ~cat stared at something just behind me"),
    _word("Bite", "bite/nv, bit, bitten, bitey", "my own pillow tried to bite me"),
)


def cards() -> list[str]:
    return [card.id for card in FACES]
