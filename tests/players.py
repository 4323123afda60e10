"""Simulated players. They see only the state that any client sees, and make only legal moves."""

from collections import Counter

from domain.mandarin.board import ANIMALS
from domain.ocanto.generator_words import WORDS
from domain.quella_volta.objectives import lacking

NAMES = ["Zenobia", "Quirino", "Ortensia", "Leopoldo", "Filomena", "Gervasio"]
KINDS = ["character", "place", "object"]


def sentence(chance, words=6):
    return " ".join(word.it for word in chance.sample(WORDS, words))


def set_up(game, chance, world="Brumalonga"):
    count = {"ocanto": chance.randint(2, 5), "quella_volta": 4, "mandarin": chance.randint(2, 6)}[game]
    players = [{"name": name} for name in NAMES[:count]]
    if chance.random() < 0.3:
        players[1] = {"name": "Le Cinciallegre", "members": ["Isidoro", "Mafalda"]}
    record = {"game": game, "title": sentence(chance, 3), "players": players}
    if game == "mandarin":
        return record | {"players": [player | {"sign": chance.choice(ANIMALS)} for player in players]}
    if game == "quella_volta":
        characters = chance.sample(["benin", "dieb", "duilar", "pagi"], 4)
        players = [player | {"character": each} for player, each in zip(players, characters, strict=True)]
        return record | {"players": players, "world": world, "rules": {"objectives": "dealt"}}
    rules = {
        "circle": chance.random() < 0.5,
        "ending": chance.choice(["first", "all"]),
        "goose_after_bounce": chance.choice(["forward", "back"]),
        "one_die_from": chance.choice([1, 40, 57, 63]),
        "heritage_seeds": chance.randint(0, 3),
        "squares": chance.choice([{}, {"well": 7, "prison": 10, "inn": 4}]),
    }
    return record | {"rules": rules}


def next_move(state, chance, *, mishaps=0.06):
    """With a chance of `mishaps`, a retraction, an adjustment or a registration."""
    player = chance.choice(state["players"])
    if chance.random() < mishaps:
        counter = {"ocanto": "seeds", "quella_volta": "sparks", "mandarin": "yuan"}[state["game"]]
        return chance.choice(
            [
                {"move": "retract", "to": chance.randint(max(0, state["move"] - 6), state["move"])},
                {"move": "adjust", "player": player["name"], "reason": "errore di conto", "set": {counter: 3}},
                {"move": "register", "player": player["name"], "title": sentence(chance, 2), "text": sentence(chance)},
            ]
        )
    while True:
        chosen = chance.choice(state["open_moves"])
        me = next((each for each in state["players"] if each["name"] == chosen["player"]), None)
        fields = _FIELDS.get(chosen["move"], lambda *_: {})(state, me, chance)
        if fields is not None:
            return {key: value for key, value in chosen.items() if value} | fields


def play_out(state, send, chance, *, most=400, mishaps=0.06):
    """Yields the state after each move that `send` makes, and stops a game that outlasts `most` moves."""
    while state["status"] == "playing":
        state = send({"move": "end"} if state["move"] >= most else next_move(state, chance, mishaps=mishaps))
        yield state


def _trial(state, me, chance):
    if chance.random() < 0.15:
        return {"outcome": "failed"}
    fields = {"outcome": "passed", "text": sentence(chance, 12)}
    if chance.random() < 0.25:
        helper = chance.choice([each["name"] for each in state["players"] if each is not me])
        fields |= {"helper": helper, "donate": state["trial"]["prize"] == 1 and chance.random() < 0.5}
    return fields | ({"generated": [sentence(chance, 1)]} if chance.random() < 0.2 else {})


def _newcomer(state, chance):
    taken = {*state["world"], *(state["sentence"]["introduces"] if state["sentence"] else ())}
    return {
        "name": chance.choice([word.it for word in WORDS[:40] if word.it not in taken] or [sentence(chance, 3)]),
        "kind": chance.choice(KINDS),
    }


def _story(state, me, chance):
    elements = [{"name": word.it, "kind": chance.choice(KINDS)} for word in chance.sample(WORDS[:40], 2)]
    return {"text": sentence(chance), "elements": elements}


def _act(state, me, chance):
    action = chance.choice(list(state["costs"]))
    raised = me["character"] == "dieb" and chance.random() < 0.3
    if state["costs"][action] + raised > me["sparks"]:
        return None
    mentions = chance.sample(list(state["world"]), min(len(state["world"]), chance.randint(0, 2)))
    fields = {"action": action, "text": sentence(chance), "mentions": mentions, "raise_cost": raised}
    return fields | ({"introduces": _newcomer(state, chance)} if action == "introduce" else {})


def _blunt(state, me, chance):
    open_sentence = state["sentence"]
    if open_sentence["blunting_costs"][me["name"]] > me["sparks"] or chance.random() < 0.8:
        return None
    inside = open_sentence["mentions"] + open_sentence["introduces"]
    changes = [{"with": name} for name in state["world"] if name not in inside][:2]
    changes += [{"introduces": _newcomer(state, chance)}] * 2 * (me["character"] == "duilar")
    change = chance.choice([{}, *changes])
    if change and inside and chance.random() < 0.6:
        change = change | {"replace": chance.choice(inside)}
    return {"text": sentence(chance, 7)} | change


def _score(state, me, chance):
    cards = {each["name"]: (chance.choice(each["hand"]), each["credits"]) for each in state["players"]}
    return {
        "results": {name: {"card": card, "met": not lacking(card, credits)} for name, (card, credits) in cards.items()}
    }


def _take(state, me, chance):
    victim = next(each for each in state["players"] if each["name"] == state["overtaken"][0])
    return {"from": victim["name"], "tile": chance.choice(victim["tiles"])}


def _auction(state, me, chance):
    buyer = chance.choice(state["players"])
    return (
        {"buyer": buyer["name"], "price": chance.randint(1, buyer["yuan"])}
        if buyer["yuan"] and chance.random() < 0.7
        else {}
    )


def _sell(state, me, chance):
    return {"tile": Counter(me["tiles"]).most_common()[-1][0]} if me["tiles"] and chance.random() < 0.1 else None


_FIELDS = {
    "register": lambda state, me, chance: {"title": sentence(chance, 3), "text": sentence(chance, 12)},
    "trial": _trial,
    "escape": lambda state, me, chance: {"level": chance.choice(["easy", "medium", "hard"])},
    "story": _story,
    "act": _act,
    "pass": lambda state, me, chance: {} if chance.random() < 0.25 else None,
    "blunt": _blunt,
    "score": _score,
    "take": _take,
    "auction": _auction,
    "sell": _sell,
}
