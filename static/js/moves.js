// A room's one queue of moves. Each has a move_id, so the server plays it once however often it is sent:
// it stays queued until it is answered, and what queues up meanwhile travels together.

import { notify } from "./notice.js";
import { checkRoom, isAstray, isGone, room, version } from "./room-page.js";
import { take } from "./storage.js";
import * as unsent from "./unsent.js";
import { fits, showRefused } from "./upload.js";

/**
 * @typedef {object} Move
 * @property {URLSearchParams | FormData} fields
 * @property {unsent.Unsent} note
 * @property {boolean} saved the note was stored, which that of a file never is
 * @property {(accepted: boolean) => void} [settle] only the page that made it waits for its answer
 */
/** @typedef {{status: number, verdicts?: number[]}} Answer verdicts, a status for each move, come only from Grilla */

const source = /** @type {HTMLElement} */ (document.getElementById("moves"));
const waiting = /** @type {HTMLElement} */ (document.getElementById("waiting"));
const address = `${room.dataset.path}/moves`;

const batchMoves = 100;
const batchBytes = 60_000; // a request that outlives its page may have 64 KiB
const savedBytes = 1 << 20; // of one move; a browser stores about five times as much
const slowestLine = 8; // bytes a millisecond
const busyTries = 6;
const answeredElsewhere = 200; // by another tab, which has shown any refusal
const barring = [401, 403]; // the first is a proxy's, whose sign-in has run out

/** @type {Move[]} */
let queue = [];
const page = crypto.getRandomValues(new Uint32Array(3)).join("-");
let count = 0;
let draining = Promise.resolve();
let stalled = false;
let hurry = () => {}; // ends the wait for an answer, or for the next try

/**
 * Queues a move, and resolves to whether the server accepted it.
 * @param {string | URLSearchParams | FormData} what the move's text, or a whole form
 * @returns {Promise<boolean>}
 */
export async function move(what) {
  const fields = what instanceof FormData ? storable(what) : new URLSearchParams(typeof what === "string" ? { move: what } : what);
  notify(isGone() ? room.dataset.deleted : "");
  if (isGone() || !fits(fields)) return false;
  fields.set("move_id", `${page}-${count + 1}`);
  if (!window.htmx) return sendPlainly(fields);
  const target = reversedBy(fields.get("move"));
  if (target) fields.set("reverses", target);
  room.dispatchEvent(new CustomEvent("grilla:queued", { bubbles: true, detail: fields.get("move") }));
  return enqueueOwn(fields);
}

/** Returns a form that holds no file, and not too much text, as fields that can be saved. @param {FormData} form */
function storable(form) {
  const entries = [...form].filter(([, value]) => !(value instanceof File) || value.name);
  if (entries.some(([, value]) => value instanceof File)) return form;
  const fields = new URLSearchParams(/** @type {string[][]} */ (entries));
  return String(fields).length <= savedBytes ? fields : form;
}

/**
 * Returns the id of the queued move that an undo or a redo is meant for, if there is one.
 * Should that move come to nothing, the server then leaves the room's earlier steps alone.
 * @param {FormDataEntryValue | null} verb
 */
function reversedBy(verb) {
  /** @type {Record<string, string[]>} what each verb would reverse, the next last */
  const stacks = { undo: [], redo: [] };
  for (const { fields } of queue) {
    const queued = fields.get("move");
    if (queued === "undo") stacks.undo.pop();
    else if (queued === "redo") stacks.redo.pop();
    else stacks.redo = [];
    stacks[queued === "undo" ? "redo" : "undo"].push(String(fields.get("move_id")));
  }
  return verb === "undo" || verb === "redo" ? stacks[verb].at(-1) : undefined;
}

/** Resolves once no move is queued. */
export const settled = () => draining;

export const isSettled = () => queue.length === 0;

/** Resolves once the page can be left without losing a move. */
export async function safeToLeave() {
  while (queue.some(({ saved }) => !saved)) await draining;
}

/** @param {Move["fields"]} fields @returns {Promise<boolean>} */
function enqueueOwn(fields) {
  const note = { form: String(fields), page, number: ++count, time: Date.now(), seen: version, by: room.dataset.visitor, waited: stalled };
  return new Promise((settle) => enqueue({ fields, note, saved: fields instanceof URLSearchParams && unsent.save(note), settle }));
}

/** @param {Move} move */
function enqueue(move) {
  if (queue.push(move) === 1) draining = drain();
  showWaiting();
}

/** Where htmx comes from a CDN that cannot be reached, each move loads a page. @param {Move["fields"]} fields @returns {Promise<boolean>} */
function sendPlainly(fields) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: address, enctype: "multipart/form-data" });
  form.addEventListener("formdata", ({ formData }) => fields.forEach((value, name) => formData.append(name, value)));
  document.body.appendChild(form).submit();
  return new Promise(() => {});
}

function showWaiting() {
  source.dataset.queued = String(queue.length);
  waiting.hidden = !room.toggleAttribute("data-stalled", stalled && queue.length > 0);
  if (!waiting.hidden) waiting.querySelector("b")?.replaceChildren(String(queue.length));
  // The server's Undo and Redo know nothing of what waits. A frame that redraws them drops data-lent.
  for (const button of document.querySelectorAll("#history [value=undo], #history [value=redo]")) {
    if (!waiting.hidden && button.hasAttribute("aria-disabled")) {
      button.removeAttribute("aria-disabled");
      button.toggleAttribute("data-lent", true);
    } else if (queue.length === 0 && button.hasAttribute("data-lent")) {
      button.setAttribute("aria-disabled", "true");
      button.removeAttribute("data-lent");
    }
  }
}

// Sending

/**
 * Returns the moves at the head of the queue that can travel together. A file travels alone. So do the moves
 * of each page, as the server takes a move that it has played to mean that those before it were answered.
 */
function nextBatch() {
  let bytes = 0;
  const end = queue.findIndex(({ fields, note }, i) => {
    bytes += fields instanceof FormData ? Infinity : encodeURIComponent(note.form).length + 8;
    return i > 0 && (i === batchMoves || bytes > batchBytes || note.page !== queue[0].note.page);
  });
  return queue.slice(0, end < 0 ? undefined : end);
}

/** @param {Move[]} batch */
const bodyOf = (batch) => (batch.length === 1 ? batch[0].fields : new URLSearchParams(batch.map(({ note }) => ["batch", note.form])));

/** @param {Move[]} batch @param {number} patience in milliseconds, besides the upload's own time @returns {Promise<Answer>} */
async function post(batch, patience) {
  const body = bodyOf(batch);
  const { size } = new Blob([...body.values()]);
  /** @type {Answer} */
  const answer = { status: 0 };
  /** @param {string} address @param {RequestInit & {abort: () => void}} request */
  async function send(address, request) {
    hurry = request.abort;
    const response = await fetch(address, { ...request, body });
    const text = await response.text();
    answer.status = isAstray(response) ? 0 : response.status;
    answer.verdicts = response.headers.get("Grilla-Moves")?.split(",").map(Number);
    // What a proxy or a captive portal says is not for this page.
    return new Response(text.startsWith("<hx-partial") ? text : "");
  }
  await window.htmx?.ajax("POST", address, { source, fetch: send, timeout: patience + size / slowestLine });
  return answer;
}

/** Sends the head of the queue until it is answered, and returns each move's status. @returns {Promise<number[]>} */
async function deliver() {
  let [patience, busy] = [10_000, 0];
  for (let tries = 0; ; tries++) {
    if (queue[0].saved && !unsent.isSaved(queue[0].note)) return [answeredElsewhere];
    const batch = nextBatch();
    const sent = performance.now();
    const { status, verdicts } = isGone() ? { status: 404 } : await post(batch, patience);
    const passing = status === 408 || status === 429 || status === 503;
    if (verdicts?.length === batch.length && !passing) return verdicts;
    if (status >= 400 && status <= 500 && !passing) return batch.map(() => status);
    // Whoever has just asked can ask again. Moves that have waited are not given up.
    if (passing && refusal() && !batch[0].note.waited && ++busy === busyTries) return batch.map(() => status);
    if (performance.now() - sent >= patience) patience *= 3; // it may be the work that is slow
    if (passing) notify("");
    else markWaited();
    stalled ||= tries > 0 || !navigator.onLine;
    showWaiting();
    await new Promise((wake) => {
      hurry = () => wake(undefined);
      setTimeout(wake, tries && Math.min(125 * 2 ** tries, 2000));
    });
  }
}

const refusal = () => document.querySelector("#notice p")?.textContent;

function markWaited() {
  for (const { note } of queue.filter(({ note }) => !note.waited)) {
    note.waited = true;
    if (unsent.isSaved(note)) unsent.save(note);
  }
}

/** Resolves once the next frame is on the screen, or soon if none comes. */
function painted() {
  return new Promise((go) => {
    requestAnimationFrame(() => setTimeout(go));
    setTimeout(go, 100);
  });
}

async function drain() {
  // On a phone, sending a move and handling its answer would delay the frame that previews it.
  if (matchMedia("(pointer: coarse)").matches) await painted();
  let lost = 0; // of the moves that waited
  while (queue.length) {
    const statuses = await deliver();
    if (statuses.includes(404)) await checkRoom();
    // On a shared tablet another student may have signed in. What waited stays saved until its own student is back.
    const barred = barring.includes(statuses[0]);
    const answered = barred ? queue : queue.slice(0, statuses.length);
    const refused = answered.filter((_, i) => barred || statuses[i] !== 200);
    queue = queue.slice(answered.length);
    stalled = false;

    const waited = refused.filter(({ note }) => note.waited).length;
    const reason = refusal() ?? (isGone() ? room.dataset.deleted : room.dataset.unsent);
    if (waited && barred) notify(`${reason} ${room.dataset.kept}`);
    else if (waited && !isGone()) notify(`${reason} ${room.dataset.lost} ${(lost += waited)}`);
    else if (refused.length && !refusal()) notify(reason);

    for (const move of answered) {
      if (!(barred && move.note.waited)) unsent.remove(move.note);
      if (refused.includes(move)) showRefused(move.fields);
      move.settle?.(!refused.includes(move));
    }
    showWaiting();
  }
}

for (const type of ["online", "offline"]) window.addEventListener(type, () => hurry());
document.addEventListener("htmx:sse:after:connection", () => stalled && !source.matches(".htmx-request") && hurry());
document.addEventListener("grilla:frame", () => stalled && showWaiting());

// Moves that outlive their page

const isUpload = (/** @type {Move} */ { fields }) => fields instanceof FormData;

// An upload cannot be saved, so the browser asks first. A phone does not, and the next page says what happened.
window.addEventListener("beforeunload", (event) => queue.some(isUpload) && event.preventDefault());

window.addEventListener("pagehide", () => {
  markWaited();
  if (queue.some(isUpload)) unsent.noteUpload();
  if (!queue.length || isUpload(queue[0])) return;
  fetch(address, { method: "POST", headers: { "HX-Request": "true" }, body: bodyOf(nextBatch()), keepalive: true }).catch(() => {});
});

/** Takes on a move that another page saved. @param {unsent.Unsent} note */
function adopt(note) {
  if (queue.some((queued) => queued.note.form === note.form)) return;
  enqueue({ fields: new URLSearchParams(note.form), note: { ...note, waited: true }, saved: true });
}

/**
 * Reports whether saved moves can be played unasked: they are this visitor's, and the room is much as they left it.
 * Undo, redo and reset act on whatever came last, so they allow no change at all.
 * @param {unsent.Unsent[]} notes
 */
function stillFit(notes) {
  const changes = version - Math.max(...notes.map(({ seen }) => seen)) - notes.length; // these may have been played too
  const sweeping = notes.some(({ form }) => /^(undo|redo|reset)$/.test(new URLSearchParams(form).get("move") ?? ""));
  return changes <= (sweeping ? 0 : 20) && notes.every(({ by }) => by === room.dataset.visitor);
}

/** @param {unsent.Unsent[]} notes */
function askAbout(notes) {
  const question = /** @type {HTMLElement} */ (document.getElementById("left-over"));
  question.querySelector("b")?.replaceChildren(String(notes.length));
  question.hidden = false;
  question.addEventListener("click", ({ target }) => {
    const answer = /** @type {Element} */ (target).closest("button")?.value;
    if (!answer) return;
    question.hidden = true;
    notes.forEach(answer === "play" ? adopt : unsent.remove);
  });
}

document.addEventListener("DOMContentLoaded", () => {
  if (!window.htmx) return;
  unsent.onWaiting((note) => note.by === room.dataset.visitor && adopt(note));
  if (unsent.takeUpload()) notify(room.dataset.fileLeft);
  const notes = unsent.saved().filter((note) => note.page !== page);
  if (!notes.length || stillFit(notes)) notes.forEach(adopt);
  else askAbout(notes);
  // A page that was open before the upgrade to this release left its moves with the tab.
  for (const form of /** @type {string[]} */ (take(`unsent ${room.dataset.path}`) ?? [])) enqueueOwn(new URLSearchParams(form));
});
