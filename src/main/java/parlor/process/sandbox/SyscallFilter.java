package parlor.process.sandbox;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The seccomp program of a sandbox. Namespaces hide the machine; this closes the ways in which a
 * bot could still take CPU or memory that nobody counts.
 */
final class SyscallFilter {
  private static final short LOAD = 0x20;
  private static final short AND = 0x54;
  private static final short IF_EQUAL = 0x15;
  private static final short IF_ABOVE = 0x25;
  private static final short RETURN = 0x06;

  // Offsets in struct seccomp_data.
  private static final int NUMBER = 0;
  private static final int ARCHITECTURE = 4;
  private static final int ARGUMENTS = 16;

  private static final int ALLOW = 0x7fff0000;
  private static final int PRETEND = 0x00050000;
  private static final int EPERM = PRETEND | 1;
  private static final int ENOSYS = PRETEND | 38;

  private static final int ALL_BITS = -1;
  private static final int LAST_ORDINARY_CALL = 0x3fffffff;
  private static final int SIGCONT = 18;
  private static final int F_SETSIG = 10;
  private static final int AF_INET6 = 10;
  private static final int EXIT_SIGNAL = 0xff;
  private static final int CLONE_NEWUSER = 0x10000000;
  private static final int SHARED_AND_ANONYMOUS = 0x21;

  /** With its numbers on x86-64 and on 64-bit Arm. */
  private enum Syscall {
    ADD_KEY(248, 217),
    BPF(321, 280),
    CLONE(56, 220),
    CLONE3(435, 435),
    FCNTL(72, 25),
    IO_URING_SETUP(425, 425),
    KEYCTL(250, 219),
    KILL(62, 129),
    MEMFD_CREATE(319, 279),
    MEMFD_SECRET(447, 447),
    MMAP(9, 222),
    MQ_OPEN(240, 180),
    MSGGET(68, 186),
    PERF_EVENT_OPEN(298, 241),
    PIDFD_SEND_SIGNAL(424, 424),
    PRCTL(157, 167),
    PTRACE(101, 117),
    REQUEST_KEY(249, 218),
    RT_SIGQUEUEINFO(129, 138),
    RT_TGSIGQUEUEINFO(297, 240),
    SCHED_SETAFFINITY(203, 122),
    SEMGET(64, 190),
    SETPGID(109, 154),
    SETSID(112, 157),
    SHMGET(29, 194),
    SOCKET(41, 198),
    TGKILL(234, 131),
    TIMER_CREATE(222, 107),
    TKILL(200, 130),
    UNSHARE(272, 97),
    USERFAULTFD(323, 282);

    private final int onX86;
    private final int onArm;

    Syscall(int onX86, int onArm) {
      this.onX86 = onX86;
      this.onArm = onArm;
    }
  }

  private final boolean isArm;
  private final ByteBuffer program = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);

  private SyscallFilter(boolean isArm) {
    this.isArm = isArm;
  }

  /** Empty for a processor whose numbers are not known here. */
  static Optional<byte[]> forProcessor(String osArch) {
    return Optional.of(osArch)
        .filter(List.of("amd64", "aarch64")::contains)
        .map(known -> new SyscallFilter(known.equals("aarch64")).compile());
  }

  private byte[] compile() {
    // Another calling convention has other numbers, and would pass every rule.
    add(LOAD, 0, 0, ARCHITECTURE);
    add(IF_EQUAL, 1, 0, isArm ? 0xc00000b7 : 0xc000003e);
    add(RETURN, 0, 0, ENOSYS);
    add(LOAD, 0, 0, NUMBER);
    add(IF_ABOVE, 0, 1, LAST_ORDINARY_CALL);
    add(RETURN, 0, 0, ENOSYS);

    // It stays on its core and in its group. Runtimes make these calls, and expect no error.
    answer(PRETEND, Syscall.SCHED_SETAFFINITY, Syscall.SETSID, Syscall.SETPGID);

    // Nothing continues it once it is stopped. Without clone3, the C library uses clone.
    for (Syscall call :
        List.of(
            Syscall.KILL,
            Syscall.TKILL,
            Syscall.RT_SIGQUEUEINFO,
            Syscall.PIDFD_SEND_SIGNAL,
            Syscall.PRCTL)) {
      refuse(call, 1, ALL_BITS, IF_EQUAL, SIGCONT);
    }
    refuse(Syscall.TGKILL, 2, ALL_BITS, IF_EQUAL, SIGCONT);
    refuse(Syscall.RT_TGSIGQUEUEINFO, 2, ALL_BITS, IF_EQUAL, SIGCONT);
    refuse(Syscall.CLONE, 0, EXIT_SIGNAL, IF_EQUAL, SIGCONT);
    refuse(Syscall.FCNTL, 1, ALL_BITS, IF_EQUAL, F_SETSIG);
    answer(
        ENOSYS,
        Syscall.CLONE3,
        Syscall.TIMER_CREATE,
        Syscall.MQ_OPEN,
        Syscall.PTRACE,
        Syscall.IO_URING_SETUP);

    // All of its memory shows in its processes, or in its one folder.
    refuse(Syscall.MMAP, 3, SHARED_AND_ANONYMOUS, IF_EQUAL, SHARED_AND_ANONYMOUS);
    refuse(Syscall.CLONE, 0, CLONE_NEWUSER, IF_EQUAL, CLONE_NEWUSER);
    answer(
        ENOSYS,
        Syscall.UNSHARE,
        Syscall.MEMFD_CREATE,
        Syscall.MEMFD_SECRET,
        Syscall.SHMGET,
        Syscall.MSGGET,
        Syscall.SEMGET);

    // No namespace holds these in: a virtual machine's sockets to its host, for one.
    refuse(Syscall.SOCKET, 0, ALL_BITS, IF_ABOVE, AF_INET6);
    answer(
        ENOSYS,
        Syscall.ADD_KEY,
        Syscall.KEYCTL,
        Syscall.REQUEST_KEY,
        Syscall.BPF,
        Syscall.PERF_EVENT_OPEN,
        Syscall.USERFAULTFD);

    add(RETURN, 0, 0, ALLOW);
    return Arrays.copyOf(program.array(), program.position());
  }

  private void answer(int result, Syscall... calls) {
    for (Syscall call : calls) {
      add(IF_EQUAL, 0, 1, isArm ? call.onArm : call.onX86);
      add(RETURN, 0, 0, result);
    }
  }

  /** Refuses a call if the masked bits of one argument compare so with the value. */
  private void refuse(Syscall call, int argument, int mask, short comparison, int value) {
    add(IF_EQUAL, 0, 5, isArm ? call.onArm : call.onX86);
    add(LOAD, 0, 0, ARGUMENTS + Long.BYTES * argument);
    add(AND, 0, 0, mask);
    add(comparison, 0, 1, value);
    add(RETURN, 0, 0, EPERM);
    add(LOAD, 0, 0, NUMBER);
  }

  private void add(short operation, int skipIfTrue, int skipIfFalse, int operand) {
    program.putShort(operation).put((byte) skipIfTrue).put((byte) skipIfFalse).putInt(operand);
  }
}
