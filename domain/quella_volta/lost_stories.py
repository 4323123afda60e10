"""Custode’s own Lost Story cards, each the opening of an adventure that the four old heroes recall."""

from domain.text.wording import Card, Wording

# fmt: off
LOST_STORIES: tuple[Card, ...] = (
    Card(Wording(
        "Ricordate quando a Borgo Sordo sparì la Campana d’Argento? Senza i suoi rintocchi, il sole si rifiutava di "
        "sorgere.",
        "Remember when the Silver Bell vanished from Deafwick? Without its chimes, the sun refused to rise.",
    ), elements=(
        (Wording("Borgo Sordo", "Deafwick"), "place"),
        (Wording("Campana d’Argento", "Silver Bell"), "object"),
    )),
    Card(Wording(
        "Fu Nonna Ortica a svegliarci, nel cuore della notte. Il suo Paiolo Parlante era scappato, e sapeva troppe "
        "cose.",
        "It was Granny Nettle who woke us in the dead of night. Her Talking Cauldron had run off, and it knew too "
        "much.",
    ), elements=(
        (Wording("Nonna Ortica", "Granny Nettle"), "character"),
        (Wording("Paiolo Parlante", "Talking Cauldron"), "object"),
    )),
    Card(Wording(
        "Dovevamo solo scortare il Principe Tobia oltre il Passo dei Sospiri. Nessuno ci aveva detto che era "
        "diventato un’oca.",
        "All we had to do was escort Prince Tobias over the Pass of Sighs. Nobody had told us he was now a goose.",
    ), elements=(
        (Wording("Principe Tobia", "Prince Tobias"), "character"),
        (Wording("Passo dei Sospiri", "Pass of Sighs"), "place"),
    )),
    Card(Wording(
        "Alla Locanda del Tasso vincemmo a dadi una Mappa Bugiarda. Sapevamo che mentiva, e partimmo lo stesso.",
        "At the Badger Inn we won a Lying Map at dice. We knew it lied, and we set off all the same.",
    ), elements=(
        (Wording("Locanda del Tasso", "Badger Inn"), "place"),
        (Wording("Mappa Bugiarda", "Lying Map"), "object"),
    )),
    Card(Wording(
        "Quell’anno la neve non finiva più. Il drago Tizzone aveva il raffreddore, e toccò a noi salire sul Monte "
        "Camino con lo Sciroppo di Lava.",
        "That year the snow would not stop. Cinder the dragon had a cold, and it fell to us to climb Mount Chimney "
        "with the Lava Syrup.",
    ), elements=(
        (Wording("Tizzone", "Cinder"), "character"),
        (Wording("Monte Camino", "Mount Chimney"), "place"),
        (Wording("Sciroppo di Lava", "Lava Syrup"), "object"),
    )),
    Card(Wording(
        "Una mattina il Lago Specchio si svegliò asciutto. Sul fondo c’era una Botola di Rame, e qualcuno bussava da "
        "sotto.",
        "One morning Mirror Lake had run dry. At the bottom lay a Copper Trapdoor, and someone was knocking from "
        "below.",
    ), elements=(
        (Wording("Lago Specchio", "Mirror Lake"), "place"),
        (Wording("Botola di Rame", "Copper Trapdoor"), "object"),
    )),
    Card(Wording(
        "La Regina Malva ci affidò la Corona di Sale per una notte soltanto. Poi cominciò a piovere.",
        "Queen Mallow trusted us with the Salt Crown for just one night. Then it began to rain.",
    ), elements=(
        (Wording("Regina Malva", "Queen Mallow"), "character"),
        (Wording("Corona di Sale", "Salt Crown"), "object"),
    )),
    Card(Wording(
        "Arrivammo a Porto Nebbia senza un soldo. Solo Capitan Sardella volle imbarcarci, a patto che non "
        "chiedessimo mai che cosa russasse nella stiva.",
        "We reached Fog Harbour without a penny. Only Captain Sprat would take us aboard, provided we never asked "
        "what was snoring in the hold.",
    ), elements=(
        (Wording("Porto Nebbia", "Fog Harbour"), "place"),
        (Wording("Capitan Sardella", "Captain Sprat"), "character"),
    )),
    Card(Wording(
        "Il gigante Barbamuschio si era addormentato di traverso sulla Via del Grano. Mancavano tre giorni alla "
        "fiera, e lui di solito dormiva cent’anni.",
        "Mossbeard the giant had fallen asleep across the Wheat Road. The fair was three days off, and he usually "
        "slept for a century.",
    ), elements=(
        (Wording("Barbamuschio", "Mossbeard"), "character"),
        (Wording("Via del Grano", "Wheat Road"), "place"),
    )),
    Card(Wording(
        "Nella Biblioteca Sommersa trovammo il Libro di Domani. C’erano i nostri quattro nomi, e la pagina dopo era "
        "strappata.",
        "In the Sunken Library we found the Book of Tomorrow. Our four names were in it, and the next page had been "
        "torn out.",
    ), elements=(
        (Wording("Biblioteca Sommersa", "Sunken Library"), "place"),
        (Wording("Libro di Domani", "Book of Tomorrow"), "object"),
    )),
    Card(Wording(
        "Al Mercato di Mezzanotte ci rubarono le ombre. Le rivedemmo poco dopo: ballavano dietro a Madama Falena e al "
        "suo Violino d’Osso.",
        "Our shadows were stolen at the Midnight Market. We soon saw them again, dancing after Madam Moth and her "
        "Bone Fiddle.",
    ), elements=(
        (Wording("Mercato di Mezzanotte", "Midnight Market"), "place"),
        (Wording("Madama Falena", "Madam Moth"), "character"),
        (Wording("Violino d’Osso", "Bone Fiddle"), "object"),
    )),
    Card(Wording(
        "Nessuno ci aveva invitati alle nozze di Re Ranocchio. Eppure eccoci lì, nella Palude Dorata, travestiti da "
        "orchestra.",
        "Nobody had invited us to the wedding of King Frog. Yet there we were in the Golden Marsh, disguised as the "
        "band.",
    ), elements=(
        (Wording("Re Ranocchio", "King Frog"), "character"),
        (Wording("Palude Dorata", "Golden Marsh"), "place"),
    )),
    Card(Wording(
        "Il fantasma di Ser Gualtiero non riusciva più a spaventare nessuno. Ci promise la sua Spada di Brina se "
        "avessimo scoperto chi faceva paura a lui.",
        "The ghost of Sir Walter could no longer frighten a soul. He promised us his Frost Sword if we found out who "
        "was frightening him.",
    ), elements=(
        (Wording("Ser Gualtiero", "Sir Walter"), "character"),
        (Wording("Spada di Brina", "Frost Sword"), "object"),
    )),
    Card(Wording(
        "Una stella cadde nell’orto e disse di chiamarsi Favilla. Andava riportata in cima alla Torre dei Venti prima "
        "che si spegnesse.",
        "A star fell among the cabbages and said her name was Glimmer. We had to get her up the Tower of Winds before "
        "she went out.",
    ), elements=(
        (Wording("Favilla", "Glimmer"), "character"),
        (Wording("Torre dei Venti", "Tower of Winds"), "place"),
    )),
    Card(Wording(
        "A Roccaferma era martedì da undici settimane. Mastro Pendolo giurava di non aver toccato la Clessidra Nera, "
        "ma aveva le tasche piene di sabbia.",
        "In Stillrock it had been Tuesday for eleven weeks. Master Pendulum swore he had not touched the Black "
        "Hourglass, but his pockets were full of sand.",
    ), elements=(
        (Wording("Roccaferma", "Stillrock"), "place"),
        (Wording("Mastro Pendolo", "Master Pendulum"), "character"),
        (Wording("Clessidra Nera", "Black Hourglass"), "object"),
    )),
    Card(Wording(
        "Ci svegliammo nelle segrete di Castel Corvo, accusati di aver rubato l’Uovo di Tuono. Il guaio è che ce "
        "l’avevamo davvero.",
        "We woke in the dungeons of Raven Castle, accused of stealing the Thunder Egg. The trouble was, we really did "
        "have it.",
    ), elements=(
        (Wording("Castel Corvo", "Raven Castle"), "place"),
        (Wording("Uovo di Tuono", "Thunder Egg"), "object"),
    )),
    Card(Wording(
        "La Selva Errante si era rimessa in cammino, dritta verso la capitale. Solo la piccola Mirtilla capiva gli "
        "alberi, e non voleva tradurre.",
        "The Wandering Wood was on the move again, straight for the capital. Only little Bilberry understood the "
        "trees, and she refused to translate.",
    ), elements=(
        (Wording("Selva Errante", "Wandering Wood"), "place"),
        (Wording("Mirtilla", "Bilberry"), "character"),
    )),
    Card(Wording(
        "Il vecchio Mago Anselmo ci lasciò in eredità una Chiave di Vetro. Il biglietto diceva: «Scusatemi, e "
        "correte».",
        "Old Wizard Anselm left us a Glass Key in his will. The note said, “Forgive me, and run.”",
    ), elements=(
        (Wording("Mago Anselmo", "Wizard Anselm"), "character"),
        (Wording("Chiave di Vetro", "Glass Key"), "object"),
    )),
    Card(Wording(
        "Dalla Miniera degli Echi tornavano parole che nessuno aveva detto. Scendemmo con la Lanterna Azzurra la sera "
        "in cui l’eco ci chiamò per nome.",
        "Words nobody had spoken kept coming back from the Mine of Echoes. We went down with the Blue Lantern the "
        "night the echo called us by name.",
    ), elements=(
        (Wording("Miniera degli Echi", "Mine of Echoes"), "place"),
        (Wording("Lanterna Azzurra", "Blue Lantern"), "object"),
    )),
    Card(Wording(
        "Per passare il Fiume Lento, la traghettatrice Ombretta chiedeva un ricordo a testa. Sull’altra riva, nessuno "
        "di noi sapeva più perché eravamo partiti.",
        "To cross the Slow River, Willa the ferrywoman charged one memory each. On the far bank, none of us knew why "
        "we had set out.",
    ), elements=(
        (Wording("Fiume Lento", "Slow River"), "place"),
        (Wording("Ombretta", "Willa"), "character"),
    )),
    Card(Wording(
        "Ci iscrivemmo al torneo di Campo dei Cardi solo per il banchetto. Poi il Cavaliere Vuoto gettò il suo Guanto "
        "di Piombo nella nostra minestra.",
        "We only entered the tournament at Thistle Field for the banquet. Then the Hollow Knight threw his Lead "
        "Gauntlet into our soup.",
    ), elements=(
        (Wording("Campo dei Cardi", "Thistle Field"), "place"),
        (Wording("Cavaliere Vuoto", "Hollow Knight"), "character"),
        (Wording("Guanto di Piombo", "Lead Gauntlet"), "object"),
    )),
    Card(Wording(
        "L’Isola del Forse affiora per una notte ogni sette anni. Avevamo una barca bucata e la Bussola di Corallo, e "
        "ci sembrava abbastanza.",
        "The Isle of Maybe rises for one night every seven years. We had a leaky boat and the Coral Compass, and that "
        "seemed plenty.",
    ), elements=(
        (Wording("Isola del Forse", "Isle of Maybe"), "place"),
        (Wording("Bussola di Corallo", "Coral Compass"), "object"),
    )),
    Card(Wording(
        "L’orchessa Brunilde bussò alla nostra porta in lacrime. Le avevano preso la Culla di Quercia, con dentro il "
        "suo bambino di due quintali.",
        "Brunhild the ogress came to our door in tears. Someone had taken the Oak Cradle, with her thirty-stone baby "
        "inside.",
    ), elements=(
        (Wording("Brunilde", "Brunhild"), "character"),
        (Wording("Culla di Quercia", "Oak Cradle"), "object"),
    )),
    Card(Wording(
        "Attraversavamo il Deserto di Farina quando Zefirino ci affidò l’Otre delle Tempeste. Disse solo di non "
        "aprirlo, ma avevamo tanta sete.",
        "We were crossing the Flour Desert when Zephyr handed us the Flask of Storms. All he said was not to open "
        "it, but we were so thirsty.",
    ), elements=(
        (Wording("Deserto di Farina", "Flour Desert"), "place"),
        (Wording("Zefirino", "Zephyr"), "character"),
        (Wording("Otre delle Tempeste", "Flask of Storms"), "object"),
    )),
    Card(Wording(
        "A Valle Quieta nessuno sognava più da un mese. Seguimmo un Filo di Luna che usciva da ogni finestra e "
        "spariva su per la montagna.",
        "Nobody in Quiet Valley had dreamed for a month. We followed a Moon Thread that ran out of every window and "
        "away up the mountain.",
    ), elements=(
        (Wording("Valle Quieta", "Quiet Valley"), "place"),
        (Wording("Filo di Luna", "Moon Thread"), "object"),
    )),
    Card(Wording(
        "Entrando a Pietralunga trovammo quattro statue con le nostre facce. La Duchessa Olimpia ci ringraziò per "
        "un’impresa che non avevamo ancora compiuto.",
        "Riding into Longstone, we found four statues with our faces. Duchess Olympia thanked us for a deed we had "
        "not yet done.",
    ), elements=(
        (Wording("Pietralunga", "Longstone"), "place"),
        (Wording("Duchessa Olimpia", "Duchess Olympia"), "character"),
    )),
    Card(Wording(
        "Il gatto Fuliggine sosteneva di essere il vero re. Ridemmo tutti, finché non sputò sul tavolo il Sigillo "
        "Reale.",
        "Soot the cat claimed to be the rightful king. We all laughed, until he coughed up the Royal Seal.",
    ), elements=(
        (Wording("Fuliggine", "Soot"), "character"),
        (Wording("Sigillo Reale", "Royal Seal"), "object"),
    )),
    Card(Wording(
        "Doveva essere la nostra ultima avventura. Ma al Faro Spento ci aspettava Vespera, la nemica di sempre, con "
        "la tavola apparecchiata per cinque.",
        "It was meant to be our last adventure. But Vespera, our oldest enemy, was waiting at the Dark Lighthouse "
        "with the table laid for five.",
    ), elements=(
        (Wording("Faro Spento", "Dark Lighthouse"), "place"),
        (Wording("Vespera", "Vespera"), "character"),
    )),
)
# fmt: on
