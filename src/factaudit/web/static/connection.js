// Asking a server that may be restarting.

const RETRY_MILLISECONDS = 1000;
const notice = document.getElementById("notice");

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

export function warn(message) {
  if (notice.textContent !== message) notice.textContent = message;
  notice.hidden = !message;
}

export function announce(message) {
  const announcement = document.getElementById("announcement");
  if (announcement.textContent !== message) announcement.textContent = message;
}

// Tries until the server answers, so it suits only requests that do no harm when they arrive twice.
export async function ask(address, options, whileAway) {
  for (;;) {
    try {
      const response = await fetch(address, options);
      if (![502, 503, 504].includes(response.status)) {
        const text = await response.text();
        warn("");
        return { status: response.status, text };
      }
    } catch {
      // There was no connection, or it broke.
    }
    warn(`The server does not answer. ${whileAway}`);
    await pause(RETRY_MILLISECONDS);
  }
}
