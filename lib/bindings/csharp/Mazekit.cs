// mazekit's runtime for C#: it runs a brain that `mazekit-tree compile` made, through the native library
// mazekit-runtime. It keeps to C# 7 and .NET Standard 2.0, with no unsafe code, so that Unity and Godot can take it.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Mazekit
{
    public enum Status { Success, Failure, Running }

    /// <summary>On a changed brain, an agent keeps what still fits. Agent.Dropped lists the rest.</summary>
    public enum Restored { Exact, BrainChanged }

    public enum ValueKind { Unset, Boolean, Number, Text }

    /// <summary>A file that cannot be used, or a name that is misspelt or has no code.</summary>
    public sealed class MazekitException : Exception
    {
        public MazekitException(string message) : base(message) { }
    }

    /// <summary>What a blackboard holds. The default is unset, and so are NaN and a null text.</summary>
    public struct Value
    {
        public readonly ValueKind Kind;
        /// <summary>1 or 0 for a boolean, and 0 for what is not a number.</summary>
        public readonly double Number;
        /// <summary>Null unless it is a text.</summary>
        public readonly string Text;

        internal Value(ValueKind kind, double number, string text)
        {
            Kind = kind;
            Number = number;
            Text = text;
        }

        public static implicit operator Value(double number) => new Value(ValueKind.Number, number, null);
        public static implicit operator Value(bool flag) => new Value(ValueKind.Boolean, flag ? 1 : 0, null);
        public static implicit operator Value(string text) =>
            new Value(text == null ? ValueKind.Unset : ValueKind.Text, 0, text);
    }

    /// <summary>A name's place on the blackboards of one brain's agents. It is faster than the name.</summary>
    public sealed class Slot
    {
        public string Name { get; }
        internal readonly Brain Brain;
        internal readonly int Index;

        internal Slot(Brain brain, int index, string name)
        {
            Brain = brain;
            Index = index;
            Name = name;
        }
    }

    /// <summary>A leaf, condition or service, as one place in a tree uses it.</summary>
    public sealed class Item
    {
        public string Type { get; }
        /// <summary>Its own, or else its type.</summary>
        public string Label { get; }
        /// <summary>Those that have a value. A list or an object is its JSON text.</summary>
        public IReadOnlyDictionary<string, Value> Properties { get; }

        internal Item(string type, string label, IReadOnlyDictionary<string, Value> properties)
        {
            Type = type;
            Label = label;
            Properties = properties;
        }

        // These throw if the property is missing or of another kind.
        public double Number(string name) => Read(name, ValueKind.Number).Number;
        public bool Boolean(string name) => Read(name, ValueKind.Boolean).Number != 0;
        public string Text(string name) => Read(name, ValueKind.Text).Text;

        Value Read(string name, ValueKind kind)
        {
            if (!Properties.TryGetValue(name, out Value value))
                throw new MazekitException($"\"{Label}\" has no property \"{name}\"");
            if (value.Kind != kind)
                throw new MazekitException($"\"{name}\" of \"{Label}\" is a {value.Kind}, not a {kind}");
            return value;
        }
    }

    /// <summary>A leaf's code. `start` comes before the first tick of a run, and `stop` if it is cut short.</summary>
    public sealed class Leaf<THost> where THost : class
    {
        internal readonly Code Code;

        public Leaf(Func<THost, Agent, Status> tick, Action<THost, Agent> start = null,
                    Action<THost, Agent> stop = null)
        {
            if (tick == null) throw new ArgumentNullException(nameof(tick));
            Code = new Code(Code.Of(start), agent => (int)tick((THost)agent.Host, agent), Code.Of(stop));
        }
    }

    /// <summary>What a compiled tree or machine needs from a game. See <see cref="Brain{THost}"/>.</summary>
    public abstract class Brain : IDisposable
    {
        public IReadOnlyList<Item> Leaves { get; private set; }
        public IReadOnlyList<Item> Conditions { get; private set; }
        public IReadOnlyList<Item> Services { get; private set; }
        public IReadOnlyList<string> States { get; }
        public IReadOnlyList<string> Inputs { get; }
        public IReadOnlyList<string> Events { get; }
        public IReadOnlyList<string> Parameters { get; }

        internal readonly BrainHandle Handle;
        readonly ConcurrentDictionary<string, Slot> slots = new ConcurrentDictionary<string, Slot>();

        internal Brain(byte[] bytes)
        {
            byte[] error = Native.NewError();
            Handle = Native.mazekit_load(bytes, (UIntPtr)bytes.Length, error);
            Native.Require(!Handle.IsInvalid, error);
            ReadAllItems();
            States = ReadNames(Kind.State);
            Inputs = ReadNames(Kind.Input);
            Events = ReadNames(Kind.Event);
            Parameters = ReadNames(Kind.Parameter);
        }

        /// <summary>
        /// Does what `mazekit-tree compile --set` would have done, for every agent that has no value of its own. An
        /// unset value takes that back. Throws, and says why, if the parameter cannot have the value. One that gives an
        /// item a property must be set before the first agent is made. No other thread may be using the brain's agents.
        /// </summary>
        public void SetParameter(string name, Value value)
        {
            Native.SetParameter(value, (native, error) =>
                Native.mazekit_set_parameter(Handle, Native.Encode(name), ref native, error));
            ReadAllItems();
        }

        /// <summary>Finds an input, an event or any other name on the blackboard, or throws.</summary>
        public Slot Slot(string name)
        {
            if (slots.TryGetValue(name, out Slot slot)) return slot;
            byte[] error = Native.NewError();
            int index = Native.mazekit_slot(Handle, Native.Encode(name), error);
            Native.Require(index != Native.Failed, error);
            return slots[name] = new Slot(this, index, name);
        }

        /// <summary>Frees it once its agents are disposed too, without waiting for the garbage collector.</summary>
        public void Dispose() => Handle.Dispose();

        List<string> ReadNames(Kind kind) => Native.DecodeAll(index => Native.mazekit_name(Handle, kind, index));

        void ReadAllItems()
        {
            Leaves = ReadItems(Kind.Leaf);
            Conditions = ReadItems(Kind.Condition);
            Services = ReadItems(Kind.Service);
        }

        List<Item> ReadItems(Kind kind)
        {
            var items = new List<Item>();
            foreach (string type in ReadNames(kind))
            {
                int index = items.Count;
                var properties = new Dictionary<string, Value>();
                foreach (string name in Native.DecodeAll(at => Native.mazekit_property_name(Handle, kind, index, at)))
                {
                    Native.mazekit_property(Handle, kind, index, Native.Encode(name), out NativeValue value, null);
                    properties[name] = value.Read();
                }
                items.Add(new Item(type, Native.Decode(Native.mazekit_label(Handle, kind, index)), properties));
            }
            return items;
        }
    }

    /// <summary>
    /// A compiled tree or machine. Bind the game's code to it, and then make agents. Code for a type also serves its
    /// heirs that have no nearer code. Code that is made `forEachItem` is made with the first agent, which is the time
    /// to read properties. After that, threads can share the brain.
    /// </summary>
    /// <typeparam name="THost">The game's object for one agent, which its code gets.</typeparam>
    public sealed class Brain<THost> : Brain where THost : class
    {
        readonly Dictionary<string, Func<Item, Code>>[] bindings =
        {
            new Dictionary<string, Func<Item, Code>>(), new Dictionary<string, Func<Item, Code>>(),
            new Dictionary<string, Func<Item, Code>>(), new Dictionary<string, Func<Item, Code>>(),
        };
        Code[][] code;  // by kind and index, once there is an agent
        long agentsMade;

        /// <param name="bytes">A file from `mazekit-tree compile`.</param>
        public Brain(byte[] bytes) : base(bytes) { }

        public void BindLeaf(string type, Func<THost, Agent, Status> tick, Action<THost, Agent> start = null,
                             Action<THost, Agent> stop = null) =>
            BindLeaf(type, item => new Leaf<THost>(tick, start, stop));

        public void BindLeaf(string type, Func<Item, Leaf<THost>> forEachItem) =>
            Bind(Kind.Leaf, type, item => forEachItem(item).Code);

        public void BindCondition(string type, Func<THost, Agent, bool> holds) => BindCondition(type, item => holds);

        public void BindCondition(string type, Func<Item, Func<THost, Agent, bool>> forEachItem) =>
            Bind(Kind.Condition, type, item => new Code(null, Code.OfTest(forEachItem(item)), null));

        public void BindService(string type, Action<THost, Agent> run) => BindService(type, item => run);

        public void BindService(string type, Func<Item, Action<THost, Agent>> forEachItem) =>
            Bind(Kind.Service, type, item => new Code(null, Code.Of(forEachItem(item)), null));

        /// <summary>A state needs no code. `update` runs on each tick, before any tree.</summary>
        public void BindState(string name, Action<THost, Agent> enter = null, Action<THost, Agent> update = null,
                              Action<THost, Agent> exit = null) =>
            Bind(Kind.State, name, item => new Code(Code.Of(enter), Code.Of(update), Code.Of(exit)));

        /// <summary>Throws if a leaf, condition or service has no code.</summary>
        /// <param name="host">What its code gets.</param>
        /// <param name="seed">Of its random stream; by default, the number of agents made before it.</param>
        public Agent NewAgent(THost host, ulong? seed = null)
        {
            Code[][] gathered = code ?? GatherCode();
            ulong number = (ulong)System.Threading.Interlocked.Increment(ref agentsMade) - 1;
            byte[] error = Native.NewError();
            AgentHandle handle = Native.mazekit_new_agent(Handle, seed ?? number, IntPtr.Zero, error);
            Native.Require(!handle.IsInvalid, error);
            handle.Keep(Handle);
            code = gathered;
            return new Agent(this, handle, code, host);
        }

        void Bind(Kind kind, string name, Func<Item, Code> makeCode)
        {
            byte[] error = Native.NewError();
            NativeCode callbacks = Agent.Callbacks(kind);
            int result = Native.mazekit_bind(Handle, kind, Native.Encode(name), ref callbacks, error);
            Native.Require(result != Native.Failed, error);
            bindings[(int)kind][name] = makeCode;
        }

        Code[][] GatherCode()
        {
            var ofStates = new Code[States.Count];
            for (int index = 0; index < States.Count; ++index)
            {
                if (bindings[(int)Kind.State].TryGetValue(States[index], out var makeCode))
                    ofStates[index] = makeCode(null);
            }
            return new[]
            {
                GatherCode(Kind.Leaf, Leaves), GatherCode(Kind.Condition, Conditions),
                GatherCode(Kind.Service, Services), ofStates,
            };
        }

        // What has no code is left for the runtime to name.
        Code[] GatherCode(Kind kind, IReadOnlyList<Item> items)
        {
            var gathered = new Code[items.Count];
            for (int index = 0; index < items.Count; ++index)
            {
                string type = Native.Decode(Native.mazekit_runs_as(Handle, kind, index));
                if (type != null) gathered[index] = bindings[(int)kind][type](items[index]);
            }
            return gathered;
        }
    }

    /// <summary>
    /// All that one actor's brain remembers, for one thread at a time. If the game's code throws, it counts as having
    /// failed, the tick is finished, and the first such exception is then thrown again.
    /// </summary>
    public sealed class Agent : IDisposable
    {
        internal readonly object Host;
        readonly Brain brain;
        readonly AgentHandle handle;
        readonly Code[][] code;
        bool isRunning, startThrew;
        ExceptionDispatchInfo thrown;

        internal Agent(Brain brain, AgentHandle handle, Code[][] code, object host)
        {
            this.brain = brain;
            this.handle = handle;
            this.code = code;
            Host = host;
        }

        /// <summary>An input, or any other name on its blackboard.</summary>
        public Value this[string name]
        {
            get => this[brain.Slot(name)];
            set => this[brain.Slot(name)] = value;
        }

        public Value this[Slot slot]
        {
            get
            {
                Native.mazekit_get(handle, IndexOf(slot), out NativeValue value);
                Value read = value.Read();
                GC.KeepAlive(handle);
                return read;
            }
            set => Write(slot, value, isEvent: false);
        }

        /// <summary>
        /// Gives it a value of its own, which is saved with it. With an unset value, it follows its brain again. Throws,
        /// and says why, if the parameter cannot have the value.
        /// </summary>
        public void SetParameter(string name, Value value) =>
            Native.SetParameter(value, (native, error) =>
                Native.mazekit_set_agent_parameter(handle, Native.Encode(name), ref native, error));

        /// <summary>Sets an event for the next tick: to the payload, or else to true.</summary>
        public void Send(string name, Value? payload = null) => Send(brain.Slot(name), payload);

        public void Send(Slot slot, Value? payload = null)
        {
            if (Write(slot, payload ?? (Value)true, isEvent: true) == Native.Failed)
                throw new MazekitException($"\"{slot.Name}\" is not an event");
        }

        /// <summary>Gives the status of the active state's tree, if it has one.</summary>
        /// <param name="now">The game's time, in seconds from 0.</param>
        public Status? Tick(double now)
        {
            int status = Run(now, isHalt: false);
            return status == Native.NoTree ? (Status?)null : (Status)status;
        }

        /// <summary>Stops whatever is running in its tree, which the next tick starts afresh.</summary>
        public void Halt(double now) => Run(now, isHalt: true);

        /// <summary>The active states, from the outside in. There are none before the first tick.</summary>
        public IEnumerable<string> States
        {
            get
            {
                for (int depth = 0, state; (state = Native.mazekit_state(handle, depth)) != -1; ++depth)
                    yield return brain.States[state];
            }
        }

        /// <summary>A number from 0 up to 1, from the agent's own stream, which is saved with it.</summary>
        public double Random() => Native.mazekit_random(handle);

        /// <summary>Bytes that restore it on any platform. Save the clock that it is ticked with, too.</summary>
        public byte[] Save()
        {
            RequireRest();
            var bytes = new byte[Native.mazekit_save(handle, null, UIntPtr.Zero)];
            Native.mazekit_save(handle, bytes, (UIntPtr)bytes.Length);
            return bytes;
        }

        /// <summary>Makes it the saved agent, without calling the game. If this throws, it is as it was.</summary>
        public Restored Restore(byte[] bytes)
        {
            RequireRest();
            byte[] error = Native.NewError();
            int result = Native.mazekit_restore(handle, bytes, (UIntPtr)bytes.Length, error);
            Native.Require(result != Native.Failed, error);
            return (Restored)result;
        }

        /// <summary>A sentence for each thing that the last Restore did not keep, as the brain had changed.</summary>
        public IReadOnlyList<string> Dropped => Native.DecodeAll(index => Native.mazekit_dropped(handle, index));

        /// <summary>Keeps its last seconds from now on, for mazekit-fsm why; 0 stops. A ring that is full keeps fewer.
        /// 0 bytes is room for 120 ticks a second, up to 16 MiB. Restoring it starts afresh.</summary>
        public void Record(double seconds, int mostBytes = 0)
        {
            RequireRest();
            if (mostBytes < 0 || Native.mazekit_record(handle, seconds, (UIntPtr)mostBytes) == Native.Failed)
                throw new ArgumentException("recording needs seconds from 0 up, and enough bytes for eight ticks");
        }

        /// <summary>The bytes of a .recording file. Inside its own tick, it ends with that tick so far.</summary>
        public byte[] Recording()
        {
            int size = Native.mazekit_recording(handle, null, UIntPtr.Zero);
            if (size == Native.Failed)
                throw new InvalidOperationException("this agent is not recording, or one tick has filled its ring");
            var bytes = new byte[size];
            Native.mazekit_recording(handle, bytes, (UIntPtr)size);
            return bytes;
        }

        /// <summary>Frees it without waiting for the garbage collector, and without calling the game's code.</summary>
        public void Dispose() => handle.Dispose();

        int IndexOf(Slot slot) =>
            slot.Brain == brain ? slot.Index : throw new ArgumentException("this slot is of another brain");

        int Write(Slot slot, Value value, bool isEvent)
        {
            int index = IndexOf(slot);
            var text = new GCHandle();
            if (value.Text != null) text = GCHandle.Alloc(Native.Encode(value.Text), GCHandleType.Pinned);
            try
            {
                var native = new NativeValue(value, text.IsAllocated ? text.AddrOfPinnedObject() : IntPtr.Zero);
                return isEvent ? Native.mazekit_send(handle, index, ref native)
                               : Native.mazekit_set(handle, index, ref native);
            }
            finally
            {
                if (text.IsAllocated) text.Free();
            }
        }

        void RequireRest()
        {
            if (isRunning) throw new InvalidOperationException("this cannot be done during the agent's own tick");
        }

        int Run(double seconds, bool isHalt)
        {
            RequireRest();
            long now = Native.mazekit_time(seconds);
            if (now == Native.Failed)
                throw new ArgumentOutOfRangeException("now", seconds, "the time must be from 0 to 1e12 seconds");
            Agent outer = current;
            current = this;
            isRunning = true;
            try
            {
                int result = isHalt ? Native.mazekit_halt(handle, now) : Native.mazekit_tick(handle, now);
                thrown?.Throw();
                return result;
            }
            finally
            {
                thrown = null;
                isRunning = false;
                current = outer;
            }
        }

        // How the runtime calls the game's code. IL2CPP can give it only static methods, and their delegates must never
        // be collected. No exception may pass through the runtime, so one is kept until Run() has it back.

        // The agent that this thread is running. A leaf may tick another, which takes its place meanwhile.
        [ThreadStatic] static Agent current;

        static readonly Native.Callback onStart = OnStart, onTick = OnTick, onStop = OnStop;

        internal static NativeCode Callbacks(Kind kind)
        {
            bool hasRuns = kind == Kind.Leaf || kind == Kind.State;
            return new NativeCode
            {
                Start = hasRuns ? Marshal.GetFunctionPointerForDelegate(onStart) : IntPtr.Zero,
                Tick = Marshal.GetFunctionPointerForDelegate(onTick),
                Stop = hasRuns ? Marshal.GetFunctionPointerForDelegate(onStop) : IntPtr.Zero,
                Data = (IntPtr)(int)kind,
            };
        }

        [MonoPInvokeCallback(typeof(Native.Callback))]
        static int OnStart(IntPtr host, int index, IntPtr kind)
        {
            Agent agent = current;
            bool threw = agent.Call(agent.code[(int)kind][index].Start, ifThrown: Native.Failed) == Native.Failed;
            agent.startThrew = threw && (Kind)(int)kind == Kind.Leaf;
            return 0;
        }

        [MonoPInvokeCallback(typeof(Native.Callback))]
        static int OnTick(IntPtr host, int index, IntPtr kind)
        {
            Agent agent = current;
            int failure = (Kind)(int)kind == Kind.Leaf ? (int)Status.Failure : 0;
            if (!agent.startThrew) return agent.Call(agent.code[(int)kind][index].Tick, ifThrown: failure);
            agent.startThrew = false;
            return failure;
        }

        [MonoPInvokeCallback(typeof(Native.Callback))]
        static int OnStop(IntPtr host, int index, IntPtr kind) =>
            current.Call(current.code[(int)kind][index].Stop, ifThrown: 0);

        int Call(Func<Agent, int> part, int ifThrown)
        {
            try
            {
                return part == null ? 0 : part(this);
            }
            catch (Exception exception)
            {
                thrown = thrown ?? ExceptionDispatchInfo.Capture(exception);
                return ifThrown;
            }
        }
    }

    // The game's code in the runtime's terms. Any part may be null.
    internal sealed class Code
    {
        public readonly Func<Agent, int> Start, Tick, Stop;

        public Code(Func<Agent, int> start, Func<Agent, int> tick, Func<Agent, int> stop)
        {
            Start = start;
            Tick = tick;
            Stop = stop;
        }

        public static Func<Agent, int> Of<THost>(Action<THost, Agent> action)
        {
            if (action == null) return null;
            return agent =>
            {
                action((THost)agent.Host, agent);
                return 0;
            };
        }

        public static Func<Agent, int> OfTest<THost>(Func<THost, Agent, bool> holds) =>
            agent => holds((THost)agent.Host, agent) ? 1 : 0;
    }

    // IL2CPP knows this attribute by its name, so the file needs nothing of Unity's.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) { }
    }

    // ---- runtime.h ----

    internal enum Kind { Leaf, Condition, Service, State, Input, Event, Parameter }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeCode
    {
        public IntPtr Start, Tick, Stop, Data;
        public int IsPure;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeValue
    {
        readonly ValueKind kind;
        readonly double number;
        readonly IntPtr text;

        public NativeValue(Value value, IntPtr encodedText)
        {
            kind = value.Kind;
            number = value.Number;
            text = encodedText;
        }

        public Value Read() => new Value(kind, number, Native.Decode(text));
    }

    internal sealed class BrainHandle : SafeHandle
    {
        public BrainHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.mazekit_free_brain(handle);
            return true;
        }
    }

    internal sealed class AgentHandle : SafeHandle
    {
        BrainHandle brain;

        public AgentHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        // A brain must outlast its agents, in whatever order they are disposed or collected.
        public void Keep(BrainHandle own)
        {
            bool isKept = false;
            own.DangerousAddRef(ref isKept);
            brain = own;
        }

        protected override bool ReleaseHandle()
        {
            Native.mazekit_free_agent(handle);
            brain?.DangerousRelease();
            return true;
        }
    }

    internal static class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL || MAZEKIT_STATIC) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "mazekit-runtime";
#endif
        const CallingConvention C = CallingConvention.Cdecl;
        public const int Failed = -1, NoTree = 3;

#if NETCOREAPP3_0_OR_GREATER
        // .NET looks for a library beside the assembly's file. One that was loaded from a stream, as in Godot, has none.
        static Native()
        {
            var own = typeof(Native).Assembly;
            var context = System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(own);
            context.ResolvingUnmanagedDll += (assembly, name) =>
                assembly == own && name == Library ? LoadBesideProgram() : IntPtr.Zero;
        }

        static IntPtr LoadBesideProgram()
        {
            string file = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? Library + ".dll"
                : "lib" + Library + (RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? ".dylib" : ".so");
            string program = System.Diagnostics.Process.GetCurrentProcess().MainModule.FileName;
            foreach (string folder in new[] { AppContext.BaseDirectory, System.IO.Path.GetDirectoryName(program) })
            {
                if (NativeLibrary.TryLoad(System.IO.Path.Combine(folder, file), out IntPtr library)) return library;
            }
            return IntPtr.Zero;
        }
#endif

        [UnmanagedFunctionPointer(C)]
        public delegate int Callback(IntPtr host, int index, IntPtr data);

        [DllImport(Library, CallingConvention = C)]
        public static extern BrainHandle mazekit_load(byte[] bytes, UIntPtr size, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void mazekit_free_brain(IntPtr brain);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr mazekit_name(BrainHandle brain, Kind kind, int index);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr mazekit_label(BrainHandle brain, Kind kind, int index);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr mazekit_property_name(BrainHandle brain, Kind kind, int index, int number);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_property(BrainHandle brain, Kind kind, int index, byte[] name,
                                                  out NativeValue value, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_bind(BrainHandle brain, Kind kind, byte[] name, ref NativeCode code,
                                              [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr mazekit_runs_as(BrainHandle brain, Kind kind, int index);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_slot(BrainHandle brain, byte[] name, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_set_parameter(BrainHandle brain, byte[] name, ref NativeValue value,
                                                       [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_set_agent_parameter(AgentHandle agent, byte[] name, ref NativeValue value,
                                                             [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern AgentHandle mazekit_new_agent(BrainHandle brain, ulong seed, IntPtr host,
                                                           [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern void mazekit_free_agent(IntPtr agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_set(AgentHandle agent, int slot, ref NativeValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_get(AgentHandle agent, int slot, out NativeValue value);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_send(AgentHandle agent, int slot, ref NativeValue payload);
        [DllImport(Library, CallingConvention = C)]
        public static extern long mazekit_time(double seconds);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_tick(AgentHandle agent, long now);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_halt(AgentHandle agent, long now);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_state(AgentHandle agent, int depth);
        [DllImport(Library, CallingConvention = C)]
        public static extern double mazekit_random(AgentHandle agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_record(AgentHandle agent, double seconds, UIntPtr mostBytes);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_recording(AgentHandle agent, [Out] byte[] bytes, UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_save(AgentHandle agent, [Out] byte[] bytes, UIntPtr capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern int mazekit_restore(AgentHandle agent, byte[] bytes, UIntPtr size, [Out] byte[] error);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr mazekit_dropped(AgentHandle agent, int index);

        public static byte[] NewError() => new byte[256];

        public static void Require(bool succeeded, byte[] error)
        {
            if (succeeded) return;
            throw new MazekitException(Encoding.UTF8.GetString(error, 0, Array.IndexOf(error, (byte)0)));
        }

        public static void SetParameter(Value value, Func<NativeValue, byte[], int> set)
        {
            byte[] error = NewError();
            GCHandle text = GCHandle.Alloc(Encode(value.Text ?? ""), GCHandleType.Pinned);
            try
            {
                Require(set(new NativeValue(value, text.AddrOfPinnedObject()), error) != Failed, error);
            }
            finally
            {
                text.Free();
            }
        }

        public static byte[] Encode(string text)
        {
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("a text cannot hold the character U+0000");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Decode(IntPtr text)
        {
            if (text == IntPtr.Zero) return null;
            int size = 0;
            while (Marshal.ReadByte(text, size) != 0) ++size;
            var bytes = new byte[size];
            Marshal.Copy(text, bytes, 0, size);
            return Encoding.UTF8.GetString(bytes);
        }

        // The texts that `at` gives from 0 on, until it gives null.
        public static List<string> DecodeAll(Func<int, IntPtr> at)
        {
            var texts = new List<string>();
            for (string text; (text = Decode(at(texts.Count))) != null;) texts.Add(text);
            return texts;
        }
    }
}
