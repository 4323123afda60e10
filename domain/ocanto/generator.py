"""The Generator’s contrasts, themes and escape trials; every trial asks for something made up on the spot."""

from domain.text.wording import Wording

CONTRASTS: tuple[Wording, ...] = (
    Wording("il giorno e la notte", "day and night"),
    Wording("il mare e la montagna", "the sea and the mountains"),
    Wording("la città e la campagna", "town and country"),
    Wording("partire e restare", "leaving and staying"),
    Wording("l’estate e l’inverno", "summer and winter"),
    Wording("il sole e la luna", "the sun and the moon"),
    Wording("l’acqua e il vino", "water and wine"),
    Wording("la gioventù e la vecchiaia", "youth and old age"),
    Wording("la ricchezza e la povertà", "riches and poverty"),
    Wording("il silenzio e il chiasso", "silence and noise"),
    Wording("la fretta e la pazienza", "haste and patience"),
    Wording("il dolce e l’amaro", "sweet and bitter"),
    Wording("il lavoro e la festa", "workdays and holidays"),
    Wording("la fame e l’abbondanza", "hunger and plenty"),
    Wording("il cane e il gatto", "the dog and the cat"),
    Wording("la cicala e la formica", "the grasshopper and the ant"),
    Wording("il lupo e l’agnello", "the wolf and the lamb"),
    Wording("ricordare e dimenticare", "remembering and forgetting"),
    Wording("ridere e piangere", "laughing and crying"),
    Wording("la verità e la bugia", "truth and lies"),
    Wording("il coraggio e la paura", "courage and fear"),
    Wording("ieri e domani", "yesterday and tomorrow"),
    Wording("il fuoco e il ghiaccio", "fire and ice"),
    Wording("le radici e le ali", "roots and wings"),
    Wording("la lettera e il telefono", "the letter and the telephone"),
    Wording("il dialetto e la lingua della scuola", "dialect and the language of school"),
    Wording("il padrone e il contadino", "the landowner and the farmhand"),
    Wording("la suocera e la nuora", "mother-in-law and daughter-in-law"),
    Wording("la salita e la discesa", "uphill and downhill"),
    Wording("la testa e il cuore", "the head and the heart"),
    Wording("risparmiare e spendere", "saving and spending"),
    Wording("perdere e trovare", "losing and finding"),
    Wording("la rosa e la spina", "the rose and the thorn"),
    Wording("il pane e la polenta", "bread and polenta"),
    Wording("la piuma e il sasso", "the feather and the stone"),
    Wording("la solitudine e la compagnia", "solitude and company"),
    Wording("il sonno e il caffè", "sleep and coffee"),
    Wording("il Carnevale e la Quaresima", "Carnival and Lent"),
)

THEMES: tuple[Wording, ...] = (
    Wording("Il primo giorno di scuola", "The first day of school"),
    Wording("Un ritorno dopo tanti anni", "Coming home after many years"),
    Wording("La festa del paese", "The village feast"),
    Wording("Una lettera mai spedita", "A letter never sent"),
    Wording("La grande nevicata", "The great snowfall"),
    Wording("Il pranzo della domenica", "Sunday lunch"),
    Wording("Una faccia nuova in piazza", "A new face in the square"),
    Wording("La notte in cui mancò la luce", "The night the lights went out"),
    Wording("Un amore nato ballando", "A love that began at a dance"),
    Wording("La casa abbandonata", "The abandoned house"),
    Wording("L’ultimo treno", "The last train"),
    Wording("Giorno di mercato", "Market day"),
    Wording("Una promessa mantenuta", "A promise kept"),
    Wording("Il mare visto per la prima volta", "Seeing the sea for the first time"),
    Wording("Una lite tra vicini", "A quarrel between neighbours"),
    Wording("L’albero più vecchio del paese", "The oldest tree in the village"),
    Wording("Un ingrediente segreto", "A secret ingredient"),
    Wording("La valigia di chi emigra", "An emigrant’s suitcase"),
    Wording("Un matrimonio sotto la pioggia", "A wedding in the rain"),
    Wording("La prima paga", "The first pay packet"),
    Wording("Un animale che la sa lunga", "An animal that knows a thing or two"),
    Wording("Le campane a un’ora strana", "Bells at an odd hour"),
    Wording("Un tesoro in soffitta", "Treasure in the attic"),
    Wording("Come nasce un soprannome", "How a nickname is born"),
    Wording("La sera dopo il raccolto", "The evening after the harvest"),
    Wording("Una scorciatoia sbagliata", "A short cut gone wrong"),
    Wording("Il vestito buono", "Sunday best"),
    Wording("Un regalo fatto a mano", "A handmade gift"),
    Wording("Il fiume in piena", "The river in flood"),
    Wording("Una marachella", "A bit of mischief"),
    Wording("La bottega che chiude", "The shop that is closing down"),
    Wording("Una fotografia senza nomi", "A photograph with no names"),
    Wording("Fare la pace", "Making peace"),
    Wording("Un posto in più a tavola", "An extra place at the table"),
    Wording("Una scommessa al bar", "A bet at the café"),
    Wording("La notte delle stelle cadenti", "The night of the shooting stars"),
    Wording("Il giorno del trasloco", "Moving day"),
    Wording("Il paese tra cent’anni", "The village a hundred years from now"),
)

EASY: tuple[Wording, ...] = (
    Wording(
        "Inventa un soprannome affettuoso per chi ti siede accanto.",
        "Make up a fond nickname for the person next to you.",
    ),
    Wording("Trova tre parole che fanno rima con «pane».", "Find three words that rhyme with “bread”."),
    Wording("Inventa il nome di un’osteria e il suo piatto forte.", "Make up a name for an inn, and its best dish."),
    Wording(
        "Di’ in una frase che cosa pensa il gallo all’alba.", "Say in one sentence what the rooster thinks at dawn."
    ),
    Wording(
        "Inventa un augurio per chi si mette in viaggio.", "Make up a blessing for someone setting out on a journey."
    ),
    Wording(
        "Vendi le tue cipolle con un grido da mercato tutto tuo.", "Sell your onions with a market cry of your own."
    ),
    Wording("Inventa una scusa per un ritardo di tre giorni.", "Make up an excuse for being three days late."),
    Wording("Battezza un vento nuovo e di’ che cosa porta.", "Name a new wind and say what it brings."),
    Wording("Inventa una parola per il profumo del pane caldo.", "Invent a word for the smell of warm bread."),
    Wording("Completa a modo tuo: «Quando l’oca canta…».", "Finish this your own way: “When the goose sings…”"),
    Wording("Fai un complimento alla guardia della prigione.", "Pay the prison guard a compliment."),
    Wording(
        "Descrivi in tre parole un paese che non esiste.", "Describe a village that doesn’t exist, in three words."
    ),
    Wording("Inventa il motto di questo tavolo.", "Make up a motto for this table."),
    Wording("Immagina che cosa si vede dalla finestra della cella.", "Imagine the view from the window of your cell."),
    Wording(
        "Dai un titolo a una canzone che nessuno ha ancora scritto.", "Give a title to a song nobody has written yet."
    ),
    Wording("Inventa una formula magica per aprire le porte.", "Make up some magic words for opening doors."),
    Wording("Detta una cartolina di una riga dalla luna.", "Dictate a one-line postcard from the moon."),
    Wording("Inventa un portafortuna e di’ da che cosa protegge.", "Invent a lucky charm and say what it wards off."),
)

MEDIUM: tuple[Wording, ...] = (
    Wording("Inventa un proverbio e spiega quando va detto.", "Make up a proverb and explain when to use it."),
    Wording("Chiedi la libertà con due versi in rima.", "Ask for your freedom in two rhyming lines."),
    Wording("Inventa un indovinello su un oggetto di cucina.", "Make up a riddle about something in the kitchen."),
    Wording("Fai raccontare a una vecchia scarpa la sua giornata.", "Let an old shoe tell us about its day."),
    Wording(
        "Annuncia a gran voce al paese una notizia incredibile.", "Be the town crier and announce some incredible news."
    ),
    Wording(
        "Inventa una festa: quando cade, e che cosa si fa?", "Invent a feast day: when is it, and what do people do?"
    ),
    Wording(
        "Detta la ricetta del buonumore, con dosi e cottura.",
        "Give a recipe for good cheer, with amounts and cooking time.",
    ),
    Wording("Improvvisa due chiacchiere tra la luna e un pozzo.", "Improvise a chat between the moon and a well."),
    Wording("Inventa una conta per decidere a chi tocca.", "Make up a counting-out rhyme to decide whose turn it is."),
    Wording("Racconta in tre frasi la fuga di una gallina.", "Tell the story of a hen’s escape in three sentences."),
    Wording("Inventa un mestiere e spiegaci come si impara.", "Invent a trade and tell us how it is learned."),
    Wording("Convinci un mulo a rimettersi in cammino.", "Talk a mule into moving again."),
    Wording("Dai un finale nuovo a una fiaba famosa.", "Give a well-known fairy tale a new ending."),
    Wording("Inventa uno scioglilingua e dillo due volte.", "Make up a tongue-twister and say it twice."),
    Wording(
        "Prevedi il tempo di domani dalle mosse del gatto.", "Forecast tomorrow’s weather from what the cat is doing."
    ),
    Wording("Detta una lettera d’amore della scopa al secchio.", "Dictate a love letter from the broom to the bucket."),
    Wording(
        "Scegli un oggetto nella stanza e inventagli un passato.",
        "Pick an object in the room and invent a past for it.",
    ),
    Wording("Inventa un pettegolezzo sullo spaventapasseri.", "Make up some gossip about the scarecrow."),
)

HARD: tuple[Wording, ...] = (
    Wording(
        "Difenditi davanti al giudice con quattro versi in rima.", "Plead your case to the judge in four rhyming lines."
    ),
    Wording("Inventa e canta una ninna nanna per la guardia.", "Make up a lullaby for the guard, and sing it."),
    Wording("Inventa la leggenda di come è nata la nebbia.", "Make up the legend of how fog came to be."),
    Wording("Racconta un’evasione senza mai dire «e».", "Tell the story of an escape without ever saying “and”."),
    Wording(
        "Inventa una storia e raccontala dalla fine all’inizio.",
        "Make up a story and tell it from the end to the beginning.",
    ),
    Wording(
        "Improvvisa una lite in rima tra l’olio e l’aceto.", "Improvise a rhyming quarrel between oil and vinegar."
    ),
    Wording(
        "Inventa una fiaba con una parte per chiunque sia al tavolo.",
        "Make up a fairy tale with a part for everyone at the table.",
    ),
    Wording(
        "Inventa una storia in cinque frasi, ognuna con una vocale iniziale diversa.",
        "Make up a story in five sentences, each starting with a different vowel.",
    ),
    Wording(
        "Canta una serenata tutta tua alla chiave della cella.", "Sing a serenade of your own to the key of your cell."
    ),
    Wording(
        "Racconta un furto di ciliegie con le voci di tre testimoni.",
        "Tell of a cherry theft in the voices of three witnesses.",
    ),
    Wording("Inventa una storia fatta soltanto di domande.", "Make up a story using nothing but questions."),
    Wording(
        "Racconta in un minuto i cent’anni di una quercia.",
        "Tell the life story of a hundred-year-old oak in one minute.",
    ),
    Wording("Inventa un canto di lavoro e insegnaci il ritornello.", "Make up a work song and teach us the chorus."),
    Wording(
        "Fatti dire tre parole dal tavolo e mettile in una poesia.",
        "Ask the table for three words and work them into a poem.",
    ),
    Wording(
        "Inventa una favola con due animali e una morale in rima.",
        "Make up a fable with two animals and a rhyming moral.",
    ),
    Wording(
        "Inventa una storia che inizi e finisca con la stessa frase.",
        "Make up a story that begins and ends with the same sentence.",
    ),
    Wording("Componi un verso per ogni lettera del tuo nome.", "Make up a line of verse for each letter of your name."),
    Wording(
        "Improvvisa un brindisi in rima per ogni stagione.", "Improvise a rhyming toast to each of the four seasons."
    ),
)
