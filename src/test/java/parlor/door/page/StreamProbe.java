package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import parlor.testing.Http;
import parlor.testing.Metrics;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Follows things through a tab's {@code lib/stream.js}, and notes all that it is told. */
record StreamProbe(Tab tab) {
  /** Opens a screen that follows no table itself. */
  static StreamProbe in(Tab tab) {
    tab.open("/history");
    tab.find("main h1").waitFor();
    tab.page()
        .evaluate(
            "import('/page/lib/stream.js').then(stream => void Object.assign(window, { stream, heard: [] }))");
    return new StreamProbe(tab);
  }

  /** Those that are connected, or in their grace. */
  static int sessions(TestServer server) {
    return (int)
        Metrics.of(server.http(), server.operatorToken()).value("parlor_sessions{door='stream'}");
  }

  /** Lets the grace of sessions run out until so many are left. */
  static void awaitSessions(Tab tab, TestServer server, int count) {
    tab.advanceUntil(Duration.ofSeconds(31), () -> sessions(server) == count);
  }

  /** It notes {@code session}, {@code subscribed}, {@code lost} and the type of each frame. */
  StreamProbe follow(String table) {
    tab.page()
        .evaluate(
            """
            table => void stream.subscribe({
              table,
              onSession: () => heard.push('session'),
              onSubscribed: () => heard.push('subscribed'),
              onLost: () => heard.push('lost'),
              onFrame: ({ t }) => heard.push(t),
            })
            """,
            table);
    return this;
  }

  /** It notes {@code yours}, {@code theirs}, {@code none} or {@code refused}, with ! to alert. */
  StreamProbe followActivity(String token) {
    tab.page()
        .evaluate(
            """
            token => void stream.followActivity(token, (activity, alerts) => {
              const [match] = activity?.matches ?? [];
              const word = !activity ? 'refused' : !match ? 'none' : match.your_turn ? 'yours' : 'theirs';
              heard.push(word + (alerts ? '!' : ''));
            })
            """,
            token);
    return this;
  }

  private void awaitNote(String last) {
    long deadline = System.nanoTime() + Http.PATIENCE.toNanos();
    while (!(Boolean) tab.page().evaluate("last => heard.includes(last)", last)) {
      assertThat(System.nanoTime())
          .as(() -> "time to wait for " + last + " after " + tab.page().evaluate("heard"))
          .isLessThan(deadline);
      tab.page().waitForTimeout(10);
    }
  }

  /** Takes the notes up to this one, once it has come. */
  List<String> until(String last) {
    awaitNote(last);
    String taken = "last => heard.splice(0, heard.indexOf(last) + 1).join(' ')";
    return Arrays.asList(((String) tab.page().evaluate(taken, last)).split(" "));
  }

  /** These are the next notes, with nothing before or between them. */
  void hears(String... notes) {
    List<String> heard = new ArrayList<>();
    for (String note : notes) {
      heard.addAll(until(note));
    }
    assertThat(heard).containsExactly(notes);
  }

  /** The snapshot and the answer to the subscribe come on two connections, in either order. */
  void joins() {
    assertThat(until("session")).isSubsetOf("lost", "session");
    awaitNote("subscribed");
    tab.page().evaluate("void heard.splice(heard.indexOf('subscribed'), 1)");
    hears("snapshot", "decision");
  }
}
