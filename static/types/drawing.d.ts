// What RetroScreen's scripts share.

interface Pixel {
  x: number;
  y: number;
}

/** Left, top, width and height, in pixels of the screen. */
type Area = [number, number, number, number];

/** A figure as a command names it. */
interface Named {
  symbol: string;
  id: string;
  /** A side or a place on it, such as ":left:1". */
  anchor?: string;
}

type Word = string | number | Named;
type Command = Word[];

/** How a box or a connector is drawn, in the words of its commands. place says whether a label is "centred" or "aligned". */
interface Look {
  style: string;
  stroke: string;
  place: string;
  heads: string;
}

interface Figure extends Named {
  /** The command that drew it, or "" for plain pixels. */
  kind: string;
  box: Area;
  /** As a command spells them. Only a text, a box or a connector has any, be they empty. */
  words?: string;
  title?: string;
  look?: Look;
  /** The symbols of the figures that a connector follows. An end at a point has "". */
  ends?: string[];
  /** It is a connector that follows a figure. */
  attached: boolean;
  /** A connector's corners, from its tail. */
  way?: Pixel[];
  via?: Pixel[];
  labelAt?: Pixel;
}

/** By row and column. An empty pixel's symbol is "-" and its character a space. The second half of a wide character is "". */
interface Pixels {
  characters: string[][];
  symbols: string[][];
}

interface Drag {
  tool: string;
  /** Of the figure under it if it moves one, or else the one on offer. */
  symbol: string;
  /** What to call a figure that it draws with that symbol. */
  fresh: Named;
  from: Pixel;
  to: Pixel;
  path: Pixel[];
  /** As it began: the figure under it, the chosen ones, all of them, and their pixels. */
  under?: Figure;
  figures: Figure[];
  all: Figure[];
  shown: Pixels;
  /** It started on the only chosen figure. */
  again: boolean;
  /** The corner that it holds, as -1 or 1 across and down, or the end of a connector, as 0 or 1. */
  handle?: string;
}

/** What a drag would come to if it ended now. */
interface Sketch {
  box: Area;
  commands: Command[];
  /** The figure that they draw. */
  adds?: Named;
  /** What it shows at a pixel of its box: a character, or whether the drag's symbol. */
  draws(x: number, y: number): string | boolean;
  /** Runs as the drag ends, once its commands are on their way. */
  done?(): void;
}

interface Grilla {
  /** Plays a line or a script, typed or made by a gesture, and resolves to whether it was accepted. shown is how the console recalls it. */
  command(line: string, shown?: string): Promise<boolean>;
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
    /** A figure as it is now, unless it has gone or is yet to come. */
    find(named?: Named): Figure | undefined;
    /** What starts each copied row. A newline before or after it is a row with nothing else. */
    prefix(): string;
    /** Gives an element an area, as CSS variables. */
    place(element: HTMLElement, area?: Area): void;
  };

  /** The drag in progress, whether a pointer or the keyboard makes it. */
  gestures: {
    sketches: Record<string, (drag: Drag) => Sketch>;
    /** What a drag with Move does to a connector, if it does not move it whole. */
    alterConnector?(drag: Drag): Sketch | undefined;
    begin(at: Pixel, how: { shiftKey?: boolean; handle?: string; pans?: boolean }): void;
    extend(to: Pixel): void;
    finish(): void;
    dragging(): boolean;
    tool(): string;
    chosen(): string[];
    chosenFigures(): Figure[];
    choose(symbols: (string | undefined)[]): void;
    /** Says that nothing can be drawn, if an earlier step is on view, and reports whether it is. */
    refusesPast(): boolean;
  };

  /** The field in which words are typed on the screen. */
  words: {
    /** Changes a figure's words, if it has any: its title, if at is on a box's top edge and it has one or may get one. */
    edit(figure?: Figure, at?: Pixel, mayAddTitle?: boolean): void;
    /** Asks for the words of a figure that is still on its way. */
    name(figure: Named & { kind: string; box: Area }, command: "label" | "title"): void;
    /** Writes a new text. */
    write(at: Pixel): void;
    /** Sends what is in the field, as leaving it does. */
    finish(): void;
    /** The press in progress has closed the field. */
    dismissed(): boolean;
  };
}
