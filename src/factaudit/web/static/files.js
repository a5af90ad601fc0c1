// Lists the chosen files, each with a way to remove it, and takes dropped ones. Without this, a field holds the last choice.

const chosen = new WeakMap();
const isSame = (one, other) => one.name === other.name && one.size === other.size;
const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

function setFiles(input, files) {
  chosen.set(input, files);
  const transfer = new DataTransfer();
  files.forEach((file) => transfer.items.add(file));
  input.files = transfer.files;
  const list = input.closest(".files").querySelector("ul");
  const kept = input.multiple || !files.length ? list.querySelectorAll(".kept") : [];
  list.replaceChildren(...kept, ...files.map((file) => entryFor(input, file)));
  checkSize(input.form);
}

function entryFor(input, file) {
  const remove = Object.assign(document.createElement("button"), { type: "button", className: "plain" });
  remove.textContent = "Remove";
  remove.ariaLabel = `Remove ${file.name}`;
  remove.addEventListener("click", () => {
    setFiles(input, chosen.get(input).filter((other) => other !== file));
    input.focus();
  });
  const entry = document.createElement("li");
  entry.append(Object.assign(document.createElement("span"), { textContent: file.name }), remove);
  return entry;
}

function addFiles(input, files) {
  const known = chosen.get(input) ?? [];
  const others = known.filter((file) => !files.some((added) => isSame(added, file)));
  setFiles(input, input.multiple ? [...others, ...files] : [...files, ...known].slice(0, 1));
}

// The server refuses too large a form unread, and so could not give back what it held.
function checkSize(form) {
  const inputs = [...form.querySelectorAll('[type="file"]')];
  const bytes = inputs.flatMap((input) => [...input.files]).reduce((sum, file) => sum + file.size, 0);
  const limit = Number(form.dataset.megabytes);
  const fault = bytes > limit * 1e6 ? `The files are over ${limit} MB together. Remove one.` : "";
  inputs.forEach((input) => input.setCustomValidity(input.files.length ? fault : ""));
}

document.addEventListener("change", ({ target }) => target.type === "file" && addFiles(target, [...target.files]));

// A browser that comes back to a page restores its files, but not their list.
addEventListener("pageshow", () => {
  document.querySelectorAll('[type="file"]').forEach((input) => input.files.length && setFiles(input, [...input.files]));
});

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    const zone = event.target.closest?.("[data-drop]");
    if (!zone || !carriesFiles(event)) return;
    event.preventDefault();
    zone.classList.toggle("receiving", kind === "dragover");
    if (kind === "drop") addFiles(zone.querySelector(`[name="${zone.dataset.drop}"]`), [...event.dataTransfer.files]);
  });
}
