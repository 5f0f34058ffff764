// Usage: Host GAME.dll ARGUMENT...   Runs an assembly as Godot's editor does: from a stream, in a context of its own,
// with the assembly's folder as the base directory.
using System;
using System.IO;
using System.Runtime.Loader;

static class Host
{
    static void Main(string[] words)
    {
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(Path.GetFullPath(words[0])));
        using FileStream bytes = File.OpenRead(words[0]);
        var game = new AssemblyLoadContext("game", isCollectible: true).LoadFromStream(bytes);
        game.EntryPoint.Invoke(null, new object[] { words[1..] });
    }
}
