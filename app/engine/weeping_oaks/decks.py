"""The four decks. The leaflet lists no card, so all of these are our own.

A released revision never changes, its order included: add another to `BOXES`.
"""

from app.engine.weeping_oaks.cards import (
    Artifact,
    Components,
    DayCard,
    DayEffect,
    Investigator,
    NightCard,
    NightEffect,
    Phobia,
)

_SCALE = ("Committed", "Raving", "Haunted", "Shaken", "Sleepless", "Uneasy", "Of Sound Mind")

_INVESTIGATORS = (
    Investigator("p1", "Medium", "Has heard the children since the gate."),
    Investigator("p2", "Sceptic", "Came to find the wires and the mirrors."),
    Investigator("p3", "Doctor", "Takes everybody’s pulse but her own."),
    Investigator("p4", "Priest", "Did not tell the bishop where he was going."),
    Investigator("p5", "Reporter", "Needs one photograph that nobody can explain."),
    Investigator("p6", "Historian", "Knows which pages are missing from the parish book."),
)

_ARTIFACTS = (
    Artifact("journal", "Bella’s Journal", "The last entry is dated a week after her funeral."),
    Artifact("locket", "Mourning Locket", "Three curls of hair, and all still growing."),
    Artifact("music-box", "Music Box", "It plays a lullaby, and something hums along."),
    Artifact("planchette", "Bone Planchette", "Worn smooth by spelling the same three names."),
    Artifact("watch", "Stopped Watch", "It ticks only when somebody is about to die."),
    Artifact("coin", "Ferryman’s Coin", "A return fare. It is always wet."),
    Artifact("hourglass", "Ash Hourglass", "Turn it as you like: the ash falls upward."),
    Artifact("chalice", "Widow’s Chalice", "Whatever is poured in comes out as salt water."),
    Artifact("lantern", "Sexton’s Lantern", "It has burned without oil since the fever year.", "dark", -1),
    Artifact("bell", "Coffin Bell", "Somebody rang it once, and was dug up in time.", "burial", -1),
    Artifact("mirror", "Black Mirror", "It shows the room with one more person in it.", "mirrors", 1),
    Artifact("doll", "Porcelain Doll", "She has the youngest daughter’s teeth.", "dolls", 1),
)

_PHOBIAS = (
    Phobia("dark", "Nyctophobia", "the dark"),
    Phobia("burial", "Taphophobia", "burial"),
    Phobia("mirrors", "Eisoptrophobia", "mirrors"),
    Phobia("dolls", "Pediophobia", "dolls"),
    Phobia("spiders", "Arachnophobia", "spiders"),
    Phobia("snakes", "Ophidiophobia", "snakes"),
    Phobia("water", "Aquaphobia", "water"),
    Phobia("fire", "Pyrophobia", "fire"),
    Phobia("heights", "Acrophobia", "heights"),
    Phobia("blood", "Haemophobia", "blood"),
    Phobia("birds", "Ornithophobia", "birds"),
    Phobia("storms", "Astraphobia", "storms"),
)

# Each card is an id, a name and a line of flavour, under its effect and amount.
_DAY = {
    (DayEffect.SEARCH, 0): (
        ("attic", "The Attic", "One dust sheet is still warm."),
        ("nursery", "The Nursery", "Three small beds, freshly slept in."),
        ("floorboard", "A Loose Board", "The nails were pushed out from below."),
        ("crypt", "The Family Crypt", "Four names, and three coffins."),
        ("well", "The Dry Well", "The bucket comes up heavier."),
        ("library", "The Library", "One spine has been read to rags."),
        ("hope-chest", "The Hope Chest", "Black lace, all the way down."),
        ("dumbwaiter", "The Dumbwaiter", "Nobody sent for it."),
        ("glasshouse", "The Glasshouse", "The lilies lean away from one pot."),
        ("hollow-oak", "The Hollow Oak", "You reach in up to the shoulder."),
        ("piano", "Under the Piano Lid", "So that is why the low C sticks."),
        ("bricked-door", "The Bricked-Up Door", "The mortar is on the inside."),
    ),
    (DayEffect.LOOK, 0): (
        ("keyhole", "The Keyhole", "For once, nothing is looking back."),
        ("portrait", "Behind the Portrait", "Its eyes were cut out long ago."),
        ("satchel", "An Open Satchel", "It would be rude not to."),
        ("photograph", "A Fogged Photograph", "It caught what was in their pocket."),
        ("back-stairs", "The Back Stairs", "Every room has a second door."),
        ("sleep-talk", "Talking in Their Sleep", "They describe it in a child’s voice."),
        ("transom", "Over the Transom", "A chair, a hatbox, and held breath."),
        ("blotter", "The Ink Blotter", "Their notes, backwards but legible."),
    ),
    (DayEffect.PEEK, 0): (
        ("inventory", "The Probate List", "The clerk’s hand shakes on page two."),
        ("receipts", "Auction Receipts", "She outbid a museum and a bishop."),
        ("dust", "Shapes in the Dust", "Two things stood here until today."),
        ("letters", "Unsent Letters", "My darlings, I have found two more."),
    ),
    (DayEffect.ASK, 0): (
        ("seance", "The Séance", "Six hands are joined. You count seven."),
        ("pendulum", "The Pendulum", "It stops dead, at a slant."),
        ("rapping", "Spirit Rapping", "Once for yes. It comes from your chair."),
        ("tea-leaves", "Tea Leaves", "They are still moving."),
    ),
    (DayEffect.STEAL, 0): (
        ("light-fingers", "Light Fingers", "They will blame the house."),
        ("blown-fuse", "A Blown Fuse", "Ten seconds of dark is plenty."),
        ("safekeeping", "For Safekeeping", "You look tired. Let me carry that."),
        ("spare-key", "The Housekeeper’s Key", "It opens every bedroom but one."),
    ),
    (DayEffect.PASS, 0): (
        ("poltergeist", "Poltergeist", "Nothing is where you left it."),
        ("parlour-game", "The Children’s Game", "When the music stops, pass it on."),
    ),
    (DayEffect.RECOVERY, 1): (
        ("sweet-tea", "Sweet Tea", "On the porch, with your back to the wall."),
        ("salts", "Smelling Salts", "The room comes back all at once."),
        ("garden", "A Turn in the Garden", "Keep to the sunny side."),
        ("brandy", "Peach Brandy", "Purely medicinal."),
        ("explanation", "A Rational Explanation", "Old pipes. It must be old pipes."),
    ),
    (DayEffect.RECOVERY, 2): (
        ("hymn", "A Remembered Hymn", "You only know the first verse."),
        ("stray-cat", "The Stray Cat", "She hisses at the corner, then purrs."),
        ("letter-home", "A Letter from Home", "Somebody is expecting you back."),
        ("savannah", "A Drive to Savannah", "Traffic, noise, and the living."),
        ("laudanum", "Laudanum", "Ten drops, and the walls keep still."),
    ),
    (DayEffect.WARD, 0): (
        ("salt", "A Line of Salt", "Do not sneeze."),
        ("blue-paint", "Blue Porch Paint", "The dead mistake it for water."),
        ("bottle-tree", "The Bottle Tree", "By morning one of them is humming."),
        ("horseshoe", "Cold Iron", "Nailed over the bed, points up."),
    ),
}

_NIGHTMARES = {
    "dark": (
        ("last-candle", "The Last Candle", "Somebody beside you blows it out."),
        ("cellar-steps", "The Cellar Steps", "There were only twelve by day."),
    ),
    "burial": (
        ("satin-lid", "The Satin Lid", "You can hear the sermon quite clearly."),
        ("fresh-earth", "Fresh Earth", "It lands by the spadeful on your quilt."),
    ),
    "mirrors": (
        ("late-reflection", "A Late Reflection", "You turn away. It does not."),
        ("wrong-side", "The Wrong Side", "Your breath fogs the back of the glass."),
    ),
    "dolls": (
        ("tea-party", "The Tea Party", "They have laid a place for you."),
        ("glass-eyes", "Glass Eyes", "You try to blink, and hear a click."),
    ),
    "spiders": (
        ("bridal-veil", "The Bridal Veil", "It is still being woven, on your face."),
        ("hatching", "The Hatching", "The pillow was never stuffed with down."),
    ),
    "snakes": (
        ("cottonmouths", "Cottonmouths", "The foot of the bed is cold, and coils."),
        ("hanging-moss", "The Hanging Moss", "Every strand of it has a tongue."),
    ),
    "water": (
        ("rising-marsh", "The Rising Marsh", "It climbs the stairs one at a time."),
        ("bath", "The Drawn Bath", "Small hands hold you under, giggling."),
    ),
    "fire": (
        ("east-wing", "The East Wing", "It burns again, and the door is locked."),
        ("fever", "The Fever Bed", "They are burning the sheets with you in them."),
    ),
    "heights": (
        ("widows-walk", "The Widow’s Walk", "The rail is behind you."),
        ("stairwell", "The Stairwell", "You have been falling since midnight."),
    ),
    "blood": (
        ("wallpaper", "The Wallpaper", "The roses have begun to run."),
        ("weeping", "Why the Oaks Weep", "It is not sap."),
    ),
    "birds": (
        ("crows", "A Jury of Crows", "They have reached their verdict."),
        ("chimney", "Wings in the Chimney", "Then in the room. Then in your throat."),
    ),
    "storms": (
        ("lightning", "Between the Flashes", "Each time, she is one step nearer."),
        ("hurricane", "The Hurricane", "The wind knows your pet name."),
    ),
}

_NIGHT = {
    (NightEffect.NIGHTMARE, 2): (
        ("bella", "Bella at the Bedside", "She asks what you have done with her things."),
        ("three-children", "The Three Children", "Mother says that you are staying."),
        ("open-door", "The Way Through", "You see where she went. It sees you."),
        ("own-wake", "Your Own Wake", "The others do not seem surprised."),
    ),
    (NightEffect.QUIET, 0): (
        ("cicadas", "Cicadas", "You would only worry if they stopped."),
        ("settling", "The House Settles", "Timber, and nothing but timber."),
        ("soft-rain", "Soft Rain", "All of it stays outside."),
        ("blank-tape", "A Blank Tape", "Eight hours of your own breathing."),
        ("vigil", "A Long Vigil", "The chair does not rock."),
    ),
    (NightEffect.RECOVERY, 1): (
        ("dreamless", "Dreamless Sleep", "Nine hours, all of them yours."),
        ("lullaby", "A Kind Lullaby", "Whoever it is means well."),
        ("jasmine", "Night Jasmine", "It smells of a summer before all this."),
        ("early-dawn", "An Early Dawn", "The cock crows an hour too soon."),
        ("tucked-in", "Tucked In", "You decide not to ask by whom."),
        ("fireflies", "Fireflies", "They keep watch along the sill."),
        ("church-bells", "Bells over the Marsh", "The whispering stops to listen."),
    ),
    (NightEffect.VISION, 0): (
        ("sleepwalking", "Sleepwalking", "You wake with its shape in your hand."),
        ("drawing", "A Child’s Drawing", "It was not on your pillow last night."),
        ("automatic-writing", "Automatic Writing", "Your hand has been busy."),
        ("her-eyes", "Through Her Eyes", "You remember buying it."),
        ("frost", "Frost in August", "A finger has drawn on the pane."),
        ("shadow-play", "Shadow Play", "Nothing in the room could cast it."),
        ("whisper", "A Whisper in the Wall", "Cold, it says. Colder. Freezing."),
        ("moths", "Moths at the Screen", "They settle into a shape, and hold it."),
    ),
}

_day = [DayCard(*card, effect, amount) for (effect, amount), cards in _DAY.items() for card in cards]
_night = [
    *(NightCard(*card, NightEffect.NIGHTMARE, 1, fear) for fear in _PHOBIAS for card in _NIGHTMARES[fear.id]),
    *(NightCard(*card, effect, amount) for (effect, amount), cards in _NIGHT.items() for card in cards),
]

BOXES = {
    1: Components(
        artifacts={artifact.id: artifact for artifact in _ARTIFACTS},
        phobias={phobia.id: phobia for phobia in _PHOBIAS},
        phobia_copies=3,
        day={card.id: card for card in _day},
        night={card.id: card for card in _night},
        scale=_SCALE,
        investigators={investigator.seat: investigator for investigator in _INVESTIGATORS},
    )
}
REVISION = max(BOXES)
