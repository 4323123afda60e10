"""The prompts of Il Gioco dell’OCAnto, keyed by square and trial die, or by kind of trial and level."""

from domain.text.wording import Prompt, Wording

# fmt: off
PROMPTS: dict[str, Prompt] = {
    "bridge.1": Prompt(Wording(
        "Torna con la mente al luogo della tua infanzia. Raccontaci un’usanza di laggiù.",
        "Think back to the place where you grew up. Tell us about one of its customs.",
    ), nature="tradition"),
    "bridge.2": Prompt(Wording(
        "Pensa a una persona anziana che ti ha insegnato qualcosa. Che cos’era, e come è andata?",
        "Think of an older person who taught you something. What was it, and how did it come about?",
    ), nature="memory"),
    "bridge.3": Prompt(Wording(
        "Regalaci una parola in dialetto, o una di quelle di una volta. Che cosa vuol dire?",
        "Give us a word in dialect, or one from the old days. What does it mean?",
    ), nature="tradition"),
    "bridge.4": Prompt(Wording(
        "Che cosa hai visto cambiare tra la gente con cui vivi? Raccontaci il prima e il dopo.",
        "What have you seen change in your community? Tell us how it was then, and how it is now.",
    ), nature="memory"),
    "bridge.5": Prompt(Wording(
        "Scegli due luoghi della tua vita e racconta la storia che li tiene insieme.",
        "Choose two places from your life and tell the story that ties them together.",
    ), nature="memory"),
    "bridge.6": Prompt(Wording(
        "Scegli qualcuno al tavolo e inventate una storia in due, una frase a testa.",
        "Pick someone at the table and make up a story between you, a sentence at a time.",
    ), nature="invented"),
    "poet.1": Prompt(Wording(
        "Di’ la prima parola che ti viene in mente e trovale una rima.",
        "Say the first word that comes into your head, then find a rhyme for it.",
    ), nature="invented"),
    "poet.2": Prompt(Wording(
        "Guardati intorno e inventa un verso su quello che vedi. Ne basta uno.",
        "Look around and make up a line of verse about what you see. One is enough.",
    ), nature="invented"),
    "poet.3": Prompt(Wording(
        "Inventa due versi in rima sulla giornata di oggi.",
        "Make up two rhyming lines about the day you’ve had.",
    ), nature="invented"),
    "poet.4": Prompt(Wording(
        "Il Generatore ti dà due opposti. Improvvisa qualche verso in cui ognuno dica la sua.",
        "The Generator gives you two opposites. Improvise a few lines in which each has its say.",
    ), nature="invented", deck="contrasts", draws=1),
    "poet.5": Prompt(Wording(
        "Improvvisa quattro versi su ciò che ti sta a cuore. Le rime mettile dove vuoi.",
        "Improvise four lines of verse on something dear to you. Put the rhymes wherever you like.",
    ), nature="invented"),
    "poet.6": Prompt(Wording(
        "Sfida qualcuno al tavolo a un botta e risposta in versi. Cominci tu!",
        "Challenge someone at the table to a duel in verse, line for line. You go first!",
    ), nature="invented"),
    "inn.1": Prompt(Wording(
        "C’è un sapore che ti fa subito pensare a qualcuno? Parlaci del piatto e della persona.",
        "Is there a taste that always brings someone to mind? Tell us about the dish and the person.",
    ), nature="memory"),
    "inn.2": Prompt(Wording(
        "Spiegaci una ricetta che si tramanda in casa tua o dalle tue parti. Le dosi a occhio vanno benissimo.",
        "Talk us through a recipe handed down in your family or your area. Pinches and handfuls will do.",
    ), nature="tradition"),
    "inn.3": Prompt(Wording(
        "Alza il bicchiere, anche se è vuoto, e inventa un brindisi per questa compagnia.",
        "Raise your glass, even if it’s empty, and make up a toast to everyone here.",
    ), nature="invented"),
    "inn.4": Prompt(Wording(
        "Racconta un pranzo o una cena che non hai più dimenticato. Chi c’era a tavola?",
        "Tell us about a meal you have never forgotten. Who was at the table?",
    ), nature="memory"),
    "inn.5": Prompt(Wording(
        "Parlaci di un cibo di una volta che oggi non si trova quasi più. Come si faceva, e quando si mangiava?",
        "Tell us about an old-time food that is hard to find now. How was it made, and when was it eaten?",
    ), nature="tradition"),
    "inn.6": Prompt(Wording(
        "È tardi, e l’oste versa l’ultimo giro. Inventa una storia da osteria, e sparala pure grossa.",
        "It’s late, and the landlord is pouring the last round. Spin us a tavern tale, the taller the better.",
    ), nature="invented"),
    "well.1": Prompt(Wording(
        "Ripesca dalla memoria un oggetto che nessuno usa più. Dove lo vedevi, e a che cosa serviva?",
        "Fish around in your memory for an object nobody uses any more. Where did you see it, and what was it for?",
    ), nature="memory"),
    "well.2": Prompt(Wording(
        "Spiegaci un gioco che si faceva una volta, in strada o in casa. Come si vinceva?",
        "Explain a game people used to play, in the street or at home. How did you win?",
    ), nature="tradition"),
    "well.3": Prompt(Wording(
        "Parlaci di un mestiere che non fa più nessuno. Com’era la giornata di chi ci campava?",
        "Tell us about a trade that has died out. What was a day’s work like?",
    ), nature="tradition"),
    "well.4": Prompt(Wording(
        "Cala il secchio fino in fondo e tira su un ricordo che stavi per perdere. Ne basta un pezzetto.",
        "Let the bucket all the way down and draw up something you had nearly forgotten. A scrap is enough.",
    ), nature="memory"),
    "well.5": Prompt(Wording(
        "Ascolta la parola del Generatore e racconta il ricordo che ti risveglia.",
        "Listen to the Generator’s word and tell us the memory it stirs.",
    ), nature="memory", deck="words", draws=1),
    "well.6": Prompt(Wording(
        "Scegli un patrimonio dal Registro e riportalo alla luce con parole tue.",
        "Choose a heritage from the Register and bring it back to light in your own words.",
    ), nature="tradition", asks_entry=True),
    "mother.1": Prompt(Wording(
        "Facci sentire una filastrocca della tua infanzia, fin dove te la ricordi.",
        "Let us hear a nursery rhyme from your childhood, as far as you remember it.",
    ), nature="tradition"),
    "mother.2": Prompt(Wording(
        "Quale proverbio si sentiva in casa tua? Dillo proprio come lo dicevano.",
        "Which proverb did you hear at home? Say it just the way they said it.",
    ), nature="tradition"),
    "mother.3": Prompt(Wording(
        "Canta piano una ninna nanna che conosci. Se preferisci, puoi dirne solo le parole.",
        "Softly sing a lullaby you know. You can just say the words if you prefer.",
    ), nature="tradition"),
    "mother.4": Prompt(Wording(
        "Insegnaci il ritornello di un vecchio canto: prima tu, poi tutto il tavolo.",
        "Teach us the chorus of an old song: you first, then the whole table.",
    ), nature="tradition"),
    "mother.5": Prompt(Wording(
        "Cantaci una breve canzone che qualcuno ti ha tramandato. Va bene la voce che hai.",
        "Sing us a short song that was handed down to you. Whatever voice you have will do.",
    ), nature="tradition"),
    "mother.6": Prompt(Wording(
        "Scegli un canto o una filastrocca della tradizione e dirigi tutto il tavolo, con le voci e con le mani.",
        "Choose a traditional song or rhyme and lead the whole table in it, with voices and hands.",
    ), nature="tradition"),
    "maze.1": Prompt(Wording(
        "Fai finta di non aver mai sentito la parola del Generatore. Tira a indovinare: che cosa vorrà dire?",
        "Pretend you have never heard the Generator’s word before. Take a guess: what might it mean?",
    ), nature="invented", deck="words", draws=1),
    "maze.2": Prompt(Wording(
        "Inventa l’inizio di una storia e fermati sul più bello. A finirla penserà il resto del tavolo.",
        "Make up the start of a story and stop just as it gets good. The rest of the table will finish it.",
    ), nature="invented"),
    "maze.3": Prompt(Wording(
        "Racconta una storia sentita tanto tempo fa, che ricordi solo a metà. Dove perdi il filo, diccelo pure.",
        "Tell a story you heard long ago and only half remember. If you lose the thread, just say so.",
    ), nature="tradition"),
    "maze.4": Prompt(Wording(
        "Scegli un patrimonio dal Registro e seguine il filo: raccontalo da capo, a modo tuo.",
        "Choose a heritage from the Register and follow its thread: tell it again from the start, your own way.",
    ), nature="tradition", asks_entry=True),
    "maze.5": Prompt(Wording(
        "Le tre parole del Generatore segnano la via d’uscita. Inventa una storia che passi da tutte e tre.",
        "The Generator’s three words mark the way out. Make up a story that passes through all three.",
    ), nature="invented", deck="words", draws=3),
    "maze.6": Prompt(Wording(
        "Qui la strada la scegli tu: inventa il racconto che vuoi.",
        "Here you choose the path: make up any tale you like.",
    ), nature="invented"),
    "storyteller.1": Prompt(Wording(
        "La piazza è tutta per te. Raccontaci un ricordo a cui torni volentieri.",
        "The town square is all yours. Tell us a memory you like going back to.",
    ), nature="memory"),
    "storyteller.2": Prompt(Wording(
        "Il Generatore ti dà una sola parola. Falle crescere intorno una storia.",
        "The Generator gives you a single word. Grow a story around it.",
    ), nature="invented", deck="words", draws=1),
    "storyteller.3": Prompt(Wording(
        "Inventa una storia in cui le due parole del Generatore si incontrano.",
        "Make up a story in which the Generator’s two words meet.",
    ), nature="invented", deck="words", draws=2),
    "storyteller.4": Prompt(Wording(
        "Inventa una storia con le tre parole del Generatore: una per cominciare, una per proseguire, "
        "una per finire.",
        "Make up a story with the Generator’s three words: one for the beginning, one for the middle, "
        "one for the end.",
    ), nature="invented", deck="words", draws=3),
    "storyteller.5": Prompt(Wording(
        "Quale leggenda gira dalle tue parti? Raccontala come l’hanno raccontata a te.",
        "What legend do they tell where you come from? Tell it the way it was told to you.",
    ), nature="tradition"),
    "storyteller.6": Prompt(Wording(
        "Guida una storia inventata da tutto il tavolo: comincia tu, passa la parola e alla fine tira le fila.",
        "Lead the whole table in making up a story: start it off, pass it round, then tie up the ends.",
    ), nature="invented"),
    "prison.1": Prompt(Wording(
        "Qui ci vuole pazienza. Dicci un proverbio che aiuta nei momenti difficili.",
        "You’ll need patience in here. Give us a proverb that helps in hard times.",
    ), nature="tradition"),
    "prison.2": Prompt(Wording(
        "Insegnaci una parola che ormai si sente di rado, e facci sentire come si usa.",
        "Teach us a word that is seldom heard these days, and show us how it is used.",
    ), nature="tradition"),
    "prison.3": Prompt(Wording(
        "Descrivi un mestiere tradizionale delle tue parti: gli attrezzi, i gesti, i segreti.",
        "Describe a traditional trade from your part of the world: its tools, its skills, its secrets.",
    ), nature="tradition"),
    "prison.4": Prompt(Wording(
        "Insegnaci una conta o una vecchia filastrocca, finché non la sappiamo anche noi.",
        "Teach us a counting-out rhyme or some other old rhyme, until we can say it too.",
    ), nature="tradition"),
    "prison.5": Prompt(Wording(
        "Quale insegnamento di una persona anziana porti ancora con te? Racconta quando l’hai ricevuto.",
        "What lesson from an older person do you still carry with you? Tell us about the time you learned it.",
    ), nature="memory"),
    "prison.6": Prompt(Wording(
        "Scegli un patrimonio dal Registro e affidalo a qualcuno al tavolo. "
        "Spiega quel che serve per custodirlo.",
        "Choose a heritage from the Register and entrust it to someone at the table. "
        "Tell them what they need to keep it alive.",
    ), nature="tradition", asks_entry=True),
    "death.1": Prompt(Wording(
        "Tra le cose che ci hanno tramandato, quale rischia di sparire? Raccontala, finché c’è.",
        "Of all that has been handed down to us, what is in danger of vanishing? "
        "Tell us about it while it’s still here.",
    ), nature="tradition"),
    "death.2": Prompt(Wording(
        "Metti in salvo una parola o un’abitudine che ormai è di pochi. Faccela conoscere.",
        "Rescue a word or a habit that few people still keep up. Share it with us.",
    ), nature="tradition"),
    "death.3": Prompt(Wording(
        "Scegli un patrimonio registrato in questa partita. Pensando a ciò che hai vissuto, dicci perché conta.",
        "Choose a heritage registered in this game. From your own experience, tell us why it matters.",
    ), nature="memory", asks_entry=True),
    "death.4": Prompt(Wording(
        "Racconta una tradizione che è tornata a vivere, o che è passata di mano in mano fino a oggi.",
        "Tell us about a tradition that has come back to life, or been passed from hand to hand to this day.",
    ), nature="tradition"),
    "death.5": Prompt(Wording(
        "Se potessi salvare un solo patrimonio della tua gente, quale sarebbe? Raccontacelo.",
        "If you could save just one piece of your community’s heritage, what would it be? Tell us about it.",
    ), nature="tradition"),
    "death.6": Prompt(Wording(
        "Scegli un patrimonio di questa partita e raccontalo a chi nascerà tra cent’anni.",
        "Choose a heritage from this game and tell it to someone who will be born a hundred years from now.",
    ), nature="tradition", asks_entry=True),
    "heritage": Prompt(Wording(
        "Raccontaci qualcosa che ti è stato tramandato: un canto, una ricetta, un detto, un’usanza.",
        "Tell us about something that was handed down to you: a song, a recipe, a saying, a custom.",
    ), nature="tradition"),
    "challenge.easy": Prompt(Wording(
        "Scegli uno dei tre temi del Generatore e improvvisaci sopra due o tre frasi.",
        "Pick one of the Generator’s three themes and improvise two or three sentences on it.",
    ), nature="invented", deck="themes", draws=3),
    "challenge.medium": Prompt(Wording(
        "Scegli uno dei tre temi del Generatore e improvvisa una piccola storia che abbia capo e coda.",
        "Pick one of the Generator’s three themes and improvise a little story, with a proper beginning and end.",
    ), nature="invented", deck="themes", draws=3),
    "challenge.hard": Prompt(Wording(
        "Scegli uno dei tre temi del Generatore e improvvisa una storia in rima o cantata.",
        "Pick one of the Generator’s three themes and improvise a story in rhyme or in song.",
    ), nature="invented", deck="themes", draws=3),
    "escape.easy": Prompt(Wording(
        "Per uscire ti servono tre prove facili di fila. Eccone una: buttati!",
        "It takes three easy trials in a row to get out. Here is one: have a go!",
    ), nature="invented", deck="easy", draws=1),
    "escape.medium": Prompt(Wording(
        "La porta ha due serrature: ti servono due prove medie di fila. Eccone una.",
        "The door has two locks, so you need two medium trials in a row. Here is one.",
    ), nature="invented", deck="medium", draws=1),
    "escape.hard": Prompt(Wording(
        "Tra te e la libertà c’è una sola prova, ma è difficile. Fai un bel respiro e comincia.",
        "Just one trial stands between you and freedom, but it’s a hard one. Take a deep breath and begin.",
    ), nature="invented", deck="hard", draws=1),
}
# fmt: on
