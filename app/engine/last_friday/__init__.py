"""The rules of Last Friday. `R12` and the like are the rulings in docs/last-friday-rulings.md.

`view.py` describes what a viewer knows, and `view.asking.kind` says which question the actions answer.
Circles are integers, and dots, `via` and `nodes` are the board file's ids. A token is named as in
`pieces.py`, and a colour used as a token is that key.

A camper's actions:

| Kind | `detail` | Notes |
|---|---|---|
| card | card | All colours choose at once |
| move | to, dots, nodes, circles, lake, buries, risky | A whole route, without its starting dot. See below |
| take | dot, kind | Turn over or pick up what is underfoot |
| hearing | circles | The circles that it asks about |
| trap, lantern | dot, circles | One action a dot; `circles` are the dot's own |
| sneakers | steps | Longer moves are offered next |
| drop | token, dot | One action a token and dot |
| open | cabin | Ends the turn |
| end | | Offered after a step, or to a camper who has none |
| key, stand | dot | Where a key is left; where a pawn is put |
| push | circle, via, victims | |
| peek | dot | Shared |
| cabin | cabin | Shared. The set-up of a single chapter |

In a `move`, `circles` are those passed over, `lake` says that it crosses the water, `buries` is the dot of
the corpse that the Shovel is spent on, or null, and `risky` is there only with help on. On the camper's own
turn it takes the argument `end`: true ends the turn on arrival. A clash or a token to pick up halts the
route there and leaves the turn open, as does arriving at a door with its key.

The maniac's actions. Those down to `undo` only write in his draft:

| Kind | `detail` | Notes |
|---|---|---|
| start | circle | |
| step | circle, via, way, victims, lit | `way` is trail, swim or passage |
| speed, twist | | |
| axe | cabin | |
| disarm | dot | Remove a Bear Trap, after moving |
| shadow | circle, true | The circle to show, after moving |
| invisible | circle, past | The showing to cancel, after moving; `past` is the delayed reveal |
| undo | | Takes back one line of the draft |
| end | | Publishes the draft, or declines Plot Twist |
| invisible, show | circle | At once, when found outside his turn |
| clue, corpse, boat | dot | |
| reward | token | |
| predestined | colour | |
| cabin | cabin | |
| welcome | dots, faces | Argument `layout`: dot to face |
| scatter | corpses, clues, corpse_dots, clue_dots, too_close | Arguments `corpses`, `clues`: dots |

For `scatter`, `corpses` and `clues` are counts and `too_close` maps a dot to those that a token on it rules
out. Whatever the arguments of `welcome` or `scatter` leave out is placed at random.

Events are public unless an audience is given, and * marks those that can have a `mark`:

| Kind | `data` |
|---|---|
| chapter * | chapter |
| round | chapter, round |
| card | colour, card |
| boat, clue, peek, douse, disarm | dot |
| welcome | dots |
| scatter | corpses, clues |
| move | colour, origin (null for a newcomer), to, nodes |
| stay, sneakers, alarm, caught *, predestined * | colour |
| stand, bury, corpse | colour, dot |
| find *, drop, set | colour, token, dot |
| restock | colour, token |
| hearing * | colour, circles, heard |
| open * | colour (null unless a camper unlocked it), cabin, side |
| inside * | colour, cabin, dot, safe |
| prowl | |
| token, reward, escape | token |
| sighting * | circle, cause, round |
| kill * | colour, card, dot, cause (maniac, walk, push or night) |
| flip | faces (dot to face) |
| score * | chapter, salvation, terror, ahead |
| result * | side |
| peeked (campers) | dot, token |
| route (maniac) | circles |
| near_miss * (the replay alone) | colour, circle |
"""

from app.engine.last_friday.game import LastFriday

GAME = LastFriday()
