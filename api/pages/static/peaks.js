// The peaks from which a waveform is drawn, so that no browser decodes the sound.

import { pause, send } from "./api.js";

/** They come with the copy, which may still be in the making. */
export async function storedPeaks(url) {
  for (;;) {
    try {
      return await send("GET", url);
    } catch (problem) {
      if (!problem.passing) throw problem;
      await pause(3000);
    }
  }
}
