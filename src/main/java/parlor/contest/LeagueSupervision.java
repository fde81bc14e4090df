package parlor.contest;

import java.util.HashMap;
import java.util.Map;
import parlor.match.conduct.Fault;
import parlor.play.PlayService;
import parlor.table.message.TableCommand;

/** In a league, a command that ends loses the games that it was playing, and is started again. */
final class LeagueSupervision implements Supervision {
  private final PlayService play;
  private final Field field;

  /** Those that could not be started again, and so lose all that remains. */
  private final Map<Contestant, Fault> dead = new HashMap<>();

  LeagueSupervision(PlayService play, Field field) {
    this.play = play;
    this.field = field;
  }

  @Override
  public void stopped(Contestant bot, String trouble, boolean beforePlay)
      throws InterruptedException {
    ApiBot api = bot.api().orElseThrow();
    boolean hadConnected = api.hasConnected();
    BotProcess.LastWords words = api.lastWords();
    if (beforePlay) {
      field.drop(bot, "It " + trouble + System.lineSeparator() + words.quoted());
      return;
    }
    Fault fault = new Fault(Fault.Kind.CRASH, "It " + trouble, null, words.stderr(), null);
    fail(bot, fault);
    if (hadConnected) {
      api.start();
    } else {
      dead.put(bot, fault);
    }
  }

  private void fail(Contestant bot, Fault fault) {
    play.seatsOf(bot.player().id())
        .forEach(seat -> play.sendUnlessOver(new TableCommand.Fail(seat.id(), fault, null)).join());
  }

  @Override
  public boolean isReady(Contestant bot) {
    return dead.containsKey(bot) || Supervision.super.isReady(bot);
  }

  @Override
  public void look() {
    dead.forEach(this::fail);
  }
}
