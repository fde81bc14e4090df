package parlor.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.concurrent.CompletableFuture;
import parlor.play.PlayService;
import parlor.table.Table;
import parlor.table.message.Receipt;
import parlor.table.message.SeatId;
import parlor.table.message.TableCommand;
import parlor.table.message.TableSignal;
import parlor.table.message.TableSnapshot;

/** One table of a {@link TestServer}. It can still be read once it has closed. */
public record TestTable(PlayService play, Table table) {
  public long id() {
    return table.id();
  }

  public TableSnapshot snapshot() {
    return table.snapshot();
  }

  public CompletableFuture<Receipt> act(long match, int seat, ObjectNode action, Long quoted) {
    return play.send(new TableCommand.Act(new SeatId(id(), match, seat), action, quoted));
  }

  public CompletableFuture<Receipt> forfeit(long match, int seat) {
    return play.send(new TableCommand.Forfeit(new SeatId(id(), match, seat)));
  }

  public CompletableFuture<Receipt> undo(long match, int seat, Long quoted) {
    return play.send(new TableCommand.Undo(new SeatId(id(), match, seat), quoted));
  }

  public CompletableFuture<Receipt> disconnect(long match, int seat) {
    return play.send(new TableCommand.Disconnect(new SeatId(id(), match, seat)));
  }

  public CompletableFuture<Receipt> abort() {
    return play.send(new TableCommand.Abort(id()));
  }

  public void seen(int seat) {
    play.signal(new TableSignal.Seen(SeatId.of(snapshot().match(), seat)));
  }
}
