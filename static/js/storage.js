// Values that a page leaves for the later pages of its tab. Where storage is blocked or full, they are lost.

/** @param {string} key @param {unknown} value is stored as JSON, unless it is undefined */
export function keep(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // See above.
  }
}

/** Returns what was kept, once. @param {string} key @returns {unknown} */
export function take(key) {
  try {
    const kept = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return kept === null ? undefined : JSON.parse(kept);
  } catch {
    return undefined;
  }
}
