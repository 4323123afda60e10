"""Words that anybody uses in any story. In a small archive they would pass for rare."""

_ITALIAN = """
    abbiamo adesso alcuni allora altra altre altri altro anche ancora andare andata andati andato andava andavamo
    andavano anni anno appena avere avete aveva avevamo avevano avevo avuto bene cioe come comunque contro cosa cose
    cosi davanti dentro detto deve dice diceva dicevano dicono dietro dire disse dopo dove doveva dovevano ecco erano
    eravamo essere faceva facevamo facevano fanno fare fatta fatto fece fino forse fosse fuori giorni giorno grande
    hanno insieme insomma intanto invece lei loro lui meglio meno mentre messo mica molta molte molti molto nemmeno
    neanche nessuno niente nostra nostri nostro nulla ogni oppure ormai ossia parte perche pero piu poco poi poteva
    potevano prima proprio pure qualche qualcosa qualcuno quale quando quanto quasi quella quelle quelli quello questa
    queste questi questo quindi racconta raccontava raccontavano ricordo sapeva sara sarebbe sempre senza siamo siete
    solo soltanto sono sopra sotto stata state stati stato stava stavano stessa stesso subito suoi tanta tante tanti
    tanto tempo troppo tutta tutte tutti tutto vedere vedeva veniva venivano venne venuto verso visto voleva volta volte
"""
_ENGLISH = """
    about after again also always because been before being came come could does down each even ever every from going
    have here into just know like made make many more most much never once only other over said same should some still
    such than that their them then there these they thing this those time told upon used very well went were what when
    where which while will with would your
"""
COMMON_WORDS = frozenset((_ITALIAN + _ENGLISH).split())
