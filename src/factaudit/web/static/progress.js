// Follows a run until it ends. Without this, the page reloads itself.

import { announce, ask, pause } from "./connection.js";

async function follow(progress) {
  let shown;
  // A second check is over in a moment, so the first looks come quickly.
  for (let milliseconds = 150; ; milliseconds = Math.min(milliseconds + 25, 700)) {
    await pause(milliseconds);
    const answer = await ask(progress.dataset.source, {}, "The run is kept, and this page goes on when it is back.");
    if (answer.status !== 200) return location.reload();
    if (answer.text !== shown) progress.innerHTML = shown = answer.text;
    announce(progress.querySelector("[aria-current]")?.textContent ?? "");
  }
}

document.querySelectorAll("[data-source]").forEach(follow);
