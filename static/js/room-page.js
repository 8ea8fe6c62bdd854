// The room that a page shows: its address, how far it has come, and whether it is still there.

import { outdateRefusal } from "./notice.js";

export const room = /** @type {HTMLElement} */ (document.getElementById("room"));

/** The latest version of the room that the page has seen. */
export let version = parseInt(room.dataset.stamp ?? "");

document.addEventListener("htmx:after:settle", (event) => {
  const { stamp } = /** @type {CustomEvent} */ (event).detail.task.swapSpec;
  if (!stamp || parseInt(stamp) <= version) return;
  version = parseInt(stamp);
  outdateRefusal();
});

/**
 * Fetches fragments that are the visitor's own from an address under the room's.
 * @param {string} path
 * @param {Element} source requests from one element take turns
 */
export const ask = async (path, source) => window.htmx?.ajax("GET", `${room.dataset.path}/${path}`, { source, swap: "none" });

export const isGone = () => "gone" in room.dataset;

/** The page of a deleted room stays, with whatever was typed on it. */
export function showGone() {
  room.dataset.gone = "";
  document.getElementById("stream")?.remove();
  for (const id of ["offline", "people", "gone"]) document.getElementById(id)?.toggleAttribute("hidden", id !== "gone");
}

/** Reports whether a 404 is a proxy's, as some answer while the server is away. @param {Response} answer */
export const isAstray = (answer) => answer.status === 404 && !answer.headers.has("Grilla-Error");

/** Resolves to whether the room is still there. If it was deleted, the page says so. */
export async function checkRoom() {
  const answer = await fetch(`${room.dataset.path}/events`, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 404 && !isAstray(answer)) showGone();
  return answer?.ok ?? false;
}
