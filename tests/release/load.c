/* Loads the addon's library as Godot would, and looks for its entry. */
#include <windows.h>

int main(int count, char** words) {
    const HMODULE library = count == 2 ? LoadLibraryA(words[1]) : NULL;
    return library == NULL || GetProcAddress(library, "mazekit_start_extension") == NULL;
}
