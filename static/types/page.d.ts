interface Grilla {
  /** Opens or closes the dialog with that id. */
  dialog(id: string, open: boolean): void;
  /** Reports whether a request may hold these fields, and if not, says so in the notice. */
  fits(fields: URLSearchParams | FormData): boolean;
  /** Puts a refused upload back in its form's box, and marks the line that the notice names. */
  refused(fields: URLSearchParams | FormData): Promise<void>;
  /** Stores a value, as JSON, for this tab's later pages. */
  keep(key: string, value: unknown): void;
  /** Returns what was kept, once. */
  take(key: string): unknown;
  /** Resolves once no move is queued. */
  settled(): Promise<void>;
  /** Resolves to whether the room is still there. If it was deleted, the page says so. */
  checkRoom(): Promise<boolean>;
}
