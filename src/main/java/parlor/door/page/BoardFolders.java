package parlor.door.page;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.StartFailure;

/**
 * The operator's own board modules: the folder that {@code games.<id>.board} names, by game. Files
 * are read at each request, so that an edit shows on a reload. Reading is for no I/O thread.
 */
public record BoardFolders(Map<String, Path> byGame) {
  static final String PATH = "/game-boards/";

  private static final String MODULE = "board.js";
  private static final String STYLESHEET = "board.css";
  private static final int MAX_MIB = 2;

  /** No HTML, and nothing that a game's program or its notes are likely to be. */
  private static final Map<String, String> TYPES =
      Map.of(
          "js", "text/javascript; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "svg", "image/svg+xml",
          "png", "image/png",
          "jpg", "image/jpeg",
          "jpeg", "image/jpeg",
          "gif", "image/gif",
          "webp", "image/webp");

  /** Stops the start if a folder has no module that could be served. */
  public BoardFolders {
    byGame.forEach(BoardFolders::requireModule);
  }

  private static void requireModule(String game, Path folder) {
    String key = "games." + game + ".board: ";
    if (!Files.isDirectory(folder)) {
      throw new StartFailure(
          key + folder + " is not a folder. Name the one that holds " + MODULE + ".");
    }
    try {
      if (content(folder, MODULE).isEmpty()) {
        throw new StartFailure(key + folder + " has no readable " + MODULE + ".");
      }
    } catch (Refusal tooLarge) {
      throw new StartFailure(key + tooLarge.getMessage(), tooLarge);
    }
  }

  /** The path of each game's module. */
  public Map<String, String> urls() {
    return byGame.keySet().stream()
        .collect(toUnmodifiableMap(game -> game, game -> PATH + game + "/" + MODULE));
  }

  PageFile read(String game, String name) {
    Refusal missing = new Refusal(Code.NOT_FOUND, "No game's board has such a file.");
    String type = PageFile.extensionOf(name).map(TYPES::get).orElseThrow(() -> missing);
    Path folder = Optional.ofNullable(byGame.get(game)).orElseThrow(() -> missing);
    return content(folder, name)
        // The page asks every module for its stylesheet.
        .or(() -> name.equals(STYLESHEET) ? Optional.of(new byte[0]) : Optional.empty())
        .map(content -> PageFile.uncompressed(type, content))
        .orElseThrow(() -> missing);
  }

  /** A link counts only if it leads to a file in the same folder. */
  private static Optional<byte[]> content(Path folder, String name) {
    try {
      Path file = folder.resolve(name).toRealPath();
      if (!file.startsWith(folder.toRealPath()) || !Files.isRegularFile(file)) {
        return Optional.empty();
      }
      try (InputStream in = Files.newInputStream(file)) {
        byte[] content = in.readNBytes(MAX_MIB << 20);
        if (in.read() >= 0) {
          throw new Refusal(
              Code.NOT_FOUND, name + " is over the " + MAX_MIB + " MiB of a board's file.");
        }
        return Optional.of(content);
      }
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
