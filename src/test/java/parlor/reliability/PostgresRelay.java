package parlor.reliability;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.xnio.IoUtils;
import parlor.testing.Http;
import parlor.testing.Relay;

/**
 * Stands between a server and PostgreSQL. It reads the protocol, so a test can take one of the
 * writer's round trips, and say which part of it arrives and when.
 */
final class PostgresRelay implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int PROTOCOL_VERSION = 3;
  private static final String WRITERS_NAME = "parlor writer";

  /**
   * What a client sends before it waits for an answer.
   *
   * @param number counts from 1 on each connection
   */
  record Trip(int number, List<byte[]> messages) {
    /** Also in a {@code bytea} that is sent as text. */
    boolean has(Object value) {
      String sent =
          messages.stream()
              .map(message -> new String(message, ISO_8859_1))
              .collect(Collectors.joining());
      String text = value.toString();
      return sent.contains(text)
          || sent.contains(HexFormat.of().formatHex(text.getBytes(ISO_8859_1)));
    }
  }

  private record Trap(Predicate<Trip> wanted, CompletableFuture<Held> caught) {}

  private final ServerSocket listener = new ServerSocket(0, 0, LOOPBACK);
  private final Queue<Link> links = new ConcurrentLinkedQueue<>();
  private final AtomicReference<Trap> trap = new AtomicReference<>();
  private final List<Trip> writersTrips = new CopyOnWriteArrayList<>();
  private volatile CompletableFuture<Boolean> passing = completedFuture(true);
  private volatile boolean refusing;
  private volatile Predicate<Trip> cutsRead = trip -> false;

  PostgresRelay(int postgresPort) throws IOException {
    Relay.untilClosed(
        () -> {
          while (true) {
            Link link = new Link(listener.accept());
            links.add(link);
            Relay.untilClosed(() -> link.passRequests(postgresPort));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Those that it has passed on. */
  List<Trip> writersTrips() {
    return List.copyOf(writersTrips);
  }

  /** Keeps back the writer's next such trip. Nothing more reaches the writer on that connection. */
  CompletableFuture<Held> hold(Predicate<Trip> wanted) {
    Trap set = new Trap(wanted, new CompletableFuture<>());
    trap.set(set);
    return set.caught().orTimeout(Http.PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  /** Closes every connection, and each new one until {@link #mend}. */
  void refuse() {
    refusing = true;
    links.forEach(Link::close);
  }

  /** Until {@link #mend}, a query with this text ends its connection. Done when one has. */
  CompletableFuture<Boolean> cutReads(String text) {
    CompletableFuture<Boolean> cut = new CompletableFuture<>();
    cutsRead = trip -> trip.has(text) && (cut.complete(true) || cut.isDone());
    return cut.orTimeout(Http.PATIENCE.toSeconds(), TimeUnit.SECONDS);
  }

  /** As a cable that is pulled: until {@link #mend} nothing passes, not even a connection's end. */
  void fallSilent() {
    passing = new CompletableFuture<>();
  }

  void mend() {
    trap.set(null);
    refusing = false;
    cutsRead = trip -> false;
    passing.complete(true);
  }

  /** A trip that the relay has kept back. */
  static final class Held {
    private final Link link;
    private final CompletableFuture<Boolean> answered = new CompletableFuture<>();
    private List<byte[]> left;

    private Held(Link link, Trip trip) {
      this.link = link;
      left = trip.messages();
    }

    /** Sends all before its last statement, which in a commit is {@code COMMIT}. */
    Held deliverAllButCommit() throws IOException {
      int last = left.size() - 1;
      while (left.get(last)[0] != 'B') {
        last--;
      }
      link.send(left.subList(0, last));
      left = left.subList(last, left.size());
      return this;
    }

    /** Sends what is left of it, if PostgreSQL still listens. */
    Held deliver() {
      try {
        link.send(left);
      } catch (IOException ended) {
        answered.complete(false);
      }
      return this;
    }

    /** Waits until PostgreSQL has answered, or ended the connection. */
    Held awaitAnswer() {
      answered.orTimeout(Http.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
      return this;
    }

    /** The writer sees its connection end, and PostgreSQL does not. */
    Held cutWriter() {
      IoUtils.safeClose(link.client);
      return this;
    }

    void cut() {
      link.close();
    }
  }

  private final class Link {
    private final Socket client;
    private final Socket postgres = new Socket();
    private volatile Held held;

    Link(Socket client) {
      this.client = client;
    }

    void passRequests(int port) throws IOException {
      try {
        passing.join();
        if (!refusing) {
          client.setTcpNoDelay(true);
          postgres.setTcpNoDelay(true);
          postgres.connect(new InetSocketAddress(LOOPBACK, port));
          passTrips(new DataInputStream(new BufferedInputStream(client.getInputStream())));
        }
      } finally {
        if (held == null) {
          passing.join();
          close();
        }
      }
    }

    private void passTrips(DataInputStream in) throws IOException {
      Trip startUp = new Trip(0, List.of(readStartUp(in)));
      send(startUp.messages());
      Relay.untilClosed(this::passAnswers);
      boolean isWriter = startUp.has(WRITERS_NAME);
      for (int number = 1; ; number++) {
        Trip trip = readTrip(in, number);
        isWriter |= trip.has(WRITERS_NAME);
        passing.join();
        Trap set = trap.get();
        if (isWriter && set != null && set.wanted().test(trip) && trap.compareAndSet(set, null)) {
          held = new Held(this, trip);
          set.caught().complete(held);
          return;
        }
        if (isWriter) {
          writersTrips.add(trip);
        } else if (cutsRead.test(trip)) {
          return;
        }
        send(trip.messages());
      }
    }

    /** It declines each kind of encryption that is asked for first. */
    private byte[] readStartUp(DataInputStream in) throws IOException {
      while (true) {
        int length = in.readInt();
        ByteBuffer message = ByteBuffer.allocate(length).putInt(length);
        in.readFully(message.array(), Integer.BYTES, message.remaining());
        if (message.getShort() == PROTOCOL_VERSION) {
          return message.array();
        }
        client.getOutputStream().write('N');
      }
    }

    /** Up to a Sync, a simple query or the connection's end. */
    private Trip readTrip(DataInputStream in, int number) throws IOException {
      List<byte[]> messages = new ArrayList<>();
      do {
        messages.add(readMessage(in));
      } while ("SQX".indexOf(messages.get(messages.size() - 1)[0]) < 0);
      return new Trip(number, messages);
    }

    private byte[] readMessage(DataInputStream in) throws IOException {
      byte type = in.readByte();
      int length = in.readInt();
      ByteBuffer message = ByteBuffer.allocate(1 + length).put(type).putInt(length);
      in.readFully(message.array(), message.position(), message.remaining());
      return message.array();
    }

    private void passAnswers() throws IOException {
      try {
        DataInputStream in =
            new DataInputStream(new BufferedInputStream(postgres.getInputStream()));
        while (true) {
          byte[] message = readMessage(in);
          if (held == null) {
            passing.join();
            client.getOutputStream().write(message);
          } else if (message[0] == 'Z') {
            held.answered.complete(true);
          }
        }
      } finally {
        if (held != null) {
          held.answered.complete(false);
        }
        passing.join();
        close();
      }
    }

    private void send(List<byte[]> messages) throws IOException {
      for (byte[] message : messages) {
        postgres.getOutputStream().write(message);
      }
    }

    void close() {
      links.remove(this);
      IoUtils.safeClose(client, postgres);
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    refuse();
    passing.complete(true);
  }
}
