/* A right cell for `lab own-cell`. On Windows, its lines end with CRLF. */
#include <stdio.h>
#include <string.h>

enum { MOST_CELLS = 1024, WORD = 32 };

static struct cell {
    char name[WORD], directions[8][WORD];
    int neighbours, alive, told, heard, live;
} cells[MOST_CELLS];

static const char *STATES[] = {"dead", "live"};

static char *next_word(void) { return strtok(NULL, " \r\n"); }

static struct cell *find(const char *name) {
    struct cell *cell = cells;
    while (cell->name[0] && strcmp(cell->name, name) != 0) cell++;
    strcpy(cell->name, name);
    return cell;
}

int main(void) {
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        const char *kind = strtok(line, " ");
        struct cell *cell = find(next_word());
        if (strcmp(kind, "new") == 0) {
            cell->alive = strcmp(next_word(), "live") == 0;
            cell->neighbours = cell->told = cell->heard = cell->live = 0;
            for (char *word; (word = next_word());) strcpy(cell->directions[cell->neighbours++], word);
        } else if (strcmp(kind, "count") == 0) {
            cell->told = 1;
            for (int i = 0; i < cell->neighbours; i++) {
                printf("state %s %s\n", cell->directions[i], STATES[cell->alive]);
            }
        } else if (strcmp(kind, "state") == 0) {
            next_word(); /* the direction */
            cell->heard++;
            cell->live += strcmp(next_word(), "live") == 0;
        } else {
            cell->alive = cell->live == 3 || (cell->alive && cell->live == 2);
            cell->told = cell->heard = cell->live = 0;
            printf("committed %s\n", STATES[cell->alive]);
        }
        if (cell->told && cell->heard == cell->neighbours) printf("counted %d\n", cell->live);
        puts("done");
        fflush(stdout);
    }
    return 0;
}
