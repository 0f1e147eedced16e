// The functions of statescope.h that C# uses as they are. Native.cs has those that the public API lacks.
#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Statescope.Detail
{
    internal static unsafe class CApi
    {
        const string File = Native.File;
        const string Prefix = "statescope_";

        // The runtimes' own marshalling would not do, since Mono's throws at half of a surrogate pair.
        public static byte[] Text(string? text) => Encoding.UTF8.GetBytes(text + '\0');

        // For a function that returns 0 when it fails.
        public static Result Try(Func<byte[], int> function, string? text)
        {
            if (text != null && text.Contains("\0"))
                return new Result(false, $"{text.Split('\0')[0]}: a zero character follows, which is not allowed");
            bool succeeded = function(Text(text)) != 0;
            return new Result(succeeded, succeeded ? "" : Marshal.PtrToStringUTF8(LastError()));
        }

        [DllImport(File, EntryPoint = Prefix + "begin_frame")]
        public static extern int BeginFrame();
        [DllImport(File, EntryPoint = Prefix + "begin_frame_dt")]
        public static extern int BeginFrame(double dt);
        [DllImport(File, EntryPoint = Prefix + "wait_for_frame")]
        public static extern void WaitForFrame();
        [DllImport(File, EntryPoint = Prefix + "wait_for_frame_dt")]
        public static extern void WaitForFrame(double dt);
        [DllImport(File, EntryPoint = Prefix + "pause")]
        public static extern void Pause();
        [DllImport(File, EntryPoint = Prefix + "resume")]
        public static extern void Resume();
        [DllImport(File, EntryPoint = Prefix + "step")]
        public static extern void Step(int frames);
        [DllImport(File, EntryPoint = Prefix + "is_paused")]
        public static extern int IsPaused();
        [DllImport(File, EntryPoint = Prefix + "record_only")]
        public static extern void RecordOnly(int on);
        [DllImport(File, EntryPoint = Prefix + "clear_breakpoints")]
        public static extern void ClearBreakpoints();

        [DllImport(File, EntryPoint = Prefix + "limit_stay")]
        public static extern void LimitStay(byte[] machine, byte[] state, int frames);
        [DllImport(File, EntryPoint = Prefix + "mark_idle")]
        public static extern void MarkIdle(byte[] machine, byte[] state);
        [DllImport(File, EntryPoint = Prefix + "silence")]
        public static extern void Silence(byte[] machine, ProblemKind kind);
        [DllImport(File, EntryPoint = Prefix + "dismiss_hints")]
        public static extern void DismissHints(byte[] machine, byte[] state);
        [DllImport(File, EntryPoint = Prefix + "use_chart")]
        public static extern int UseChart(byte[] mermaid);
        [DllImport(File, EntryPoint = Prefix + "declare_state")]
        public static extern void DeclareState(byte[] type, byte[] state);

        [DllImport(File, EntryPoint = Prefix + "describe")]
        public static extern void Describe(byte[] key, byte[] value);
        [DllImport(File, EntryPoint = Prefix + "set_y_up")]
        public static extern void SetYUp(int up);
        [DllImport(File, EntryPoint = Prefix + "wants_picture")]
        public static extern int WantsPicture();
        [DllImport(File, EntryPoint = Prefix + "record_picture_with_options")]
        public static extern void RecordPicture(IntPtr pixels, int width, int height, PictureOptions* options);

        [DllImport(File, EntryPoint = Prefix + "save_capture_with_note")]
        public static extern int SaveCapture(byte[] path, byte[] note);
        [DllImport(File, EntryPoint = Prefix + "record_to")]
        public static extern int RecordTo(byte[] path);
        [DllImport(File, EntryPoint = Prefix + "connect")]
        public static extern int Connect(byte[] address);
        [DllImport(File, EntryPoint = Prefix + "disconnect")]
        public static extern void Disconnect();
        [DllImport(File, EntryPoint = Prefix + "poll")]
        public static extern void Poll();
        [DllImport(File, EntryPoint = Prefix + "last_error")]
        static extern IntPtr LastError();
    }
}
