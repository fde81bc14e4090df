package parlor.cli.data;

import java.io.PrintWriter;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import parlor.cli.terminal.Bars;
import parlor.cli.terminal.Interruption;
import parlor.store.copy.CopyProgress;

/** Shows each stage of a copy as a progress bar, and passes Ctrl-C on to it. */
final class CopyBars implements CopyProgress, AutoCloseable {
  private final Interruption interruption = new Interruption();
  private final PrintWriter err;
  private final long minRows;
  private @Nullable ProgressBar bar;

  /** A stage with fewer than {@code minRows} has no bar. */
  CopyBars(PrintWriter err, long minRows) {
    this.err = err;
    this.minRows = minRows;
  }

  @Override
  public void begin(String stage, long rows) {
    endBar();
    if (rows >= minRows) {
      bar = Bars.on(err).setTaskName(stage).setInitialMax(rows).build();
    }
  }

  @Override
  public void step() {
    if (bar != null) {
      bar.step();
    }
  }

  @Override
  public boolean isStopping() {
    return interruption.hasHappened();
  }

  private void endBar() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }

  @Override
  public void close() {
    endBar();
    interruption.close();
  }
}
