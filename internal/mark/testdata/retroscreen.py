"""A right RetroScreen. The tests make other styles, and wrong ones, by changing a line of it."""
import sys

width, height = int(sys.argv[1]), int(sys.argv[2])
figures = {}  # each symbol's pixels, from the bottom figure up


def rectangle(x, y, w, h):
    return {(x + i, y + j) for i in range(w) for j in range(h)}


def visible(pixels):
    return any(0 <= x < width and 0 <= y < height for x, y in pixels)


def show():
    screen = {pixel: symbol for symbol, pixels in figures.items() for pixel in pixels}
    for y in range(height):
        row = "".join(screen.get((x, y), "-") for x in range(width))
        print(row)
    print()


def run(command, *words):
    if command == "new":
        if words[0] in figures:
            raise ValueError("that symbol is in use")
        figures[words[0]] = rectangle(*map(int, words[1:]))
    elif command == "delete":
        del figures[words[0]]
    elif command == "move":
        dx, dy = int(words[1]), int(words[2])
        moved = {(x + dx, y + dy) for x, y in figures[words[0]]}
        if not visible(moved):
            raise ValueError("it would leave the screen")
        figures[words[0]] = moved
    elif command == "combine":
        top, pixels = list(figures)[-1], set().union(*figures.values())
        figures.clear()
        figures[top] = pixels
    elif command == "delete_rect":
        for symbol in list(figures):
            figures[symbol] -= rectangle(*map(int, words))


show()
while True:
    try:
        line = input("> ")
    except EOFError:
        break
    try:
        run(*line.split())
    except (KeyError, ValueError) as error:
        print("Error:", error)
    show()
