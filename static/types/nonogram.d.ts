// What clueboard.js, clueboard-view.js and puzzle-page.js add.

interface Place {
  row: number;
  col: number;
}

interface Stroke {
  /** What a cell that holds a mark will hold. */
  turn(mark: string): string;
  play(places: Place[]): Promise<unknown>;
}

/** What the cursor pad can do to the board. */
interface Pad {
  /** While it is engaged the cursor always shows, and a finger on the board only places it. */
  engage(on: boolean): void;
  step(by: Place): void;
  /** Starts a stroke at the cursor, or drops the one that is started. */
  line(): void;
  drawing(): boolean;
  /** Marks the started stroke, or else the cursor's cell. */
  mark(how: "main" | "other"): void;
}

interface Grilla {
  /** Starts the board's gestures. begin says what a stroke does, or returns nothing to ignore it. */
  board(options: { begin(held: string, how: "main" | "other" | "erase"): Stroke | undefined }): unknown;
  boardView: {
    view: HTMLElement;
    size(): { rows: number; cols: number };
    cellAt(place: Place): HTMLElement | null;
    placeOf(element: EventTarget | null): Place | undefined;
    /** The part of the window in which cells show. */
    clear(): { left: number; top: number; right: number; bottom: number };
    overflows(): boolean;
    /** Undoes any zoom. */
    fit(): void;
  };
  /** Scrolls until the solver's words show. */
  showAdvice(): void;
}
