/* Usage: player SCRIPT   Plays a script through the C API, and prints all that happens. script.js gives the format. */
#include <inttypes.h>
#include <mazekit/runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROOM 65536

static mazekit_brain* brain;
static mazekit_agent* agent;
static mazekit_error error;
static char bytes[ROOM];

static void require(int has_succeeded) {
    if (has_succeeded) return;
    fprintf(stderr, "player failed: %s\n", error.message);
    exit(1);
}

/* Into `bytes`, with a zero after them. Gives how many there are. */
static size_t read_hex(const char* hex) {
    size_t size = 0;
    for (; *hex != '\0'; hex += 2) bytes[size++] = (char)strtol((char[]){hex[0], hex[1], '\0'}, NULL, 16);
    bytes[size] = '\0';
    return size;
}

static void print_hex(const char* start, size_t size) {
    for (size_t at = 0; at < size; ++at) {
        putchar("0123456789abcdef"[(unsigned char)start[at] / 16]);
        putchar("0123456789abcdef"[(unsigned char)start[at] % 16]);
    }
}

static mazekit_value read_value(const char* word) {
    mazekit_value value = {.type = word[0] - '0'};
    const size_t size = read_hex(word + 1);
    if (value.type == MAZEKIT_TEXT) value.text = bytes;
    if (value.type != MAZEKIT_TEXT) memcpy(&value.number, bytes, size);
    return value;
}

static void print_value(const char* name, mazekit_value value) {
    printf("%s = %d", name, value.type);
    if (value.type == MAZEKIT_TEXT) print_hex(value.text, strlen(value.text));
    if (value.type == MAZEKIT_BOOLEAN || value.type == MAZEKIT_NUMBER) print_hex((const char*)&value.number, 8);
    putchar('\n');
}

static int slot(const char* name) { return mazekit_slot(brain, name, &error); }
static int draw(int count) { return (int)(mazekit_random(agent) * count); }

/* `data` is the kind of code. */
static void print_call(const char* part, int index, void* data) {
    const mazekit_kind kind = (mazekit_kind)(intptr_t)data;
    printf("%s %s\n", part, (kind == MAZEKIT_STATE ? mazekit_name : mazekit_label)(brain, kind, index));
}

static int start(void* host, int index, void* data) {
    print_call("start", index, data);
    return 0;
}

static int stop(void* host, int index, void* data) {
    print_call("stop", index, data);
    return 0;
}

static int tick(void* host, int index, void* data) {
    print_call("tick", index, data);
    switch ((intptr_t)data) {
        case MAZEKIT_LEAF: return draw(2) == 0 ? MAZEKIT_RUNNING : draw(2);
        case MAZEKIT_CONDITION: return draw(4) > 0;
        case MAZEKIT_SERVICE: return mazekit_set_number(agent, slot("n"), draw(4));
        default: return draw(30) == 0 ? mazekit_send(agent, slot("hit"), NULL) : 0;
    }
}

static void load(const char* path, uint64_t seed) {
    mazekit_free_agent(agent);
    mazekit_free_brain(brain);
    FILE* file = fopen(path, "rb");
    require(file != NULL);
    brain = mazekit_load(bytes, fread(bytes, 1, ROOM, file), &error);
    fclose(file);
    require(brain != NULL);
    for (mazekit_kind kind = MAZEKIT_LEAF; kind <= MAZEKIT_STATE; ++kind) {
        mazekit_code code = {start, tick, stop, (void*)(intptr_t)kind};
        if (kind == MAZEKIT_CONDITION || kind == MAZEKIT_SERVICE) code.start = code.stop = NULL;
        const char* name;
        for (int index = 0; (name = mazekit_name(brain, kind, index)) != NULL; ++index) {
            if (mazekit_runs_as(brain, kind, index) == NULL)
                require(mazekit_bind(brain, kind, name, &code, &error) == 0);
            for (int number = 0; (name = mazekit_property_name(brain, kind, index, number)) != NULL; ++number) {
                mazekit_value value;
                require(mazekit_property(brain, kind, index, name, &value, &error) == 0);
                print_value(name, value);
            }
        }
    }
    agent = mazekit_new_agent(brain, seed, NULL, &error);
    require(agent != NULL);
}

static void perform(const char* command, const char* first, const char* second) {
    mazekit_value value;
    if (strcmp(command, "load") == 0) {
        load(first, strtoumax(second, NULL, 10));
    } else if (strcmp(command, "set") == 0 || strcmp(command, "send") == 0) {
        value = read_value(second);
        require((strcmp(command, "set") == 0 ? mazekit_set : mazekit_send)(agent, slot(first), &value) == 0);
    } else if (strcmp(command, "get") == 0) {
        require(mazekit_get(agent, slot(first), &value) == 0);
        print_value(first, value);
    } else if (strcmp(command, "tick") == 0) {
        printf("status %d", mazekit_tick(agent, mazekit_time(read_value(first).number)));
        for (int depth = 0; mazekit_state(agent, depth) != -1; ++depth)
            printf(" %s", mazekit_name(brain, MAZEKIT_STATE, mazekit_state(agent, depth)));
        putchar('\n');
    } else if (strcmp(command, "halt") == 0) {
        require(mazekit_halt(agent, mazekit_time(read_value(first).number)) == 0);
    } else if (strcmp(command, "record") == 0) {
        require(mazekit_record(agent, atoi(first), (size_t)atoi(second)) == 0);
    } else if (strcmp(command, "save") == 0 || strcmp(command, "recording") == 0) {
        const int is_save = strcmp(command, "save") == 0;
        const int size = (is_save ? mazekit_save : mazekit_recording)(agent, bytes, ROOM);
        require(size >= 0 && size <= ROOM);
        printf(is_save ? "saved " : "recorded ");
        print_hex(bytes, size);
        putchar('\n');
    } else if (strcmp(command, "restore") == 0) {
        printf("restored %d\n", mazekit_restore(agent, bytes, read_hex(first), &error));
    } else {
        printf("%s %s\n", command, first);
    }
}

int main(int argc, char** argv) {
    static char line[ROOM];
    FILE* script = argc == 2 ? fopen(argv[1], "r") : NULL;
    require(script != NULL);
    setvbuf(stdout, NULL, _IOFBF, ROOM);
    while (fgets(line, ROOM, script) != NULL) {
        const char* command = strtok(line, " \n");
        const char* first = strtok(NULL, " \n");
        perform(command, first, strtok(NULL, " \n"));
    }
    return 0;
}
