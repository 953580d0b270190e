"""Santa's Village: its map, Setups, Terror cards, Events and Items."""

from app.engine.final_girl.components import Card, Figure, Item, Location, Moment, Perk, Setup, Space, by_id
from app.engine.final_girl.effects import (
    CROWD,
    GIRL,
    KILLER,
    AddElves,
    Attack,
    Block,
    Chase,
    Draw,
    Fly,
    Gift,
    Harm,
    Health,
    Horror,
    IfNear,
    Leap,
    Lure,
    Panic,
    Prey,
    Recover,
    Reroll,
    Roam,
    Search,
    TakeCard,
    Time,
)


def _panic(faces: str) -> tuple[str | None, ...]:
    return tuple(None if face == "-" else face for face in faces.split())


_SPACES = (
    Space("pines", "Dark Pines", 105, 135, _panic("house house lane lane - -")),
    Space("house", "Santa’s House", 345, 115, _panic("pines garden garden bakery bakery -"), "search", True),
    Space("garden", "Snowman Garden", 595, 105, _panic("house house tower tower center -")),
    Space("tower", "Bell Tower", 840, 115, _panic("garden garden runway post post -")),
    Space("runway", "Runway", 1090, 120, _panic("tower tower stables stables - -"), "exit"),
    Space("lane", "Candy Cane Lane", 200, 280, _panic("pines bakery bakery cottages station -"), proper=True),
    Space("bakery", "Bakery", 425, 270, _panic("house house center center lane -")),
    Space("center", "Village Center", 605, 350, _panic("garden post market pond cottages bakery")),
    Space("post", "Post Office", 790, 270, _panic("tower stables market center center -")),
    Space("stables", "Stables", 1030, 280, _panic("runway mine mine post post -"), "search"),
    Space("station", "Train Station", 95, 435, _panic("lane lane workshop workshop - -"), "exit"),
    Space("cottages", "Elf Cottages", 345, 435, _panic("lane center center workshop workshop -")),
    Space("market", "Cocoa Market", 850, 435, _panic("post mine yard bridge center -")),
    Space("mine", "Coal Mine", 1105, 445, _panic("stables stables yard market - -")),
    Space("workshop", "Workshop", 225, 590, _panic("station cottages cottages pond pond -"), "search"),
    Space("pond", "Skating Pond", 500, 570, _panic("center center bridge workshop workshop -")),
    Space("bridge", "Ice Bridge", 740, 590, _panic("pond pond market yard - -"), "exit"),
    Space("yard", "Wrapping Yard", 985, 595, _panic("market market mine bridge - -")),
)

_SETUPS = (
    Setup(
        "night-shift",
        "The Night Shift",
        girl="cottages",
        killer="tower",
        elves={"workshop": 3, "yard": 2, "post": 2, "bakery": 2, "stables": 1, "pond": 1},
    ),
    Setup(
        "tree-lighting",
        "The Tree Lighting",
        girl="house",
        killer="mine",
        elves={"center": 4, "market": 2, "garden": 1, "lane": 2, "pond": 2},
    ),
    Setup(
        "loading-the-sleigh",
        "Loading the Sleigh",
        girl="post",
        killer="pines",
        elves={"stables": 3, "tower": 2, "yard": 2, "bakery": 1, "cottages": 2},
    ),
    Setup(
        "snow-day",
        "Snow Day",
        girl="market",
        killer="station",
        elves={"pond": 3, "garden": 3, "pines": 1, "mine": 2, "center": 1, "tower": 1},
    ),
    Setup(
        "lights-out",
        "Lights Out",
        girl="bakery",
        killer="runway",
        elves={"cottages": 4, "house": 2, "lane": 2, "market": 2, "mine": 1, "post": 1},
    ),
)

_TERROR = (
    Card(
        "thin-ice", "Thin Ice", "A long crack, and a short splash.", (Harm("pond"), Panic("pond"), Horror(1))
    ),
    Card(
        "haywire-toys",
        "Haywire Toys",
        "The nutcrackers have run out of nuts.",
        (Harm("workshop"), Chase(Prey.VICTIM), Attack()),
    ),
    Card(
        "stampede",
        "Stampede",
        "Dasher and Dancer have smelled him.",
        (Panic("stables"), IfNear("stables", 1, (Health(-1),)), Chase(Prey.EITHER), Attack()),
    ),
    Card(
        "out-of-the-coal",
        "Out of the Coal",
        "He knows tunnels that the miners do not.",
        (Leap("mine"), Attack(), Chase(Prey.EITHER), Gift()),
    ),
    Card(
        "midnight-bell",
        "The Midnight Bell",
        "It strikes thirteen, and they all go to look.",
        (Lure("tower", 2), Horror(1), Chase(Prey.VICTIM)),
    ),
    Card(
        "sing-along",
        "Sing-Along",
        "They insist on all twelve days.",
        (Lure(GIRL, 1), Time(-2), Chase(Prey.GIRL)),
    ),
    Card(
        "shift-change",
        "Shift Change",
        "Nobody told the second shift.",
        (AddElves("cottages", 2), Chase(Prey.VICTIM), Attack()),
    ),
    Card(
        "news-travels",
        "News Travels",
        "An elf cannot keep a secret for a whole breath.",
        (Panic(CROWD), Draw("event"), IfNear(KILLER, 2, (Horror(1),))),
    ),
)

_EVENTS = (
    Card(
        "santa",
        "Santa Is Awake",
        "Where he goes, they all go.",
        perks={Perk.ANY_FOLLOWERS: 1},
        figure=Figure("Santa", "house", victim=True, saved=(Horror(-2),), killed=(Horror(2),)),
    ),
    Card(
        "head-elf",
        "The Head Elf",
        "She knows what is in every drawer.",
        triggers={Moment.UPKEEP: (TakeCard("search"),)},
        figure=Figure("the Head Elf", "workshop", victim=True, saved=(Time(2),)),
    ),
    Card(
        "blizzard",
        "Blizzard",
        "A wall of white walks through the village.",
        triggers={Moment.UPKEEP: (Roam("blizzard"),)},
        figure=Figure("the blizzard", "center", blocks=True),
    ),
    Card(
        "yeti",
        "The Yeti",
        "All this screaming has woken the neighbour.",
        triggers={Moment.UPKEEP: (Roam("yeti"), Harm("yeti"))},
        figure=Figure("the yeti", "pines"),
    ),
    Card("overtime", "Overtime", "The quota does not care who is outside.", (AddElves("yard", 3),)),
    Card("carol-service", "Carol Service", "Attendance is compulsory.", (Lure("center", 2),)),
    Card("northern-lights", "Northern Lights", "The whole sky is on your side.", (Horror(-1), Time(1))),
    Card("early-delivery", "Early Delivery", "The tags all say “Open me now”.", (Gift(), Gift())),
    Card(
        "sugar-rush",
        "Sugar Rush",
        "Somebody left the syrup unlocked.",
        triggers={Moment.UPKEEP: (Panic(CROWD),)},
    ),
    Card(
        "lost-property",
        "Lost Property",
        "It fell off the back of a sleigh.",
        (Search(1, "stables"), Horror(1)),
    ),
)

_ITEMS = (
    Item("axe", "Woodpile Axe", "For Yule logs, usually.", hands=2, bonus=2),
    Item("candy-cane", "Sharpened Candy Cane", "Three hours of licking went into this.", hands=1, bonus=1),
    Item("icicle", "Icicle", "The evidence melts.", hands=1, uses=1, bonus=3),
    Item("cork-rifle", "Cork Rifle", "You could put an eye out.", hands=2, bonus=1, reach=(0, 1)),
    Item("ice-skate", "Ice Skate", "Freshly ground.", hands=1, uses=2, bonus=2),
    Item(
        "slingshot",
        "Chestnut Slingshot",
        "Straight from the open fire.",
        hands=1,
        uses=3,
        bonus=1,
        reach=(1, 2),
    ),
    Item("poker", "Hot Poker", "It hisses in the snow.", hands=1, uses=3, bonus=1, effects=(Horror(-1),)),
    Item("cocoa", "Flask of Cocoa", "There is more than cocoa in it.", uses=1, effects=(Health(2), Time(1))),
    Item("cookies", "Plate of Cookies", "He will not miss them.", uses=3, effects=(Health(1),)),
    Item("pudding", "Figgy Pudding", "You will not go until you get some.", uses=1, effects=(Recover(),)),
    Item("wagon", "Red Wagon", "Seats one, complaining.", perks={Perk.FOLLOWERS: 1}),
    Item("reindeer", "Reindeer", "She knows only one route.", uses=2, effects=(Fly("runway"),)),
    Item("hammer", "Toymaker’s Hammer", "Conversations become shorter.", hands=1, perks={Perk.LOW_TOLL: 1}),
    Item("snowshoes", "Snowshoes", "Two tennis rackets, really.", perks={Perk.STRIDE: 1}),
    Item(
        "lid",
        "Cauldron Lid",
        "Still sticky with toffee.",
        hands=1,
        uses=2,
        effects=(Block(2),),
        when="defending",
    ),
    Item(
        "snow-globe",
        "Snow Globe",
        "Shake it, and things fall differently.",
        uses=3,
        effects=(Reroll(),),
        when="rolling",
    ),
    Item("bells", "Sleigh Bells", "He cannot bear the sound.", uses=1, effects=(Horror(-2),)),
    Item("watch", "Pocket Watch", "How else would Santa do it in one night?", perks={Perk.TIME: 1}),
)

VILLAGE = Location("Santa’s Village", by_id(_SPACES), by_id(_SETUPS), _TERROR, _EVENTS, by_id(_ITEMS))
