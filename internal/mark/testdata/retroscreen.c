/* A right RetroScreen in another style: a grid for each figure, scanf, and no thought for the end of its input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 128, MARGIN = 32 };
struct figure { char symbol, at[SIDE][SIDE]; } figures[8], moved;
int count, width, height;

int find(char symbol) {
    for (int i = 0; i < count; i++) if (figures[i].symbol == symbol) return i;
    return -1;
}

void fill(struct figure *f, int x, int y, int w, int h, char value) {
    for (int j = 0; j < h; j++) memset(&f->at[MARGIN + y + j][MARGIN + x], value, w);
}

void show(void) {
    for (int y = 0; y < height; y++, putchar('\n'))
        for (int x = 0; x < width; x++) {
            char pixel = '-';
            for (int i = 0; i < count; i++) if (figures[i].at[MARGIN + y][MARGIN + x]) pixel = figures[i].symbol;
            putchar(pixel);
        }
}

int main(int argc, char **argv) {
    char command[32] = "", symbol = 0;
    int x = 0, y = 0, w = 0, h = 0, i;
    width = atoi(argv[1]), height = atoi(argv[2]);
    for (;;) {
        show();
        printf("\n>");
        scanf("%31s", command);
        if (!strcmp(command, "new")) {
            scanf(" %c %d %d %d %d", &symbol, &x, &y, &w, &h);
            if (find(symbol) >= 0) { puts("in use"); continue; }
            figures[count] = (struct figure){symbol};
            fill(&figures[count++], x, y, w, h, 1);
        } else if (!strcmp(command, "delete")) {
            scanf(" %c", &symbol);
            if ((i = find(symbol)) >= 0) memmove(&figures[i], &figures[i + 1], (--count - i) * sizeof moved);
        } else if (!strcmp(command, "move")) {
            int seen = 0;
            scanf(" %c %d %d", &symbol, &x, &y);
            moved = (struct figure){symbol}, i = find(symbol);
            for (h = 0; h < SIDE; h++) for (w = 0; w < SIDE; w++) if (figures[i].at[h][w]) {
                moved.at[h + y][w + x] = 1;
                seen |= w + x >= MARGIN && w + x < MARGIN + width && h + y >= MARGIN && h + y < MARGIN + height;
            }
            if (seen) figures[i] = moved;
        } else if (!strcmp(command, "combine")) {
            for (figures[0].symbol = figures[count - 1].symbol; count > 1; count--)
                for (y = 0; y < SIDE; y++) for (x = 0; x < SIDE; x++) figures[0].at[y][x] |= figures[count - 1].at[y][x];
        } else if (!strcmp(command, "delete_rect")) {
            scanf("%d %d %d %d", &x, &y, &w, &h);
            for (i = 0; i < count; i++) fill(&figures[i], x, y, w, h, 0);
        }
    }
}
