// Usage: Player SCRIPT   As player.c, through the C# file.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Mazekit;

static class Player
{
    static readonly StreamWriter output = new StreamWriter(Console.OpenStandardOutput());
    static Agent agent;

    static string ToHex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

    static byte[] FromHex(string hex) =>
        Enumerable.Range(0, hex.Length / 2).Select(at => Convert.ToByte(hex.Substring(2 * at, 2), 16)).ToArray();

    static Value ReadValue(string word)
    {
        byte[] bytes = FromHex(word.Substring(1));
        switch ((ValueKind)(word[0] - '0'))
        {
            case ValueKind.Boolean: return BitConverter.ToDouble(bytes, 0) != 0;
            case ValueKind.Number: return BitConverter.ToDouble(bytes, 0);
            case ValueKind.Text: return Encoding.UTF8.GetString(bytes);
            default: return new Value();
        }
    }

    static void PrintValue(string name, Value value)
    {
        byte[] bytes = value.Text != null ? Encoding.UTF8.GetBytes(value.Text) : BitConverter.GetBytes(value.Number);
        output.WriteLine($"{name} = {(int)value.Kind}{(value.Kind == ValueKind.Unset ? "" : ToHex(bytes))}");
    }

    static int Draw(int count) => (int)(agent.Random() * count);

    static Action<object, Agent> Printing(string line, Action act = null) => (host, own) =>
    {
        output.WriteLine(line);
        act?.Invoke();
    };

    static Func<object, Agent, T> Giving<T>(string line, Func<T> result) => (host, own) =>
    {
        output.WriteLine(line);
        return result();
    };

    static IEnumerable<string> TypesOf(IEnumerable<Item> items) => items.Select(item => item.Type).Distinct();

    static void Load(string path, ulong seed)
    {
        var brain = new Brain<object>(File.ReadAllBytes(path));
        foreach (string type in TypesOf(brain.Leaves))
        {
            brain.BindLeaf(type, item => new Leaf<object>(
                Giving($"tick {item.Label}", () => Draw(2) == 0 ? Status.Running : (Status)Draw(2)),
                Printing($"start {item.Label}"), Printing($"stop {item.Label}")));
        }
        foreach (string type in TypesOf(brain.Conditions))
            brain.BindCondition(type, item => Giving($"tick {item.Label}", () => Draw(4) > 0));
        foreach (string type in TypesOf(brain.Services))
            brain.BindService(type, item => Printing($"tick {item.Label}", () => agent["n"] = Draw(4)));
        foreach (string name in brain.States)
        {
            var update = Printing($"tick {name}", () => { if (Draw(30) == 0) agent.Send("hit"); });
            brain.BindState(name, Printing($"start {name}"), update, Printing($"stop {name}"));
        }
        foreach (Item item in brain.Leaves.Concat(brain.Conditions).Concat(brain.Services))
        {
            foreach (var property in item.Properties) PrintValue(property.Key, property.Value);
        }
        agent = brain.NewAgent(null, seed);
    }

    static void Perform(string[] words)
    {
        switch (words[0])
        {
            case "load": Load(words[1], ulong.Parse(words[2])); break;
            case "set": agent[words[1]] = ReadValue(words[2]); break;
            case "send": agent.Send(words[1], ReadValue(words[2])); break;
            case "get": PrintValue(words[1], agent[words[1]]); break;
            case "tick":
                int status = (int?)agent.Tick(ReadValue(words[1]).Number) ?? 3;
                output.WriteLine($"status {status}" + string.Concat(agent.States.Select(state => " " + state)));
                break;
            case "halt": agent.Halt(ReadValue(words[1]).Number); break;
            case "save": output.WriteLine($"saved {ToHex(agent.Save())}"); break;
            case "restore": output.WriteLine($"restored {(int)agent.Restore(FromHex(words[1]))}"); break;
            case "record": agent.Record(int.Parse(words[1]), int.Parse(words[2])); break;
            case "recording": output.WriteLine($"recorded {ToHex(agent.Recording())}"); break;
            default: output.WriteLine(string.Join(" ", words)); break;
        }
    }

    static void Main(string[] args)
    {
        foreach (string line in File.ReadLines(args[0])) Perform(line.Split(' '));
        output.Flush();
    }
}
