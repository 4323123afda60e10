"""What the pages say."""

from domain.wording import Wording

TEXTS = {
    "motto": Wording("L’archivio di ciò che ci siamo raccontati.", "The archive of what we have told one another."),
    "sign_in": Wording("Accedi", "Sign in"),
    "sign_out": Wording("Esci", "Sign out"),
    "username": Wording("Nome utente", "Username"),
    "password": Wording("Password", "Password"),
    "new_password": Wording("Scegli una password", "Choose a password"),
    "password_hint": Wording(
        "Almeno 10 caratteri. Va benissimo una frase.", "At least 10 characters. A sentence is fine."
    ),
    "forgotten": Wording(
        "Hai dimenticato la password? Chiedi un link a chi amministra l’archivio.",
        "Forgotten your password? Ask the archive’s admin for a link.",
    ),
    "signed_in_as": Wording("Hai effettuato l’accesso come", "You are signed in as"),
    "as_public": Wording(
        "Senza accesso vedi solo ciò che è pubblico.", "Without signing in, you see only what is public."
    ),
    "researcher": Wording("ricerca", "researcher"),
    "member": Wording("associazione", "member"),
    "archivist": Wording("archivio", "archivist"),
    "admin": Wording("amministrazione", "admin"),
    "role": Wording("Ruolo", "Role"),
    "data": Wording("L’archivio, in JSON", "The archive, as JSON"),
    "games": Wording("Le partite", "Games"),
    "register": Wording("Il Registro", "The Register"),
    "worlds": Wording("Le Memorie del Mondo", "World Memory"),
    "api": Wording("La descrizione dell’API", "The API’s description"),
    "setup": Wording("Crea l’account che amministra l’archivio", "Create the archive’s admin account"),
    "invitation": Wording("Crea il tuo account", "Create your account"),
    "reset": Wording("Scegli una nuova password", "Choose a new password"),
    "save": Wording("Salva ed entra", "Save and sign in"),
    "spent": Wording("Questo link non vale più", "This link no longer works"),
    "spent_hint": Wording(
        "È già stato usato, è scaduto o è stato revocato. Chiedine un altro a chi te l’ha dato.",
        "It has been used, has expired or was revoked. Ask whoever gave it to you for another.",
    ),
    "wrong": Wording("Il nome utente o la password non sono corretti.", "The username or the password is wrong."),
    "too_often": Wording(
        "Troppi tentativi non riusciti. Riprova tra un quarto d’ora.",
        "Too many attempts have failed. Try again in a quarter of an hour.",
    ),
    "weak": Wording("La password deve avere da 10 a 1.000 caratteri.", "A password has from 10 to 1,000 characters."),
    "taken": Wording("Questo nome utente è già in uso. Scegline un altro.", "That username is taken. Choose another."),
    "bad_username": Wording(
        "Scrivi un nome utente, di 200 caratteri al massimo.", "Type a username of up to 200 characters."
    ),
    "your_seat": Wording("Il tuo posto al tavolo", "Your seat at the table"),
    "your_secret": Wording("Solo per i tuoi occhi", "For your eyes only"),
    "no_secret": Wording("In questo momento non hai carte segrete.", "You hold no secret card just now."),
    "card": Wording("Carta", "Card"),
    "your_turn": Wording("Tocca a te.", "It is your turn."),
    "turn_of": Wording("Tocca a", "The turn is with"),
    "over": Wording("La partita è conclusa.", "The game is over."),
    "refresh": Wording("Aggiorna", "Refresh"),
}
