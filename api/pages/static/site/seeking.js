// Lets a player seek on a host that serves no parts of files, by fetching its file whole when it is first used.

const own = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, "currentTime");
const watched = new WeakSet();
let servesParts = null;

async function ask(address) {
  if (location.protocol === "file:") return true;
  const response = await fetch(address, { headers: { Range: "bytes=0-0" }, cache: "no-store" });
  response.body?.cancel();
  return response.status !== 200;
}

/** Until the file is here, the player is silent and claims to stand where it was sent. */
function watch(sound) {
  const { hash } = new URL(sound.src);
  let wanted = sound.currentTime || parseFloat(hash.slice("#t=".length)) || 0, fetching = null;
  async function swap() {
    const wasMuted = sound.muted;
    sound.muted = true;
    const file = await fetch(sound.src).then((response) => (response.ok ? response.blob() : null)).catch(() => null);
    // Whoever has just asked it to play is answered first.
    if (!sound.paused) await sound.play().catch(() => {});
    const plays = !sound.paused;
    delete sound.currentTime;
    sound.muted = wasMuted;
    if (!file) return;
    sound.preload = "auto";
    sound.src = URL.createObjectURL(file) + hash;
    own.set.call(sound, wanted);
    if (plays) sound.play().catch(() => {});
  }
  const begin = () => (fetching ??= swap());
  Object.defineProperty(sound, "currentTime", { configurable: true, get: () => wanted, set: (second) => ((wanted = second), begin()) });
  sound.addEventListener("play", begin);
  if (!sound.paused) begin();
}

/** Resolves once every player of the page can be sent anywhere. */
export async function allowSeeking() {
  const sounds = [...document.querySelectorAll(":is(audio, video)[src]")].filter((sound) => !watched.has(sound));
  for (const sound of sounds) watched.add(sound);
  if (sounds.length && !(await (servesParts ??= ask(sounds[0].src).catch(() => true)))) sounds.forEach(watch);
}
