// Ties the marks in the text to their notes. Without this, the numbers are plain links and the notes still open.

const panel = document.querySelector(".notes");
const text = document.querySelector(".document");
const notes = [...document.querySelectorAll(".note")];
const narrow = matchMedia("(max-width: 60rem)");

const anchorOf = (note) => note.lastElementChild.id;
const noteAt = (anchor) => document.getElementById(anchor)?.closest(".note");
const tagOf = (note) => text.querySelector(`.tag[href="#${anchorOf(note)}"]`);
const openNote = () => notes.find((note) => note.open);

function highlight() {
  const note = openNote();
  text.querySelectorAll("[data-selected]").forEach((mark) => delete mark.dataset.selected);
  text.querySelector("[aria-current]")?.removeAttribute("aria-current");
  notes.filter((other) => !other.open).forEach((other) => other.classList.remove("raised"));
  if (!note) return;
  text.querySelectorAll(`[data-notes~="${anchorOf(note)}"]`).forEach((mark) => (mark.dataset.selected = ""));
  tagOf(note)?.setAttribute("aria-current", "true");
}

function scrollPanelTo(note) {
  const shownTop = Math.max(0, panel.getBoundingClientRect().top);
  panel.scrollTop += note.getBoundingClientRect().top - shownTop - panel.firstElementChild.offsetHeight;
}

function select(note) {
  note.open = true;
  note.classList.add("raised");
  (tagOf(note) ?? panel).scrollIntoView({ block: "nearest" });
  if (!narrow.matches) {
    scrollPanelTo(note);
    note.scrollIntoView({ block: "nearest" });
  }
  note.querySelector("summary").focus({ preventScroll: true });
}

function onClick(event) {
  const link = event.target.closest('a[href^="#note-"]');
  const marked = event.target.closest("[data-notes]");
  if (link && noteAt(link.hash.slice(1))) {
    event.preventDefault();
    select(noteAt(link.hash.slice(1)));
  } else if (marked && getSelection().isCollapsed) {
    // Where several notes cover the same words, each click moves to the next.
    const covering = marked.dataset.notes.split(" ").map(noteAt);
    select(covering[(covering.indexOf(openNote()) + 1) % covering.length]);
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches('textarea, select, input:not([type="checkbox"])')) return;
  const current = openNote();
  const step = { j: 1, k: -1 }[event.key];
  if (step) {
    const shown = notes.filter((note) => note.checkVisibility());
    const next = shown[shown.indexOf(current) + step];
    if (next) select(next);
  } else if (event.key === "Escape" && current) {
    if (narrow.matches) current.open = false;
    tagOf(current)?.focus();
  }
}

if (panel) {
  document.body.classList.add("scripted");
  panel.querySelector(".keys").hidden = false;
  panel.addEventListener("toggle", highlight, true);
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  const linked = noteAt(location.hash.slice(1));
  // Until the page has loaded, the browser keeps scrolling to the address's anchor, which lies below the note's top.
  if (linked) addEventListener("load", () => select(linked));
  else if (notes.indexOf(openNote()) > 3) scrollPanelTo(openNote());
  highlight();
}
