package parlor.app.config;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What a command needs to know of a server on this machine, from the same settings as the server.
 */
public record Installation(Path data, Optional<String> adminToken) {
  public static Installation read(Config config) {
    return new Installation(
        config.value("data", "./data", "a folder", Path::of),
        config.optional(
            "admin.token",
            "text that is not empty",
            token -> {
              Config.require(!token.isBlank());
              return token.strip();
            }));
  }
}
