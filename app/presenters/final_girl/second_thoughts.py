"""What to ask before an action that cannot be taken back and looks like a slip."""

from app.engine.final_girl.game import Components
from app.engine.final_girl.view import View


def second_thought(key: str, view: View, components: Components) -> str:
    """Empty if the action goes ahead at once."""
    cards = components.box.actions
    kind, _, name = key.partition(":")
    if kind == "suffer":
        return f"You can still defend yourself. Take {view.incoming} damage?"
    if kind == "play" and cards[name].use == "rest" and view.girl.full_health:
        return f"Your health is full, so {cards[name].name} will heal nothing. Play it?"
    if key == "end:planning" and not any(beat.kind == "buy" for beat in view.story):
        affordable = any(cards[stock.card].cost > 1 for stock in view.tableau if not stock.why_not)
        return (
            f"You have bought nothing, and your {view.time} Time will be lost. Finish?" if affordable else ""
        )
    return ""
