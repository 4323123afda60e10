"""The secret objectives of Quella Volta in Cui, as each card’s holder reads them."""

from domain.text.wording import Wording

OBJECTIVE_WORDINGS: dict[int, Wording] = {
    1: Wording(
        "Tu te lo ricordi bene: un oggetto piccolissimo si rivelò tutt’altro da quel che sembrava.",
        "You remember it well: a tiny object turned out to be something quite different from what it seemed.",
    ),
    2: Wording(
        "Non l’hai fatto apposta, ma quella volta hai fatto del male a un personaggio. Fallo venire fuori.",
        "You never meant to, but that time you hurt a character. See that it comes out in the telling.",
    ),
    3: Wording(
        "Proprio sul più bello ti prese il sonno. Fai venire fuori che a salvare la situazione fu un personaggio.",
        "You nodded off just when it mattered most. Make sure the tale has a character saving the day.",
    ),
    4: Wording(
        "Senza un certo oggetto non ce l’avreste mai fatta. Fai in modo che sia uno con più di tre Legami.",
        "You would never have managed without a certain object. Make sure it is one with more than three links.",
    ),
    5: Wording(
        "Avevi perso la testa per un personaggio che un altro eroe non poteva soffrire. È ora che se ne parli.",
        "You had lost your heart to a character whom another hero couldn’t stand. It’s time that was told.",
    ),
    6: Wording(
        "In un luogo molto lontano hai preso la mira e hai mancato il bersaglio di un bel pezzo. Porta lì il racconto.",
        "Somewhere far away, you took aim and missed by a mile. Steer the tale there.",
    ),
    7: Wording(
        "Ti torna in mente un luogo nuovo per questa storia, sperduto in mezzo alla natura. Portaci la compagnia.",
        "A place comes back to you, new to this tale and deep in the wild. Take the company there.",
    ),
    8: Wording(
        "In questa storia manca ancora un oggetto, ed era affilatissimo. Fallo comparire e racconta com’era.",
        "An object is still missing from this tale, and it was razor-sharp. Bring it in and say what it was like.",
    ),
    9: Wording(
        "Fai entrare in scena un nuovo personaggio: brutto da vedere, ma impossibile non volergli bene.",
        "Bring a new character into the tale: ugly to look at, but impossible not to like.",
    ),
    10: Wording(
        "L’incantesimo partì, su questo non hai dubbi. Fai ricordare a tutti che colpì il bersaglio sbagliato.",
        "The spell went off, you’re sure of that. Get everyone to remember that it struck the wrong target.",
    ),
    11: Wording(
        "Ti brucia ancora: qualcuno a cui ti legava una vecchia amicizia ti tradì. Fai in modo che si sappia.",
        "It still stings: a friend of many years betrayed you. Make sure the story says so.",
    ),
    12: Wording(
        "Aggiungi al racconto un luogo fitto di alberi, e fai sapere che lì hai perso la strada.",
        "Add a place thick with trees to the tale, and let it be known that you lost your way there.",
    ),
    13: Wording(
        "Quell’impresa ebbe un prezzo. Fai ricordare che fu necessario sacrificare qualcosa di caro.",
        "That adventure came at a price. Have the tale recall that something dear had to be sacrificed.",
    ),
    14: Wording(
        "Quella volta ti toccò chiedere in prestito un oggetto. Fai venire fuori quale, e perché ti serviva.",
        "That time, you had to borrow an object. Reveal what it was, and why you needed it.",
    ),
    15: Wording(
        "Un legame prima intralciò il piano, poi finì per aiutarlo. Fai andare la storia così.",
        "A bond first got in the way of the plan, then ended up helping it. Make the story go that way.",
    ),
    16: Wording(
        "Aggiungi al racconto un nuovo luogo abitato, e fai sapere che tra quelle case hai perso l’orientamento.",
        "Add a new place where people live, and let it be known that you lost your bearings among its houses.",
    ),
    17: Wording(
        "Presenta un nuovo personaggio, vecchio come il mondo, e svela che cosa lo lega a uno degli eroi.",
        "Bring in a new character, as old as the hills, and reveal what ties them to one of the heroes.",
    ),
    18: Wording(
        "Il piano non stava in piedi senza un certo personaggio. Fai capire chi era, e perché ci voleva.",
        "The plan could not work without a certain character. Make it clear who that was, and why.",
    ),
    19: Wording(
        "Porta nel racconto un luogo nuovo, e fai scoprire che cosa lo lega a un personaggio.",
        "Bring a new place into the tale, and reveal what ties a character to it.",
    ),
    20: Wording(
        "Un personaggio aveva un bisogno disperato di un certo oggetto. Fai in modo che nessuno se ne dimentichi.",
        "A character was in desperate need of a certain object. See that nobody forgets it.",
    ),
}
