package parlor.app.config;

import java.nio.file.Path;
import java.util.Optional;
import parlor.store.postgres.PostgresUrl;

/**
 * What a command needs to know of a server on this machine, from the same settings as the server.
 */
public record Installation(Path data, Optional<String> adminToken, Optional<PostgresUrl> storeUrl) {
  public static Installation read(Config config) {
    Optional<String> user = config.secret("store.user");
    Optional<String> password = config.secret("store.password");
    return new Installation(
        config.value("data", "./data", "a folder", TypedPath::of),
        config.optional(
            "admin.token",
            "text that is not empty",
            token -> {
              Config.require(!token.isBlank());
              return token.strip();
            }),
        config.secret("store.url").map(url -> PostgresUrl.parse(url, user, password)));
  }
}
