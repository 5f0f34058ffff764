// A duel in a corridor, between a hero and the arena's boss. The C and JavaScript samples play the same game.
// Usage: Boss BRAIN SEED
using System;
using System.IO;
using System.Linq;
using Mazekit;

class Duel
{
    const double SecondsATick = 0.1;

    int distance = 10, heroHealth = 12, bossHealth = 12;

    static void Approach(Duel duel, Agent boss)
    {
        if (duel.distance > 1) duel.distance -= 1;
    }

    // The brain says when the boss does what, and this says what that does to the game.
    static Brain<Duel> LoadBoss(byte[] bytes)
    {
        var brain = new Brain<Duel>(bytes);
        brain.BindState("Chase", update: Approach);
        brain.BindState("Charge", update: Approach);
        brain.BindState("Attack", update: (duel, boss) => { if (boss.Random() < 0.5) duel.heroHealth -= 1; });
        brain.BindLeaf("Strike", item =>
        {
            int damage = (int)item.Number("Damage");
            return new Leaf<Duel>((duel, boss) =>
            {
                duel.heroHealth -= damage;
                return Status.Success;
            });
        });
        return brain;
    }

    void Play(Agent boss)
    {
        int ticks = 0;
        while (heroHealth > 0 && bossHealth > 0)
        {
            ticks += 1;
            // The hero walks up and swings. Some blows land, and a few are heavy enough to knock the boss back.
            double luck = boss.Random();
            if (distance > 1)
            {
                distance -= 1;
            }
            else if (luck < 0.4)
            {
                int force = luck < 0.1 ? 2 : 1;
                bossHealth -= force;
                distance = force;
                boss.Send("hit", force);
            }
            boss["distance"] = distance;
            boss["health"] = bossHealth;
            if (bossHealth > 0) boss.Tick(ticks * SecondsATick);
        }
        string outcome = heroHealth > 0 ? "won" : "lost";
        Console.WriteLine($"The hero {outcome} after {ticks} ticks, with {Math.Max(heroHealth, 0)} health. " +
                          $"The boss was in {boss.States.Last()}.");
    }

    static void Main(string[] args)
    {
        var duel = new Duel();
        using (Brain<Duel> brain = LoadBoss(File.ReadAllBytes(args[0])))
        using (Agent boss = brain.NewAgent(duel, ulong.Parse(args[1])))
            duel.Play(boss);
    }
}
