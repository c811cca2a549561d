/* Usage: parent hang|exit. Starts a child that sleeps, and holds open the file that HELD names. */
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <share.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

/* Longer than the tests wait, but a failed test does not leave the child running for ever. */
enum { SLEEP_MILLISECONDS = 120000 };

int main(int argc, char **argv) {
    const char *held = getenv("HELD");
    if (argc < 2 || !held) return 1;
    if (strcmp(argv[1], "child") == 0) {
        const char note[] = "child began\n";
        int file = _sopen(held, _O_WRONLY | _O_CREAT | _O_APPEND, _SH_DENYWR, _S_IREAD | _S_IWRITE);
        _write(file, note, strlen(note));
    } else {
        _spawnl(_P_NOWAIT, "parent.exe", "parent", "child", NULL);
        struct stat data;
        while (stat(held, &data) != 0 || data.st_size == 0) Sleep(10);
        if (strcmp(argv[1], "exit") == 0) return 3;
    }
    Sleep(SLEEP_MILLISECONDS);
    return 0;
}
