// What the scripts share on a page. Only tsc reads this folder; another file in it may add to these interfaces.

interface Grilla {
  /** Stores a preference in the visitor's cookie. */
  prefer(name: string, value: string): void;
  /** Copies text, also on plain HTTP. */
  copy(text: string): Promise<void>;
  /** Queues a move, and resolves to whether the server accepted it. */
  move(move: string | URLSearchParams | FormData): Promise<boolean>;
  /** Fetches the visitor's own fragments from an address under the room's. */
  ask(path: string, source: Element): Promise<void>;
  /** Puts plain text in the page's notice, or empties it. */
  notify(text?: string): void;
}

declare const grilla: Grilla;

/** Missing where it comes from a CDN that cannot be reached. */
declare var htmx: { ajax(method: string, path: string, options: object): Promise<void> } | undefined;

/** A request, as htmx's events carry it. */
interface HtmxContext {
  request: { headers: Record<string, string> };
  response?: { status: number; headers: Headers };
}
