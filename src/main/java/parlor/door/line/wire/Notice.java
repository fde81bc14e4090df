package parlor.door.line.wire;

import java.util.List;

/**
 * An event that a newer one with the same key makes needless, so that nobody can fill another's
 * outbox with them.
 *
 * @param text what a client with the text feature is shown after it
 */
@SuppressWarnings("ArrayRecordComponent")
public record Notice(Object key, byte[] line, List<String> text) {}
