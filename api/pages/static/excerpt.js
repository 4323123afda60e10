// Keeps a player to an excerpt's stretch. By itself a browser stops at its end only once, and late.

for (const box of document.querySelectorAll("[data-from]")) {
  const sound = box.querySelector("audio, video"), from = Number(box.dataset.from), to = Number(box.dataset.to);
  let timer;

  function watch() {
    clearTimeout(timer);
    if (sound.paused) return;
    const left = to - sound.currentTime;
    if (left < 0.01) sound.pause();
    else timer = setTimeout(watch, (1000 * left) / sound.playbackRate);
  }

  function goBack() {
    // A seek may land a hair before the time that it was given.
    if (sound.currentTime < from - 0.05 || sound.currentTime > to - 0.01) sound.currentTime = from;
  }

  sound.addEventListener("play", goBack);
  document.addEventListener("play", ({ target }) => target === sound || sound.pause(), true);
  sound.addEventListener("seeked", () => sound.paused || goBack());
  for (const type of ["playing", "timeupdate", "ratechange"]) sound.addEventListener(type, watch);
  box.querySelector("[data-listens]").onclick = () => {
    sound.currentTime = from;
    sound.play().catch(() => {});
  };
}
