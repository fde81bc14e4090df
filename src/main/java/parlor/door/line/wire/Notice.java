package parlor.door.line.wire;

import java.util.List;

/**
 * An event that a newer one with the same key makes needless, so that nobody can fill another's
 * outbox with them.
 *
 * @param text what a client with the text feature is shown after it
 * @param words what a connection that speaks plain words is shown in place of both
 */
@SuppressWarnings("ArrayRecordComponent")
public record Notice(Object key, byte[] line, List<String> text, List<String> words) {
  public Notice(Object key, byte[] line, List<String> text) {
    this(key, line, text, text);
  }

  /** One that has no event, so that a connection that sends requests is not told. */
  public static Notice inWordsOnly(Object key, List<String> words) {
    return new Notice(key, new byte[0], List.of(), words);
  }
}
