// The functions of core/binding, for what CApi.cs cannot do. Nothing calls back.
#nullable enable
using System.Runtime.InteropServices;

namespace Statescope.Detail
{
    internal static unsafe class Native
    {
        public const string File = "statescope_csharp";
        public const int Version = 6;  // kBindingVersion
        const string Prefix = "statescope_detail_";

        // frame.cpp
        [DllImport(File, EntryPoint = Prefix + "binding_version")]
        public static extern int BindingVersion();
        [DllImport(File, EntryPoint = Prefix + "signals")]
        public static extern Signals* Signals();
        [DllImport(File, EntryPoint = Prefix + "run_frame")]
        public static extern void RunFrame(double dt);
        [DllImport(File, EntryPoint = Prefix + "between_frames")]
        public static extern Pace BetweenFrames();
        [DllImport(File, EntryPoint = Prefix + "keep_warnings")]
        public static extern void KeepWarnings(int on);
        [DllImport(File, EntryPoint = Prefix + "take_warnings")]
        public static extern byte* TakeWarnings();
        [DllImport(File, EntryPoint = Prefix + "has_tool")]
        public static extern int HasTool();
        [DllImport(File, EntryPoint = Prefix + "finish_recording")]
        public static extern void FinishRecording();
        [DllImport(File, EntryPoint = Prefix + "restart")]
        public static extern void Restart();

        // machines.cpp
        [DllImport(File, EntryPoint = Prefix + "site_cache")]
        public static extern ulong* SiteCache();
        [DllImport(File, EntryPoint = Prefix + "thread_chunk")]
        public static extern Chunk** ThreadChunk();
        [DllImport(File, EntryPoint = Prefix + "create_manager")]
        public static extern ulong CreateManager(char* identity, int identitySize, char* type, int typeSize,
            char* name, int nameSize);
        [DllImport(File, EntryPoint = Prefix + "create_observed")]
        public static extern ulong CreateObserved(char* name, int nameSize, ulong* kind);
        [DllImport(File, EntryPoint = Prefix + "end")]
        public static extern void End(ulong stamp);
        [DllImport(File, EntryPoint = Prefix + "add")]
        public static extern void Add(ulong stamp, ulong payload, char* text, int size);
        [DllImport(File, EntryPoint = Prefix + "find_site")]
        public static extern uint FindSite(ulong fingerprint);
        [DllImport(File, EntryPoint = Prefix + "define_site")]
        public static extern uint DefineSite(ulong stamp, ulong fingerprint, ulong state, int suitsWholeType,
            char* name, int nameSize, char* file, int fileSize, int line);
        [DllImport(File, EntryPoint = Prefix + "observed_site")]
        public static extern uint ObservedSite(ulong stamp, ulong kind, long number, char* path, int pathSize,
            int coveredSize, char* file, int fileSize, int line);
        [DllImport(File, EntryPoint = Prefix + "watch")]
        public static extern void Watch(ulong stamp, char* name, int nameSize, ValueKind kind, ulong bits, char* text,
            int textSize);
        [DllImport(File, EntryPoint = Prefix + "set_name")]
        public static extern void SetName(ulong stamp, char* name, int nameSize, char* type, int typeSize);
        [DllImport(File, EntryPoint = Prefix + "set_position")]
        public static extern void SetPosition(ulong stamp, float x, float y, float height);
        [DllImport(File, EntryPoint = Prefix + "set_parent")]
        public static extern void SetParent(ulong stamp, ulong parent);
        [DllImport(File, EntryPoint = Prefix + "ask_controls")]
        public static extern void AskControls(ulong stamp, ControlDecision* decision);
        [DllImport(File, EntryPoint = Prefix + "must_wait")]
        public static extern int MustWait(ulong stamp);
        [DllImport(File, EntryPoint = Prefix + "poll_freeze")]
        public static extern int PollFreeze(ulong stamp, ulong kind);
        [DllImport(File, EntryPoint = Prefix + "poll_force")]
        public static extern byte* PollForce(ulong stamp, ulong kind);

        // causes.cpp
        [DllImport(File, EntryPoint = Prefix + "reach_again")]
        public static extern int ReachAgain(ulong stamp, ulong place, ulong values);
        [DllImport(File, EntryPoint = Prefix + "record_condition")]
        public static extern ulong RecordCondition(ulong stamp, Condition* condition, Operand* left, Operand* right);
        [DllImport(File, EntryPoint = Prefix + "drop_reasons")]
        public static extern void DropReasons(ulong stamp);
        [DllImport(File, EntryPoint = Prefix + "note_link")]
        public static extern void NoteLink(ulong stamp, char* text, int size, ulong other, int hearsOfUpdate);

        // scope.cpp
        [DllImport(File, EntryPoint = Prefix + "break")]
        public static extern void Break(BreakKind kind, char* machine, int machineSize, char* subject,
            int subjectSize, char* to, int toSize, double bound, int fromHit);
        [DllImport(File, EntryPoint = Prefix + "mute")]
        public static extern void Mute(char* machine, int size, int muted);
        [DllImport(File, EntryPoint = Prefix + "problems")]
        public static extern byte* Problems(int wantsHints);
        [DllImport(File, EntryPoint = Prefix + "transitions")]
        public static extern byte* Transitions();
        [DllImport(File, EntryPoint = Prefix + "story")]
        public static extern byte* Story(char* machine, int size);

        // text.cpp
        [DllImport(File, EntryPoint = Prefix + "free")]
        public static extern void Free(byte* reply);
    }
}
