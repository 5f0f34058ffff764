// Usage: BindingTest GUARD CHANGED   What the C# file adds to the runtime. The brains are those of guard.js.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using Mazekit;

static class BindingTest
{
    static byte[] guard, changed;

    sealed class Log : List<string>
    {
        // The lines after which the code throws.
        public readonly List<string> Faults = new List<string>();

        public void Say(string line)
        {
            Add(line);
            if (Faults.Contains(line)) throw new FormatException(line);
        }

        public override string ToString() => string.Join(", ", this);
    }

    static void Equal<T>(T actual, T expected)
    {
        if (!Equals(actual, expected)) throw new Exception($"expected {expected}, not {actual}");
    }

    static T Throws<T>(string words, Action act) where T : Exception
    {
        try
        {
            act();
        }
        catch (T exception) when (exception.Message.Contains(words))
        {
            return exception;
        }
        throw new Exception($"expected {typeof(T)} with \"{words}\"");
    }

    static Brain<Log> LoggingBrain(byte[] bytes)
    {
        var brain = new Brain<Log>(bytes);
        brain.BindLeaf("Move", item => new Leaf<Log>(
            (log, agent) => { log.Say(item.Label); return Status.Running; },
            (log, agent) => log.Say($"start {item.Label}"), (log, agent) => log.Say($"stop {item.Label}")));
        brain.BindCondition("Awake", (log, agent) => { log.Say("Awake"); return true; });
        brain.BindService("Listen", (log, agent) => log.Say("Listen"));
        brain.BindState("Patrol", (log, agent) => log.Say("enter"), (log, agent) => log.Say("update"),
                        (log, agent) => log.Say("exit"));
        return brain;
    }

    // Its leaves do what its host says.
    static Brain<Action<Agent>> BareBrain()
    {
        var brain = new Brain<Action<Agent>>(guard);
        brain.BindLeaf("Move", (act, agent) => { act(agent); return Status.Running; });
        brain.BindCondition("Awake", (act, agent) => true);
        brain.BindService("Listen", (act, agent) => { });
        return brain;
    }

    static void WhatIsUnboundOrMisspeltThrowsBeforeTheFirstTick()
    {
        var brain = new Brain<Log>(guard);
        Equal(string.Join(" ", brain.States.Concat(brain.Inputs).Concat(brain.Events)), "Patrol Alarm noise hit");
        Equal(brain.Leaves[0].Text("Gait"), "l\u00e4mp");
        Equal(brain.Leaves[0].Boolean("Loud"), false);
        Equal(brain.Leaves[1].Number("Speed"), 5);
        Throws<MazekitException>("not a compiled brain", () => new Brain<Log>(new byte[0]));
        Throws<MazekitException>("no state \"Alram\"", () => brain.BindState("Alram"));
        Throws<MazekitException>("no name \"nois\"", () => brain.Slot("nois"));
        Throws<MazekitException>("\"Move\" has no code", () => brain.NewAgent(null));
        Throws<MazekitException>("not a Number", () => brain.Leaves[0].Number("Gait"));
        brain.BindCondition("Awake", item => { item.Number("Sped"); return (log, agent) => true; });
        Throws<MazekitException>("no property \"Sped\"", () => brain.NewAgent(null));
    }

    static void AnExceptionReachesTheCallerAndTheAgentGoesOn()
    {
        const string first = "enter, update, Awake, Listen, start Stroll";
        var expected = new Dictionary<string, string>
        {
            ["enter"] = first + ", Stroll", ["update"] = first + ", Stroll", ["Listen"] = first + ", Stroll",
            ["Awake"] = "enter, update, Awake",
            ["start Stroll"] = first + ", start Run, Run", ["Stroll"] = first + ", Stroll, start Run, Run",
        };
        foreach (string fault in expected.Keys)
        {
            var log = new Log { Faults = { fault } };
            Agent agent = LoggingBrain(guard).NewAgent(log);
            Equal(Throws<FormatException>(fault, () => agent.Tick(0)).StackTrace.Contains("Say"), true);
            Equal(log.ToString(), expected[fault]);
            log.Faults.Clear();
            Equal(agent.Tick(1), Status.Running);
        }
    }

    static void OfTwoExceptionsTheFirstIsThrown()
    {
        var log = new Log { Faults = { "stop Stroll", "exit" } };
        Agent agent = LoggingBrain(guard).NewAgent(log);
        agent.Tick(0);
        agent.Send("hit");
        Throws<FormatException>("stop Stroll", () => agent.Tick(1));
        Equal(log.Last(), "exit");
        Equal(agent.States.Single(), "Alarm");
        Equal(agent.Tick(2), null);
    }

    static void ALeafCanTickAnotherAgentButNotItsOwn()
    {
        var brain = BareBrain();
        Agent inner = brain.NewAgent(own => throw new FormatException("inner"));
        Equal(brain.NewAgent(own => Throws<FormatException>("inner", () => inner.Tick(0))).Tick(0), Status.Running);
        foreach (var misuse in new Action<Agent>[] { own => own.Tick(0), own => own.Halt(0), own => own.Save() })
            Throws<InvalidOperationException>("own tick", () => brain.NewAgent(misuse).Tick(0));
    }

    static void BadArgumentsThrow()
    {
        Agent agent = BareBrain().NewAgent(own => { });
        Throws<ArgumentException>("U+0000", () => agent["noise"] = "a\0b");
        Throws<ArgumentException>("another brain", () => agent[BareBrain().Slot("noise")] = 1);
        Throws<MazekitException>("\"noise\" is not an event", () => agent.Send("noise"));
        Throws<ArgumentOutOfRangeException>("time", () => agent.Tick(double.NaN));
    }

    static void RestoringSaysWhetherTheBrainHasChanged()
    {
        Agent agent = LoggingBrain(guard).NewAgent(new Log()), other = LoggingBrain(changed).NewAgent(new Log());
        agent["noise"] = "faint";
        agent.Tick(0);
        Equal(other.Restore(agent.Save()), Restored.BrainChanged);
        Equal(string.Join("; ", other.Dropped), "the name \"is_Stroll\" is gone, with its value");
        Throws<MazekitException>("damaged", () => other.Restore(agent.Save().Take(30).ToArray()));
        Equal(other["noise"].Text, "faint");
    }

    static void AnAgentGivesItsRecordingUntilItIsToldToStop()
    {
        int sizeInside = 0;
        Agent agent = BareBrain().NewAgent(own =>
        {
            sizeInside = own.Recording().Length;
            Throws<InvalidOperationException>("own tick", () => own.Record(1));
        });
        Throws<ArgumentException>("from 0 up", () => agent.Record(-1));
        Throws<ArgumentException>("enough bytes", () => agent.Record(1, 8));
        agent.Record(10);
        agent.Tick(0);
        Equal(sizeInside > 0 && sizeInside < agent.Recording().Length, true);
        agent.Record(0);
        Throws<InvalidOperationException>("not recording", () => agent.Recording());
    }

    static void AnAgentOutlastsItsBrainAndItsOwnTick()
    {
        var brain = BareBrain();
        Agent agent = brain.NewAgent(own => own.Dispose());
        brain.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal(agent.Tick(0), Status.Running);
        Throws<ObjectDisposedException>("", () => agent.Tick(1));
    }

    static void AParameterIsSetForTheBrainOrForOneAgent()
    {
        Brain<Log> brain = LoggingBrain(guard);
        Equal(string.Join(" ", brain.Parameters), "Heeds Pace");
        brain.SetParameter("Pace", 3);
        Equal(brain.Leaves[0].Number("Speed"), 3);
        Agent plain = brain.NewAgent(new Log()), elite = brain.NewAgent(new Log());
        elite.SetParameter("Heeds", "fäint");
        brain.SetParameter("Heeds", "soft");
        Func<Agent, string, bool> hears = (agent, noise) =>
        {
            agent["noise"] = noise;
            agent.Tick(0);
            return agent.States.First() == "Alarm";
        };
        Equal($"{hears(plain, "loud")} {hears(plain, "soft")}", "False True");
        Equal($"{hears(elite, "soft")} {hears(elite, "fäint")}", "False True");
        Throws<MazekitException>("before its first agent", () => brain.SetParameter("Pace", 4));
        Throws<MazekitException>("\"Heeds\" must be a text", () => elite.SetParameter("Heeds", 1));
    }

    static void ThreadsShareABrain()
    {
        Brain<Log> brain = LoggingBrain(guard);
        Equal(brain.NewAgent(null).Random() == brain.NewAgent(null).Random(), false);
        Parallel.For(0, 8, thread =>
        {
            var log = new Log();
            Agent agent = brain.NewAgent(log);
            for (int tick = 0; tick < 5000; ++tick) agent.Tick(tick);
            Equal(log.Count(line => line == "Stroll"), 5000);
        });
    }

    static void Main(string[] args)
    {
        guard = File.ReadAllBytes(args[0]);
        changed = File.ReadAllBytes(args[1]);
        WhatIsUnboundOrMisspeltThrowsBeforeTheFirstTick();
        AnExceptionReachesTheCallerAndTheAgentGoesOn();
        OfTwoExceptionsTheFirstIsThrown();
        ALeafCanTickAnotherAgentButNotItsOwn();
        BadArgumentsThrow();
        RestoringSaysWhetherTheBrainHasChanged();
        AnAgentOutlastsItsBrainAndItsOwnTick();
        AParameterIsSetForTheBrainOrForOneAgent();
        AnAgentGivesItsRecordingUntilItIsToldToStop();
        ThreadsShareABrain();
        Console.WriteLine("passed");
    }
}
