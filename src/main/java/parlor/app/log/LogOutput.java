package parlor.app.log;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Json;

/**
 * Writes the log to stderr. A warning or an error that comes again is counted, and nothing that
 * looks like a token or drives a terminal gets out, whichever library logged it. For any thread.
 */
public final class LogOutput extends AppenderBase<ILoggingEvent> {
  static final String NAME = "stderr";

  /** More different messages than this in one minute are only counted. */
  private static final int MAX_KINDS = 100;

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?i)(?<=token=|secret=|password=|code=|bearer )[^\\s&\"]+|(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])");
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneId.systemDefault());

  public enum Style {
    TEXT,
    JSON
  }

  /** One kind of message: the first of it, and how many have come since it was last written. */
  private static final class Repeats {
    final ILoggingEvent first;
    int count;

    Repeats(ILoggingEvent first) {
      this.first = first;
    }
  }

  private final Consumer<String> out;
  private final Map<String, Repeats> recent = new LinkedHashMap<>();
  private volatile Style format = Style.TEXT;
  private int unlisted;

  LogOutput() {
    this(line -> System.err.println(line));
  }

  LogOutput(Consumer<String> out) {
    this.out = out;
  }

  /** Sets the format of the process's log. */
  public static void use(Style format) {
    if (LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)
            instanceof ch.qos.logback.classic.Logger root
        && root.getAppender(NAME) instanceof LogOutput output) {
      output.format(format);
    }
  }

  void format(Style newFormat) {
    format = newFormat;
  }

  @Override
  public void start() {
    super.start();
    getContext()
        .addScheduledFuture(
            getContext()
                .getScheduledExecutorService()
                .scheduleWithFixedDelay(this::reportRepeats, 1, 1, TimeUnit.MINUTES));
  }

  @Override
  protected synchronized void append(ILoggingEvent event) {
    if (!event.getLevel().isGreaterOrEqual(Level.WARN) || isNew(event)) {
      write(
          event.getInstant(),
          event.getLevel(),
          event.getFormattedMessage(),
          event.getThrowableProxy());
    }
  }

  /** Messages that differ only in their numbers, such as ids and addresses, are one kind. */
  private boolean isNew(ILoggingEvent event) {
    IThrowableProxy failure = event.getThrowableProxy();
    String kind =
        NUMBER.matcher(event.getFormattedMessage()).replaceAll("")
            + (failure == null ? "" : origin(failure));
    Repeats repeats = recent.get(kind);
    if (repeats != null) {
      repeats.count++;
    } else if (recent.size() == MAX_KINDS) {
      unlisted++;
    } else {
      recent.put(kind, new Repeats(event));
      return true;
    }
    return false;
  }

  private static String origin(IThrowableProxy failure) {
    return failure.getCause() != null
        ? origin(failure.getCause())
        : failure.getClassName()
            + Arrays.stream(failure.getStackTraceElementProxyArray()).findFirst();
  }

  /** A kind that has not come for a minute is forgotten, and so written in full the next time. */
  synchronized void reportRepeats() {
    recent.values().removeIf(repeats -> repeats.count == 0);
    for (Repeats repeats : recent.values()) {
      write(
          Instant.now(),
          repeats.first.getLevel(),
          repeats.count + " more in the last minute like: " + repeats.first.getFormattedMessage(),
          null);
      repeats.count = 0;
    }
    if (unlisted > 0) {
      write(
          Instant.now(),
          Level.WARN,
          unlisted + " other warnings and errors in the last minute",
          null);
      unlisted = 0;
    }
  }

  private void write(Instant at, Level level, String message, @Nullable IThrowableProxy failure) {
    String stack =
        failure == null
            ? null
            : ThrowableProxyUtil.asString(failure)
                .lines()
                .map(line -> safe(line.replace("\t", "  ")))
                .collect(Collectors.joining("\n"));
    if (format == Style.JSON) {
      ObjectNode line =
          Json.object()
              .put("time", at.toString())
              .put("level", level.toString())
              .put("message", safe(message));
      out.accept((stack == null ? line : line.put("stack", stack)).toString());
    } else {
      out.accept(
          "%s %-5s %s".formatted(DATE.format(at), level, safe(message))
              + (stack == null ? "" : "\n" + stack));
    }
  }

  private static String safe(String text) {
    return UNPRINTABLE.matcher(TOKEN.matcher(text).replaceAll("[hidden]")).replaceAll("?");
  }
}
