// Preferences that apply without a reload.

/** Resolves once every preference so far is stored. Requests take turns, as each rewrites the whole cookie. @type {Promise<unknown>} */
export let stored = Promise.resolve();

/** Stores a preference in the visitor's cookie. Offline, the choice still holds for this page. @param {string} name @param {string} value */
export function prefer(name, value) {
  const request = { method: "POST", headers: { "HX-Request": "true" }, body: new URLSearchParams({ [name]: value }), keepalive: true };
  stored = stored.then(() => fetch("/preferences", request)).catch(() => {});
}
