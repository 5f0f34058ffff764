/* A game for Windows. It answers once, or for each line as a worker. Given "hang", it starts a child and never ends.
   The child counts up in beat.txt for as long as it lives. */
#include <process.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int argc, char** argv) {
    const char* mode = argc > 1 ? argv[1] : "";
    for (int beat = 0; strcmp(mode, "child") == 0 && beat < 2000; ++beat) {
        FILE* file = fopen("beat.txt", "a");
        fputc('.', file);
        fclose(file);
        Sleep(20);
    }
    if (strcmp(mode, "hang") == 0) {
        _spawnl(_P_DETACH, argv[0], "game", "child", NULL);
        Sleep(INFINITE);
    }
    if (strcmp(mode, "worker") != 0) return printf("{\"outcome\": \"won\", \"digits\": %d}\n", (int)strlen(mode)) < 0;
    for (char line[1000]; fgets(line, sizeof line, stdin) != NULL; fflush(stdout)) {
        int id = 0;
        sscanf(strstr(line, "\"id\":") + 5, "%d", &id);
        printf("{\"id\": %d, \"outcome\": \"won\"}\n", id);
    }
    return 0;
}
