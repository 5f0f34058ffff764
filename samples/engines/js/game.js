// A duel in a corridor, between a hero and the arena's boss. The C and C# samples play the same game.
import { Brain } from "mazekit-runtime";

/** @typedef {{distance: number, heroHealth: number, bossHealth: number}} Duel */

const SECONDS_A_TICK = 0.1;

/** @param {Duel} duel */
function approach(duel) {
  if (duel.distance > 1) duel.distance -= 1;
}

/**
 * The brain says when the boss does what, and this says what that does to the game.
 * @param {Uint8Array} bytes
 */
export function loadBoss(bytes) {
  /** @type {Brain<Duel>} */
  const brain = new Brain(bytes);
  brain.state("Chase", { update: approach });
  brain.state("Charge", { update: approach });
  brain.state("Attack", { update: (duel, boss) => { if (boss.random() < 0.5) duel.heroHealth -= 1; } });
  brain.leaf("Strike", {
    forEachItem(item) {
      const damage = item.number("Damage");
      return (duel) => {
        duel.heroHealth -= damage;
        return "success";
      };
    },
  });
  return brain;
}

/**
 * @param {Brain<Duel>} brain
 * @param {number} seed
 */
export function play(brain, seed, { hero_health = 12, boss_health = 12 } = {}) {
  const duel = { distance: 10, heroHealth: hero_health, bossHealth: boss_health };
  const boss = brain.agent(duel, seed);
  let ticks = 0;
  while (duel.heroHealth > 0 && duel.bossHealth > 0) {
    ticks += 1;
    // The hero walks up and swings. Some blows land, and a few are heavy enough to knock the boss back.
    const luck = boss.random();
    if (duel.distance > 1) {
      duel.distance -= 1;
    } else if (luck < 0.4) {
      const force = luck < 0.1 ? 2 : 1;
      duel.bossHealth -= force;
      duel.distance = force;
      boss.send("hit", force);
    }
    boss.set("distance", duel.distance);
    boss.set("health", duel.bossHealth);
    if (duel.bossHealth > 0) boss.tick(ticks * SECONDS_A_TICK);
  }
  const outcome = duel.heroHealth > 0 ? "won" : "lost";
  const result = { outcome, ticks, health: Math.max(duel.heroHealth, 0), last_state: boss.states.at(-1) };
  boss.free();
  return result;
}
