package parlor.process;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.base.files.FileTrees;

/**
 * Kills the server's programs and deletes its temporary folders when the server is gone. A program
 * that hangs never sees its stdin close, and a server that is killed runs no code, so this is a
 * process of its own: it hears of them through a pipe that closes when the server does.
 * Thread-safe.
 */
public final class Reaper {
  private static final Set<ProcessTree> FAMILIES = new HashSet<>();
  private static final Set<Path> FOLDERS = new HashSet<>();
  private static @Nullable Process reaper;

  private enum Instruction {
    TREE,
    PIPE,
    MEMBER,
    ENDED,
    FOLDER
  }

  private Reaper() {}

  public static void main(String[] arguments) throws IOException {
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    // Ctrl-C reaches this process too, whose work begins only when the server has gone.
    Runtime.getRuntime().addShutdownHook(new Thread(done::join));
    try {
      reap(new BufferedReader(new InputStreamReader(System.in, US_ASCII)));
    } finally {
      done.complete(true);
    }
  }

  private static void reap(BufferedReader notices) throws IOException {
    Map<String, ProcessTree> trees = new HashMap<>();
    Set<Path> folders = new HashSet<>();
    for (String line = notices.readLine(); line != null; line = notices.readLine()) {
      String[] words = line.split(" ", -1);
      switch (Instruction.valueOf(words[0])) {
        case TREE -> trees.computeIfAbsent(words[1], ProcessTree::new);
        case PIPE -> trees.computeIfAbsent(words[1], ProcessTree::new).pipes().add(words[2]);
        case MEMBER ->
            trees
                .computeIfAbsent(words[1], ProcessTree::new)
                .note(ProcessHandle.of(Long.parseLong(words[2])).stream().toList());
        case ENDED -> trees.remove(words[1]);
        case FOLDER -> folders.add(Path.of(URI.create(words[1])));
      }
    }
    trees.values().forEach(ProcessTree::kill);
    for (Path folder : folders) {
      if (Files.exists(folder)) {
        FileTrees.delete(folder);
      }
    }
  }

  static synchronized void watch(ProcessTree tree) throws IOException {
    start();
    FAMILIES.add(tree);
    update(tree);
  }

  static synchronized void update(ProcessTree tree) {
    if (FAMILIES.contains(tree)) {
      tell(Instruction.TREE, tree.mark());
      tree.pipes().forEach(pipe -> tell(Instruction.PIPE, tree.mark() + " " + pipe));
      tree.noted().forEach(member -> tell(Instruction.MEMBER, tree.mark() + " " + member.pid()));
    }
  }

  static synchronized void forget(ProcessTree tree) {
    FAMILIES.remove(tree);
    tell(Instruction.ENDED, tree.mark());
  }

  /** Has a folder deleted if this process ends before it calls {@link #delete}. */
  public static synchronized void watch(Path folder) throws IOException {
    start();
    FOLDERS.add(folder);
    tellOf(folder);
  }

  /** With nothing left to watch, it ends the reaper, which would outlast us by a moment. */
  public static synchronized void delete(Path folder) throws IOException {
    FileTrees.delete(folder);
    FOLDERS.remove(folder);
    if (reaper != null && FAMILIES.isEmpty() && FOLDERS.isEmpty()) {
      reaper.destroyForcibly().onExit().join();
    }
  }

  private static void start() throws IOException {
    if (reaper == null || !reaper.isAlive()) {
      reaper =
          Launcher.builder(Launcher.java(Reaper.class))
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      FAMILIES.forEach(Reaper::update);
      FOLDERS.forEach(Reaper::tellOf);
    }
  }

  private static void tellOf(Path folder) {
    tell(Instruction.FOLDER, folder.toUri().toASCIIString());
  }

  private static void tell(Instruction notice, String details) {
    try {
      if (reaper != null) {
        reaper.getOutputStream().write((notice + " " + details + "\n").getBytes(US_ASCII));
        reaper.getOutputStream().flush();
      }
    } catch (IOException e) {
      // Someone has killed the reaper. The next one is told everything.
    }
  }
}
