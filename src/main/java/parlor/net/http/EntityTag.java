package parlor.net.http;

import parlor.base.Hashes;

/** Names one version of a file, whether it is sent compressed or not. */
public record EntityTag(String digest) {
  public static EntityTag of(byte[] content) {
    return new EntityTag(Hashes.sha256(content).substring(0, 24));
  }

  /** A browser asks again each time, so an upgrade never leaves it with a mix of versions. */
  public Reply.Whole mark(Reply.Whole reply) {
    return reply.with("ETag", "W/\"" + digest + "\"").with("Cache-Control", "no-cache");
  }

  /**
   * Proxies make lists of tags, and add to one as in {@code "…-gzip"}, so only the digest counts.
   */
  public boolean isMatchedBy(Request request) {
    return request.headers("If-None-Match").stream().anyMatch(tags -> tags.contains(digest));
  }
}
