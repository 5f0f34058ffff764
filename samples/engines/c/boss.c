/* A duel in a corridor, between a hero and the arena's boss. The JavaScript and C# samples play the same game.
 * Usage: boss BRAIN SEED */
#include <mazekit/runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define SECONDS_A_TICK 0.1

typedef struct Duel {
    int distance, hero_health, boss_health;
    mazekit_agent* boss;
} Duel;

static mazekit_error error;

static void require(int has_succeeded) {
    if (has_succeeded) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

/* The brain says when the boss does what, and these say what that does to the game. */

static int approach(void* host, int index, void* data) {
    Duel* duel = host;
    if (duel->distance > 1) duel->distance -= 1;
    return 0;
}

static int attack(void* host, int index, void* data) {
    Duel* duel = host;
    if (mazekit_random(duel->boss) < 0.5) duel->hero_health -= 1;
    return 0;
}

static int strike(void* host, int leaf, void* data) {
    Duel* duel = host;
    const int* damages = data;
    duel->hero_health -= damages[leaf];
    return MAZEKIT_SUCCESS;
}

static mazekit_brain* load(const char* path) {
    static char bytes[1 << 16];
    FILE* file = fopen(path, "rb");
    if (file == NULL) {
        perror(path);
        exit(1);
    }
    mazekit_brain* brain = mazekit_load(bytes, fread(bytes, 1, sizeof bytes, file), &error);
    fclose(file);
    require(brain != NULL);
    return brain;
}

/* The Damage of each leaf, by its index. Every leaf of this brain is a Strike. */
static int* read_damages(const mazekit_brain* brain) {
    int count = 0;
    while (mazekit_name(brain, MAZEKIT_LEAF, count) != NULL) ++count;
    int* damages = calloc(count, sizeof *damages);
    for (int leaf = 0; leaf < count; ++leaf) {
        mazekit_value damage;
        require(mazekit_property(brain, MAZEKIT_LEAF, leaf, "Damage", &damage, &error) == 0);
        damages[leaf] = (int)damage.number;
    }
    return damages;
}

static void bind_tick(mazekit_brain* brain, mazekit_kind kind, const char* name, mazekit_callback tick, void* data) {
    const mazekit_code code = {.tick = tick, .data = data};
    require(mazekit_bind(brain, kind, name, &code, &error) == 0);
}

static int find_slot(const mazekit_brain* brain, const char* name) {
    const int slot = mazekit_slot(brain, name, &error);
    require(slot != MAZEKIT_FAILED);
    return slot;
}

static void play(const mazekit_brain* brain, Duel* duel) {
    const int distance = find_slot(brain, "distance"), health = find_slot(brain, "health");
    const int hit = find_slot(brain, "hit");
    int ticks = 0;
    while (duel->hero_health > 0 && duel->boss_health > 0) {
        ticks += 1;
        /* The hero walks up and swings. Some blows land, and a few are heavy enough to knock the boss back. */
        const double luck = mazekit_random(duel->boss);
        if (duel->distance > 1) {
            duel->distance -= 1;
        } else if (luck < 0.4) {
            const int force = luck < 0.1 ? 2 : 1;
            duel->boss_health -= force;
            duel->distance = force;
            mazekit_send(duel->boss, hit, &(mazekit_value){.type = MAZEKIT_NUMBER, .number = force});
        }
        mazekit_set_number(duel->boss, distance, duel->distance);
        mazekit_set_number(duel->boss, health, duel->boss_health);
        if (duel->boss_health > 0) mazekit_tick(duel->boss, mazekit_time(ticks * SECONDS_A_TICK));
    }
    int depth = 0;
    while (mazekit_state(duel->boss, depth + 1) != -1) ++depth;
    const int has_won = duel->hero_health > 0;
    printf("The hero %s after %d ticks, with %d health. The boss was in %s.\n", has_won ? "won" : "lost", ticks,
           has_won ? duel->hero_health : 0, mazekit_name(brain, MAZEKIT_STATE, mazekit_state(duel->boss, depth)));
}

int main(int argc, char** argv) {
    if (argc != 3) {
        fputs("Usage: boss BRAIN SEED\n", stderr);
        return 2;
    }
    mazekit_brain* brain = load(argv[1]);
    int* damages = read_damages(brain);
    bind_tick(brain, MAZEKIT_STATE, "Chase", approach, NULL);
    bind_tick(brain, MAZEKIT_STATE, "Charge", approach, NULL);
    bind_tick(brain, MAZEKIT_STATE, "Attack", attack, NULL);
    bind_tick(brain, MAZEKIT_LEAF, "Strike", strike, damages);

    Duel duel = {.distance = 10, .hero_health = 12, .boss_health = 12};
    duel.boss = mazekit_new_agent(brain, strtoull(argv[2], NULL, 10), &duel, &error);
    require(duel.boss != NULL);
    play(brain, &duel);

    mazekit_free_agent(duel.boss);
    mazekit_free_brain(brain);
    free(damages);
    return 0;
}
