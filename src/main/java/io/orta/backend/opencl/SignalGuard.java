package io.orta.backend.opencl;

import com.sun.jna.Memory;
import com.sun.jna.Platform;
import com.sun.jna.Pointer;

/**
 * Makes the current thread, and every thread it starts, unable to install signal handlers.
 *
 * <p>CPU runtimes take over SIGSEGV and SIGFPE, which the JVM needs for safepoints, null checks and division by zero.
 * Putting the handlers back afterwards is too late for other threads, so a seccomp filter lets {@code rt_sigaction}
 * report success and do nothing. The filter cannot be removed: no code of the caller's may run on such a thread.
 */
final class SignalGuard {
    private static final int PR_SET_SECCOMP = 22;
    private static final int PR_SET_NO_NEW_PRIVS = 38;
    private static final long SECCOMP_MODE_FILTER = 2;
    private static final int SIGKILL = 9;
    private static final int SIGACTION_BYTES = 256;

    // Classic BPF opcodes, and offsets into struct seccomp_data.
    private static final int LOAD = 0x20;
    private static final int JUMP_IF_EQUAL = 0x15;
    private static final int RETURN = 0x06;
    private static final int CALL_NUMBER = 0;
    private static final int ARCHITECTURE = 4;
    private static final int NEW_ACTION_LOW = 24;
    private static final int NEW_ACTION_HIGH = 28;
    private static final int ALLOW = 0x7fff0000;
    private static final int RETURN_ZERO = 0x00050000;

    private SignalGuard() {}

    /** Guards the current thread where the system allows it, and returns whether the guard is seen to work. */
    static boolean install() {
        if (!Platform.isLinux() || !(Platform.ARCH.equals("x86-64") || Platform.ARCH.equals("aarch64"))) {
            return false;
        }
        long[] instructions = Platform.isIntel() ? filter(0xc000003e, 13) : filter(0xc00000b7, 134);
        try (Memory code = new Memory((long) Long.BYTES * instructions.length);
                Memory program = new Memory(2L * Long.BYTES);
                Memory action = new Memory(SIGACTION_BYTES)) {
            code.write(0, instructions, 0, instructions.length);
            program.setLong(0, instructions.length);
            program.setPointer(Long.BYTES, code);
            action.clear();
            // A handler for SIGKILL is always refused, unless the filter swallows the call.
            return Libc.call("prctl", PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0
                    && Libc.call("prctl", PR_SET_SECCOMP, SECCOMP_MODE_FILTER, Pointer.nativeValue(program), 0L, 0L)
                            == 0
                    && Libc.call("sigaction", SIGKILL, action, 0L) == 0;
        }
    }

    private static long[] filter(int architecture, int sigactionNumber) {
        return new long[] {
            instruction(LOAD, ARCHITECTURE, 0, 0),
            instruction(JUMP_IF_EQUAL, architecture, 0, 7),
            instruction(LOAD, CALL_NUMBER, 0, 0),
            instruction(JUMP_IF_EQUAL, sigactionNumber, 0, 5),
            instruction(LOAD, NEW_ACTION_LOW, 0, 0),
            instruction(JUMP_IF_EQUAL, 0, 0, 2),
            instruction(LOAD, NEW_ACTION_HIGH, 0, 0),
            instruction(JUMP_IF_EQUAL, 0, 1, 0),
            instruction(RETURN, RETURN_ZERO, 0, 0),
            instruction(RETURN, ALLOW, 0, 0),
        };
    }

    // struct sock_filter, little-endian. A jump counts the instructions that it skips.
    private static long instruction(int opcode, int operand, int skipIfTrue, int skipIfFalse) {
        return opcode | (long) skipIfTrue << 16 | (long) skipIfFalse << 24 | (long) operand << 32;
    }
}
