package parlor.door.stream;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.door.json.TableList;
import parlor.door.stream.frame.Frame;
import parlor.door.stream.frame.JoiningFrames;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/** Changes what sessions follow. For any thread. */
public final class SubscriptionRequests {
  private final PlayService play;
  private final TableList tableList;
  private final StreamSessions sessions;
  private final SessionTokens tokens;
  private final Broadcaster broadcaster;
  private final SnapshotRequests snapshots;
  private final JoiningFrames joinings = new JoiningFrames();

  SubscriptionRequests(
      PlayService play, Hub.Shared shared, SessionTokens tokens, SnapshotRequests snapshots) {
    this.play = play;
    this.tokens = tokens;
    this.snapshots = snapshots;
    tableList = new TableList(play);
    sessions = shared.sessions();
    broadcaster = shared.broadcaster();
  }

  /** Follows a table, or with {@code *} all that the session may know of. It may refuse at once. */
  public CompletableFuture<Void> subscribe(
      String sessionId, String id, SubscriptionMode mode, Credentials credentials) {
    if (id.equals(Topics.ALL_PUBLIC) && mode == SubscriptionMode.FOCUS) {
      throw new Refusal(
          Code.BAD_REQUEST, "\"mode\" must be \"overview\" for \"*\". Focus on tables one by one.");
    }
    StreamSession session = sessions.find(sessionId).orElseThrow(StreamSessions::noSession);
    if (id.equals(Topics.ME)) {
      String name = nameOf(id, credentials);
      return onHub(
          session,
          hub -> {
            tokens.requireBound(session, credentials);
            hub.change(
                session, subscriptions -> subscriptions.subscribe(name, SubscriptionMode.FOCUS));
          });
    }
    play.seen(credentials);
    if (id.equals(Topics.ALL_PUBLIC)) {
      return onHub(
          session,
          hub -> {
            tokens.requireBound(session, credentials);
            follow(hub, session, id, mode, credentials);
          });
    }
    CompletableFuture<TableSnapshot> announced = new CompletableFuture<>();
    CompletableFuture<Void> joined =
        announced.thenCompose(now -> join(session, id, now, mode, credentials));
    snapshots.add(Ids.parseTable(id), announced);
    return joined;
  }

  /** A session may follow several players, each by their token. */
  private static String nameOf(String id, Credentials credentials) {
    if (!id.equals(Topics.ME)) {
      return id;
    }
    if (credentials.tokenHash() == null) {
      throw new Refusal(Code.UNAUTHORIZED, "\"me\" needs the token of an account or a guest.");
    }
    return Topics.activityOf(credentials.key());
  }

  /** Within the table's announcement. */
  private CompletableFuture<Void> join(
      StreamSession session,
      String id,
      TableSnapshot now,
      SubscriptionMode mode,
      Credentials credentials) {
    Match match = now.match();
    if (play.table(now.table()).isEmpty()) {
      throw TableList.noTable();
    }
    List<Frame> first = mode == SubscriptionMode.FOCUS ? joinings.of(now) : List.of();
    // The table must announce its next change even if the hub has not got to this order by then.
    String topic = mode == SubscriptionMode.FOCUS ? Topics.focusOn(id) : id;
    broadcaster.follow(topic);
    return onHub(
            session,
            hub -> {
              tokens.requireBound(session, credentials);
              if (!play.admits(match.plan(), credentials)
                  && !session.subscriptions.hasOpenedAny(Topics.overviewOf(match))) {
                throw TableList.noTable();
              }
              follow(hub, session, id, mode, credentials);
              hub.send(session, first);
            })
        .whenComplete((done, refusal) -> broadcaster.unfollow(topic));
  }

  private void follow(
      Hub hub, StreamSession session, String id, SubscriptionMode mode, Credentials credentials) {
    hub.change(
        session,
        subscriptions -> {
          subscriptions.subscribe(id, mode);
          subscriptions.open(Topics.openedBy(credentials, tableList));
        });
    if (mode == SubscriptionMode.OVERVIEW) {
      hub.introduce(
          session, id.equals(Topics.ALL_PUBLIC) ? session.subscriptions.topics() : Set.of(id));
    }
  }

  /** It may refuse at once. */
  CompletableFuture<Void> unsubscribe(String sessionId, String id, Credentials credentials) {
    StreamSession session = sessions.find(sessionId).orElseThrow(StreamSessions::noSession);
    return onHub(
        session,
        hub ->
            hub.change(
                session, subscriptions -> subscriptions.unsubscribe(nameOf(id, credentials))));
  }

  private CompletableFuture<Void> onHub(StreamSession session, Consumer<Hub> work) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    broadcaster.order(
        session,
        hub -> {
          try {
            if (session.closed) {
              throw StreamSessions.noSession();
            }
            work.accept(hub);
            done.complete(null);
          } catch (RuntimeException failure) {
            done.completeExceptionally(failure);
          }
        });
    return done;
  }

  void namesChanged() {
    joinings.clear();
  }
}
