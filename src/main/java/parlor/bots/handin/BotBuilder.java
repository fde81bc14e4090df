package parlor.bots.handin;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.base.files.FileTrees;
import parlor.process.core.Core;
import parlor.process.core.Cores;
import parlor.process.core.Launch;
import parlor.process.sandbox.Sandbox;

/**
 * Unpacks and builds handed-in bots. A build takes its turn on a core as a bot does. For any
 * thread.
 */
public final class BotBuilder {
  private static final long RUN_DISK_BYTES = 64 << 20;
  private static final long BUILD_DISK_BYTES = 256 << 20;
  private static final long BUILD_MEMORY_BYTES = 1 << 30;

  /** What a build may add to the sources. */
  private static final long BUILD_OUTPUT_BYTES = 32 << 20;

  /** What a runtime needs beside its heap. */
  private static final long RUNTIME_BYTES = 128 << 20;

  /** A build writes only to the sandbox's own folder, and hands that out through a pipe. */
  private static final List<String> BUILD_AND_PACK =
      List.of(
          "/bin/sh",
          "-c",
          "cp -R " + Sandbox.CODE + "/. . && \"$@\" >&2 && exec tar -c --hard-dereference .",
          "build");

  /** A folder that is mounted {@code noexec} stays so inside the sandbox. */
  private static final List<String> RUN_A_COPY =
      List.of("/bin/sh", "-c", "cp \"$0\" /tmp/program && exec /tmp/program \"$@\"");

  /**
   * What a hand-in may be.
   *
   * @param languages by the ending of a file
   * @param maxBytes packed or unpacked
   * @param memoryBytes that it may use while it runs
   */
  public record Settings(Map<String, Language> languages, long maxBytes, long memoryBytes) {}

  private final Settings settings;
  private final Path folder;
  private final Cores cores;
  private final Time time;
  private final @Nullable Sandbox sandbox;
  private final Toolchains toolchains;

  /**
   * Refuses, with what to install, if there is no working sandbox.
   *
   * @param folder is emptied, and then holds the bots
   * @param trusted whether they are built and run with the user's own rights instead
   */
  public BotBuilder(Settings settings, Path folder, Cores cores, Time time, boolean trusted) {
    this.settings = settings;
    this.folder = folder.toAbsolutePath();
    this.cores = cores;
    this.time = time;
    try {
      FileTrees.delete(Files.createDirectories(folder));
      FileTrees.keepPrivate(Files.createDirectories(folder), "rwx------");
      sandbox = trusted ? null : new Sandbox(this.folder);
    } catch (IOException e) {
      throw new Refusal(Code.UNAVAILABLE, "No sandbox can be set up in " + folder + ": " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Refusal(Code.UNAVAILABLE, "The server is stopping.");
    }
    toolchains = new Toolchains(this.folder);
  }

  /** The endings whose programs this machine has. It may take a moment the first time. */
  public List<String> languages() {
    return settings.languages().entrySet().stream()
        .filter(
            language ->
                Stream.of(language.getValue().build(), language.getValue().run())
                    .allMatch(
                        command ->
                            command.isEmpty()
                                || isOwn(command)
                                || toolchains.find(command.get(0)).isPresent()))
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** It fails with a {@link Refusal} that has the cause, such as the compiler's words. */
  public CompletableFuture<BuiltBot> build(HandIn handIn) {
    return onCore((core, own) -> build(handIn, core, own));
  }

  /** The same for a file or a zip that is in memory. */
  public CompletableFuture<BuiltBot> build(String fileName, byte[] content) {
    return onCore(
        (core, own) -> {
          Path file = Files.write(own.resolve("upload"), content);
          BuiltBot built = build(new HandIn(fileName, file), core, own);
          Files.delete(file);
          return built;
        });
  }

  private interface Work {
    BuiltBot in(Core core, Path own) throws IOException, InterruptedException;
  }

  private CompletableFuture<BuiltBot> onCore(Work work) {
    CompletableFuture<BuiltBot> done = new CompletableFuture<>();
    Path own = folder.resolve(Tokens.random());
    Core core = cores.take();
    core.executeForPerson(
        () -> {
          try {
            done.complete(work.in(core, Files.createDirectory(own)));
          } catch (IOException e) {
            delete(own);
            done.completeExceptionally(
                new Refusal(Code.UNAVAILABLE, "Its files cannot be read or stored: " + e));
          } catch (RuntimeException failure) {
            delete(own);
            done.completeExceptionally(failure);
          }
          return core::leave;
        });
    return done;
  }

  private BuiltBot build(HandIn handIn, Core core, Path own)
      throws IOException, InterruptedException {
    BotSources bot = BotSources.of(handIn, own.resolve("source"), settings);
    boolean isJava = bot.ending().equals("java");
    if (isJava) {
      bot = JavaSources.prepare(bot);
    }
    Language language = requireNonNull(settings.languages().get(bot.ending()));
    Path built = bot.root();
    if (!language.build().isEmpty()) {
      long memory = Math.max(BUILD_MEMORY_BYTES, settings.memoryBytes());
      BuildRun build =
          new BuildRun(
              core.start(launch(language, bot.fill(language.build()), built, memory, true)), time);
      if (sandbox == null) {
        build.await(memory, null);
      } else {
        built = own.resolve("built");
        build.await(
            memory,
            new Unpacker(
                built, settings.maxBytes() + BUILD_OUTPUT_BYTES, 5 * BotSources.MAX_FILES));
        FileTrees.delete(own.resolve("source"));
      }
    }
    String mainClass =
        isJava && language.run().contains("{class}")
            ? JavaSources.mainClass(built, bot.main())
            : "";
    List<String> run =
        bot.fill(language.run()).stream().map(word -> word.replace("{class}", mainClass)).toList();
    return new BuiltBot(
        launch(language, run, built, settings.memoryBytes(), false),
        bot.ending(),
        bot.digest(),
        own);
  }

  private Launch launch(
      Language language, List<String> template, Path code, long memory, boolean builds) {
    String heap = Long.toString(Math.max(memory / 2, memory - RUNTIME_BYTES) >> 20);
    List<String> command =
        new ArrayList<>(template.stream().map(word -> word.replace("{heap}", heap)).toList());
    List<Path> toolchain = new ArrayList<>(language.folders());
    if (!isOwn(command)) {
      Path program =
          toolchains
              .find(command.get(0))
              .orElseThrow(
                  () ->
                      new Refusal(
                          Code.BAD_REQUEST,
                          "It needs "
                              + template.get(0)
                              + ", which is not installed on this machine."));
      command.set(0, program.toString());
      toolchain.addAll(Toolchains.neededBy(program));
    }
    if (sandbox == null) {
      return new Launch(command, code, false);
    }
    if (builds) {
      command.addAll(0, BUILD_AND_PACK);
    } else if (isOwn(command) && !Files.isExecutable(code.resolve(command.get(0)))) {
      command.addAll(0, RUN_A_COPY);
    }
    List<String> linked = builds ? List.of() : List.of(requireNonNull(code.toFile().list()));
    return sandbox.launch(
        new Sandbox.Contents(
            code, linked, toolchain, memory, builds ? BUILD_DISK_BYTES : RUN_DISK_BYTES),
        command);
  }

  /** Whether its program is one of the bot's own files. */
  private static boolean isOwn(List<String> command) {
    return command.get(0).startsWith("./") || command.get(0).equals("{main}");
  }

  /** For a bot that runs no more. */
  public void discard(BuiltBot bot) {
    Core core = cores.take();
    core.tidy(() -> delete(bot.folder()));
    core.leave();
  }

  private static void delete(Path own) {
    try {
      FileTrees.delete(own);
    } catch (IOException gone) {
      // The next start empties the whole folder.
    }
  }
}
