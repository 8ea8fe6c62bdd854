// The globals that scripts use. Only tsc reads this folder.

/** The parts that the scripts of one game hand each other. Each game's file here adds its own. */
interface Grilla {}

declare const grilla: Grilla;

/** Missing where it comes from a CDN that cannot be reached. */
declare var htmx: { ajax(method: string, path: string, options: object): Promise<void> } | undefined;

/** A request, as htmx's events carry it. */
interface HtmxContext {
  request: { headers: Record<string, string> };
  response?: { status: number; headers: Headers };
}
