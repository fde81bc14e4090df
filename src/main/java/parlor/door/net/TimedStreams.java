package parlor.door.net;

import java.time.Duration;
import java.util.Optional;
import parlor.base.Time;

/** Ends a stream after {@code ?seconds=}, since some proxies pass on nothing until it has ended. */
public record TimedStreams(Time time) {
  private static final int MAX_SECONDS = 60;

  public Routes.Handler around(Routes.Handler route) {
    return request -> {
      Optional<Long> seconds = request.queryNumber("seconds", 1, MAX_SECONDS);
      return route
          .handle(request)
          .thenApply(
              reply ->
                  seconds.isPresent() && reply instanceof Reply.Streamed stream
                      ? endedAfter(Duration.ofSeconds(seconds.get()), stream)
                      : reply);
    };
  }

  private Reply endedAfter(Duration span, Reply.Streamed stream) {
    return new Reply.Streamed(
        stream.headers(),
        stream
            .opened()
            .andThen(
                connection -> time.after(span, () -> connection.loop().execute(connection::end))));
  }
}
