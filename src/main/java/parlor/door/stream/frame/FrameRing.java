package parlor.door.stream.frame;

import java.util.Arrays;

/** A session's latest frames, by their ids, which count from 1. It grows as it is used. */
public final class FrameRing {
  private final int capacity;
  private Frame[] frames = new Frame[0];
  private long lastId;

  public FrameRing(int capacity) {
    this.capacity = capacity;
  }

  /** A full ring loses its oldest frame. */
  public void add(Frame frame) {
    if (lastId == frames.length && lastId < capacity) {
      frames = Arrays.copyOf(frames, Math.min(capacity, Math.max(4, 4 * frames.length)));
    }
    frames[(int) (lastId++ % capacity)] = frame;
  }

  public Frame get(long id) {
    return frames[(int) ((id - 1) % capacity)];
  }

  public long lastId() {
    return lastId;
  }

  public boolean holdsAllAfter(long id) {
    return lastId - id <= capacity;
  }
}
