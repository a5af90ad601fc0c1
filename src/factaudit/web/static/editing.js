// Sends a decision without leaving the page, and leads from a note into the editor. Without this, forms reload the page.

import { announce, ask, warn } from "./connection.js";

const partsOf = (page) => [...page.querySelectorAll("[data-part]")];
const asServed = new Map(partsOf(document).map((part) => [part.dataset.part, part.innerHTML]));
const editor = document.querySelector(".editor");
const draft = () => editor.querySelector('[name="text"]');
const isEdited = () => draft().value !== draft().defaultValue.replace(/\r\n?/g, "\n");
let lastDecision = Promise.resolve();
let isSending = false;

// Only the parts that differ are replaced, so what is half typed elsewhere stays.
function update(page) {
  const reading = document.querySelector(".reading");
  const top = reading.getBoundingClientRect().top;
  for (const fresh of partsOf(page)) {
    const name = fresh.dataset.part;
    const part = document.querySelector(`[data-part="${name}"]`);
    if (!part || asServed.get(name) === fresh.innerHTML || (part === editor && holdsWork())) continue;
    asServed.set(name, fresh.innerHTML);
    fresh.classList.toggle("raised", part.classList.contains("raised"));
    part.className = fresh.className;
    part.innerHTML = fresh.innerHTML;
  }
  showScriptedButtons();
  document.querySelector(".notes")?.dispatchEvent(new Event("toggle")); // marks the open note's words again
  if (top < innerHeight / 2) scrollBy(0, reading.getBoundingClientRect().top - top);
}

function holdsWork() {
  return isEdited() || [...editor.querySelectorAll('[name^="evidence"]')].some((field) => field.value);
}

async function decide(action, body, part) {
  const answer = await ask(action, { method: "POST", body }, "Your decision is sent when it is back.");
  if (answer.status === 401) return signInAndSend(action, body);
  if (answer.status !== 200) return warn(messageOf(answer));
  update(new DOMParser().parseFromString(answer.text, "text/html"));
  (part.querySelector("[data-decision] button") ?? part.querySelector("button, summary")).focus({ preventScroll: true });
  announce(`Saved. ${document.querySelector(".summary").textContent}`);
}

function messageOf(answer) {
  try {
    return JSON.parse(answer.text).error;
  } catch {
    return "The decision was not saved. Load the page again.";
  }
}

// Sent as a plain form, it leads to the sign-in page, which carries it along.
function signInAndSend(action, body) {
  const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
  for (const [name, value] of body) form.append(Object.assign(document.createElement("input"), { name, value }));
  document.body.append(form);
  form.submit();
}

function showScriptedButtons() {
  document.querySelectorAll("[data-edit]").forEach((button) => (button.hidden = false));
}

function editWords(button) {
  const field = draft();
  let [start, end] = button.dataset.edit.split(" ").map(Number);
  const words = field.defaultValue.replace(/\r\n?/g, "\n").slice(start, end);
  if (isEdited() && field.value.includes(words)) start = field.value.indexOf(words);
  editor.open = true;
  button.closest(".note").classList.remove("raised");
  // A browser scrolls to the caret as a field gains the focus, but not to a selection.
  field.setSelectionRange(start, start);
  field.blur();
  field.focus();
  if (field.value.startsWith(words, start)) field.setSelectionRange(start, start + words.length);
  editor.scrollIntoView({ block: "start" });
}

if (editor) {
  showScriptedButtons();
  document.addEventListener("submit", (event) => {
    isSending = editor.contains(event.target);
    if (!("decision" in event.target.dataset)) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(event.target, event.submitter));
    const [form, part] = [event.target, event.target.closest("[data-part]")];
    lastDecision = lastDecision.then(() => decide(form.action, body, part));
  });
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-edit]")) editWords(target);
    // A note can be shown only beside its words, which the open editor hides.
    if (target.closest('a[href^="#note-"]') && !isEdited()) editor.open = false;
  }, true);
  addEventListener("beforeunload", (event) => isEdited() && !isSending && event.preventDefault());
}
