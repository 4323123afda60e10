// Plays and seeks each copy that the test lists, and one of a take recorded here. Posts what it saw and heard.

const copyOf = (id, part = "copy") => `/api/v1/recordings/${id}/copy?part=${part}`;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function next(element, name) {
  return new Promise((resolve, reject) => {
    element.addEventListener(name, resolve, { once: true });
    element.addEventListener("error", () => reject(new Error(`${element.src}: ${element.error?.message}`)));
  });
}

function greyOf(picture) {
  const canvas = new OffscreenCanvas(8, 8).getContext("2d");
  canvas.drawImage(picture, 0, 0, 8, 8);
  return canvas.getImageData(6, 6, 1, 1).data[1];
}

async function hear(id) {
  const bytes = await (await fetch(copyOf(id))).arrayBuffer();
  const samples = (await new OfflineAudioContext(1, 1, 48000).decodeAudioData(bytes)).getChannelData(0);
  const isLoud = (sample) => Math.abs(sample) > 0.3;
  return [samples.findIndex(isLoud) / 48000, samples.findLastIndex(isLoud) / 48000];
}

async function play({ id, tag, seeks, toned }) {
  const player = document.body.appendChild(Object.assign(document.createElement(tag), { preload: "auto", muted: true }));
  player.src = copyOf(id);
  await next(player, "loadedmetadata");
  const seen = { duration: player.duration, seekable: player.seekable.end(0), landed: [], greys: [] };
  for (const second of seeks) {
    player.currentTime = second;
    await next(player, "seeked");
    seen.landed.push(player.currentTime);
    if (tag === "video") {
      // A frame reaches the screen a moment after the seek has ended.
      for (let turn = 0; turn < 400 && [0, seen.greys.at(-1)].includes(greyOf(player)); turn++) await pause(50);
      seen.greys.push(greyOf(player));
    }
  }
  if (tag === "video") seen.size = [player.videoWidth, player.videoHeight];
  player.currentTime = player.duration - 0.3;
  await Promise.all([next(player, "ended"), player.play()]);
  seen.played = [player.played.start(0), player.played.end(0)];
  return toned ? { ...seen, loud: await hear(id) } : seen;
}

async function show({ id, part }) {
  const picture = Object.assign(new Image(), { src: copyOf(id, part) });
  await picture.decode();
  return { size: [picture.naturalWidth, picture.naturalHeight], grey: greyOf(picture) };
}

async function take() {
  const recorder = new MediaRecorder(await navigator.mediaDevices.getUserMedia({ audio: true }));
  const pieces = [];
  recorder.ondataavailable = ({ data }) => pieces.push(data);
  recorder.start(100);
  while (pieces.length < 12) await next(recorder, "dataavailable");
  recorder.stop();
  await next(recorder, "stop");
  const added = await (await fetch("/playing/take", { method: "POST", body: new Blob(pieces) })).json();
  return { ...(await play({ id: added.id, tag: "audio", seeks: [0.5, 0.2] })), recorded: added.seconds };
}

const results = {};
try {
  const listed = await (await fetch("/playing/list")).json();
  for (const [name, each] of Object.entries(listed)) results[name] = await (each.tag === "img" ? show : play)(each);
  results.take = await take();
} catch (error) {
  results.error = String(error);
}
await fetch("/playing/results", { method: "POST", body: JSON.stringify(results) });
