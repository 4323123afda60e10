// Keeps the page of jobs up to date while somebody looks at it.

import { pause } from "./api.js";
import { refresh } from "./regions.js";

(async () => {
  for (;;) {
    await pause(document.querySelector("#running li, #waiting li") ? 1000 : 4000);
    if (!document.hidden) await refresh().catch(() => {});
  }
})();
