// Dropping files on the form, and following a run. Every page also works without this.

const POLL_MILLISECONDS = 700;

function acceptDrops(zone) {
  const input = document.getElementById(zone.dataset.drop);
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  zone.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    zone.classList.add("receiving");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("receiving"));
  zone.addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    zone.classList.remove("receiving");
    const chosen = new DataTransfer();
    const files = input.multiple ? [...input.files, ...event.dataTransfer.files] : [event.dataTransfer.files[0]];
    files.forEach((file) => chosen.items.add(file));
    input.files = chosen.files;
  });
}

async function follow(progress) {
  const announcement = document.getElementById("announcement");
  let shown;
  for (;;) {
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
    // A server that is restarting does not answer for a while. The run goes on, so keep asking.
    const response = await fetch(progress.dataset.source).catch(() => null);
    if (!response || response.status >= 500) continue;
    if (response.status !== 200) return location.reload();
    const markup = await response.text();
    if (markup !== shown) progress.innerHTML = shown = markup;
    const stage = progress.querySelector("[aria-current]")?.textContent ?? "";
    if (announcement.textContent !== stage) announcement.textContent = stage;
  }
}

document.querySelectorAll("[data-drop]").forEach(acceptDrops);
document.querySelectorAll("[data-source]").forEach(follow);
