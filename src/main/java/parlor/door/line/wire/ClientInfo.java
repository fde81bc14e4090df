package parlor.door.line.wire;

import org.jspecify.annotations.Nullable;

/**
 * What is known of a connection before its first line.
 *
 * @param telnet whether its input may hold telnet's commands
 * @param baseUrl what the links that it is given begin with
 * @param accountToken sent with a WebSocket's upgrade
 */
public record ClientInfo(
    boolean telnet, String address, String baseUrl, @Nullable String accountToken) {}
