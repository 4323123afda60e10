"""Refusals that name a record's fields, for those who type records, and how they read for somebody at a page."""

PLAIN_ENGLISH = {
    # At any table
    "A game holds at most {most:,} moves, and then only `end`.": (
        "A game holds at most {most:,} moves. After that it can only be stopped."
    ),
    "`to` must be 0 or an earlier move, at most {last}.": "The game can go back only to a move up to {last}.",
    "The game has {status}, so `{move}` comes too late.": "The game is over, so it takes no more moves.",
    "`{move}` is not open now.": "That move cannot be made now.",
    "It is not {who}'s turn to `{move}`.": "It is not {who}’s turn.",
    "`{field}` names {name} twice.": "{name} is named twice.",
    "`{field}` leaves out {names}.": "Still missing: {names}.",
    "`{field}` is missing. The archive draws nothing for an evening from paper.": (
        "The archive draws nothing for an evening from paper: say what was thrown or drawn."
    ),
    "must give at least one of {fields}": "must give at least one new value",
    "is a team, so `person` belongs with one of its `members`": "is a team, so it cannot also be one person",
    "`about` names {about}, which is neither an entry's id nor a title registered in this game.": (
        "{about} is neither an entry of the Register nor a title registered in this game."
    ),
    "`about` names the entry {entry}, which the Register does not have.": "The Register does not have that entry.",
    "{which} is still being played in the world {world}, and a world has one game at a time. Finish that game, or "
    "stop it with the move `end`.": (
        "A game is still being played in the world {world}, and a world has one game at a time. Finish or stop that "
        "game first."
    ),
    "A later game has begun in this world, so this one takes no more moves, not even `retract`.": (
        "A later game has begun in this world, so no move of this one can be made or undone any more."
    ),
    # OCAnto
    "puts `{name}` on {square}, which is {occupant}": "puts a special square on {square}, which is {occupant}",
    "leaves both `{other}` and `{name}` on {square}; move one of them": (
        "puts two special squares on {square}; move one of them"
    ),
    "Only a pawn on square {lies} can have `held` set to `{held}`.": "Only a pawn on square {lies} can be held there.",
    "The `helper` must be another player.": "Help must come from another player.",
    "A trial with a `helper` must have the outcome `passed`.": "A trial with somebody’s help cannot be declined.",
    "`donate` needs a `helper` to give the Seed to.": "The Seed can be given only to somebody who helped.",
    "`donate` needs a prize of 1 Seed, and this trial's is {prize}.": (
        "Only a prize of 1 Seed can be given away, and this trial’s is {prize}."
    ),
    # Quella Volta
    "two players have the character {name}": "two players have chosen the same hero, {name}",
    "the action `introduce` needs `introduces`, with a `name` and a `kind`": (
        "to introduce something, give its name and say what it is"
    ),
    "`introduces` goes only with the action `introduce`": "only an introduction brings in a new element",
    "a blunting changes one thing: give `with` or `introduces`, not both": (
        "a blunting changes one thing: choose an element of the world or something new, not both"
    ),
    "`replace` needs `with` or `introduces`, to say what comes in": (
        "to take an element out of the sentence, say which one takes its place"
    ),
    "A blunting's `text` must differ from the sentence's latest wording.": "To blunt the sentence, change its words.",
    "Only the elf, Dieb, may `raise_cost`.": "Only the elf, Dieb, may raise the cost.",
    "`{action}`": "sentence",
    "`passed` can change only while the heroes are talking. To go back, `retract`.": (
        "Who has passed can change only while the heroes are talking. To go back, undo the move."
    ),
    # Mandarin
    "has a `born` that {cause}": "has a date of birth that {cause}",
    "gives both `sign` and `born`; one is enough": "has both a sign and a date of birth; one is enough",
    "needs a `sign`, or a date of birth in `born`": "needs a sign or a date of birth",
    "`tile` and `face` go together": "say both which tile fell and which way up",
    "`buyer` and `price` go together": "say both who buys and for how much",
    "The `price` is {price} yuan, and {who} has only {yuan}.": "The price is {price} yuan, and {who} has only {yuan}.",
    "{animal}*": "marked {animal}",
    "The pagoda holds no `{tile}`.": "The pagoda holds no {tile}.",
    "{who} has no `{tile}`, and holds {held}.": "{who} has no {tile}.",
    "The pagoda has no further `{tile}`. If another player holds it, adjust that player first.": (
        "The pagoda has no further {tile}. If another player holds it, correct their tiles first."
    ),
    # Of the request itself
    "must be a text in quotes": "must be a text",
    "must be a whole number, without quotes": "must be a whole number",
    "must be true or false, without quotes": "must be yes or no",
    "Sign in first, or send a token.": "Sign in first.",
    "This token is unknown, revoked or expired.": "This link or key is unknown, revoked or expired.",
    "A request that writes with a session cookie must carry that session's X-CSRF-Token.": (
        "This page was left open from an earlier sign-in. Reload it, and try again."
    ),
    "This Idempotency-Key was already used for a different request. Send a new key.": (
        "This was already sent, with other contents. Reload the page, and try again."
    ),
    "This Idempotency-Key made move {move}. Since an erasure, its request cannot be compared.": (
        "This has already become move {move}. Since an erasure, it cannot be checked to be the same."
    ),
}
