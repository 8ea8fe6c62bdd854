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

interface Grilla {
  /** Starts the board's gestures. begin says what a stroke does, or returns nothing to ignore it. */
  board(options: { begin(held: string, how: "main" | "other" | "erase"): Stroke | undefined }): unknown;
  boardView: { placeOf(element: EventTarget | null): Place | undefined };
  /** Scrolls the page until the solver's words show, with the board above them. */
  showAdvice(): void;
}
