// The browser's copy of a room's unanswered moves, which outlives the tab. Each move has a key of its own,
// so tabs never overwrite one another. Where storage is blocked or full, a move lasts as long as its page.

import { room } from "./room-page.js";

/**
 * @typedef {object} Unsent
 * @property {string} form its fields, with its move_id
 * @property {string} page the page that made it
 * @property {number} number its place among that page's moves
 * @property {number} time when it was made
 * @property {number} seen the room's version at that time
 * @property {string | undefined} by the visitor who made it
 * @property {boolean} [waited] a try has failed, or its page is gone, so any tab may send it
 */

const prefix = `move ${room.dataset.path} `;

/** @param {Unsent} move */
const keyOf = ({ page, number }) => `${prefix}${page}-${number}`;

/** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Reports whether the move could be stored. @param {Unsent} move */
export const save = (move) => withStorage((storage) => (storage.setItem(keyOf(move), JSON.stringify(move)), true)) ?? false;

/** @param {Unsent} move */
export const isSaved = (move) => withStorage((storage) => storage.getItem(keyOf(move)) !== null) ?? false;

/** @param {Unsent} move */
export const remove = (move) => withStorage((storage) => storage.removeItem(keyOf(move)));

/** Returns the room's saved moves, oldest first. @returns {Unsent[]} */
export function saved() {
  const moves = withStorage((storage) => Object.keys(storage).filter((key) => key.startsWith(prefix)).map((key) => JSON.parse(storage[key])));
  return (moves ?? []).sort((a, b) => a.time - b.time || a.number - b.number);
}

/** Calls the listener with each move that another tab has failed to send. @param {(move: Unsent) => void} listener */
export function onWaiting(listener) {
  window.addEventListener("storage", ({ key, newValue }) => {
    const move = key?.startsWith(prefix) && newValue && JSON.parse(newValue);
    if (move && move.waited) listener(move);
  });
}

const uploadKey = `upload ${room.dataset.path}`;

/** Leaves word that the page has gone with an upload unanswered. */
export const noteUpload = () => withStorage((storage) => storage.setItem(uploadKey, ""));

/** Reports, once, whether an earlier page left such word. */
export const takeUpload = () => withStorage((storage) => storage.getItem(uploadKey) !== null && (storage.removeItem(uploadKey), true)) ?? false;
