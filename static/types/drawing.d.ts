// What RetroScreen's scripts share.

interface Pixel {
  x: number;
  y: number;
}

/** Left, top, width and height, in pixels of the screen. */
type Area = [number, number, number, number];

interface Figure {
  symbol: string;
  /** The command that drew it, or "" for plain pixels. */
  kind: string;
  box: Area;
  /** As a command spells them. Only a text, a box or an arrow has any, be they empty. */
  words?: string;
  /** The symbols of the two figures that an arrow follows. */
  ends?: string;
}

/** By row and column. An empty pixel's symbol is "-" and its character a space. */
interface Pixels {
  characters: string[][];
  symbols: string[];
}

interface Drag {
  tool: string;
  /** Of the figure under it if it moves one, or else the one on offer. */
  symbol: string;
  from: Pixel;
  to: Pixel;
  path: Pixel[];
  /** The chosen ones. */
  figures: Figure[];
  /** It started on the only chosen figure. */
  again: boolean;
  /** The corner that it holds, as -1 or 1 across and down. */
  handle?: string;
}

/** What a drag would come to if it ended now. */
interface Sketch {
  box: Area;
  /** Its command, if it has one. */
  words: (string | number)[];
  /** What it shows at a pixel of its box: a character, or whether the drag's symbol. */
  draws(x: number, y: number): string | boolean;
  /** Runs as the drag ends. drawn resolves to the symbol of the figure that its command drew. */
  done?(drawn?: Promise<string | undefined>): void;
}

interface Grilla {
  /** Plays a line or a script, typed or made by a gesture, and resolves to whether it was accepted. */
  command(line: string): Promise<boolean>;
  /** Leaves a refused command in this visitor's console, with the notice that it got. */
  traceRefusal(line: string): void;

  /** The drawing as the page shows it. */
  screen: {
    /** The element of the present screen, or of the earlier one on view. */
    onView(): HTMLElement;
    size(): { width: number; height: number };
    pixels(layer?: HTMLElement): Pixels;
    /** Top first. */
    figures(): Figure[];
    figure(symbol?: string): Figure | undefined;
    figureAt(at: Pixel): Figure | undefined;
    /** The symbol that the server picked for a command that left it the choice. */
    drawnBy(command: string): string | undefined;
    /** Gives an element an area, as CSS variables. */
    place(element: HTMLElement, area?: Area): void;
  };

  /** The drag in progress, whether a pointer or the keyboard makes it. */
  gestures: {
    sketches: Record<string, (drag: Drag) => Sketch>;
    begin(at: Pixel, how: { shiftKey?: boolean; handle?: string; pans?: boolean }): void;
    extend(to: Pixel): void;
    finish(): void;
    dragging(): boolean;
    tool(): string;
    chosen(): string[];
    choose(symbols: (string | undefined)[]): void;
    between(drag: Pick<Drag, "from" | "to">): Area;
  };

  /** The field in which words are typed on the screen. */
  words: {
    /** Changes a figure's words, if it has any. drawn is for one that is still on its way. */
    edit(figure?: Omit<Figure, "symbol"> & { symbol?: string }, drawn?: Promise<string | undefined>): void;
    /** Writes a new text. */
    write(at: Pixel): void;
    /** The press in progress has closed the field. */
    dismissed(): boolean;
  };
}
